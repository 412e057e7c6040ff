// Changes to what the person has entered, and their history.

import { ask } from "../engine/local.js";
import { causeOf } from "./sentences.js";
import { toolInUse } from "./state.js";

/** @import { Edit, Settings } from "../engine/protocol.js" */
/** @import { Change, Gesture, Input, State } from "./state.js" */

const MOST_UNDOS = 200;

/**
 * Makes `input` the present one. All of a gesture is one step, and no change is no step.
 * @param {State} state
 * @param {Input} input
 * @param {Gesture | null} [gesture]
 * @returns {State}
 */
export function enter(state, input, gesture = null) {
  const before = gesture?.before ?? state;
  // Showing or hiding the answer is not an edit.
  const text = (/** @type {Input} */ { settings, refused }) =>
    JSON.stringify([{ ...settings, solve: false, forced: false, nth: "" }, refused]);
  const { past, future } =
    text(input) === text(before.input)
      ? before
      : { past: [...before.past, before.input].slice(-MOST_UNDOS), future: [] };
  return { ...state, input, past, future, gesture, message: null };
}

/**
 * The gesture of that name if it is under way, or else a new one.
 * @param {State} state
 * @param {string} name
 * @returns {Gesture}
 */
function gestureOf({ gesture, input, past, future }, name) {
  return gesture?.name === name ? gesture : { name, before: { input, past, future } };
}

/**
 * Leaving a field only ends a step of Undo. Its text was taken as it was typed.
 * @param {string} name
 * @returns {Change}
 */
export function endGesture(name) {
  return (state) => (state.gesture?.name === name ? { ...state, gesture: null } : state);
}

/**
 * @param {Input} input
 * @param {string[]} fields
 */
export function refusedBut({ refused }, fields) {
  return Object.fromEntries(Object.entries(refused).filter(([field]) => !fields.includes(field)));
}

/**
 * @param {Input} input
 * @param {Edit} edit
 */
function edited({ settings, uncropped }, edit) {
  return ask("edit", { settings, uncropped, edit });
}

/**
 * Takes a field's text. Text that is refused stays in the field, and the settings are those from
 * before the typing, so that "queens" does not leave a queen behind.
 * @param {string} field
 * @param {string} text
 * @returns {Change}
 */
export function type(field, text) {
  return (state) => {
    const gesture = { ...gestureOf(state, field), text };
    const { input } = gesture.before;
    try {
      const { settings, uncropped } = edited(input, { kind: "type", field, text });
      return enter(state, { settings, uncropped, refused: refusedBut(input, [field]) }, gesture);
    } catch (error) {
      const refused = { ...input.refused, [field]: { text, cause: causeOf(error) } };
      return enter(state, { ...input, refused }, gesture);
    }
  };
}

/**
 * @param {Settings} fields
 * @returns {Change}
 */
export function choose(fields) {
  return (state) => {
    const { input } = state;
    const settings = { ...input.settings, ...fields };
    return enter(state, { ...input, settings, refused: refusedBut(input, Object.keys(fields)) });
  };
}

/**
 * Goes on with the stroke, which repeats what its first square did.
 * @param {[row: number, col: number][]} squares
 * @returns {Change}
 */
export function paint(squares) {
  return (state) => {
    const [gesture, tool] = [gestureOf(state, "stroke"), toolInUse(state)];
    const [on, brush] = [gesture.painted, state.brush];
    const { painted, ...changed } = edited(state.input, {
      kind: "paint",
      tool,
      squares,
      on,
      brush,
    });
    return enter(state, { ...state.input, ...changed }, { ...gesture, painted });
  };
}

/**
 * @param {boolean} all Whether the marks and targets go too, and not only the person's pieces.
 * @returns {Change}
 */
export function clear(all) {
  return (state) => {
    const { settings, uncropped } = edited(state.input, { kind: "clear", all });
    return enter(state, { ...state.input, settings, uncropped });
  };
}

/**
 * A click on the pad. A piece that was refused has no moves to start from.
 * @param {{ down: number, right: number, mirrored: boolean }} move
 * @returns {Change}
 */
export function cycleMove(move) {
  return (state) => {
    const { settings, refused } = state.input;
    const from = refused.piece ? { ...settings, piece: "" } : settings;
    const { piece } = ask("edit", { settings: from, edit: { kind: "move", ...move } }).settings;
    return typeAtOnce("piece", String(piece))(state);
  };
}

/**
 * As if the text were typed, in a step of its own.
 * @param {string} field
 * @param {string} text
 * @returns {Change}
 */
export function typeAtOnce(field, text) {
  return (state) => endGesture(field)(type(field, text)({ ...state, gesture: null }));
}

/**
 * @param {string} link
 * @returns {Change}
 */
export function open(link) {
  return (state) => enter(state, { settings: ask("open", { link }), uncropped: null, refused: {} });
}

/** @type {Change} */
export function undo(state) {
  const { past, input, future } = state;
  return revisit(state, past.slice(0, -1), past.at(-1), [input, ...future]);
}

/** @type {Change} */
export function redo(state) {
  const { past, input, future } = state;
  return revisit(state, [...past, input], future[0], future.slice(1));
}

/**
 * @param {State} state
 * @param {Input[]} past
 * @param {Input | undefined} input
 * @param {Input[]} future
 * @returns {State}
 */
function revisit(state, past, input, future) {
  if (!input) return state;
  const settings = { ...input.settings, solve: Boolean(state.input.settings.solve) };
  return { ...state, past, input: { ...input, settings }, future, gesture: null, message: null };
}
