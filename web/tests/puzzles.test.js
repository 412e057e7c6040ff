// Other boards, rules, solutions one by one, and posed puzzles.

import assert from "node:assert/strict";

import { settled } from "../tools/browser.js";
import { answers, click, shows, type } from "./tour.js";
import { drag, linked, open, visit } from "./visit.js";

visit("a click finds its hexagon, and none outside the outline", "", async (page) => {
  await page.selectOption("[name=form]", "hexagon");
  await type(page, "rows", "2");
  await page.click("[value=hole]");
  await page.click("#squares", { position: { x: 2, y: 2 } });
  assert.equal((await linked(page)).board, undefined);
  await page.click("#squares");
  assert.equal((await linked(page)).board, "2*/1x1/*2");
  await page.click("#solve");
  await answers(page, "3");
  await page.reload();
  await answers(page, "3");
});

visit("it steps through the solutions", "size=4&piece=queen&solve=true&v=1", async (page) => {
  await answers(page, "4");
  await page.click("#next");
  await shows(page, "#nth", "Solution 1");
  const first = await page.locator("#picture").screenshot();
  await page.click("#next");
  await shows(page, "#nth", "Solution 2, the last");
  assert.notDeepEqual(await page.locator("#picture").screenshot(), first);
  assert.equal((await linked(page)).nth, "2");
  await page.check("[name=forced]");
  await shows(page, "#text", "only some use 8");
});

visit("weights and regions are painted, and linked", "size=1x3&v=1", async (page) => {
  assert.ok(await page.isHidden("[value=weight]"));
  await page.click("#rules summary");
  await page.click("[value=weight]");
  await page.fill("#brush", "5");
  await click(page, 1, 2);
  await page.click("#solve");
  await answers(page, "5");
  await page.click("[value=region]");
  await drag(page, [1, 1], [1, 2]);
  await type(page, "per_region", "1");
  await answers(page, "2");
  const { weights, regions } = await linked(page);
  assert.deepEqual([weights, regions], ["1.5.1", "5.5.1"]);
});

visit("a posed puzzle has one solution, and an attempt is judged", "", async (page) => {
  await open(page, "size=6&piece=king&per_row=1&per_col=1&per_region=1&v=1");
  await page.click("#rules summary");
  await page.click("#pose");
  await settled(page);
  await click(page, 1, 1);
  await shows(page, "#text", "row 2 has 0 pieces");
  await page.click("#solve");
  await answers(page, "1");

  await open(page, "size=6&piece=queen&v=1");
  await page.click("#pose");
  await settled(page);
  await page.click("#clear-pieces");
  await page.click("#solve");
  await answers(page, "1");
});
