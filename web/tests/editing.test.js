// Typing, painting and undoing: what is on screen is what is solved, saved and linked.

import assert from "node:assert/strict";

import { settled } from "../tools/browser.js";
import { ENDLESS, answers, click, shows, textOf, type } from "./tour.js";
import { PHONE, drag, enter, linked, open, visit } from "./visit.js";

visit("text that is refused stays with its error, and has no answer", "", async (page) => {
  const refused = [
    ["piece", "queens", /queen/, "wazir"],
    ["piece", "asdf", /asdf/, "wazir"],
    ["rows", "200", /Rows must be .* 1 to 100/, "5"],
    ["cols", "2.5", /Columns must be/, "5"],
  ];
  for (const [name, text, cause, good] of /** @type {[string, string, RegExp, string][]} */ (
    refused
  )) {
    await type(page, name, text);
    await page.click("#solve");
    await page.click("[value=dominate]");
    await page.click("[value=max]");
    await settled(page);
    assert.match(await textOf(page, "#message"), cause);
    assert.equal(await page.inputValue(`[name=${name}]`), text);
    assert.equal(await textOf(page, "#value"), "");
    for (const button of await page.locator("#copy, [data-format]:visible").all())
      assert.ok(await button.isDisabled());

    await type(page, name, good);
    await page.click("#solve");
    await answers(page, "13");
    assert.equal(await textOf(page, "#message"), "");
  }
});

visit(
  "Copy link takes the value that is still being typed",
  "",
  async (page) => {
    const typed = { rows: ["12", "size=12x5"], piece: ["knight", "=knight"], title: ["A", "=A&"] };
    for (const [name, [text = "", part = ""]] of Object.entries(typed)) {
      await type(page, name, text);
      await page.tap("#copy");
      await shows(page, "#message", "copied");
      const link = await page.evaluate(() => navigator.clipboard.readText());
      assert.ok(link.includes(part), link);
      assert.equal(link, await page.evaluate(() => location.href));
    }
  },
  PHONE,
);

visit("after Stop or an error, one click on Solve gives the answer", ENDLESS, async (page) => {
  await page.click("#stop");
  await type(page, "piece", "knight");
  await page.click("#solve");
  await answers(page, "1800");

  await open(page, "size=60&piece=knight&ask=count&solve=true&v=1");
  await shows(page, "#text", "limit");
  await type(page, "k", "1");
  await page.click("#solve");
  await answers(page, "3600");
});

visit("a stroke is one step, for Undo, Redo and their keys", "", async (page) => {
  const board = async () => (await linked(page)).board;
  await page.check("[value=wall]");
  await click(page, 5, 5);
  await drag(page, [1, 2], [1, 3]);
  await page.check("[value=erase]");
  await drag(page, [1, 1], [1, 4]);
  // This one changes nothing, and is no step.
  await drag(page, [3, 1], [3, 4]);
  const [one, three] = ["5/5/5/5/4*", "1**2/5/5/5/4*"];
  assert.equal(await board(), one);
  await page.click("#undo");
  assert.equal(await board(), three);
  await page.click("#redo");
  assert.equal(await board(), one);
  assert.ok(await page.isDisabled("#redo"));

  const keys = [["z", three], ["z", one], ["z"], ["Shift+z", one], ["y", three]];
  for (const [key, expected] of keys) {
    await page.keyboard.press(`Control+${key}`);
    assert.equal(await board(), expected, key);
  }
  await click(page, 1, 2);
  assert.ok(await page.isDisabled("#redo"));
});

const MARKED = "size=4x4&piece=wazir&board=x3/4/3*/x2@&ask=dominate&targets=1,2+4,3&v=1";
visit("marks and targets come back when the board grows again", MARKED, async (page) => {
  const whole = await linked(page);
  for (const field of ["#rows", "#cols"]) {
    for (const key of ["ArrowDown", "ArrowDown"]) await page.press(field, key);
  }
  assert.deepEqual(await linked(page), { ...whole, size: "2x2", board: "x1/2", targets: "1,2" });
  for (const field of ["#rows", "#cols"]) {
    for (const key of ["ArrowUp", "ArrowUp"]) await page.press(field, key);
  }
  assert.deepEqual(await linked(page), whole);

  // What is changed in between stays changed.
  await enter(page, "#rows", "1");
  await page.check("[value=erase]");
  await drag(page, [1, 1], [1, 2]);
  await enter(page, "#rows", "4");
  assert.deepEqual(await linked(page), { ...whole, board: "4/4/3*/x2@", targets: "4,3" });
});

visit("a stroke goes on after it has left the board", "", async (page) => {
  await page.check("[value=hole]");
  await drag(page, [1, 4], [1, 7], [3, 7], [3, 4]);
  assert.equal((await linked(page)).board, "3xx/5/3xx/5/5");
  await page.click("#undo");
  assert.equal((await linked(page)).board, undefined);
});

visit(
  "the moves can be cleared, and a piece made from none",
  "piece=amazon&solve=true&v=1",
  async (page) => {
    await page.click("#clear-moves");
    await shows(page, "#message", "no moves");
    assert.equal(await page.locator("#pad [data-move=none]").count(), 80);
    assert.equal(await textOf(page, "#value"), "");
    await page.getByLabel("1 up, 1 right: none").click();
    await answers(page, "15");
    assert.equal(await page.inputValue("#catalogue"), "ferz");
  },
);
