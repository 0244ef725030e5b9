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
 * Delays every reply, or with `offline` cuts the connection. Call it after `slowDown`.
 * @param {Page} page
 * @param {{latency?: number, offline?: boolean}} conditions
 */
export async function setNetwork(page, conditions) {
  const unlimited = { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: -1 };
  await sessions.get(page).send("Network.enable");
  await sessions.get(page).send("Network.emulateNetworkConditions", { ...unlimited, ...conditions });
}

/**
 * Returns the milliseconds from lifting the finger to the end of the frame that shows the reply or, if a `number`
 * is given, the first in which that element has changed or been replaced.
 * @param {Page} page
 * @param {string} button
 * @param {string} [number]
 */
export async function tapToPaint(page, button, number) {
  // This avoids locators, since the first one would add Playwright's own listeners to every touch.
  const point = await page.evaluate(
    async ([selector, watched]) => {
      document.querySelector(selector).scrollIntoView({ block: "nearest" });
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
      const next = (type) => new Promise((resolve) => document.addEventListener(type, resolve, { once: true }));
      const [element, text] = [document.querySelector(watched), document.querySelector(watched)?.textContent];
      const changed = () =>
        new Promise((resolve) => {
          const observer = new MutationObserver(
            () => (!element.isConnected || element.textContent !== text) && resolve(observer.disconnect()),
          );
          observer.observe(document.body, { subtree: true, childList: true, characterData: true });
        });
      window.painted = Promise.all([next("pointerup"), element ? changed() : next("harp:answered")]).then(async ([lifted, answer]) => {
        if (answer && !answer.detail.ok) throw new Error(`The tap answered ${answer.detail.status}`);
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        return performance.now() - lifted.timeStamp;
      });
      return { x: x + width / 2, y: y + height / 2 };
    },
    [button, number],
  );
  const session = sessions.get(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point] });
  await page.waitForTimeout(PRESS_MS);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  const time = await page.evaluate(() => window.painted);
  // Pauses as a player would, which lets the tap's animation end.
  await page.waitForTimeout(number ? 750 : 450);
  return time;
}
