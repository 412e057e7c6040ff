// The grid of buttons that shows a piece's moves and changes them.

import { cycleMove, typeAtOnce } from "../state/edits.js";
import { ARROWS, button, element, input } from "./dom.js";

/** @import { Store } from "../state/store.js" */

/** @param {Store} store */
export function connectPad(store) {
  const { pad } = store.state.view;
  const radius = (pad.length - 1) / 2;
  const buttons = pad.map((line) => line.map(() => document.createElement("button")));
  const squares = buttons.flatMap((line, row) =>
    line.map((square, col) => ({ square, row, col, down: row - radius, right: col - radius })),
  );
  element("pad").append(...buttons.flat());

  for (const { square, row, col, down, right } of squares) {
    const isCentre = down === 0 && right === 0;
    square.onclick = () =>
      isCentre || store.apply(cycleMove({ down, right, mirrored: input("mirrored").checked }));
    // The pad is one stop for Tab, and arrows move within it.
    square.tabIndex = isCentre ? 0 : -1;
    square.onfocus = () => {
      for (const other of buttons.flat()) other.tabIndex = other === square ? 0 : -1;
    };
    square.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      buttons[row + arrow[0]]?.[col + arrow[1]]?.focus();
    };
  }
  button("clear-moves").onclick = () => store.apply(typeAtOnce("piece", ""));

  store.watch(({ view, input: { refused } }) => {
    for (const { square, row, col, down, right } of squares) {
      const move = refused.piece && (down || right) ? "none" : view.pad[row]?.[col];
      if (square.dataset.move === move) continue;
      square.dataset.move = move;
      square.ariaLabel = `${place(down, right)}: ${move}`;
    }
  });
}

/**
 * @param {number} down
 * @param {number} right
 */
function place(down, right) {
  const ways = [
    down && `${Math.abs(down)} ${down < 0 ? "up" : "down"}`,
    right && `${Math.abs(right)} ${right < 0 ? "left" : "right"}`,
  ];
  return ways.filter(Boolean).join(", ") || "centre";
}
