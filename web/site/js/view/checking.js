// Takes a certificate, and shows the checker's verdict.

import { say } from "../state/store.js";
import { check } from "../state/work.js";
import { button, onFile, one, write } from "./dom.js";

/** @import { State } from "../state/state.js" */
/** @import { Store } from "../state/store.js" */

const MOST_MIB = 256;

/** @param {Store} store */
export function connectChecking(store) {
  const text = one("#proof-text", HTMLTextAreaElement);
  const anchor = one("#verdict-link", HTMLAnchorElement);
  const take = (/** @type {Blob} */ file) => {
    const isTooLarge = file.size > MOST_MIB << 20;
    const message = isTooLarge ? `The page reads ${MOST_MIB} MiB of a certificate at most.` : "";
    store.apply((state) => say(message, true)(check(isTooLarge ? undefined : file)(state)));
  };
  text.oninput = () => store.apply(check());
  button("check").onclick = () => take(new Blob([text.value]));
  onFile("proof-file", take);

  store.watch((state) => {
    write("verdict", verdictText(state));
    const link = state.check?.verdict?.link;
    anchor.hidden = !link || link === state.view.key;
    anchor.href = `#${link ?? ""}`;
  });
}

/** @param {State} state */
function verdictText({ check, view }) {
  if (!check) return "";
  if (check.job) return "Checking…";
  if (!check.verdict) return `Not verified. ${check.cause}`;
  const { sentence, link } = check.verdict;
  return `Verified. ${sentence}${link === view.key ? "" : "\nThat is not the problem on the board."}`;
}
