// Typing a foe, and a change to a stat, with a phone's numeric keypad or a keyboard.

import AxeBuilder from "@axe-core/playwright";

import { PHONE, expect, holdBack, openAfter, settled, test, typeOver } from "./support/fixtures.js";

test.use({ viewport: PHONE, hasTouch: true });

const KEYPAD_TOP = PHONE.height - 300;

function newHeroOf(page, book) {
  return openAfter(page, `/characters/new?book=${book}`, [["#btn-quick-start"]]);
}

async function expectAboveKeypad(page, selector) {
  const { y, height, width } = await page.locator(selector).boundingBox();
  expect(y + height).toBeLessThan(KEYPAD_TOP);
  expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  expect((await new AxeBuilder({ page }).setLegacyMode().include("[data-editor][open]").analyze()).violations).toEqual([]);
}

test("a foe takes three taps to the first round, on the numeric keypad alone", async ({ page }) => {
  await newHeroOf(page, "deathtrap-dungeon");
  await page.tap("#add-foe");
  await expect(page.locator("#add-stat-skill[inputmode=decimal]")).toBeFocused();
  await page.keyboard.type("7.11");
  await expectAboveKeypad(page, "#btn-add-combatant");
  await page.tap("#btn-add-combatant");
  await expect(page.locator(".combatant-face").last()).toHaveText(/Foe.*Skill 7\s+Stamina 11\/11/s);
  await expect(page.locator("input:focus, [data-editor][open]")).toHaveCount(0);
  await page.tap("#btn-round");
  await expect(page.locator(".blow").first()).toBeVisible();
});

test("foes are typed with Enter, as a whole line, or pasted as several", async ({ page }) => {
  await newHeroOf(page, "deathtrap-dungeon");
  const names = page.locator(".combatant-name");
  for (const keys of ["7\n11\n", "MARSH HAG SKILL 7 STAMINA 11\n"]) {
    await page.click("#add-foe");
    await page.keyboard.type(keys);
    await settled(page);
  }
  await page.click("#add-foe");
  await page.locator("#add-stat-skill").evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "6 5\r\nRat 4\r\n");
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await page.keyboard.press("Enter");
  await expect(page.locator("#alert")).toContainText("“Rat 4” is not a whole foe");
  await expect(page.locator("#add-name")).toHaveValue("6 5; Rat 4");
  await page.fill("#add-name", "6 5; Rat 4 3");
  await page.keyboard.press("Enter");
  await expect(names).toHaveText([/./, "Foe", "MARSH HAG", "Foe 2", "Rat"]);
});

test("a stat's editor shows the result that it then gets", async ({ sheet }) => {
  for (const [typed, shown, result] of [
    ["-7", "20 − 7 = 13", "13"],
    ["+4", "13 + 4 = 17", "17"],
    ["+4", "17 + 4 = 21, but stops at 20", "20"],
    ["+4", "20 + 4 = 24, but stops at 20", "20"],
    ["20−8", "20 − 8 = 12", "12"],
    ["9", "12 → 9", "9"],
    ["-1d6", "9 − 1d6 = 3 to 8", /^[3-8]$/],
  ]) {
    await sheet.click("#stat-hp-current");
    await sheet.keyboard.type(typed);
    await expect(sheet.locator("#edit-stat-hp-preview")).toHaveText(shown);
    await sheet.keyboard.press("Enter");
    await settled(sheet);
    await expect(sheet.locator("#stat-hp-current")).toHaveText(result);
    await expect(sheet.locator("#edit-stat-hp")).toHaveValue(result);
  }
});

test("− and + apply a typed number once, and otherwise begin one", async ({ sheet }) => {
  const [hp, field] = [sheet.locator("#stat-hp-current"), sheet.locator("#edit-stat-hp")];
  await hp.tap();
  await sheet.keyboard.type("10");
  await expectAboveKeypad(sheet, "#edit-stat-hp-minus");
  await sheet.dblclick("#edit-stat-hp-minus");
  await settled(sheet);
  await expect(hp).toHaveText("10");

  await hp.tap();
  await sheet.tap("#edit-stat-hp-minus");
  await expect(field).toBeFocused();
  await sheet.keyboard.type("3");
  await expect(field).toHaveValue("-3");
  await sheet.tap("#edit-stat-hp-submit");
  await settled(sheet);
  await expect(hp).toHaveText("7");

  // The amount may be the very number that was there.
  await hp.tap();
  await sheet.keyboard.type("7");
  await sheet.tap("#edit-stat-hp-plus");
  await expect(hp).toHaveText("14");
});

test("the same change counts each time that it is typed, and only then", async ({ sheet, context }) => {
  const luck = sheet.locator("#stat-luck");
  const leave = () => sheet.click("#stat-hp-current").then(() => sheet.keyboard.press("Escape"));
  const release = await holdBack(sheet, "**/actions");
  await typeOver(sheet, "#stat-luck", "+4");
  await sheet.keyboard.press("Enter");
  await leave();
  await luck.click();
  await sheet.keyboard.type("+4");
  await leave();
  release();
  await settled(sheet);
  await expect(luck).toHaveText("11");

  await context.setOffline(true);
  for (const [shown, keys] of Object.entries({ 11: "+4", 15: "+4", 19: "" })) {
    await luck.click();
    await expect(sheet.locator("#edit-stat-luck")).toHaveValue(shown);
    await sheet.keyboard.type(keys);
    await leave();
    await settled(sheet);
  }
  await context.setOffline(false);
  await expect(luck).toHaveText("19");
  await expect(sheet.locator("#outbox li")).toHaveCount(0);
  await expect(sheet.locator("#edit-stat-luck")).toHaveValue("19");
});
