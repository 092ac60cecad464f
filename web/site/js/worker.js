// Runs the WebAssembly engine, one request at a time, away from the page's own thread.
/** @import { Module } from "./grundy.js" */
import load from "./grundy.js";

/** @type {Promise<Module> | undefined} */
let loading;

/**
 * @param {WebAssembly.Module} compiled
 * @returns {Promise<Module>}
 */
function instantiate(compiled) {
  return new Promise((resolve, reject) => {
    load({
      onProgress: (unit, done, total) => postMessage({ progress: { unit, done, total } }),
      instantiateWasm: (imports, receive) => WebAssembly.instantiate(compiled, imports).then(receive, reject),
    }).then(resolve, reject);
  });
}

addEventListener("message", async ({ data }) => {
  try {
    const module = await (loading ??= instantiate(data.module));
    const request = JSON.stringify(data.request);
    const bytes = module.lengthBytesUTF8(request) + 1;
    const address = module._malloc(bytes);
    module.stringToUTF8(request, address, bytes);
    const reply = module.UTF8ToString(module._grundy_call(address));
    module._free(address);
    postMessage(JSON.parse(reply));
  } catch (error) {
    postMessage({ error: `the engine stopped: ${error}`, fatal: true });
  }
});
