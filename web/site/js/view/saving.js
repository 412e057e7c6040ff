// What goes out: pictures, proofs, board files and the link.

import { ask } from "../engine/local.js";
import { causeOf } from "../state/sentences.js";
import { isPictureReady, refusals, shownSolving } from "../state/state.js";
import { say } from "../state/store.js";
import { saveAnswer } from "../state/work.js";
import { all, button, write } from "./dom.js";

/** @import { State } from "../state/state.js" */
/** @import { Store } from "../state/store.js" */

/** @type {Record<string, { noun: string, name: string, type: string }>} */
const FORMATS = {
  svg: { noun: "SVG", name: "wazir.svg", type: "image/svg+xml" },
  tikz: { noun: "TikZ", name: "wazir.tex", type: "application/x-tex" },
  proof: { noun: "proof", name: "wazir.proof", type: "application/octet-stream" },
  board: { noun: "board", name: "board.txt", type: "text/plain" },
};
const BOARD_NOTE =
  "A board file holds only the squares and what stands on them. It does not hold the piece, " +
  "joined edges, targets, the question or “Keep my pieces”. “Copy link” holds all of those.";

/** @param {Store} store */
export function connectSaving(store) {
  const buttons = all("[data-format]", HTMLButtonElement).map((button) => ({
    button,
    format: button.dataset.format ?? "",
  }));
  for (const { button, format } of buttons) button.onclick = () => save(store, format);
  button("copy").onclick = () => {
    const address = new URL(`#${store.state.view.link}`, location.href).href;
    copy(store, "link", address, "The address bar holds the link.");
  };

  store.watch((state) => {
    for (const { button, format } of buttons) button.disabled = !canSave(state, format);
    button("copy").disabled = refusals(state).length > 0;
    const lines = state.saves.map(({ format, cause }) => {
      const noun = FORMATS[format]?.noun;
      return cause ? `The ${noun} was not saved. ${cause}` : `Writing the ${noun}…`;
    });
    write("saves", lines.join(" "));
  });
}

/**
 * @param {Store} store
 * @param {string} noun What the text is.
 * @param {string} text
 * @param {string} advice For a browser that refuses.
 */
export async function copy(store, noun, text, advice) {
  try {
    await navigator.clipboard.writeText(text);
    store.apply(say(`The ${noun} is copied.`));
  } catch {
    store.apply(say(`This browser won't let the page copy. ${advice}`));
  }
}

/**
 * @param {State} state
 * @param {string} format
 */
function canSave(state, format) {
  if (format === "proof") return Boolean(shownSolving(state)?.answer?.provable);
  return format === "board" ? refusals(state).length === 0 : isPictureReady(state);
}

/**
 * A file of the answer comes from a worker, and any other is written at once.
 * @param {Store} store
 * @param {string} format
 */
function save(store, format) {
  const { state } = store;
  const isOfAnswer =
    format === "proof" || (format !== "board" && shownSolving(state)?.answer?.drawing);
  if (isOfAnswer) return store.apply(saveAnswer(format));
  try {
    const settings = { ...state.input.settings, solve: false };
    download(ask("export", { settings, format, seconds: 0 }), format);
    const { fixed } = state.input.settings;
    const letters = fixed ? ` To open this one, type ${fixed} under “Fixed pieces”.` : "";
    if (format === "board") store.apply(say(BOARD_NOTE + letters));
  } catch (error) {
    store.apply(say(causeOf(error), true));
  }
}

/**
 * @param {string} text
 * @param {string} format
 */
export function download(text, format) {
  const { name, type } = FORMATS[format] ?? {};
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
