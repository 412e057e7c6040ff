// Solving, saving and checking at once: none of them drops, restarts or outlives another.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { settled } from "../tools/browser.js";
import { ask, command } from "./library.js";
import { ENDLESS, answers, click, eventually, shows, textOf, type } from "./tour.js";
import { contentOf, download, holdBack, openFile, server, visit } from "./visit.js";

const PROOF = ask("export", { settings: {}, format: "proof", seconds: 0 });

visit("the page says that the engine is loading", null, async (page) => {
  const release = await holdBack(page, "engine.wasm");
  await page.goto(server.address);
  assert.match(await page.innerText("#loading"), /Loading the engine/);
  assert.ok(await page.isDisabled("#solve"));
  release();
  await settled(page);
  assert.ok(await page.isHidden("#loading"));
});

visit("a verdict goes when its certificate or the board changes", "", async (page) => {
  const folder = mkdtempSync(join(tmpdir(), "wazir-"));
  const huge = join(folder, "huge.proof");
  writeFileSync(huge, PROOF);
  truncateSync(huge, 257 << 20);
  const changes = [
    () => page.press("#proof-text", "1"),
    () => click(page, 1, 1),
    () => type(page, "rows", "6"),
    () => type(page, "piece", "asdf"),
    () => page.setInputFiles("#proof-file", huge).then(() => shows(page, "#message", "256 MiB")),
  ];
  await page.getByText("Check a certificate").click();
  try {
    for (const change of changes) {
      await page.fill("#proof-text", PROOF);
      await page.click("#check");
      await shows(page, "#verdict", /^Verified/);
      await change();
      assert.equal(await textOf(page, "#verdict"), "");
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
});

visit("a certificate is checked during a search, which goes on", ENDLESS, async (page) => {
  await page.selectOption("#seconds", "0");
  await page.getByText("Check a certificate").click();
  await openFile(page, "#proof-file", PROOF);
  await shows(page, "#verdict", /^Verified\. .* is 13/);
  await shows(page, "#progress", "Working");
});

visit("a slow proof is saved, whatever is done meanwhile", "solve=true&v=1", async (page) => {
  await answers(page, "13");
  // The proof has a worker of its own, which now can't start.
  const release = await holdBack(page, "worker.js");
  await page.dblclick("#save-proof");
  assert.match(await download(page, "svg"), /13 wazirs/);
  await type(page, "title", "Meanwhile");
  await shows(page, "#picture", "Meanwhile");
  await page.click("#hide");
  await type(page, "piece", "king");
  assert.equal(await textOf(page, "#saves"), "Writing the proof…");

  const saved = page.waitForEvent("download");
  release();
  assert.match(command(["check", "-"], await contentOf(await saved)).stdout, /wazirs .* is 13/);
  await settled(page);
  assert.equal(await textOf(page, "#saves"), "");
});

visit("a proof that is stopped says so", "solve=true&v=1", async (page) => {
  await answers(page, "13");
  await holdBack(page, "worker.js");
  await page.click("#save-proof");
  await page.click("#stop");
  await shows(page, "#saves", "The proof was not saved");
  await answers(page, "13");
});

visit("Title, Draw and a second click on Stop start no work", "", async (page) => {
  await page.selectOption("#seconds", "0");
  await page.evaluate((link) => void (location.hash = link), ENDLESS);
  await shows(page, "#progress", "The answer is from");
  const workers = page.workers();
  let started = 0;
  page.on("worker", () => started++);
  const restyle = async (/** @type {string} */ title) => {
    await type(page, "title", title);
    await page.click("[name=layer][value=proof]");
    await shows(page, "#picture", title);
  };

  await restyle("One");
  await page.click("#solve");
  assert.match(await textOf(page, "#progress"), /The answer is from/);
  assert.deepEqual([started, page.workers().filter((w) => workers.includes(w)).length], [0, 1]);

  await page.dblclick("#stop");
  await restyle("Two");
  await page.selectOption("#seconds", "2");
  await eventually(() => assert.equal(page.workers().length, 0));
  assert.match(await textOf(page, "#text"), /^Stopped\. The answer is from/);
  assert.deepEqual([started, await page.getAttribute("body", "aria-busy")], [0, "false"]);
});
