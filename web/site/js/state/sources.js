// Changes that read a board file or a list of squares.

import { ask } from "../engine/local.js";
import { enter, refusedBut } from "./edits.js";
import { sentence } from "./sentences.js";
import { say } from "./store.js";

/** @import { Reading, Settings } from "../engine/protocol.js" */
/** @import { Change, Source } from "./state.js" */

/**
 * Keeps a file, so that it can be read again in another way.
 * @param {string} name Empty for pasted text.
 * @param {Uint8Array} bytes
 * @returns {Change}
 */
export function keepSource(name, bytes) {
  return (state) => ({ ...state, source: { name, bytes, reading: {}, boards: 0 } });
}

/** @type {Change} */
export function dropSource(state) {
  return { ...state, source: null };
}

/**
 * Puts the kept file on the board, and shows the reader's notes.
 * @param {Reading} reading
 * @returns {Change}
 */
export function readSource(reading) {
  return (state) => {
    const { source, input } = state;
    if (!source) return state;
    const before = withoutLastReading(input.settings, source);
    const { settings, notes, boards } = ask("read", { settings: before, reading }, source.bytes);
    const tell = say(notes.map(sentence).join(" "), !settings);
    if (!settings) return tell({ ...state, source: { ...source, reading, boards } });

    const refused = refusedBut(input, ["rows", "cols"]);
    const read = enter(state, { settings, uncropped: null, refused });
    return tell({ ...read, source: { ...source, reading, boards, before, after: settings } });
  };
}

/**
 * A list is added to the board, so a second reading must first take back the one that it corrects.
 * @param {Settings} settings
 * @param {Source} source
 * @returns {Settings}
 */
function withoutLastReading(settings, { before, after }) {
  const fields = ["size", "board", "fixed", "targets"];
  if (!before || fields.some((field) => settings[field] !== after?.[field])) return settings;
  return { ...settings, ...Object.fromEntries(fields.map((name) => [name, before[name] ?? ""])) };
}
