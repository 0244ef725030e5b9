// Plays with one thumb, and counts what that takes.

import { settled } from "./fixtures.js";

/** @typedef {import("@playwright/test").Page} Page */

/**
 * Whether the whole of an element is on the screen, with nothing over it.
 * @param {Page} page
 * @param {string} selector
 */
export function isInSight(page, selector) {
  return page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { left, right, top, bottom, width } = element.getBoundingClientRect();
      const isOnTop = (/** @type {number} */ y) => element.contains(document.elementFromPoint(left + width / 2, y));
      return width > 0 && left >= 0 && right <= innerWidth && isOnTop(top + 2) && isOnTop(bottom - 2);
    });
}

export class Thumb {
  taps = 0;
  scrolls = 0;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Taps a control, after a scroll if it is out of sight. A scroll that the tap causes counts too. @param {string} selector */
  async tap(selector) {
    const control = this.page.locator(selector).first();
    if (!(await isInSight(this.page, selector))) {
      this.scrolls++;
      await control.evaluate((element) => element.scrollIntoView({ block: "center" }));
    }
    const scrolled = () => this.page.evaluate(() => scrollY);
    const before = await scrolled();
    await control.tap();
    this.taps++;
    await settled(this.page);
    if ((await scrolled()) !== before) this.scrolls++;
  }

  /** Types into whatever has the focus. @param {string} text */
  type(text) {
    return this.page.keyboard.type(text);
  }

  /** Types on a phone's keypad, which has only digits and a decimal point. @param {string} keys */
  async keypad(keys) {
    for (const key of keys) {
      const mode = await this.page.evaluate(() => document.activeElement?.getAttribute("inputmode"));
      const hasKey = mode === "decimal" ? /[\d.]/.test(key) : mode === "numeric" && /\d/.test(key);
      if (!hasKey) throw new Error(`A field with inputmode ${mode} has no key for ${key}`);
      await this.type(key);
    }
  }

  get cost() {
    return { taps: this.taps, scrolls: this.scrolls };
  }
}
