// Steps through the solutions, and poses puzzles.

import { choose } from "../state/edits.js";
import { refusals, shownAnswer } from "../state/state.js";
import { pose } from "../state/work.js";
import { button, element, input, one, write } from "./dom.js";

/** @import { Store } from "../state/store.js" */

/** @param {Store} store */
export function connectPuzzles(store) {
  const step = (/** @type {number} */ by) => () => {
    const nth = (shownAnswer(store.state)?.step?.[0] ?? 0) + by;
    store.apply(choose({ nth: nth > 0 ? String(nth) : "", forced: false }));
  };
  button("previous").onclick = step(-1);
  button("next").onclick = step(1);
  button("pose").onclick = () => store.apply(pose(Math.floor(Math.random() * 2 ** 48)));
  const panel = one("#rules", HTMLDetailsElement);
  panel.ontoggle = () => store.apply((state) => ({ ...state, showsRules: panel.open }));
  input("brush").oninput = () =>
    store.apply((state) => ({ ...state, brush: input("brush").value }));

  store.watch((state) => {
    const answer = shownAnswer(state);
    const [nth, hasNext] = answer?.step ?? [0, true];
    element("solutions").hidden = !answer?.hasSolutions;
    element("stepping").hidden = !state.view.canStep;
    button("previous").disabled = nth === 0;
    button("next").disabled = !hasNext;
    write("next", nth === 0 ? "List solutions" : "Next");
    write("nth", nth === 0 ? "" : `Solution ${nth}${hasNext ? "" : ", the last"}`);
    button("pose").disabled = Boolean(state.posing) || refusals(state).length > 0;
    write("pose", state.posing ? "Posing…" : "Pose a puzzle");
  });
}
