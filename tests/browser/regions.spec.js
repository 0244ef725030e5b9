// A reply redraws as little as it can. Whatever it leaves alone must still be true.

import { KAI, heroOf } from "./support/books.js";
import { enter, expect, settled, startFight, test } from "./support/fixtures.js";

const TAPS = 60;
const BUTTONS = ["#btn-round", "#round-form button", "#dice-buttons button", "#dice-tray button", ".step-button", ".btn-damage, .btn-heal", "#btn-undo, #btn-redo", "#btn-undo-death, #deeds button, #fight-terms .chips button"];

/** Presses one of these, as `random` picks. Returns it, and the sheet as it is shown and as it is stored. */
async function pressAndCompare({ selector, random }) {
  const buttons = [...document.querySelectorAll(selector)].filter((it) => !it.disabled && it.id !== "btn-escape");
  const button = buttons[Math.floor(random * buttons.length)];
  if (button) {
    if (button.form.amount) button.form.amount.value = "3";
    const answered = new Promise((resolve) => document.addEventListener("harp:answered", resolve, { once: true }));
    button.form.requestSubmit(button);
    await answered;
  }
  const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const describe = (element) => {
    const attributes = ["id", "class", "value", "aria-disabled", "aria-current", "aria-pressed", "data-status"].map((name) => element.getAttribute(name));
    const text = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data.trim());
    return [element.localName, ...attributes, ...text].filter(Boolean).join(" ");
  };
  // No reply holds these.
  const apart = ":is(#key-reminder, #notes-section, noscript)";
  const [shown, stored] = [document, fresh].map((page) => [...page.querySelectorAll(`#sheet-main :not(${apart}, ${apart} *)`)].map(describe));
  return { pressed: button?.outerHTML, shown, stored };
}

for (const [book, options, foe] of [
  ["harp", ["stealth"], { "stat-dex": 7 }],
  ["fighting-fantasy", ["skill_potion"], { "stat-skill": 8 }],
  ["lone-wolf", KAI, { "stat-combat_skill": 15 }],
  ["fabled-lands", ["rogue"], { "stat-combat": 3, "stat-defence": 7 }],
]) {
  test(`in ${book}, the sheet is as a reload would show it after each of ${TAPS} taps`, async ({ page }) => {
    await heroOf(page, book, options);
    await enter(page, "#input-section", "1");
    await settled(page);
    let seed = 1;
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    for (let tap = 0; tap < TAPS; tap++) {
      if (tap === 10) await startFight(page, { name: "Wolf", hp: 10, count: 2, ...foe });
      const selector = BUTTONS[Math.floor(random() * BUTTONS.length)];
      const { pressed, shown, stored } = await page.evaluate(pressAndCompare, { selector, random: random() });
      expect(shown, pressed).toEqual(stored);
    }
  });
}
