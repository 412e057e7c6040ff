// Starts the page. Events change the one state, and all that is shown or run is derived from it.

import { startEngine } from "./engine/local.js";
import { runJobs } from "./jobs.js";
import { open } from "./state/edits.js";
import { causeOf } from "./state/sentences.js";
import { initialState } from "./state/state.js";
import { Store } from "./state/store.js";
import { connectAnswer } from "./view/answer.js";
import { connectBoard } from "./view/board.js";
import { connectChecking } from "./view/checking.js";
import { element, one } from "./view/dom.js";
import { connectForm } from "./view/form.js";
import { connectFormula } from "./view/formula.js";
import { connectMessage } from "./view/message.js";
import { connectOpening } from "./view/opening.js";
import { connectPad } from "./view/pad.js";
import { connectPuzzles } from "./view/puzzles.js";
import { connectSaving } from "./view/saving.js";

async function start() {
  const response = await fetch("engine.wasm");
  if (!response.ok) throw new Error(`engine.wasm is missing (${response.status})`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await startEngine(module);

  const store = new Store(initialState());
  connectAddress(store);
  runJobs(store, module);
  element("loading").hidden = true;
  one("#controls", HTMLFieldSetElement).disabled = false;
  const parts = [
    connectForm,
    connectPad,
    connectBoard,
    connectFormula,
    connectAnswer,
    connectPuzzles,
  ];
  for (const connect of [...parts, connectMessage, connectOpening, connectSaving, connectChecking])
    connect(store);
}

/** @param {Store} store */
function connectAddress(store) {
  let written = store.state.view.link;
  onhashchange = () => store.apply(open(location.hash.slice(1)));
  store.apply((state) => ({ ...open(location.hash.slice(1))(state), past: [] }));
  store.watch(({ view, gesture }) => {
    // A damaged link stays in the address bar, where it can be mended. A stroke is written when it
    // ends, since browsers refuse a long burst of changes.
    if (view.link === written || gesture?.name === "stroke") return;
    try {
      history.replaceState(null, "", `#${view.link}`);
      written = view.link;
    } catch {
      // Safari throws where it refuses, and the next change tries again.
    }
  });
}

start().then(
  // Without HTTPS or localhost there is no service worker, and the page needs the network to load.
  () => navigator.serviceWorker?.register("service-worker.js").catch(() => {}),
  (error) => {
    element("loading").hidden = false;
    element("loading").textContent = `The page could not start. ${causeOf(error)}`;
  },
);
