// The "Every n" switch: formulas, their proofs and their certificates.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, command } from "./library.js";
import { answers, shows, textOf, type } from "./tour.js";
import { PHONE, download, linked, open, openFile, visit } from "./visit.js";

/** @import { Settings } from "../site/js/engine/protocol.js" */

test("each kind of family has the command's formula, and the values of its single boards", () => {
  /** @type {[Settings, words: string, fifth: string][]} */
  const cases = [
    [{ sizes: "n", piece: "knight" }, "max n", "5"],
    [{ sizes: "2n+1", piece: "king" }, "max 2n+1", "11"],
    [{ sizes: "mxn", piece: "ferz" }, "max mxn", ""],
    [{ sizes: "3xn", piece: "king", shape: "torus" }, "max 3xn --torus", "3x5"],
    [{ sizes: "4xn", piece: "wazir", ask: "dominate" }, "dominate 4xn", "4x5"],
    [
      { sizes: "nx2", piece: "knight", ask: "dominate", total: true },
      "dominate nx2 --total",
      "5x2",
    ],
    [{ sizes: "6xn", piece: "king", ask: "count" }, "count 6xn", "6x5"],
    [{ sizes: "n", piece: "queen", ask: "count", k: "3" }, "count n -k 3", "5"],
    [{ sizes: "mxn", piece: "knight", ask: "count", k: "3" }, "count mxn -k 3", ""],
  ];
  for (const [fields, words, fifth] of cases) {
    const settings = { ...fields, every: true, solve: true };
    const [verb = "", size = "", ...flags] = [...words.split(" "), "-p", String(fields.piece)];
    const { formulas, table, provable } = ask("solve", { settings, seconds: 0 });
    for (const format of ["text", "python"]) {
      const native = command([verb, size, ...flags, "--format", format]);
      assert.equal(formulas?.[format]?.trim(), native.stdout, words);
    }
    assert.equal(table?.values[5], fifth ? command([verb, fifth, ...flags]).stdout : undefined);
    assert.equal(Boolean(provable), verb !== "count");
    if (!provable) continue;
    const proof = ask("export", { settings, format: "proof", seconds: 0 });
    const verdict = `Verified. ${ask("check", {}, proof).sentence}`;
    assert.equal(verdict, command(["check", "-"], proof).stdout, words);
  }
});

visit(
  "Every n gives a formula, a proof and a certificate",
  "board=x4/5/5/5/5&v=1",
  async (page) => {
    await page.check("[name=every]");
    await shows(page, "#text", "your marks are left aside");
    await page.click("#solve");
    await shows(page, "#formula", command(["max", "n"]).stdout);
    await shows(page, "#label", "The most wazirs on the n×n board, with no conflict:");
    await shows(page, "#steps", /domino/);
    await type(page, "title", "For all");
    await shows(page, "#picture", "For all");
    assert.match(await download(page, "svg"), /For all[^]*wazirs that fit/);
    assert.match(await download(page, "tikz"), /tikzpicture/);
    const proof = await download(page, "proof");

    await page.selectOption("#language", "latex");
    await page.click("#copy-formula");
    await shows(page, "#message", "copied");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied.trim(), command(["max", "n", "--format", "latex"]).stdout);

    await page.uncheck("[name=every]");
    await answers(page, "12");
    assert.equal(await textOf(page, "#formula"), "");
    assert.equal(await textOf(page, "#steps"), "");
    await page.getByText("Check a certificate").click();
    await openFile(page, "#proof-file", proof);
    await shows(page, "#verdict", /^Verified\. The most wazirs[^]*n\^2[^]*not the problem/);
    await page.click("#verdict-link");
    await shows(page, "#formula", "lceil");
    assert.doesNotMatch(await textOf(page, "#verdict"), /^$|not the problem/);
  },
);

const STRIP = "piece=king&every=true&sizes=5xn&ask=count&solve=true&v=1";
visit(
  "a family that is misspelt or out of reach has no formula",
  STRIP,
  async (page) => {
    await shows(page, "#formula", "a(n-1)");
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      PHONE.viewport.width,
    );
    const heights = await page.$$eval("#formula span", (terms) =>
      terms.map((term) => term.getClientRects().length),
    );
    assert.deepEqual(new Set(heights), new Set([1]), "no term is split between lines");
    assert.ok(await page.isDisabled("#save-proof"));
    await type(page, "sizes", "5x5");
    await shows(page, "#message", "no letter");
    assert.equal(await textOf(page, "#formula"), "");
    await type(page, "sizes", "n");
    await shows(page, "#text", /^No formula is proved.* 1, 2, 5, 35, 314/);
    assert.equal(await textOf(page, "#formula"), "");
    assert.equal((await linked(page)).every, "true");

    await open(page, "every=true&sizes=3xn&ask=count&k=each&solve=true&v=1");
    await shows(page, "#text", "“Every n” and “Pieces” don't go together");
  },
  PHONE,
);
