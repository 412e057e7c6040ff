// Where the cells lie in the library's picture, in its units.

/** @typedef {[row: number, col: number]} Square */
/** @typedef {[x: number, y: number]} Point */
/**
 * @typedef {object} Layout
 * @property {number} rows
 * @property {number} cols
 * @property {Point} size
 * @property {Point} first The centre of row 1, column 1.
 * @property {Point} down The way from one row to the next.
 */

/** A cell's width. */
export const SQUARE = 100;

/**
 * @param {SVGRectElement} board The picture's rectangle round the cells.
 * @returns {Layout}
 */
export function layoutOf(board) {
  const [width, height] = [board.width.baseVal.value, board.height.baseVal.value];
  const [rows = height / SQUARE, cols = width / SQUARE, x = SQUARE / 2, y = x, ...down] =
    board.dataset.hexagons?.split(" ").map(Number) ?? [];
  return {
    rows,
    cols,
    size: [width, height],
    first: [x, y],
    down: [down[0] ?? 0, down[1] ?? SQUARE],
  };
}

/** @type {(layout: Layout, square: Square) => Point} */
export const centreOf = ({ first, down }, [row, col]) => [
  first[0] + (col - 1) * SQUARE + (row - 1) * down[0],
  first[1] + (row - 1) * down[1],
];

/**
 * The cell whose centre is nearest, as if the board had no edges.
 * @type {(layout: Layout, point: Point) => Square}
 */
export function cellAt(layout, [x, y]) {
  /** @type {(row: number) => Square} */
  const nearestIn = (row) => [row, Math.round((x - centreOf(layout, [row, 0])[0]) / SQUARE)];
  const distance = (/** @type {Square} */ cell) => {
    const centre = centreOf(layout, cell);
    return Math.hypot(centre[0] - x, centre[1] - y);
  };
  const row = Math.floor((y - layout.first[1]) / layout.down[1]) + 1;
  const [above, below] = [nearestIn(row), nearestIn(row + 1)];
  return distance(above) < distance(below) ? above : below;
}
