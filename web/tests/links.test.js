// The link format is promised: a link that works today must keep its meaning.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { ask } from "./library.js";

/** @import { Settings } from "../site/js/engine/protocol.js" */

const FULL =
  "size=2x3&piece=dragon+king&shape=torus&board=x1@/*1p&ask=count&targets=1,1+2,2&independent=true" +
  "&total=true&among=dominating&k=min&distinct=true&keep=true&solve=true&title=A+%26+%3Cb%3E&layers=board,proof&v=1";

test("version 1 holds every field, and is written as it is read", () => {
  const settings = ask("open", { link: FULL });
  assert.equal(ask("view", { settings }).link, FULL);
  assert.deepEqual(
    [settings.title, settings.piece, settings.total],
    ["A & <b>", "dragon king", true],
  );
  assert.equal(ask("export", { settings, format: "board", seconds: 0 }), "x.@\n#.p\n");
});

test("a link that is cut short anywhere is refused", () => {
  for (let length = 1; length < FULL.length; length++) {
    assert.throws(() => ask("open", { link: FULL.slice(0, length) }), /cut short/);
  }
});

test("a damaged link is refused with its cause", () => {
  const causes = {
    "size=5&v=2": /version 2/,
    "size=five&v=1": /five/,
    "size=0&v=1": /at least one row/,
    "size=101x2&v=1": /100 rows/,
    "size=99999999999999999999&v=1": /100 rows/,
    "size=2&board=3/3&v=1": /the size is 2x2, but the board is 2x3/,
    "size=2&board=19000/19000&v=1": /the board is 2x19000/,
    "piece=knigt&v=1": /did you mean knight/,
    "shape=sphere&v=1": /sphere/,
    "colour=red&v=1": /colour/,
    "size=2&size=3&v=1": /duplicate/,
    "targets=9,9&v=1": /9,9/,
    "layers=&v=1": /layer/,
    [`title=${"a".repeat(200_000)}&v=1`]: /200000 characters/,
  };
  for (const [link, cause] of Object.entries(causes))
    assert.throws(() => ask("open", { link }), cause);
});

test("no change of one character breaks the library", () => {
  for (let at = 0; at < FULL.length; at++) {
    for (const wrong of ["", "9", "%", "&", "/", "é"]) {
      const link = FULL.slice(0, at) + wrong + FULL.slice(at + 1);
      try {
        ask("open", { link });
      } catch (error) {
        assert.match(String(error), /^Error: this link can't be opened/);
      }
    }
  }
});

test("any marks survive a link, and a change of size", () => {
  let seed = 1;
  const below = (/** @type {number} */ bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const marks = [..."1111x*@KQRBNPpWFDAHCZG"];
  for (let round = 0; round < 300; round++) {
    const [rows, cols] = [1 + below(9), 1 + below(9)];
    const row = () =>
      Array.from({ length: cols }, () => marks[below(marks.length)])
        .join("")
        .replace(/1+/g, (free) => String(free.length));
    const board = Array.from({ length: rows }, row).join("/") + (rows === 1 ? "/" : "");
    const settings = ask("open", { link: `size=${rows}x${cols}&board=${board}&v=1` });
    const file = (/** @type {Settings} */ settings) =>
      ask("export", { settings, format: "board", seconds: 0 });
    const text = String(1 + below(rows));
    const cut = ask("edit", { settings, edit: { kind: "type", field: "rows", text } }).settings;
    assert.equal(file(cut), file(settings).slice(0, Number(text) * (cols + 1)), board);
    assert.deepEqual(ask("open", { link: ask("view", { settings: cut }).link }), cut);
  }
});

test("boards of one row or column survive a link", () => {
  for (const size of ["1x1", "1x12", "12x1"]) {
    const { settings } = ask("edit", {
      settings: { size },
      edit: { kind: "paint", tool: "wall", squares: [[1, 1]] },
    });
    assert.notEqual(settings.board, "");
    assert.deepEqual(ask("open", { link: ask("view", { settings }).link }), settings);
  }
});

/** @type {{ link: string, board?: string, title?: string, answer: string }[]} */
const RELEASED = JSON.parse(readFileSync(new URL("links-1.json", import.meta.url), "utf8"));

test("links that the first release wrote keep their boards, titles and answers", () => {
  for (const { link, board, title = "", answer } of RELEASED) {
    const settings = ask("open", { link });
    assert.equal(ask("view", { settings }).link, link);
    assert.equal(settings.title, title);
    if (board) assert.equal(ask("export", { settings, format: "board", seconds: 0 }), board, link);
    assert.equal(ask("solve", { settings, seconds: 0 }).value, answer, link);
  }
});
