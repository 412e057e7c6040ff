// The message at the foot of the window.

import { refusals } from "../state/state.js";
import { say } from "../state/store.js";
import { button, element, write } from "./dom.js";

/** @import { Store } from "../state/store.js" */

/** @param {Store} store */
export function connectMessage(store) {
  button("dismiss").onclick = () => store.apply(say(""));
  store.watch((state) => {
    // Why a field was refused is shown until the field is corrected.
    const causes = refusals(state).map(({ cause }) => cause);
    const text = [state.message?.text ?? [], causes].flat().join(" ");
    const { classList } = element("message");
    element("message").hidden = !text;
    classList.toggle("fault", causes.length > 0 || Boolean(state.message?.isFault));
    classList.toggle("unhurried", !state.message);
    button("dismiss").hidden = !state.message;
    write("message-text", text);
  });
}
