// The built page, end to end in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { settled } from "../tools/browser.js";
import { serve, siteFiles } from "../tools/site.js";
import { command } from "./library.js";
import { ENDLESS, answers, click, shows, tour } from "./tour.js";
import { browser, download, drag, enter, openFile, server, visit } from "./visit.js";

test("the whole site is under 2.5 MB compressed", (t) => {
  const bytes = [...siteFiles().values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 2_500_000, `${bytes} bytes`);
});

visit("the tour runs in Chromium", "", (page) => tour(page, (format) => download(page, format)));

visit("each edit solves again, and the address follows", "solve=true&v=1", async (page) => {
  await page.selectOption("#catalogue", "rook");
  await enter(page, "#rows", "4");
  await answers(page, "4");
  await page.check("[value=wall]");
  await drag(page, [1, 3], [4, 3]);
  await answers(page, "4");
  await shows(page, "#text", "4 walls");
  await page.check("[value=hole]");
  await click(page, 1, 1);
  await page.check("[value=cylinder]");
  await shows(page, "#text", "4×5 cylinder with 1 hole and 4 walls");
  assert.equal(
    new URL(page.url()).hash,
    "#size=4x5&piece=rook&shape=cylinder&board=x1*2/2*2/2*2/2*2&solve=true&v=1",
  );
  for (let step = 0; step < 3; step++) await page.click("#undo");
  await shows(page, "#text", "4×5 board,");
  await page.check("[value=torus]");
  await settled(page);
  await page.reload();
  await shows(page, "#text", "4 rooks on the 4×5 torus");
});

visit(
  "a piece is made by clicking its moves, or by typing",
  "size=8&solve=true&v=1",
  async (page) => {
    await page.getByLabel("1 up, 1 right: none").click();
    await answers(page, "16");
    assert.equal(await page.inputValue("#catalogue"), "king");
    await page.uncheck("#mirrored");
    await page.getByLabel(/^1 up: leap/).click();
    await page.getByLabel(/^3 up: reached/).waitFor();
    const piece = await page.inputValue("[name=piece]");
    await answers(page, command(["max", "8", "-p", piece]).stdout);
    await enter(page, "[name=piece]", "grasshopper");
    await shows(page, "#message", "must hop");
    await enter(page, "[name=piece]", "(1,2)");
    await answers(page, "32");
  },
);

visit("it counts, dominates and numbers", "size=8&piece=queen&solve=true&v=1", async (page) => {
  await page.check("[value=dominate]");
  await answers(page, "5");
  await page.check("[value=target]");
  await click(page, 2, 2);
  await answers(page, "1");
  await page.check("[value=count]");
  await enter(page, "[name=k]", "8");
  await answers(page, "92");
  await page.check("[name=distinct]");
  await answers(page, "12");
  await page.check("[value=number]");
  await shows(page, "#picture", "second colour: 33 to 64");
});

visit(
  "a saved proof verifies, and a forged one does not",
  "size=6&piece=camel&solve=true&v=1",
  async (page) => {
    await answers(page, "18");
    const proof = await download(page, "proof");
    assert.match(command(["check", "-"], proof).stdout, /camels .* is 18/);
    await page.selectOption("#catalogue", "king");
    await answers(page, "9");
    await page.getByText("Check a certificate").click();
    await page.fill("#proof-text", proof.replace("claim 18", "claim 19"));
    await page.click("#check");
    await shows(page, "#verdict", /^Not verified\. Line \d+/);
    await openFile(page, "#proof-file", proof);
    await shows(page, "#verdict", /^Verified\. .*\nThat is not the problem on the board/);
    await page.click("#verdict-link");
    await answers(page, "18");
  },
);

visit("a long search can be stopped, limited or overtaken", ENDLESS, async (page) => {
  await page.click("#stop");
  await shows(page, "#text", "Stopped.");
  await page.selectOption("#seconds", "2");
  await page.click("#solve");
  await answers(page, "\\d+\\.\\.\\d+");
  await shows(page, "#text", "Not proved");
  assert.ok(await page.isDisabled("#save-proof"));
  await page.selectOption("#seconds", "0");
  await page.locator("#stop:enabled").waitFor();
  await page.selectOption("#catalogue", "knight");
  await answers(page, "1800");
});

visit(
  "bad links and sizes get a message, and the page lives",
  "size=8x8&piece=kni",
  async (page) => {
    await shows(page, "#message", "cut short");
    await enter(page, "#rows", "1000000");
    await shows(page, "#message", "from 1 to 100");
    await page.goto(`${server.address}#size=40&piece=knight&ask=count&solve=true&v=1`);
    await shows(page, "#text", /Counting knights .* limit/);
    await page.check("[value=max]");
    await answers(page, "800");
  },
);

const MARKUP = "<script>alert(1)</script><img src=x> & \\input{x}";
visit("markup in a link stays text", `title=${encodeURIComponent(MARKUP)}&v=1`, async (page) => {
  assert.equal(await page.textContent("#picture title"), MARKUP);
  assert.doesNotMatch(await download(page, "tikz"), /\\input\{/);
  await page.goto(`${server.address}#piece=${encodeURIComponent(MARKUP)}&v=1`);
  await shows(page, "#message", "<script>");
  assert.equal(await page.locator("main img, #message img, body script").count(), 0);
});

visit("changes leave the picture true", "size=20&piece=knight&solve=true&v=1", async (page) => {
  await page.check("[value=hole]");
  for (let step = 1; step <= 6; step++) await click(page, 3 * step, 1 + ((7 * step) % 20));
  const saved = await download(page, "svg");
  const drawn = await page.$$eval("#picture path", (paths) =>
    paths.map((path) => path.getAttribute("d")),
  );
  assert.deepEqual(
    drawn.sort(),
    [...saved.matchAll(/ d="([^"]*)"/g)].map((match) => match[1]).sort(),
  );
  assert.match(saved, /with 6 holes/);
});

visit("the keyboard alone does the job", "", async (page) => {
  const tabTo = async (/** @type {string} */ selector) => {
    for (let tabs = 0; !(await page.locator(`${selector}:focus`).count()); tabs++) {
      assert.ok(tabs < 40, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("#squares");
  for (const key of ["Space", "ArrowDown", "ArrowRight", "h", "Enter"])
    await page.keyboard.press(key);
  await shows(page, "#square", "Row 2, column 2: hole");
  await tabTo("#solve");
  await page.keyboard.press("Enter");
  await answers(page, "12");
  await tabTo("#pad button");
  for (const key of ["ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#text", "9 kings");
});

test("it reloads and solves with the server gone", async (t) => {
  const [own, context] = await Promise.all([serve(0), browser.newContext()]);
  t.after(() => context.close().then(own.close));
  const page = await context.newPage();
  await page.goto(`${own.address}#size=9&piece=knight&v=1`);
  await page.evaluate(async () => {
    const workers = navigator.serviceWorker;
    if (!workers.controller) await new Promise((resolve) => (workers.oncontrollerchange = resolve));
  });
  own.close();
  await page.reload();
  await settled(page);
  await page.click("#solve");
  await answers(page, "41");
});
