// Tests on a fresh page in Chromium. A file that imports this starts a browser and a server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { centre, launchChromium } from "../tools/browser.js";
import { serve } from "../tools/site.js";
import { PATIENCE } from "./tour.js";

/** @import { BrowserContextOptions, Download, Page } from "playwright-core" */

export const [browser, server] = await Promise.all([launchChromium(), serve(0)]);
after(() => browser.close().then(server.close));

const DESK = { viewport: { width: 1366, height: 900 } };
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/**
 * A test on a page that must throw nothing, and ask nothing of another site.
 * @param {string} name
 * @param {string | null} link With none, the test opens the page itself.
 * @param {(page: Page) => Promise<void>} steps
 * @param {BrowserContextOptions} [device]
 */
export function visit(name, link, steps, device = DESK) {
  test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ serviceWorkers: "block", permissions, ...device });
    context.setDefaultTimeout(PATIENCE);
    /** @type {string[]} */
    const faults = [];
    const { origin } = new URL(server.address);
    context.on(
      "request",
      (request) => request.url().includes(origin) || faults.push(request.url()),
    );
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    try {
      const page = await context.newPage();
      if (link !== null) await open(page, link);
      await steps(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** @type {(page: Page, link: string) => Promise<void>} */
export async function open(page, link) {
  await page.goto(`${server.address}#${link}`);
  await page.locator("#solve:enabled").waitFor();
}

/** @type {(page: Page, selector: string, text: string) => Promise<void>} */
export const enter = (page, selector, text) =>
  page.fill(selector, text).then(() => page.press(selector, "Enter"));

/** @type {(page: Page, ...squares: [number, number][]) => Promise<void>} */
export async function drag(page, ...squares) {
  for (const [index, square] of squares.entries()) {
    await page.mouse.move(...(await centre(page, ...square)));
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** @type {(page: Page, selector: string, content: string | Buffer) => Promise<void>} */
export const openFile = (page, selector, content) =>
  page.setInputFiles(selector, { name: "a.txt", mimeType: "", buffer: Buffer.from(content) });

/** @type {(file: Download) => Promise<string>} */
export const contentOf = async (file) => readFileSync(await file.path(), "utf8");

/** @type {(page: Page, format: string) => Promise<string>} */
export async function download(page, format) {
  const clicked = page.click(`[data-format=${format}]`);
  return contentOf((await Promise.all([page.waitForEvent("download"), clicked]))[0]);
}

/** The fields of the link in the address bar. @param {Page} page */
export async function linked(page) {
  return Object.fromEntries(new URLSearchParams(await page.evaluate(() => location.hash.slice(1))));
}

/**
 * Keeps the server from sending a file, until the function that is returned is called.
 * @param {Page} page
 * @param {string} name
 */
export async function holdBack(page, name) {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(null)));
  await page.context().route(`**/${name}`, (route) => released.then(() => route.continue()));
  return release;
}
