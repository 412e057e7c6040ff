// Keeps the workers running the jobs that the state wants, and no others.

import { Remote } from "./engine/remote.js";
import { jobsOf } from "./state/state.js";
import { receive } from "./state/work.js";
import { download } from "./view/saving.js";

/** @import { Message } from "./engine/protocol.js" */
/** @import { Job } from "./engine/remote.js" */
/** @import { Store } from "./state/store.js" */

/** In milliseconds. A quicker answer replaces the last without a flicker in between. */
const PATIENCE = 150;

/**
 * One worker solves. It keeps its last answer, so it also draws and saves pictures, in turn.
 * Writing or checking a proof has a worker of its own, and so neither waits nor is waited for.
 * @param {Job} job
 */
const runsApart = (job) => job.isLong && job.request.do !== "solve";

/**
 * @param {Store} store
 * @param {WebAssembly.Module} module
 */
export function runJobs(store, module) {
  /** @type {(job: Job, message: Message) => void} */
  const report = (job, message) => {
    const save = store.state.saves.find((save) => save.job === job);
    if (save && typeof message.result === "string") download(message.result, save.format);
    store.apply(receive(job, message));
  };
  const solver = new Remote(module, report);
  /** @type {Map<Job, Remote>} */
  const others = new Map();
  let timer = 0;

  store.watch((state) => {
    const jobs = jobsOf(state);
    if (solver.job?.isLong && !jobs.includes(solver.job)) solver.end();
    const next = jobs.find((job) => !runsApart(job));
    if (next && !solver.job) solver.run(next);

    for (const [job, remote] of others) {
      if (jobs.includes(job)) continue;
      remote.end();
      others.delete(job);
    }
    for (const job of jobs.filter((job) => runsApart(job) && !others.has(job))) {
      const remote = new Remote(module, report);
      others.set(job, remote);
      remote.run(job);
    }

    const dropStale = () => store.apply((state) => ({ ...state, stale: null }));
    if (!state.stale) clearTimeout(timer);
    timer = state.stale ? timer || window.setTimeout(dropStale, PATIENCE) : 0;
  });
}
