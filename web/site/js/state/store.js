// Holds the state. A change is applied at once and whole, and then all who watch are told.

import { ask } from "../engine/local.js";
import { causeOf } from "./sentences.js";
import { followInput } from "./work.js";

/** @import { Change, State } from "./state.js" */

export class Store {
  #state;
  /** @type {((state: State) => void)[]} */
  #watchers = [];

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  get state() {
    return this.#state;
  }

  /**
   * A change that throws leaves all as it was, and its message is shown.
   * @param {Change} change
   */
  apply(change) {
    const before = this.#state;
    try {
      const after = change(before);
      const { settings } = after.input;
      const view = settings === before.input.settings ? before.view : ask("view", { settings });
      this.#state = followInput({ ...after, view }, before);
    } catch (error) {
      this.#state = say(causeOf(error), true)(before);
    }
    for (const watcher of this.#watchers) watcher(this.#state);
  }

  /** @param {(state: State) => void} watcher Called now, and after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher(this.#state);
  }
}

/**
 * An empty text takes the message away.
 * @param {string} text
 * @returns {Change}
 */
export function say(text, isFault = false) {
  return (state) => ({ ...state, message: text ? { text, isFault } : null });
}
