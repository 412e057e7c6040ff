// WebAssembly has 32-bit sizes and no threads. Its answers must be the native command's.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, command } from "./library.js";

/** @import { Settings } from "../site/js/engine/protocol.js" */

/** More rounds make a longer soak: ROUNDS=2000 npm test. */
const ROUNDS = Number(process.env.ROUNDS ?? 60);
const PIECES = [...ask("catalogue", {}), "fF", "R2", "sWfN", "WNN", "(1,5)(1,5)"];

let seed = 20;
/** @param {number} bound */
function below(bound) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * bound);
}

/**
 * @template T
 * @param {ArrayLike<T>} items
 */
function pick(items) {
  return /** @type {T} */ (items[below(items.length)]);
}

/**
 * @param {number} rows
 * @param {number} cols
 */
function randomBoard(rows, cols, marks = ["", "x", "xx#", "x#x#@", "xx#NK"]) {
  const mix = ".".repeat(24) + pick(marks);
  const row = () => Array.from({ length: cols }, () => pick(mix)).join("");
  return Array.from({ length: rows }, row).join("\n");
}

/**
 * Asks both, and has the native checker read the page's certificate.
 * @param {Settings} fields
 * @param {string} board
 * @returns {boolean} Whether there was an answer, rather than a refusal from both.
 */
function compare(fields, board) {
  const { settings } = ask("read", { settings: { solve: true, ...fields }, reading: {} }, board);
  assert.ok(settings, board);
  const flags = [
    ...["-p", String(settings.piece)],
    ...["independent", "total", "distinct"]
      .filter((flag) => settings[flag])
      .map((flag) => `--${flag}`),
    ...[settings.shape, settings.among]
      .filter((is) => is !== "plane" && is !== "peaceful")
      .map((is) => `--${is}`),
    ...(settings.k ? ["-k", String(settings.k)] : []),
  ];
  const native = command([String(settings.ask), "--board", "-", ...flags], board);
  const problem = `${settings.ask} ${flags.join(" ")}\n${board}`;
  if (native.status !== 0) {
    const isTheSame = (/** @type {Error} */ error) => native.stderr.includes(error.message);
    assert.throws(() => ask("solve", { settings, seconds: 0 }), isTheSame, problem);
    return false;
  }
  const answer = ask("solve", { settings, seconds: 0 });
  assert.equal(answer.value, native.stdout, problem);
  if (answer.provable && board.length < 60) {
    const checked = command(
      ["check", "-"],
      ask("export", { settings, format: "proof", seconds: 0 }),
    );
    assert.equal(checked.status, 0, problem);
  }
  return true;
}

/** @type {Record<string, [side: number, fields: () => Settings]>} */
const QUESTIONS = {
  max: [8, () => ({})],
  dominate: [6, () => ({ independent: below(3) === 0, total: below(3) === 0 })],
  count: [
    5,
    () => ({
      among: pick(["peaceful", "peaceful", "maximal", "dominating"]),
      k: pick(["", "", "2", "n", "n-1", "max", "each"]),
      distinct: below(3) === 0,
    }),
  ],
};

for (const [question, [side, fields]] of Object.entries(QUESTIONS)) {
  test(`${question} agrees on random problems`, () => {
    let answered = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const shape = pick(["plane", "plane", "cylinder", "torus"]);
      const settings = { ask: question, piece: pick(PIECES), shape, ...fields() };
      answered += Number(compare(settings, randomBoard(2 + below(side - 1), 2 + below(side - 1))));
    }
    assert.ok(answered > ROUNDS / 2);
  });
}

test("each engine agrees where masks and numbers pass 32 bits", () => {
  const [plain, holes, walls] = [[""], ["xx"], ["x##"]];
  /** @type {[Settings, number, number, string[]][]} */
  const cases = [
    [{ piece: "knight" }, 100, 100, holes],
    [{ piece: "bishop" }, 100, 100, walls],
    [{ piece: "king" }, 24, 24, holes],
    [{ piece: "amazon" }, 40, 40, plain],
    [{ piece: "queen", shape: "torus" }, 35, 35, plain],
    [{ piece: "nightrider" }, 10, 10, plain],
    [{ ask: "dominate", piece: "queen" }, 9, 9, plain],
    [{ ask: "dominate", piece: "wazir" }, 7, 60, holes],
    [{ ask: "dominate", piece: "knight" }, 10, 10, plain],
    [{ ask: "count", piece: "wazir" }, 20, 20, plain],
    [{ ask: "count", piece: "wazir", distinct: true }, 14, 14, plain],
    [{ ask: "count", piece: "king" }, 16, 40, holes],
    [{ ask: "count", piece: "king", k: "each" }, 12, 12, holes],
    [{ ask: "count", piece: "wazir", k: "40", shape: "cylinder" }, 12, 12, plain],
    [{ ask: "count", piece: "knight" }, 9, 9, holes],
    [{ ask: "count", piece: "knight" }, 3, 100, plain],
    [{ ask: "count", piece: "knight", k: "4" }, 100, 100, plain],
    [{ ask: "count", piece: "bishop", k: "each" }, 20, 20, plain],
    [{ ask: "count", piece: "queen", k: "n" }, 15, 15, plain],
    [{ ask: "count", piece: "wazir" }, 26, 26, holes],
    [{ ask: "count", piece: "queen", k: "n", shape: "torus" }, 13, 13, plain],
    [{ ask: "count", piece: "amazon", k: "n", distinct: true }, 13, 13, plain],
    [{ ask: "count", piece: "queen", k: "3" }, 3, 70, holes],
    [{ ask: "count", piece: "queen", k: "min", among: "dominating" }, 8, 8, plain],
    [{ ask: "count", piece: "king", among: "maximal" }, 8, 8, plain],
  ];
  for (const [fields, rows, cols, marks] of cases) {
    assert.ok(compare(fields, randomBoard(rows, cols, marks)), JSON.stringify(fields));
  }
});

test("a count too large for the page is refused, not attempted", () => {
  for (const piece of ["wazir", "king", "knight", "queen"]) {
    for (const size of ["44x44", "64x64", "100x100"]) {
      const settings = { ask: "count", piece, size };
      assert.throws(
        () => ask("solve", { settings, seconds: 60 }),
        /^Error: counting /,
        `${piece} ${size}`,
      );
    }
  }
});
