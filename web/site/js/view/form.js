// The controls that hold the settings. One with a name holds the setting of that name.

import { ask } from "../engine/local.js";
import { choose, clear, endGesture, redo, typeAtOnce, type, undo } from "../state/edits.js";
import { sentence } from "../state/sentences.js";
import { groupsInUse, toolInUse } from "../state/state.js";
import { all, button, element, select, write } from "./dom.js";

/** @import { State } from "../state/state.js" */
/** @import { Store } from "../state/store.js" */

const TYPED = "input:not([type=checkbox], [type=radio], [type=file])";
const fields = all(`${TYPED}[name]`, HTMLInputElement);
const ticks = all(`input[name]:not(${TYPED}, [name=tool], [name=layer])`, HTMLInputElement);
const lists = all("select[name]", HTMLSelectElement);
const layers = all("[name=layer]", HTMLInputElement);
const tools = all("[name=tool]", HTMLInputElement);

/** @param {Store} store */
export function connectForm(store) {
  for (const field of fields) {
    field.oninput = () => store.apply(type(field.name, field.value));
    field.onchange = field.onblur = () => store.apply(endGesture(field.name));
  }
  for (const tick of ticks) {
    const value = () => (tick.type === "radio" ? tick.value : tick.checked);
    tick.onchange = () => store.apply(choose({ [tick.name]: value() }));
  }
  for (const list of lists) {
    // Another kind of board needs the engine, which keeps the marks that it can.
    const change = () =>
      list.name === "form"
        ? typeAtOnce(list.name, list.value)
        : choose({ [list.name]: list.value });
    list.onchange = () => store.apply(change());
  }
  const drawn = () => layers.flatMap((layer) => (layer.checked ? layer.value : [])).join();
  for (const layer of layers) layer.onchange = () => store.apply(choose({ layers: drawn() }));

  const catalogue = select("catalogue");
  catalogue.append(...ask("catalogue", {}).map((name) => new Option(name, name)));
  catalogue.onchange = () => store.apply(typeAtOnce("piece", catalogue.value));

  button("undo").onclick = () => store.apply(undo);
  button("redo").onclick = () => store.apply(redo);
  button("clear-pieces").onclick = () => store.apply(clear(false));
  button("clear-all").onclick = () => store.apply(clear(true));
  connectTools(store);
  connectUndoKeys(store);
  store.watch(show);
}

/** @param {Store} store */
function connectTools(store) {
  const pick = (/** @type {string} */ tool) => store.apply((state) => ({ ...state, tool }));
  for (const tool of tools) tool.onchange = () => pick(tool.value);
  element("squares").addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const chosen = tools.find(
      (tool) => (tool.dataset.key ?? tool.value[0]) === event.key.toLowerCase(),
    );
    if (chosen && !chosen.closest("[hidden]")) pick(chosen.value);
  });
}

/** @param {Store} store */
function connectUndoKeys(store) {
  document.onkeydown = (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    // In a field the browser undoes the typing.
    if (document.activeElement?.matches(`${TYPED}, textarea`)) return;
    event.preventDefault();
    store.apply(key === "y" || event.shiftKey ? redo : undo);
  };
}

/** @param {State} state */
function show(state) {
  const { input, view, gesture } = state;
  const { rows, cols } = view;
  /** @type {Record<string, unknown>} */
  const values = { ...input.settings, rows, cols };
  for (const field of fields) {
    const refused = input.refused[field.name];
    const typed = gesture?.name === field.name ? gesture.text : refused?.text;
    const text = typed ?? String(values[field.name]);
    // Writing the same text would move the caret.
    if (field.value !== text) field.value = text;
    field.ariaInvalid = String(Boolean(refused));
  }
  for (const tick of ticks)
    tick.checked = [true, tick.value].some((on) => on === values[tick.name]);
  for (const list of lists) list.value = String(values[list.name]);
  const drawn = layers.filter((layer) => String(values.layers).includes(layer.value));
  for (const layer of layers) {
    layer.checked = drawn.includes(layer);
    // A picture needs a layer.
    layer.disabled = layer.checked && drawn.length === 1;
  }
  for (const tool of tools) tool.checked = tool.value === toolInUse(state);
  select("catalogue").value = input.refused.piece ? "" : (view.name ?? "");
  write("piece-note", input.refused.piece || !view.pieceNote ? "" : sentence(view.pieceNote));
  button("undo").disabled = state.past.length === 0;
  button("redo").disabled = state.future.length === 0;

  const groups = groupsInUse(state);
  for (const part of all("[data-for]", HTMLElement)) part.hidden = !groups[part.dataset.for ?? ""];
}
