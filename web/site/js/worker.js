// Runs the WebAssembly engine, one request at a time, away from the page's own thread.
import load from "./grundy.js";

const loading = load({ onProgress: (unit, done, total) => postMessage({ progress: { unit, done, total } }) });

addEventListener("message", async ({ data }) => {
  try {
    const module = await loading;
    const request = JSON.stringify(data);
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
