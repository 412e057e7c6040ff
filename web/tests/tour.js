// The page's main test, in steps that any browser can take.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

import { centre, settled } from "../tools/browser.js";
import { WEB } from "../tools/site.js";
import { command } from "./library.js";

/** @import { Tab } from "../tools/browser.js" */

/** A search that takes far longer than any test. */
export const ENDLESS = "size=60x60&piece=nightrider&solve=true&v=1";

/** In milliseconds: how long a step may take on a busy machine. */
export const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

/**
 * Repeats `check` until it passes, or throws its last failure.
 * @template T
 * @param {() => T} check
 * @returns {Promise<Awaited<T>>}
 */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await setTimeout(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/**
 * An element's text; none while it is hidden.
 * @param {Tab} page
 * @param {string} selector
 */
export function textOf(page, selector) {
  return page.evaluate((selector) => {
    const found = document.querySelector(selector);
    if (!found) throw new Error(`the page has no ${selector}`);
    return found.closest("[hidden]") ? "" : (found.textContent ?? "");
  }, selector);
}

/**
 * Waits until the element holds the text.
 * @param {Tab} page
 * @param {string} selector
 * @param {string | RegExp} wanted
 */
export function shows(page, selector, wanted) {
  return eventually(async () => {
    const text = await textOf(page, selector);
    const isThere = typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
    assert.ok(isThere, `${selector} lacks ${wanted}, and has: ${text.slice(0, 500)}`);
  });
}

/** @type {(page: Tab, value: string) => Promise<void>} */
export const answers = (page, value) =>
  settled(page).then(() => shows(page, "#value", new RegExp(`^${value}$`)));

/** @type {(page: Tab, row: number, col: number) => Promise<void>} */
export const click = async (page, row, col) => page.mouse.click(...(await centre(page, row, col)));

/**
 * Types over a field's text, key by key, and stays in the field.
 * @param {Tab} page
 * @param {string} name
 * @param {string} text
 */
export async function type(page, name, text) {
  await page.evaluate((name) => {
    const field = /** @type {HTMLInputElement} */ (document.querySelector(`[name=${name}]`));
    field.focus();
    field.select();
  }, name);
  await page.keyboard.type(text);
}

/**
 * Starts on the page with no link.
 * @param {Tab} page
 * @param {(format: string) => Promise<string>} download Clicks that button, and reads the file.
 */
export async function tour(page, download) {
  await shows(page, "#picture", "How many wazirs");
  await click(page, 1, 1);
  await click(page, 1, 2);
  await shows(page, "#text", "2 pieces are in conflict");
  await click(page, 1, 1);
  await shows(page, "#text", "No two pieces conflict");
  await page.click("#solve");
  await answers(page, "13");
  await shows(page, "#picture", "single square");
  assert.equal(await download("svg"), readFileSync(join(WEB, "../docs/images/five.svg"), "utf8"));
  assert.match(command(["check", "-"], await download("proof")).stdout, /wazirs .* is 13/);
  await type(page, "title", "Typed just before");
  assert.match(await download("tikz"), /Typed just before/);
  await page.click("[name=keep]");
  await answers(page, "12");
  await page.click("#hide");
  await shows(page, "#text", "1 wazir on the 5×5 board");

  await page.click("#clear-all");
  await type(page, "piece", "queens");
  await page.click("#solve");
  await shows(page, "#message", "queen");
  await type(page, "piece", "queen");
  await page.click("[value=count]");
  await type(page, "k", "n");
  await page.click("#solve");
  await answers(page, "10");

  await page.evaluate((link) => void (location.hash = link), ENDLESS);
  await shows(page, "#progress", "Working");
  await page.click("#stop");
  await shows(page, "#text", "Stopped.");
  await type(page, "piece", "camel");
  await answers(page, "1800");
}
