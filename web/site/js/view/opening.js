// Takes a board file or a list of squares, with the controls that say how to read it.

import { causeOf } from "../state/sentences.js";
import { dropSource, keepSource, readSource } from "../state/sources.js";
import { say } from "../state/store.js";
import { all, button, element, input, onFile, one, onlyIfChanged, select, write } from "./dom.js";

/** @import { Reading } from "../engine/protocol.js" */
/** @import { Source } from "../state/state.js" */
/** @import { Store } from "../state/store.js" */

const MOST_MIB = 1;

/** @returns {Reading} */
function reading() {
  const fields = all("input[data-reading]", HTMLInputElement).map((field) => [
    field.id,
    field.type === "checkbox" ? field.checked : field.value,
  ]);
  return { ...Object.fromEntries(fields), content: select("content").value };
}

/** @param {Store} store */
export function connectOpening(store) {
  const text = one("#board-text", HTMLTextAreaElement);
  /** @type {(name: string, bytes: Uint8Array) => void} */
  const take = (name, bytes) => {
    if (bytes.length > MOST_MIB << 20) {
      const refuse = say(`The page reads ${MOST_MIB} MiB of a file at most.`, true);
      return store.apply((state) => refuse(dropSource(state)));
    }
    // Two changes, so that a file that is refused can be read again with other marks.
    store.apply(keepSource(name, bytes));
    store.apply(readSource(reading()));
  };
  onFile("board-file", async (file) => {
    try {
      take(file.name, new Uint8Array(await file.slice(0, (MOST_MIB << 20) + 1).arrayBuffer()));
    } catch (error) {
      store.apply(say(causeOf(error), true));
    }
  });
  text.oninput = () => store.apply(dropSource);
  button("load").onclick = () => {
    const { source } = store.state;
    if (!source) return take("", new TextEncoder().encode(text.value));
    store.apply(readSource(reading()));
  };
  const number = input("board-number");
  number.onchange = () => {
    const { reading, boards = 1 } = store.state.source ?? {};
    const index = Math.max(1, Math.min(Math.trunc(number.valueAsNumber) || 1, boards)) - 1;
    store.apply(readSource({ ...reading, index }));
  };

  const showNumber = onlyIfChanged((/** @type {Source | null} */ source) => {
    number.valueAsNumber = Number(source?.reading.index ?? 0) + 1;
  });
  store.watch(({ source }) => {
    element("several").hidden = !source || source.boards < 2;
    write("boards", String(source?.boards ?? ""));
    number.max = String(source?.boards ?? "");
    showNumber(source);
    write("load", source?.name ? `Read ${source.name} again` : "Use this text");
  });
}
