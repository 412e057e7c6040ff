// How an answer is shown, on a desk and on a phone.

import assert from "node:assert/strict";

import { centre } from "../tools/browser.js";
import { command } from "./library.js";
import { answers, eventually, shows, textOf, type } from "./tour.js";
import { PHONE, open, visit } from "./visit.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page */
const width = (page) => page.evaluate(() => document.documentElement.scrollWidth);

visit("the fewest pieces with no conflict are refused", "ask=count&v=1", async (page) => {
  await type(page, "k", "min");
  await page.click("#solve");
  await shows(page, "#text", /“Pieces”.* needs “that guard the board” or “with room for no more”/);
  assert.equal(await textOf(page, "#result > p"), " ");
  await page.selectOption("[name=among]", "maximal");
  await answers(page, command(["count", "5", "--maximal", "-k", "min"]).stdout);
});

visit("a count says what it counted", "", async (page) => {
  const labels = {
    "size=8&piece=queen&k=n&distinct=true":
      "12 placements of 8 queens on the 8×8 board, with no conflict, up to symmetry",
    "size=3x5&piece=queen&k=n-2":
      "15 placements of n-2 queens (with n = 3) on the 3×5 board, with no conflict",
    "size=3&piece=king&k=min&among=dominating":
      "1 placement of the fewest kings on the 3×3 board, guarding every square",
    "size=3&piece=rook&shape=torus&among=maximal&board=x2/3/3":
      "6 placements of any number of rooks on the 3×3 torus as it is marked, with no conflict and no room for another",
  };
  for (const [fields, label] of Object.entries(labels)) {
    await open(page, `${fields}&ask=count&solve=true&v=1`);
    await shows(page, "#result p", new RegExp(`^${label.replace(/[()]/g, "\\$&")}$`));
  }
});

visit(
  "each number of pieces has a row",
  "ask=count&k=each&piece=rook&solve=true&v=1",
  async (page) => {
    await page.locator("#counts").waitFor();
    assert.deepEqual(await page.locator("#counts tr").allInnerTexts(), [
      "Pieces\tPlacements",
      ...[1, 25, 200, 600, 600, 120].map((count, pieces) => `${pieces}\t${count}`),
    ]);
  },
);

visit(
  "a long count is marked wherever it breaks, and copied whole",
  "size=4x60&ask=count&solve=true&v=1",
  async (page) => {
    const count = command(["count", "4x60"]).stdout;
    await answers(page, count);
    await shows(page, "#label", `(${count.length} digits)`);
    const lines = await page.$$eval("#value .digits", (spans) =>
      spans.map((span) => {
        const range = new Range();
        range.selectNodeContents(span);
        return [range.getClientRects().length, getComputedStyle(span, "::after").content];
      }),
    );
    assert.deepEqual(lines, [
      [1, '"\\\\"'],
      [1, '"\\\\"'],
      [1, "none"],
    ]);
    const copied = await page.$eval("#value", (value) => {
      getSelection()?.selectAllChildren(value);
      return String(getSelection());
    });
    assert.equal(copied.trim(), count);
    assert.equal(await width(page), PHONE.viewport.width);
  },
  PHONE,
);

visit(
  "a phone can tap and zoom, and has the answer in view",
  "size=20&v=1",
  async (page) => {
    await page.tap("#zoom");
    await page.touchscreen.tap(...(await centre(page, 2, 3)));
    await page.waitForURL(/board=20\/2@17\//);
    await page.tap("#zoom");
    // The answer would be just below the window.
    await page.$eval("#solve", (solve) => solve.scrollIntoView({ block: "end" }));
    await page.tap("#solve");
    await answers(page, "200");
    await eventually(async () => {
      const { y = -1, height = 0 } = (await page.locator("#value").boundingBox()) ?? {};
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `at ${y}`);
    });
    assert.equal(await width(page), PHONE.viewport.width);
  },
  PHONE,
);

visit(
  "the numbering can be zoomed",
  "size=30&ask=number&solve=true&v=1",
  async (page) => {
    await shows(page, "#picture", "451 to 900");
    await page.tap("#zoom");
    const board = await page.locator(".wazir-board").boundingBox();
    assert.ok(board && board.width / 30 > 30);
    assert.equal(await width(page), PHONE.viewport.width);
  },
  PHONE,
);
