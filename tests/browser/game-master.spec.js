// A game master's tools: the roster, selecting rows, keys, the layout of a fight, and the players' view.

import { SETTINGS, audit } from "./support/audit.js";
import { PHONE, addCombatant, damage, enter, expect, newEncounter, rowOf, settled, test, untilSaved } from "./support/fixtures.js";

const ORCS = { name: "Orc", hp: 30, count: 3 };
const ANN = { name: "Ann", hp: 20, side: "party" };

async function importRoster(page) {
  await page.goto("/import");
  await page.setInputFiles("#input-file", "tests/data/improved-initiative.json");
  await page.click("#btn-import");
  await page.waitForURL("**/roster");
}

/** Types keys, and waits for what they do to be saved. */
async function keys(page, text) {
  await page.keyboard.type(text);
  await settled(page);
}

async function shift(page, key) {
  await page.keyboard.press(`Shift+${key}`);
  await settled(page);
}

/** How many rows are wholly between the top of the screen and the dock. */
function rowsInSight(page) {
  return page.evaluate(() => {
    const dock = document.getElementById("dock").getBoundingClientRect().top;
    const boxes = [...document.querySelectorAll(".combatant")].map((row) => row.getBoundingClientRect());
    return scrollY === 0 && boxes.filter(({ top, bottom }) => top >= 0 && bottom <= dock).length;
  });
}

async function openView(page, browser, settings = {}) {
  await page.click("#btn-share-view");
  const view = await (await browser.newContext(settings)).newPage();
  await view.goto(await page.textContent("#view-link"));
  return view;
}

test("a few letters find a creature, and Enter or the arrows add it", async ({ page }) => {
  await importRoster(page);
  await page.fill("#input-roster-search", "chene");
  await expect(page.locator(".roster-entry")).toHaveText([/Chêne Éveillé/]);

  await newEncounter(page, []);
  await keys(page, "a2 bog\n");
  await page.keyboard.type("e");
  await expect(page.locator(".suggestion b")).toHaveText(["Chêne Éveillé", "Wren"]);
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".combatant-name")).toHaveText(["Bog Imp 1", "Bog Imp 2", "Wren"]);
  await expect(page.locator(".suggestion")).toHaveCount(0);
  await expect(page.locator("#add-name")).toBeFocused();
});

test("a roll in a stat block is shown, and is one tap from its target", async ({ page }) => {
  await importRoster(page);
  await newEncounter(page, [{ name: "Bog Imp" }, ANN]);
  await page.locator("#current-block .btn-roll-dice", { hasText: "1d6" }).click();
  const total = Number(await page.textContent("#dice-result"));
  await expect(page.locator("#amount-2")).toHaveValue(`${total}`);
  await rowOf(page, "Ann").locator(".btn-damage").click();
  await expect(rowOf(page, "Ann").locator(".combatant-hp")).toHaveText(`${20 - total}`);
});

test("dice typed in an amount are dice, whatever letters they hold", async ({ page }) => {
  await newEncounter(page, [ORCS]);
  await page.click("#amount-3");
  await keys(page, "d1+1\n");
  await page.click("#amount-2");
  await keys(page, "4d1kh3+1\n");
  await page.keyboard.press("Escape");
  await keys(page, "d5d1+1\nnd2d1+1\n");
  await expect(page.locator(".combatant-hp")).toHaveText(["24", "23", "28"]);
});

test("an amount keeps what is typed in it, and its sign says what Enter does", async ({ page }) => {
  await newEncounter(page, [ORCS]);
  await page.click("#amount-1");
  await keys(page, "8 necrotic");
  await page.click("#btn-roll-1d6");
  await expect(page.locator("#amount-2")).toHaveValue(await page.textContent("#dice-result"));
  await expect(page.locator("#amount-1")).toHaveValue("8 necrotic");
  await page.click("#amount-3");
  await keys(page, "-9\n+5\n");
  await expect(page.locator(".combatant-hp")).toHaveText(["30", "30", "26"]);
  await page.click("#btn-next-turn");
  await expect(page.locator("#amount-2")).toHaveValue("");
});

test("the side and Hidden are for one add, and saving to the roster takes what is typed", async ({ page }) => {
  await newEncounter(page, []);
  await page.selectOption("#add-side", "party");
  await page.check("#add-hidden");
  await addCombatant(page, { name: "Ann" });
  await addCombatant(page, { name: "Ogre", hp: 59 });
  await expect(page.locator(".side, .is-hidden")).toHaveCount(2);
  await rowOf(page, "Ogre").locator(".combatant-name").click();
  await page.fill("#edit-2-armour_class", "11");
  await rowOf(page, "Ogre").locator(".btn-save-creature").click();
  await settled(page);
  await page.goto("/roster");
  await expect(page.locator(".roster-entry")).toHaveText("Ogre HP 59 AC 11");
});

test("a tap on a row selects it, and half is shown at once even offline", async ({ page, context }) => {
  await newEncounter(page, [ORCS]);
  await page.click("#btn-select");
  await rowOf(page, "Orc 1").locator(".combatant-name").click();
  await page.getByRole("checkbox", { name: "½ for Orc 3" }).check();
  await context.setOffline(true);
  await enter(page, "#group-amount", "27");
  await expect(page.locator(".combatant-hp")).toHaveText(["3", "30", "17"]);
  await expect(page.locator("#group-form")).toBeHidden();
  await context.setOffline(false);
  await untilSaved(page);
  await expect(page.locator("#btn-undo")).toContainText("Damaged Orc 1 (27), Orc 3 (13)");
  await expect(page.locator(".pick :checked")).toHaveCount(0);
});

test("the same change of HP typed twice offline counts twice", async ({ page, context }) => {
  await newEncounter(page, [ORCS]);
  await context.setOffline(true);
  for (const left of ["23", "16"]) {
    await page.click("#combatant-1 .combatant-hp");
    await page.keyboard.type("-7\n");
    await expect(page.locator("#combatant-1 .combatant-hp")).toHaveText(left);
    await expect(page.locator("#combatant-1 details")).not.toHaveAttribute("open");
  }
  await context.setOffline(false);
  await untilSaved(page);
  await expect(page.locator("#combatant-1 .combatant-hp")).toHaveText("16");
});

test("a condition from the list takes the typed rounds, and a skipped foe is skipped at once", async ({ page, context }) => {
  await newEncounter(page, [ORCS]);
  await rowOf(page, "Orc 3").locator(".combatant-name").click();
  await page.fill("#rounds-3", "2");
  await rowOf(page, "Orc 3").getByRole("button", { name: "Dazed" }).click();
  await expect(page.locator(".condition")).toHaveText("Dazed 2 rounds left");
  await damage(page, "Orc 2", 30);
  await page.click("#btn-skip-defeated");
  await settled(page);
  await context.setOffline(true);
  await page.click("#btn-next-turn");
  await expect(page.locator("#turn-holder")).toHaveText("Orc 3");
});

test("notes are saved on leaving them, and another device's change does not wipe what is being typed", async ({ page, context }) => {
  await newEncounter(page, [ORCS]);
  const other = await context.newPage();
  await other.goto(page.url());
  await page.fill("#notes-area", "One\nTwo");
  await damage(other, "Orc 1", 1);
  await expect(page.locator("#combatant-1 .combatant-hp")).toHaveText("29");
  await page.click("#dice-title");
  await expect(other.locator("#notes-area")).toHaveValue("One\nTwo");
});

test("a whole fight is run by keys", async ({ page }) => {
  await newEncounter(page, [ANN, { ...ANN, name: "Bo" }, { ...ORCS, initiative: 5 }]);
  const names = page.locator(".combatant-name");
  await keys(page, "t9\n12.5\n");
  await expect(names).toHaveText(["Bo", "Ann", "Orc 1", "Orc 2", "Orc 3"]);

  await keys(page, "jjx");
  await page.keyboard.type("j");
  await shift(page, "X");
  await keys(page, "d9\n");
  await expect(page.locator(".combatant-hp")).toHaveText(["20", "20", "21", "26", "30"]);

  await keys(page, "g4\nd24\n");
  for (const key of "qfq") await keys(page, key);
  await expect(page.locator(".death-saves [aria-pressed=true]")).toHaveCount(3);
  await shift(page, "S");
  await expect(page.locator("#notice")).toHaveText("Saved in the roster");

  await keys(page, "nnv");
  await expect(rowOf(page, "Orc 1").locator(".is-hidden")).toBeVisible();
  await keys(page, "cBurning\n");
  await page.keyboard.press("Escape");
  await expect(rowOf(page, "Orc 1").locator(".condition")).toHaveText("Burning");
  await shift(page, "J");
  await shift(page, "E");
  await expect(names).toHaveText(["Bo", "Ann", "Orc 2", "Orc 3"]);

  await keys(page, "r3d1\n");
  await expect(page.locator("#dice-result")).toHaveText("3");
  await page.keyboard.press("Escape");
  await keys(page, "oLoot");
  await page.keyboard.press("Escape");
  await expect(page.locator("#btn-undo")).toContainText("Changed the notes");
  await expect(page.locator("#notes-area")).toHaveValue("Loot");
  await shift(page, "C");
  await keys(page, "i");
  await expect(page.locator(".initiative")).toHaveText([/\d/, /\d/]);
});

test("in a long list, a key fetches the editor that it needs", async ({ page }) => {
  await newEncounter(page, [{ ...ORCS, count: 30 }]);
  await page.keyboard.type("v");
  await expect(rowOf(page, "Orc 1").locator(".is-hidden")).toBeVisible();
  await settled(page);
  await keys(page, "n");
  await page.keyboard.type("c");
  await expect(page.locator("#condition-2")).toBeFocused();
});

test("once the fight starts, a laptop shows twelve rows", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await newEncounter(page, [ANN, { name: "Orc", hp: 15, armour_class: 13, count: 14 }]);
  await page.click("#btn-next-turn");
  await expect(page.locator("#add-name")).toBeHidden();
  expect(await rowsInSight(page)).toBeGreaterThanOrEqual(12);
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

  test("eight rows show, and one tap opens a stat block without raising the keyboard", async ({ page }) => {
    await importRoster(page);
    await newEncounter(page, [{ name: "Wren" }, { name: "Bog Imp", count: 11 }]);
    await page.evaluate(() => scrollTo(0, 200));
    await page.tap("#btn-roll-bands");
    await settled(page);
    await page.evaluate(() => scrollTo(0, 0));
    expect(await rowsInSight(page)).toBeGreaterThanOrEqual(8);
    await page.reload();
    expect(await rowsInSight(page)).toBeGreaterThanOrEqual(8);

    await rowOf(page, "Bog Imp 2").locator(".combatant-name").tap();
    await expect(rowOf(page, "Bog Imp 2").getByText("Reed Spear.")).toBeInViewport();
    await rowOf(page, "Bog Imp 3").locator(".combatant-hp").tap();
    await expect(rowOf(page, "Bog Imp 3").locator("[name=hp]")).toBeInViewport();
    await expect(page.locator("input:focus")).toHaveCount(0);
  });
});

test("the players' view follows the fight, survives a restart, and says when it ends", async ({ page, browser, server }) => {
  await newEncounter(page, [ANN, ORCS]);
  const view = await openView(page, browser);
  await damage(page, "Orc 1", 16);
  await page.click("#btn-next-turn");
  await expect(view.locator(".combatant[aria-current]")).toHaveText("Orc 1 Bloodied");
  await settled(page);

  await server.stop();
  await expect(view.locator("#reconnecting")).toContainText("connection is lost");
  await server.start();
  await expect(view.locator("#reconnecting")).toBeEmpty();
  await page.reload();
  await addCombatant(page, { name: "Imp" });
  await expect(view.locator(".combatant")).toHaveCount(5);

  await page.click("#btn-stop-sharing");
  await expect(view.locator("main")).toContainText("not shared any more");
  await expect(view.locator(".combatant")).toHaveCount(0);
  await view.context().close();
});

test("on a television, sixteen rows fit in large type", async ({ page, browser }) => {
  await newEncounter(page, [{ ...ORCS, count: 16 }]);
  const view = await openView(page, browser, { viewport: { width: 1920, height: 1080 } });
  await expect(view.locator(".combatant").last()).toBeInViewport({ ratio: 1 });
  const size = await view
    .locator(".combatant-name")
    .first()
    .evaluate((name) => parseFloat(getComputedStyle(name).fontSize));
  expect(size).toBeGreaterThan(50);
  await view.context().close();
});

for (const settings of SETTINGS) {
  test.describe(`${settings.colorScheme}, ${settings.locale}, ${settings.viewport.width} px`, () => {
    test.use(settings);

    test("the roster, the tools and the players' view pass the audit", async ({ page, browser }) => {
      await importRoster(page);
      await audit(page);
      await page.click(".roster-entry a");
      await audit(page);

      await newEncounter(page, [{ name: "Wren" }, { name: "Bog Imp", count: 2, initiative: 9.5, hidden: "true", note: "Sly" }, ORCS]);
      await page.setViewportSize({ width: settings.viewport.width, height: 4000 });
      await damage(page, "Wren", 99);
      await damage(page, "Orc 1", "30d1");
      const view = await openView(page, browser, settings);
      await page.fill("#add-name", "e");
      await page.waitForSelector(".suggestion");
      await rowOf(page, "Bog Imp 1").locator(".combatant-name").click();
      await audit(page);
      await page.keyboard.press("Escape");
      await page.click("#btn-select");
      await audit(page);
      await audit(view);
      await view.context().close();
    });
  });
}
