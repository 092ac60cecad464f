/** @import { Calls, Progress, Reply } from "./calls.js" */

/** Rejects a call that was cancelled, or replaced by a newer one. */
export class Cancelled extends Error {}

/** The library in a worker. It serves one call at a time: a new call cancels the one under way. */
export class Engine {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{resolve(result: unknown): void, reject(error: Error): void} | null} */
  #pending = null;
  #onProgress;

  /** @param {(progress: Progress) => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /**
   * @template {keyof Calls} Name
   * @param {Name} call
   * @param {Calls[Name][0]} request
   * @returns {Promise<Calls[Name][1]>}
   */
  call(call, request) {
    this.cancel();
    this.#worker ??= this.#start();
    this.#worker.postMessage({ ...request, call });
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject };
    });
  }

  /** A busy worker reads no messages, so it is ended, and the next call starts another. */
  cancel() {
    if (this.#pending) this.#abandon(new Cancelled());
  }

  /** @param {Error} error */
  #abandon(error) {
    this.#worker?.terminate();
    this.#pending?.reject(error);
    this.#worker = this.#pending = null;
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data);
    worker.onerror = () =>
      worker === this.#worker && this.#abandon(new Error("the engine could not be loaded"));
    return worker;
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if ("progress" in reply) return this.#onProgress(reply.progress);
    if ("error" in reply && reply.fatal) return this.#abandon(new Error(reply.error));
    if ("error" in reply) this.#pending?.reject(new Error(reply.error));
    else this.#pending?.resolve(reply.result);
    this.#pending = null;
  }
}
