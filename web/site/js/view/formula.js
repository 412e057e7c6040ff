// An answer for every n: its formula in the chosen language, and the argument for it.

import { shownAnswer } from "../state/state.js";
import { button, element, make, onlyIfChanged, select } from "./dom.js";
import { copy } from "./saving.js";

/** @import { State } from "../state/state.js" */
/** @import { Store } from "../state/store.js" */

const formulaOf = (/** @type {State} */ state) => shownAnswer(state)?.formulas?.[state.language];

/** @param {Store} store */
export function connectFormula(store) {
  const language = select("language");
  language.onchange = () => store.apply((state) => ({ ...state, language: language.value }));
  button("copy-formula").onclick = () =>
    copy(store, "formula", formulaOf(store.state) ?? "", "Select the formula, and copy it.");

  store.watch((state) => {
    const formula = formulaOf(state);
    element("theorem").hidden = formula === undefined;
    showFormula(formula ?? "");
    language.value = state.language;
    button("copy-formula").disabled = Boolean(state.stale);
    showArgument(shownAnswer(state)?.argument ?? "");
  });
}

const showFormula = onlyIfChanged((/** @type {string} */ text) => {
  // A browser would break a line after the hyphen of a(n-3).
  const parts = text
    .split(/(\s+)/)
    .map((part) => (/\S-|-\S/.test(part) ? make("span", part) : part));
  element("formula").replaceChildren();
  for (const part of parts) element("formula").append(part);
});

const showArgument = onlyIfChanged((/** @type {string} */ text) => {
  // An indented block is a figure or a table, and keeps its lines.
  const blocks = text.split(/\n\n+/).filter((block) => block.trim());
  element("steps").replaceChildren(
    ...blocks.map((block) => make(block.startsWith(" ") ? "pre" : "p", block)),
  );
  element("argument").hidden = blocks.length === 0;
});
