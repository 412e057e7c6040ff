// The library's picture, and the pane over its squares that takes clicks and keys.

import { endGesture, paint } from "../state/edits.js";
import { refusals, shownAnswer } from "../state/state.js";
import { SQUARE, cellAt, centreOf, layoutOf } from "./cells.js";
import { ARROWS, element, input, one, onlyIfChanged, write } from "./dom.js";
import { showPicture } from "./picture.js";

/** @import { Drawing } from "../engine/protocol.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Layout, Point, Square } from "./cells.js" */

/** Smaller squares are hard to hit with a finger, so the zoom is offered. */
const MOST_SIDE_WITHOUT_ZOOM = 10;

const pane = element("squares");
const percent = (/** @type {number} */ share) => `${100 * share}%`;
/** @type {Layout & { squares: string[] }} The board that is drawn, and what is on each square. */
let drawn;

const isOnBoard = (/** @type {Square} */ [row, col]) =>
  row >= 1 && row <= drawn.rows && col >= 1 && col <= drawn.cols;

/** @param {Store} store */
export function connectBoard(store) {
  /** @type {Square} */
  let cursor = [1, 1];
  const moveTo = (/** @type {Square} */ square) => (cursor = showCursor(square));
  const lift = () => store.apply(endGesture("stroke"));
  const tap = (/** @type {Square} */ square) => {
    moveTo(square);
    store.apply((state) => endGesture("stroke")(paint([square].filter(isOnBoard))(state)));
  };

  // A mouse paints as it drags. A finger only taps, so that it can still scroll.
  let isMouse = false;
  /** @type {Square | null} Where the drag is, which may be off the board. */
  let dragged = null;
  pane.onpointerdown = (event) => {
    isMouse = event.pointerType === "mouse";
    if (!isMouse || event.button !== 0) return;
    pane.setPointerCapture(event.pointerId);
    moveTo((dragged = squareAt(event)));
    store.apply(paint([dragged].filter(isOnBoard)));
  };
  pane.onpointermove = (event) => {
    if (!dragged) return;
    const squares = line(dragged, (dragged = squareAt(event))).filter(inSight());
    if (squares.length === 0) return;
    cursor = dragged;
    store.apply(paint(squares));
  };
  pane.onlostpointercapture = () => {
    dragged = null;
    lift();
  };
  pane.onclick = (event) => isMouse || tap(squareAt(event));
  pane.onfocus = () => moveTo(cursor);
  pane.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      moveTo([cursor[0] + arrow[0], cursor[1] + arrow[1]]);
      element("cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === " " || event.key === "Enter") tap(cursor);
    else return;
    event.preventDefault();
  };
  input("zoom").onchange = () =>
    store.apply((state) => ({ ...state, isZoomed: input("zoom").checked }));

  store.watch((state) => {
    showDrawing(shownAnswer(state)?.drawing ?? state.view.drawing);
    const isLarge = Math.max(drawn.rows, drawn.cols) > MOST_SIDE_WITHOUT_ZOOM;
    element("zoom-choice").hidden = !isLarge;
    input("zoom").checked = state.isZoomed;
    element("scroller").classList.toggle("zoomed", state.isZoomed && isLarge);
    element("scroller").classList.toggle("outdated", refusals(state).length > 0);
    moveTo(cursor);
  });
}

const showDrawing = onlyIfChanged((/** @type {Drawing} */ { svg, text, squares }) => {
  showPicture(svg, text[0] ?? "");
  const frame = one("#picture svg", SVGSVGElement).viewBox.baseVal;
  drawn = { ...layoutOf(one("#picture .wazir-board", SVGRectElement)), squares };
  const [width, height] = drawn.size;
  Object.assign(pane.style, {
    left: percent(-frame.x / frame.width),
    top: percent(-frame.y / frame.height),
    width: percent(width / frame.width),
    height: percent(height / frame.height),
  });
  // These depend on the board alone, so that it stays under the pointer as the caption changes.
  const { style } = element("frame");
  style.setProperty("--width-in-heights", String(frame.width / height));
  style.setProperty("--width-in-squares", String(frame.width / SQUARE));
});

/**
 * Puts the cursor on the board, as near to `square` as it can be.
 * @param {Square} square
 * @returns {Square}
 */
function showCursor(square) {
  const { rows, cols, size, squares } = drawn;
  const row = Math.max(1, Math.min(square[0], rows));
  const col = Math.max(1, Math.min(square[1], cols));
  const [x, y] = centreOf(drawn, [row, col]);
  Object.assign(element("cursor").style, {
    left: percent((x - SQUARE / 2) / size[0]),
    top: percent((y - SQUARE / 2) / size[1]),
    width: percent(SQUARE / size[0]),
    height: percent(SQUARE / size[1]),
  });
  if (document.activeElement === pane) {
    write("square", `Row ${row}, column ${col}: ${squares[(row - 1) * cols + col - 1]}`);
  }
  return [row, col];
}

/**
 * The square under a point of the window, as if the board had no edges.
 * @param {{ clientX: number, clientY: number }} point
 * @returns {Square}
 */
function squareAt(point) {
  return cellAt(drawn, pointAt(point));
}

/**
 * @param {{ clientX: number, clientY: number }} point
 * @returns {Point}
 */
function pointAt({ clientX, clientY }) {
  const { left, top, width } = pane.getBoundingClientRect();
  const scale = drawn.size[0] / width;
  return [(clientX - left) * scale, (clientY - top) * scale];
}

/**
 * Tells the squares that can be seen from those that the zoom has scrolled away.
 * @returns {(square: Square) => boolean}
 */
function inSight() {
  const { left, top, right, bottom } = element("scroller").getBoundingClientRect();
  const first = pointAt({ clientX: left, clientY: top });
  const last = pointAt({ clientX: right, clientY: bottom });
  const isWithin = (/** @type {number} */ at, /** @type {number} */ axis) =>
    at + SQUARE / 2 > (first[axis] ?? 0) && at - SQUARE / 2 <= (last[axis] ?? 0);
  return (square) => isOnBoard(square) && centreOf(drawn, square).every(isWithin);
}

/**
 * The squares after `from`, up to `to`, which a quick mouse skips.
 * @param {Square} from
 * @param {Square} to
 * @returns {Square[]}
 */
function line(from, to) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length }, (_, step) => [
    from[0] + Math.round((down * (step + 1)) / length),
    from[1] + Math.round((right * (step + 1)) / length),
  ]);
}
