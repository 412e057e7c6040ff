// The page's one state, and what can be read from it. A state is never changed in place.

import { ask } from "../engine/local.js";

/** @import { Answer, Reading, Settings, Verdict, View } from "../engine/protocol.js" */
/** @import { Job } from "../engine/remote.js" */

/**
 * @typedef {object} Input What the person has entered. Undo and Redo step through these.
 * @property {Settings} settings What the engine has accepted.
 * @property {Settings | null} uncropped Keeps the marks that a smaller size has cut off.
 * @property {Record<string, { text: string, cause: string }>} refused Typed text, by its field.
 *
 * @typedef {{ input: Input, past: Input[], future: Input[] }} History
 *
 * @typedef {object} Gesture Changes that are undone as one: a stroke, or the typing in a field.
 * @property {string} name "stroke", or the field's name.
 * @property {History} before
 * @property {string} [text] The field's text, as typed.
 * @property {boolean | null} [painted] Whether the stroke sets squares, or clears them.
 *
 * @typedef {object} Solving The work on one problem, and what came of it.
 * @property {string} key
 * @property {Settings} settings Those of the last job, for their title and layers.
 * @property {number} seconds
 * @property {Job} [job] The search; or once there is an answer, its drawing in another style.
 * @property {string} [progress]
 * @property {Answer} [answer]
 * @property {string} [cause] Why there is no answer, after an error.
 * @property {boolean} [isStopped]
 *
 * @typedef {{ format: string, key?: string, job?: Job, cause?: string }} Save Under way, or failed.
 * @typedef {{ job?: Job, verdict?: Verdict, cause?: string }} Check
 *
 * @typedef {object} Source A file, and how it was last read.
 * @property {string} name
 * @property {Uint8Array} bytes
 * @property {Reading} reading
 * @property {number} boards How many it holds.
 * @property {Settings} [before]
 * @property {Settings} [after]
 *
 * @typedef {object} Rest
 * @property {Gesture | null} gesture
 * @property {View} view The engine's view of the settings.
 * @property {string} tool
 * @property {string} brush The number that a weight, a region or a clue is painted with.
 * @property {boolean} showsRules Whether the panel of rules is open, and with it their tools.
 * @property {{ job: Job } | null} posing
 * @property {boolean} isZoomed
 * @property {string} language That in which a formula is shown.
 * @property {number} seconds The time limit; 0 is none.
 * @property {Source | null} source The file that was last opened or pasted.
 * @property {Solving | null} solving
 * @property {Answer | null} stale The answer before, kept for a moment to avoid a flicker.
 * @property {Save[]} saves
 * @property {Check | null} check
 * @property {{ text: string, isFault: boolean } | null} message
 *
 * @typedef {History & Rest} State
 * @typedef {(state: State) => State} Change
 */

/** @returns {State} */
export function initialState() {
  const settings = ask("open", { link: "" });
  return {
    input: { settings, uncropped: null, refused: {} },
    past: [],
    future: [],
    gesture: null,
    view: ask("view", { settings }),
    tool: "piece",
    brush: "2",
    showsRules: false,
    posing: null,
    isZoomed: false,
    language: "text",
    seconds: 20,
    source: null,
    solving: null,
    stale: null,
    saves: [],
    check: null,
    message: null,
  };
}

/**
 * Which groups of controls the question has a use for.
 * @param {State} state
 * @returns {Record<string, boolean>}
 */
export function groupsInUse({ input: { settings }, view, showsRules }) {
  const painting = settings.ask !== "number" && !view.isFamily;
  return {
    guards: view.guards,
    count: settings.ask === "count",
    pieces: settings.ask !== "number",
    family: view.isFamily,
    single: !view.isFamily,
    painting,
    rules: painting && showsRules,
    rectangle: !view.hasOutline,
    outline: view.hasOutline,
    squares: !view.isHexagonal,
    twists: !view.isHexagonal && !view.hasOutline,
  };
}

/**
 * The fields in use whose text was refused. While there is one, no problem is posed.
 * @param {State} state
 */
export function refusals(state) {
  const groups = groupsInUse(state);
  /** @type {Record<string, boolean | undefined>} */
  const isInUse = {
    k: groups.count,
    piece: groups.pieces,
    sizes: groups.family,
    rows: groups.single,
    cols: groups.single && groups.rectangle,
    per_row: groups.painting,
    per_col: groups.painting,
    per_region: groups.painting,
  };
  return Object.entries(state.input.refused)
    .filter(([field]) => isInUse[field] ?? true)
    .map(([field, { cause }]) => ({ field, cause }));
}

/** @param {State} state */
export function wantsAnswer(state) {
  return Boolean(state.input.settings.solve) && refusals(state).length === 0;
}

/**
 * The work on the problem that is on screen, if its answer is wanted.
 * @param {State} state
 */
export function shownSolving(state) {
  return wantsAnswer(state) ? state.solving : null;
}

/** @param {State} state */
export function shownAnswer(state) {
  return shownSolving(state)?.answer ?? state.stale;
}

/** @param {State} state */
export function toolInUse({ tool, view, showsRules }) {
  const isHidden = ["region", "weight", "clue"].includes(tool)
    ? !showsRules
    : tool === "target" && !view.guards;
  return isHidden ? "piece" : tool;
}

/**
 * The jobs that should be running or waiting.
 * @param {State} state
 */
export function jobsOf({ saves, solving, check, posing }) {
  return [...saves, solving, check, posing].flatMap((work) => work?.job ?? []);
}

/**
 * Whether a picture can be saved as it is shown. During a search it is about to change.
 * @param {State} state
 */
export function isPictureReady(state) {
  const isSearching = shownSolving(state)?.job?.isLong && !groupsInUse(state).count;
  return !isSearching && refusals(state).length === 0;
}
