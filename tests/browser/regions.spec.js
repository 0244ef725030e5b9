// Checks that htmx morphs a reply's regions into just what a reload would show.
// Whether a reply holds all the regions that it should is left to the route tests, which try every book.
// Every roll is typed, or of one-sided dice, so each run is the same.

import { enter, expect, settled, startFight, test } from "./support/fixtures.js";

/** Describes each element of the sheet, as it is shown and as a reload would show it. */
function shownAndReloaded(page) {
  return page.evaluate(async () => {
    const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const names = ["id", "class", "value", "aria-disabled", "aria-current", "aria-pressed", "data-status"];
    const describe = (element) => {
      const text = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data.trim());
      return [element.localName, ...names.map((name) => element.getAttribute(name)), ...text].filter(Boolean).join(" ");
    };
    // No reply holds these.
    const apart = ":is(#key-reminder, #notes-section, noscript)";
    return [document, fresh].map((root) => [...root.querySelectorAll(`#sheet-main :not(${apart}, ${apart} *)`)].map(describe));
  });
}

test("the sheet is as a reload would show it after each kind of region is redrawn", async ({ sheet }) => {
  const press = (button) => () => sheet.click(button);
  const type = (field, text) => () => enter(sheet, field, text);
  let [before] = await shownAndReloaded(sheet);
  for (const step of [
    type("#input-section", "1"),
    press("#btn-hp-minus5"),
    press("#btn-dex-minus"),
    press("#btn-bolt-plus"),
    type("#input-item", "Rope"),
    type("#input-dice", "3d1"),
    () => startFight(sheet, { name: "Wolf", hp: 10, count: 2, "stat-dex": 7 }),
    async () => {
      await sheet.click("#real-round summary");
      await enter(sheet, "[name=rolls]", "4,2,12");
    },
    press("#offers [value='1']"),
    type(".combatant:last-child [name=amount]", "99"),
    type("#amount-hero", "99"),
    press("#btn-undo-death"),
    press("#btn-redo"),
    press("#btn-end-fight"),
    press("#btn-rewind-death"),
  ]) {
    await step();
    await settled(sheet);
    const [shown, reloaded] = await shownAndReloaded(sheet);
    expect(shown).not.toEqual(before);
    before = shown;
    expect(shown).toEqual(reloaded);
    await expect(sheet.locator("#alert")).toBeEmpty();
  }
});
