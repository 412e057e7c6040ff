// Drives the page in a browser, for the tests and the benchmark. Playwright needs its own build of
// Firefox, so Puppeteer drives the ordinary one.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

/**
 * @typedef {object} Tab What a page of Playwright and one of Puppeteer can both do.
 * @property {(selector: string) => Promise<void>} click
 * @property {(selector: string) => Promise<unknown>} waitForSelector
 * @property {<A, R>(run: (argument: A) => R, argument: A) => Promise<Awaited<R>>} evaluate
 * @property {{ click(x: number, y: number): Promise<void> }} mouse
 * @property {{ type(text: string): Promise<void> }} keyboard
 */

/**
 * The program that the environment's `variable` names, or the first of `names` on the path.
 * @param {string} variable
 * @param {string[]} names
 */
function program(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  if (!path) throw new Error(`install ${names[0]}, or set ${variable} to its path`);
  return path;
}

export function launchChromium() {
  const executablePath = program("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** @param {string} downloads The folder for saved files. */
export function launchFirefox(downloads) {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: program("FIREFOX", ["firefox-esr", "firefox"]),
    timeout: 120_000,
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
      // Firefox would open a saved picture in a tab.
      "browser.download.viewableInternally.enabledTypes": "",
    },
  });
}

/**
 * Waits until the engine has loaded, and no work is under way.
 * @param {Tab} page
 */
export async function settled(page) {
  await page.waitForSelector("body[aria-busy=false]");
}

/**
 * Where the middle of a square is in the window, or would be if the board went on.
 * @param {Tab} page
 * @param {number} row
 * @param {number} col
 * @returns {Promise<[number, number]>}
 */
export function centre(page, row, col) {
  return page.evaluate(
    ({ row, col }) => {
      const side = (/** @type {string} */ id) =>
        Number(/** @type {HTMLInputElement} */ (document.getElementById(id)).value);
      // This is the drawn board, so a pane that lay elsewhere would miss its clicks.
      const board = /** @type {Element} */ (document.querySelector(".wazir-board"));
      const { x, y, width, height } = board.getBoundingClientRect();
      return [x + (width * (col - 0.5)) / side("cols"), y + (height * (row - 0.5)) / side("rows")];
    },
    { row, col },
  );
}
