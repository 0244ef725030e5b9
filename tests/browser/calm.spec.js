// On a phone, what a player does most is in sight, takes few taps, and moves nothing.

import { KAI, heroOf } from "./support/books.js";
import { PHONE, addCombatant, enter, expect, settled, startFight, test, typeOver } from "./support/fixtures.js";
import { watchShifts } from "./support/shifts.js";

test.use({ viewport: PHONE });

async function expectInSight(page, ...selectors) {
  const bar = await page.locator("#undo-bar").boundingBox();
  for (const selector of selectors) {
    const { y, height } = await page.locator(selector).boundingBox();
    expect(y, selector).toBeGreaterThanOrEqual(0);
    expect(y + height, selector).toBeLessThanOrEqual(bar.y);
  }
}

for (const [book, options, controls] of [
  ["harp", ["stealth"], ["#btn-hp-minus5", "#stat-luck", "#btn-roll-2d6", "#btn-check-skill"]],
  ["fighting-fantasy", ["skill_potion"], ["#btn-stamina-minus5", "#ability-luck", "#btn-roll-2d6", "#btn-check-luck"]],
  ["lone-wolf", KAI, ["#btn-endurance-minus5", "#ability-combat_skill", "#btn-roll-r"]],
  ["fabled-lands", ["rogue"], ["#btn-stamina-minus5", "#ability-defence", "#btn-check-ability-thievery"]],
]) {
  test(`in ${book}, health, the stats, the main roll and Turn to need no scrolling`, async ({ page }) => {
    await heroOf(page, book, options);
    await expectInSight(page, "#btn-turn-to", ...controls);
  });
}

test("loading the sheet and tapping HP shift nothing, even as the digits change", async ({ sheet }) => {
  const shifted = await watchShifts(sheet);
  for (const button of ["minus5", "minus5", "minus", "minus5", "plus", "plus5"]) {
    await sheet.click(`#btn-hp-${button}`);
    await settled(sheet);
  }
  await expect(sheet.locator("#stat-hp-current")).toHaveText("10");
  expect(await shifted()).toEqual({ score: 0, moved: [] });
});

test("rolls shift nothing, as Luck's offers come and go and the history fills", async ({ sheet }) => {
  await sheet.locator("#btn-roll").evaluate((button) => button.scrollIntoView({ block: "center" }));
  const shifted = await watchShifts(sheet);
  for (let round = 0; round < 6; round++) {
    await enter(sheet, "#input-dice", "3d6");
    await expect(sheet.locator("#luck-offers button").first()).toBeVisible();
    await sheet.locator("#btn-check-skill-hp").dispatchEvent("click");
    await expect(sheet.locator("#luck-offers button")).toHaveCount(0);
  }
  await expect(sheet.locator(".dice-history-entry")).toHaveCount(10);
  expect(await shifted()).toEqual({ score: 0, moved: [] });
});

test("the end of a fight leaves no button where the round's was, and death moves nothing", async ({ sheet }) => {
  await enter(sheet, "#input-section", "77");
  await startFight(sheet, { name: "Troll", hp: 30, "stat-dex": 6 });
  const place = await sheet.locator("#btn-round").boundingBox();
  await sheet.click("#real-round summary");
  await enter(sheet, "[name=rolls]", "12,12");
  await expect(sheet.locator(".blow")).toHaveCount(2);
  await sheet.evaluate(() => scrollTo(0, 0));
  await typeOver(sheet, "#stat-hp-current", "0");
  await expect(sheet.locator("#fight-result")).toHaveText("Defeat");
  expect(await sheet.locator("#fight-result").boundingBox()).toMatchObject({ x: place.x, y: place.y });
  await expectInSight(sheet, "#btn-rewind-death", "#btn-try-again");

  await sheet.click("#btn-end-fight");
  await expect(sheet.locator("#stats-bar #death-notice")).toBeVisible();
  await sheet.getByRole("button", { name: "Back to § 77" }).click();
  await expect(sheet.locator("#stat-hp-current")).toHaveText("20");
  await expect(sheet.locator("#death-notice")).toHaveCount(0);
});

test("on a desktop, a round's offers are in sight", async ({ sheet }) => {
  await sheet.setViewportSize({ width: 1280, height: 800 });
  await startFight(sheet, { name: "Troll", hp: 30, "stat-dex": 6 });
  await sheet.click("#real-round summary");
  await enter(sheet, "[name=rolls]", "4,2,12");
  await expect(sheet.locator("#offers button")).toHaveCount(3);
  await sheet.evaluate(() => scrollTo(0, 0));
  await expect(sheet.locator("#offers")).toBeInViewport({ ratio: 1 });
});

test("on a scrolled page, a fight begins in sight and stays put as it grows", async ({ sheet }) => {
  await sheet.evaluate(() => scrollTo(0, 300));
  await sheet.click("#add-foe");
  await addCombatant(sheet, { name: "Troll", hp: 30, "stat-dex": 6 });
  await expectInSight(sheet, "#btn-round");

  await sheet.evaluate(() => scrollTo(0, 400));
  const place = await sheet.locator("#fight-terms > summary").boundingBox();
  await sheet.click("#fight-terms > summary");
  await expect(sheet.locator("#btn-set-terms")).toBeVisible();
  expect(await sheet.locator("#fight-terms > summary").boundingBox()).toEqual(place);
});
