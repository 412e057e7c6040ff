// Board files and square lists: the page reads what the command reads, and says how.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, command } from "./library.js";
import { answers, shows, textOf } from "./tour.js";
import { download, enter, linked, open, openFile, visit } from "./visit.js";

/** @import { Edited, Reading } from "../site/js/engine/protocol.js" */

const SUMMARY = "Paste or open a board";

test("each way of reading gives the command's answer", () => {
  /** @type {[file: string, Reading, words: string][]} */
  const cases = [
    ["```\n..x.\n.#..\n```\n", {}, "--board -"],
    ["[[0. 1. 0.]\n [0. 0. 0.]]", { free: "0" }, "--board - --free 0"],
    ["-+-\no--", { free: "-", holes: "o", walls: "+" }, "--board - --free=- --holes o --walls +"],
    ["0,1,0\n0,0,0", { free: "0", placed: "1" }, "--board - --free 0 --placed 1"],
    ["DFS\n7\n..\nx.", { skip: "2" }, "--board - --skip-lines 2"],
    ["A4/5/5/4C", { fixed: "A=(1,4), C = king" }, "--board - --fixed A=(1,4) --fixed C=king"],
    ["row,col\n1,2\n3,4", { content: "holes" }, "5 --hole-list -"],
    ["[[0,1],[2,3]]", { content: "holes", zero: true }, "5 --hole-list - --origin 0"],
    ["3 2\n1 1\n3 3", { content: "holes", header: true }, "--hole-list - --header"],
    ["a1 c2", { content: "pieces" }, "5 --place-list -"],
  ];
  for (const [file, reading, words] of cases) {
    const { settings } = ask("read", { settings: { ask: "count", piece: "rook" }, reading }, file);
    assert.ok(settings, file);
    const native = command(["count", "-p", "rook", ...words.split(" ")], file);
    assert.equal(ask("solve", { settings, seconds: 0 }).value, native.stdout, file);
  }
});

test("a board's own letters keep their moves through edits, links and certificates", () => {
  const [file, fixed] = ["5/5/2A2/5/4c", "A=archbishop, C=fWN"];
  const flags = ["--board", "-", "--fixed", "A=archbishop", "--fixed", "C=fWN"];
  const { settings: read } = ask("read", { settings: {}, reading: { fixed } }, file);
  assert.ok(read);
  const resize = (/** @type {Partial<Edited>} */ from, /** @type {string} */ text) =>
    ask("edit", { settings: read, ...from, edit: { kind: "type", field: "rows", text } });
  const { link, key } = ask("view", { settings: resize(resize({}, "2"), "5").settings });
  const settings = ask("open", { link });
  assert.deepEqual(settings, read);
  assert.equal(
    ask("solve", { settings: { ...settings, ask: "count" }, seconds: 0 }).value,
    command(["count", ...flags], file).stdout,
  );
  const proof = ask("export", { settings, format: "proof", seconds: 0 });
  assert.equal(ask("check", {}, proof).link, key);
});

test("errors and notes name the page's controls, and no flag", () => {
  /** @type {[file: string, Reading, RegExp][]} */
  const cases = [
    ["010\n000", {}, /0 under “Free” or 1 under “Free”/],
    ["..?\n...", {}, /“Holes”/],
    [".*.\n...", {}, /\* under “Walls”/],
    ["R..\n...", {}, /“My pieces”/],
    ["5/2A2/5", {}, /“Fixed pieces”/],
    ["..", { fixed: "A" }, /“Fixed pieces”/],
    ["..", { skip: "-1" }, /“Skip lines”/],
    ["0,1", { content: "holes" }, /“Count from 0”/],
    ["5 1\n1 1", { content: "holes" }, /“First line is the size and count”/],
    ["..", { fixed: "A=hippopotamus" }, /the menu under “Piece”/],
  ];
  for (const [file, reading, control] of cases) {
    let said;
    try {
      said = ask("read", { settings: { piece: "rook" }, reading }, file).notes.join(" ");
    } catch (error) {
      said = String(error);
    }
    assert.match(said, control);
    assert.doesNotMatch(said, /--\w|`wazir/);
  }
});

visit("a board is pasted or opened, and read again", "solve=true&v=1", async (page) => {
  await page.getByText(SUMMARY).click();
  await page.fill("#board-text", "...\n..");
  await page.click("#load");
  await shows(page, "#message", /line 2/i);
  await answers(page, "13");

  await openFile(page, "#board-file", Buffer.from("\ufeff0,1,0\r\n0,0,0\r\n", "utf16le"));
  await shows(page, "#message", "under “Free”");
  await page.fill("#free", "0");
  await page.getByText("Read a.txt again").click();
  await answers(page, "3");
  assert.equal(await download(page, "board"), ".x.\n...\n");

  await openFile(page, "#board-file", ".".repeat((1 << 20) + 1));
  await shows(page, "#message", "1 MiB");
  await answers(page, "3");
});

visit("each of a file's boards can be chosen", "ask=dominate&solve=true&v=1", async (page) => {
  await page.getByText(SUMMARY).click();
  await page.fill("#targets", "T");
  await openFile(page, "#board-file", `1 101\n${"T".repeat(101)}\n2 2\nTT\nTT\n1 5\nT.T..\n`);
  await shows(page, "#message", /board 1 of 3.* 100 rows/);
  await page.press("#board-number", "ArrowUp");
  await answers(page, "2");
  await enter(page, "#board-number", "7");
  await answers(page, "1");
  assert.equal(await page.inputValue("#board-number"), "3");
  assert.equal((await linked(page)).targets, "1,1 1,3");
});

visit("a list that is read again replaces itself", "size=3&board=3/3/2*&v=1", async (page) => {
  await page.getByText(SUMMARY).click();
  await page.selectOption("#content", "holes");
  await page.fill("#board-text", "1,1\n1,2");
  await page.click("#load");
  assert.equal((await linked(page)).board, "xx1/3/2*");
  await page.check("#zero");
  await page.click("#load");
  assert.equal((await linked(page)).board, "3/1xx/2*");
});

const TORUS = "size=4&piece=knight&shape=torus&board=@3/4/4/3x&v=1";
visit("saving and opening a board both say what its file lacks", TORUS, async (page) => {
  const file = await download(page, "board");
  assert.match(await textOf(page, "#message"), /does not hold the piece, joined edges/);
  await page.goto("about:blank");
  await open(page, "");
  await page.getByText(SUMMARY).click();
  await openFile(page, "#board-file", file);
  await shows(page, "#message", /piece, joined edges or question.*“Keep my pieces” is ticked/);
  assert.equal((await linked(page)).board, "@3/4/4/3x");
});
