// Changes to the long work: solving, saving and checking. They only say which jobs are wanted.

import { choose, enter } from "./edits.js";
import { sentence } from "./sentences.js";
import { refusals, shownAnswer, wantsAnswer } from "./state.js";

/** @import { Answer, Message, Settings, Verdict } from "../engine/protocol.js" */
/** @import { Job } from "../engine/remote.js" */
/** @import { Change, Solving, State } from "./state.js" */

const STOPPED = "The work was stopped.";

/**
 * Brings the work into line with the input, after any change.
 * @param {State} state
 * @param {State} before
 * @returns {State}
 */
export function followInput(state, before) {
  const solving = solvingFor(state);
  const isSearching = wantsAnswer(state) && solving?.job?.isLong;
  const stale = solving?.job === before.solving?.job ? state.stale : shownAnswer(before);
  return { ...state, solving, stale: isSearching ? stale : null, check: checkFor(state, before) };
}

/**
 * The same work for as long as the problem is the same, whatever became of it.
 * @param {State} state
 * @returns {Solving | null}
 */
function solvingFor(state) {
  const { settings } = state.input;
  const kept = state.solving?.key === state.view.key ? state.solving : null;
  if (!wantsAnswer(state)) return kept?.job?.isLong ? null : kept;
  const differs = (/** @type {string} */ name) => settings[name] !== kept?.settings[name];
  if (!kept || (kept.answer && ["forced", "nth"].some(differs))) {
    const { seconds, view } = state;
    const job = { request: { do: "solve", settings, seconds }, isLong: true };
    return { key: view.key, settings, seconds, job };
  }
  const isRestyled = ["title", "layers", "regions"].some(differs);
  if (kept.job || !kept.answer?.drawing || !isRestyled) return kept;
  const job = { request: { do: "solve", settings, seconds: kept.seconds }, isLong: false };
  return { ...kept, settings, job };
}

/**
 * A verdict goes when the board or the question changes, unless to the problem that it settles.
 * @param {State} state
 * @param {State} before
 */
function checkFor(state, before) {
  const { check, view } = state;
  const subject = (/** @type {State} */ of) =>
    JSON.stringify([of.view.key, of.input.settings.board, refusals(of)]);
  const becameItsProblem = view.key !== before.view.key && view.key === check?.verdict?.link;
  return check?.job || becameItsProblem || subject(state) === subject(before) ? check : null;
}

/**
 * Asks for the answer, and tries again if the last try gave none.
 * @type {Change}
 */
export function solve(state) {
  const { solving } = state;
  const isKept = solving?.job || solving?.answer;
  return { ...choose({ solve: true })(state), solving: isKept ? solving : null };
}

/**
 * Work that the old limit has cut short, or still may, starts again. Stopped work stays stopped.
 * @param {number} seconds
 * @returns {Change}
 */
export function limitTime(seconds) {
  return (state) => {
    const { answer, isStopped } = state.solving ?? {};
    const isKept = isStopped || (answer && answer.provable !== false);
    return { ...state, seconds, solving: isKept ? state.solving : null };
  };
}

/** @type {Change} */
export function stop(state) {
  const { solving, saves, check } = state;
  return {
    ...state,
    solving: solving?.job?.isLong ? { ...solving, job: undefined, isStopped: true } : solving,
    saves: saves.map((save) => (save.job?.isLong ? { format: save.format, cause: STOPPED } : save)),
    check: check?.job ? { cause: STOPPED } : check,
    posing: null,
  };
}

/**
 * Saves a file of the answer. Later changes don't touch it, since its job holds the settings.
 * A proof that is being written already is not begun again.
 * @param {string} format
 * @returns {Change}
 */
export function saveAnswer(format) {
  return (state) => {
    const isLong = format === "proof";
    // The worker keeps an unproved optimum under the limit that it was found with.
    const seconds = isLong ? state.seconds : state.solving?.seconds;
    const request = { do: "export", settings: state.input.settings, format, seconds };
    const { key } = state.view;
    if (isLong && state.saves.some((save) => save.job?.isLong && save.key === key)) return state;
    const others = state.saves.filter((save) => save.job || save.format !== format);
    return { ...state, saves: [...others, { format, key, job: { request, isLong } }] };
  };
}

/**
 * Asks for a puzzle under the present rules. It takes the board's place when it comes.
 * @param {number} seed
 * @returns {Change}
 */
export function pose(seed) {
  return (state) => {
    const request = { do: "pose", settings: state.input.settings, seed, seconds: state.seconds };
    return { ...state, posing: { job: { request, isLong: true } } };
  };
}

/**
 * Starts to verify a certificate, or with none takes the verdict away.
 * @param {Blob} [file]
 * @returns {Change}
 */
export function check(file) {
  const job = { request: { do: "check" }, file, isLong: true };
  return (state) => ({ ...state, check: file ? { job } : null });
}

/**
 * Takes what a worker says of `job`. Nothing changes if that job is no longer wanted.
 * @param {Job} job
 * @param {Message} message
 * @returns {Change}
 */
export function receive(job, { progress, result, error }) {
  const cause = error === undefined ? undefined : sentence(error);
  return (state) => {
    const { solving, saves, check } = state;
    if (job === solving?.job) {
      const answer = /** @type {Answer | undefined} */ (result);
      const news = progress === undefined ? { job: undefined, answer, cause } : { progress };
      return { ...state, solving: { ...solving, ...news } };
    }
    if (progress !== undefined) return state;
    if (job === state.posing?.job) {
      const done = { ...state, posing: null };
      if (cause) return { ...done, message: { text: cause, isFault: true } };
      const settings = /** @type {Settings} */ (result);
      return enter({ ...done, tool: "piece" }, { settings, uncropped: null, refused: {} });
    }
    if (job === check?.job) {
      return { ...state, check: { verdict: /** @type {Verdict | undefined} */ (result), cause } };
    }
    const left = saves.flatMap((save) =>
      save.job !== job ? save : cause ? { format: save.format, cause } : [],
    );
    return { ...state, saves: left };
  };
}
