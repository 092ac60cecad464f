// The library in workers. Quick calls queue for one worker, which keeps what it has computed. A call that
// has waited a while gets a worker of its own, so that long work holds nothing up.
/** @import { Calls, Progress, Reply } from "./calls.js" */

/** The engine gave up at one of its limits: nothing was wrong with the question. */
export class OutOfReach extends Error {}

/**
 * @typedef {object} Job
 * @property {object} request
 * @property {(progress: Progress) => void} onProgress
 * @property {(result: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

const patience = 500;
const mostIdle = 2;

/** @type {Job[]} */
const waiting = [];
/** @type {Map<Job, Worker>} */
const running = new Map();
/** @type {Worker[]} */
const idle = [];
let timer = 0;
/** Compiled once for all workers. @type {Promise<WebAssembly.Module> | null} */
let compiling = null;

function compile() {
  const url = new URL("grundy.wasm", import.meta.url);
  // Compiling during the download needs a media type that not every host sends.
  return fetch(url).then(async (response) =>
    response.headers.get("content-type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()),
  );
}

/**
 * A busy worker reads no messages, so it is ended.
 * @param {Job} job
 * @param {unknown} error
 */
function abandon(job, error) {
  running.get(job)?.terminate();
  running.delete(job);
  if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
  job.reject(error);
  // Other jobs may be dropped by the same edit, and should not start first.
  queueMicrotask(dispatch);
}

/**
 * @param {Job} job
 * @param {Reply} reply
 */
function receive(job, reply) {
  const worker = running.get(job);
  if (!worker) return;
  if ("progress" in reply) return job.onProgress(reply.progress);
  if ("error" in reply && reply.fatal) return abandon(job, new Error(reply.error));
  running.delete(job);
  idle.push(worker);
  if (idle.length > mostIdle) idle.shift()?.terminate();
  if ("error" in reply) job.reject(new (reply.limit ? OutOfReach : Error)(reply.error));
  else job.resolve(reply.result);
  dispatch();
}

function startNext() {
  clearTimeout(timer);
  timer = 0;
  const job = waiting.shift();
  if (!job) return;
  const worker = idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  running.set(job, worker);
  const fail = () => abandon(job, new Error("the engine could not be loaded"));
  worker.onmessage = ({ data }) => receive(job, data);
  worker.onerror = fail;
  (compiling ??= compile()).then(
    (module) => worker.postMessage({ module, request: job.request }),
    () => {
      compiling = null;
      fail();
    },
  );
  dispatch();
}

function dispatch() {
  if (waiting.length === 0) {
    clearTimeout(timer);
    timer = 0;
  } else if (running.size === 0 || idle.length > 0) startNext();
  else timer ||= setTimeout(startNext, patience);
}

/**
 * Rejects with the signal's reason once that is aborted.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @param {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} control
 * @returns {Promise<Calls[Name][1]>}
 */
export function call(name, request, { signal, onProgress = () => {} } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const job = { request: { ...request, call: name }, onProgress, resolve, reject };
    signal?.addEventListener("abort", () => abandon(job, signal.reason));
    waiting.push(job);
    dispatch();
  });
}
