// The panel that asks for the answer, and shows it.

import { choose } from "../state/edits.js";
import { sentence } from "../state/sentences.js";
import { jobsOf, refusals, shownAnswer, shownSolving, wantsAnswer } from "../state/state.js";
import { limitTime, solve, stop } from "../state/work.js";
import { button, element, make, one, onlyIfChanged, select, write } from "./dom.js";

/** @import { Answer } from "../engine/protocol.js" */
/** @import { State } from "../state/state.js" */
/** @import { Store } from "../state/store.js" */

/** So many characters fit a line in large type, and so many digits in small. */
const LARGE_LINE = 10;
const SMALL_LINE = 20;

/** @param {Store} store */
export function connectAnswer(store) {
  let isAwaited = false;
  button("solve").onclick = () => {
    const [refusal] = refusals(store.state);
    if (refusal) return one(`[name=${refusal.field}]`, HTMLElement).focus();
    isAwaited = true;
    store.apply(solve);
  };
  button("stop").onclick = () => store.apply(stop);
  button("hide").onclick = () => store.apply(choose({ solve: false }));
  select("seconds").onchange = () => store.apply(limitTime(Number(select("seconds").value)));

  store.watch((state) => {
    const [jobs, solving] = [jobsOf(state), shownSolving(state)];
    const isSearching = Boolean(solving?.job?.isLong);
    button("stop").disabled = !jobs.some((job) => job.isLong);
    button("hide").disabled = !wantsAnswer(state);
    select("seconds").value = String(state.seconds);
    document.body.ariaBusy = String(jobs.length > 0);
    write("progress", isSearching && !state.stale ? `Working… ${solving?.progress ?? ""}` : "");
    showValue(shownAnswer(state));
    showText(paragraphs(state).join("\n"));

    // On a phone the answer is below the board, which grows as its caption arrives.
    if (isAwaited && !isSearching) element("outcome").scrollIntoView({ block: "nearest" });
    isAwaited &&= isSearching;
  });
}

/** @param {State} state */
function paragraphs(state) {
  const [solving, answer, { view }] = [shownSolving(state), shownAnswer(state), state];
  if (refusals(state).length > 0) return ["Correct the field that is marked in red."];
  if (!solving && view.isFamily)
    return ["Solve finds a formula for all these sizes, and proves it.", view.leftAside ?? ""];
  if (!solving) return view.drawing.text;
  if (solving.isStopped) return [`Stopped. ${solving.progress ?? ""}`];
  if (!answer) return [solving.cause ?? ""];
  const notes = (answer.notes ?? []).map(sentence);
  if (answer.drawing && !answer.formulas) return [...answer.drawing.text, ...notes];
  return [...notes, view.leftAside ?? ""];
}

const showText = onlyIfChanged((/** @type {string} */ text) => {
  const lines = text.split("\n").filter(Boolean);
  element("text").replaceChildren(...lines.map((line) => make("p", line)));
});

const showValue = onlyIfChanged((/** @type {Answer | null} */ answer) => {
  const { value = "", label = "", table, formulas } = answer ?? {};
  const shown = table ? "" : value;
  element("value").replaceChildren(...digits(shown));
  element("value").classList.toggle("long", shown.length > LARGE_LINE);
  const length = shown.length > SMALL_LINE ? ` (${shown.length} digits)` : "";
  const range = table && !formulas ? `, for 0 to ${table.values.length - 1} pieces` : "";
  write("label", table || formulas ? `The ${label}${range}:` : label + length);

  const rows = (table?.values ?? []).map((count, index) =>
    make("tr", make("th", String(index)), make("td", ...digits(count))),
  );
  const heads = (table?.heads ?? []).map((head) => make("th", head));
  one("#counts thead", HTMLElement).replaceChildren(make("tr", ...heads));
  element("counts").hidden = !table;
  one("#counts tbody", HTMLElement).replaceChildren(...rows);
});

/**
 * A number as lines. The style sheet marks each that goes on, and a copy has the digits alone.
 * @param {string} number
 */
function digits(number) {
  const lines = number.match(new RegExp(`.{1,${SMALL_LINE}}`, "g")) ?? [];
  return lines.map((line) => Object.assign(make("span", line), { className: "digits" }));
}
