// Times a click that paints a hole, until the frame that shows the new optimum and its proof.
// The browser's own trace gives both moments, so the time to draw the frame is included.

import { centre, launchChromium, settled } from "./browser.js";
import { serve } from "./site.js";

const SIDE = 50;
const CLICKS = 25;
const CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline.frame"];

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/**
 * The milliseconds from each press to the last frame before the page fell quiet.
 * @param {{ name: string, ts: number, args?: { data?: { type?: string } } }[]} events
 */
function delays(events) {
  const times = [];
  let [pressed, drawn] = [0, 0];
  for (const { name, ts, args } of events.toSorted((a, b) => a.ts - b.ts)) {
    if (name === "EventDispatch" && args?.data?.type === "pointerdown") pressed = ts;
    if (name === "DrawFrame") drawn = ts;
    if (name === "TimeStamp") times.push((drawn - pressed) / 1000);
  }
  if (times.length !== CLICKS || times.some((time) => time <= 0))
    throw new Error("the trace lacks a click or its frame");
  return times;
}

const [browser, server] = await Promise.all([launchChromium(), serve(0)]);
try {
  for (const share of [0, 0.1]) {
    const row = () => Array.from({ length: SIDE }, () => (random() < share ? "x" : ".")).join("");
    const board = Array.from({ length: SIDE }, row).join("%0A");
    const page = await browser.newPage({ viewport: { width: 1366, height: 900 } });
    await page.goto(`${server.address}#size=${SIDE}&piece=knight&board=${board}&solve=true&v=1`);
    await settled(page);
    await page.check("[value=hole]");

    await browser.startTracing(page, { categories: CATEGORIES });
    await page.waitForTimeout(1000);
    for (let click = 0; click < CLICKS; click++) {
      await page.mouse.click(
        ...(await centre(page, Math.ceil(random() * SIDE), Math.ceil(random() * SIDE))),
      );
      await page.waitForTimeout(200);
      await settled(page);
      await page.waitForTimeout(100);
      await page.evaluate(() => console.timeStamp("quiet"));
    }
    const times = delays(JSON.parse(String(await browser.stopTracing())).traceEvents);
    const sorted = times.toSorted((a, b) => a - b);
    const figures = { first: times[0], median: sorted[CLICKS >> 1], slowest: sorted.at(-1) };
    const shown = Object.entries(figures).map(([name, time]) => `${name} ${time?.toFixed(0)} ms`);
    console.log(`knights on ${SIDE}x${SIDE}, ${100 * share}% holes: ${shown.join(", ")}`);
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
