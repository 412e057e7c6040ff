// The page's main test in Firefox.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { launchFirefox, settled } from "../tools/browser.js";
import { serve } from "../tools/site.js";
import { PATIENCE, eventually, tour } from "./tour.js";

/** @import { Tab } from "../tools/browser.js" */

test("the tour runs in Firefox", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "wazir-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const browser = await launchFirefox(folder);
  t.after(() => browser.close());
  const server = await serve(0);
  t.after(server.close);

  const page = await browser.newPage();
  const tab = /** @type {Tab} */ (page);
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.setDefaultTimeout(PATIENCE);
  await page.setViewport({ width: 1366, height: 900 });
  await page.goto(server.address);
  await settled(tab);

  await tour(tab, async (format) => {
    await page.click(`[data-format=${format}]`);
    // Until it is whole, a file is empty and has a second one beside it.
    return eventually(() => {
      const [name = "", ...others] = readdirSync(folder);
      const text = readFileSync(join(folder, name), "utf8");
      assert.ok(text && others.length === 0 && !name.endsWith(".part"));
      rmSync(join(folder, name));
      return text;
    });
  });
  assert.deepEqual(faults, []);
});
