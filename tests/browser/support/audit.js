import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** The page as it stands passes axe, fits its width, and has targets that a finger can hit. */
export async function audit(page) {
  const { violations } = await new AxeBuilder({ page }).options({ rules: { "target-size": { enabled: true } } }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`))).toEqual([]);

  const { overflow, small } = await page.evaluate(() => {
    const controls = [...document.querySelectorAll("button, summary, input, .button, .menu-item")];
    const isSmall = (control) => control.checkVisibility() && Math.min(control.offsetWidth, control.offsetHeight) < 44;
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
