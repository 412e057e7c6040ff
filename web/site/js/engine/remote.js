// The engine in a worker, for work that may take long. It runs one job at a time.

import { faultMessage } from "./protocol.js";

/** @import { Message } from "./protocol.js" */

/**
 * @typedef {object} Job A job is known by its identity, so a reply to an outdated one is harmless.
 * @property {{ do: string } & Record<string, unknown>} request
 * @property {Blob} [file]
 * @property {boolean} isLong Whether it may take long enough to be worth stopping.
 */

export class Remote {
  #module;
  #report;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job | undefined} */
  #job;

  /**
   * @param {WebAssembly.Module} module
   * @param {(job: Job, message: Message) => void} report Takes progress, a result or an error.
   */
  constructor(module, report) {
    this.#module = module;
    this.#report = report;
    this.#start();
  }

  /** The job that is running. */
  get job() {
    return this.#job;
  }

  /** @param {Job} job */
  run(job) {
    this.#job = job;
    (this.#worker ?? this.#start()).postMessage({ request: job.request, file: job.file });
  }

  /** Ends the worker and its job. The next job starts another. */
  end() {
    this.#worker?.terminate();
    this.#worker = this.#job = undefined;
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    // A worker that was ended may still have messages under way.
    const receive = (/** @type {Message} */ message) =>
      worker === this.#worker && this.#receive(message);
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = () => receive({ fault: "its worker did not start" });
    worker.postMessage({ module: this.#module });
    return (this.#worker = worker);
  }

  /** @param {Message} message */
  #receive(message) {
    const job = this.#job;
    if (message.progress === undefined) this.#job = undefined;
    if (message.fault !== undefined) {
      this.end();
      message = { error: faultMessage(message.fault) };
    }
    if (job) this.#report(job, message);
  }
}
