// Emulates a slow phone in Chromium.

import { PHONE } from "../../browser/support/fixtures.js";

/** @typedef {import("@playwright/test").Page} Page */

/** How long a finger rests on the glass. */
const PRESS_MS = 80;

export const TOUCH_SCREEN = { viewport: PHONE, hasTouch: true, isMobile: true };

/** @type {WeakMap<Page, import("@playwright/test").CDPSession>} */
const sessions = new WeakMap();

/**
 * Slows the CPU four times. Call it before `tapToPaint`.
 * @param {Page} page
 */
export async function slowDown(page) {
  const session = await page.context().newCDPSession(page);
  sessions.set(page, session);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
}

/**
 * Returns the milliseconds from lifting the finger to the end of the frame that shows the reply.
 * @param {Page} page
 * @param {string} button
 */
export async function tapToPaint(page, button) {
  // This avoids locators, since the first one would add Playwright's own listeners to every touch.
  const point = await page.evaluate(async (selector) => {
    document.querySelector(selector).scrollIntoView({ block: "nearest" });
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    const next = (type) => new Promise((resolve) => document.addEventListener(type, resolve, { once: true }));
    window.painted = Promise.all([next("pointerup"), next("harp:answered")]).then(async ([lifted, { detail }]) => {
      if (!detail.ok) throw new Error(`The tap answered ${detail.status}`);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return performance.now() - lifted.timeStamp;
    });
    return { x: x + width / 2, y: y + height / 2 };
  }, button);
  const session = sessions.get(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point] });
  await page.waitForTimeout(PRESS_MS);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  const time = await page.evaluate(() => window.painted);
  // Pauses as a player would, which lets the tap's animation end.
  await page.waitForTimeout(450);
  return time;
}
