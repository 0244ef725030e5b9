// The accessibility audit that every family of pages must pass.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** The page as it stands passes axe, fits its width, and has targets that a finger can hit. */
export async function audit(page) {
  // Legacy mode runs axe in the page itself, rather than in a second tab. It misses only cross-origin frames, and Harp has none.
  const axe = new AxeBuilder({ page }).setLegacyMode();
  const { violations } = await axe.options({ resultTypes: ["violations"], rules: { "target-size": { enabled: true } } }).analyze();
  const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => ({ id, target: node.target[0], why: node.failureSummary })));
  expect(faults).toEqual([]);

  const { overflow, small } = await page.evaluate(() => {
    const controls = [...document.querySelectorAll("button, summary, input, select, .button, .menu-item")];
    const sizeOf = (target) => Math.min(target.offsetWidth, target.offsetHeight);
    const isSmall = (control) =>
      control.checkVisibility() && sizeOf(control.matches(":is([type=checkbox], [type=radio])") ? control.labels[0] : control) < 44;
    return {
      overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
      small: controls.filter(isSmall).map((control) => control.outerHTML),
    };
  });
  expect(overflow).toBe(0);
  expect(small).toEqual([]);
}

/** Both themes, both languages, and the narrowest and widest layouts. */
export const SETTINGS = [
  { colorScheme: "light", locale: "fr", viewport: { width: 320, height: 844 }, reducedMotion: "reduce" },
  { colorScheme: "dark", locale: "en", viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" },
];
