// On a phone, what a player does most is in sight, takes few taps, and moves nothing.

import { KAI, heroOf } from "./support/books.js";
import { PHONE, addCombatant, damage, enter, expect, settled, startFight, test, typeOver } from "./support/fixtures.js";
import { watchShifts } from "./support/shifts.js";
import { isInSight } from "./support/thumb.js";

test.use({ viewport: PHONE });

async function expectInSight(page, ...selectors) {
  for (const selector of selectors) expect(await isInSight(page, selector), selector).toBe(true);
}

/** Where each control that a fight's end leaves in sight is on the screen. */
function places(page) {
  const parts = ["#combatants", "#round-body", "#dice-tray", "#btn-turn-to", "#stats-bar"];
  return Promise.all(parts.map((part) => page.locator(part).boundingBox()));
}

for (const [book, options, controls, foe] of [
  ["harp", ["stealth"], ["#stat-luck", "#btn-roll-2d6", "#btn-check-skill", "#luck-offers"], { "stat-dex": 6 }],
  ["fighting-fantasy", ["skill_potion"], ["#ability-luck", "#btn-roll-2d6", "#btn-check-luck", "#deeds"], { "stat-skill": 7 }],
  ["lone-wolf", KAI, ["#ability-combat_skill", "#btn-roll-r", "#deeds"], { "stat-combat_skill": 14 }],
  ["fabled-lands", ["rogue"], ["#ability-defence", "#btn-check-ability-thievery", "#deeds"], { "stat-combat": 3, "stat-defence": 6 }],
]) {
  for (const locale of ["en", "fr"]) {
    test.describe(`in ${book}, ${locale}`, () => {
      test.use({ locale });

      test("Play is one screen, and so is a fight, whose killing blow moves nothing", async ({ page }) => {
        await heroOf(page, book, options);
        await expectInSight(page, "#btn-turn-to", "#add-foe", "#health-buttons", "#belongings", ...controls);
        expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(PHONE.height);

        await startFight(page, { name: "Troll", hp: 30, ...foe });
        await expectInSight(page, "#combatants", "#btn-round", "#fight-odds", "#round-news", "#btn-turn-to");
        const before = await places(page);
        await damage(page, "Troll", 30);
        await expectInSight(page, "#fight-result", "#btn-end-fight");
        expect(await places(page)).toEqual(before);
      });
    });
  }
}

for (const viewport of [PHONE, { width: 1280, height: 800 }]) {
  test(`at ${viewport.width} px, a death outside a fight is in sight, and moves no control`, async ({ sheet }) => {
    await sheet.setViewportSize(viewport);
    await typeOver(sheet, "#stat-hp-current", "5");
    await settled(sheet);
    await expect(sheet.locator(".health-now")).toHaveText("5");
    const controls = () => Promise.all(["#btn-hp-plus", "#btn-roll-2d6", "#btn-turn-to"].map((it) => sheet.locator(it).boundingBox()));
    const before = await controls();
    await sheet.click("#btn-hp-minus5");
    await expect(sheet.locator("#death-notice")).toBeVisible();
    await expectInSight(sheet, "#btn-undo-death", "#btn-try-again");
    expect(await controls()).toEqual(before);
  });
}

test("sixty items do not lengthen Play", async ({ sheet }) => {
  await sheet.evaluate(async () => {
    for (let count = 0; count < 60; count++) {
      await fetch(`${location.pathname}/actions`, { method: "POST", body: new URLSearchParams(`do=add-item&name=Curious stone ${count}`) });
    }
  });
  await sheet.reload();
  await expect(sheet.locator("#belongings")).toContainText("Curious stone 59");
  expect(await sheet.evaluate(() => document.documentElement.scrollHeight)).toBe(PHONE.height);
});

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
  await sheet.click("#more-dice > summary");
  await sheet.locator("#btn-roll").evaluate((button) => button.scrollIntoView({ block: "center" }));
  const shifted = await watchShifts(sheet);
  await shifted();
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
  await typeOver(sheet, "#stat-hp-current", "0");
  await settled(sheet);
  await sheet.evaluate(() => scrollTo(0, 0));
  await expect(sheet.locator("#fight-result")).toHaveText("Defeat");
  expect(await sheet.locator("#fight-result").boundingBox()).toMatchObject({ x: place.x, y: place.y });
  await expectInSight(sheet, "#btn-rewind-death", "#btn-try-again");

  await sheet.click("#btn-end-fight");
  await expect(sheet.locator("#death-notice")).toBeVisible();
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
  await sheet.setViewportSize({ width: 390, height: 664 });
  await sheet.evaluate(() => scrollTo(0, 300));
  await sheet.click("#add-foe");
  await addCombatant(sheet, { name: "Troll", hp: 30, "stat-dex": 6 });
  await expectInSight(sheet, "#btn-round");

  await sheet.evaluate(() => scrollTo(0, 300));
  const place = await sheet.locator("#fight-terms > summary").boundingBox();
  await sheet.click("#fight-terms > summary");
  await expect(sheet.locator("#btn-set-terms")).toBeVisible();
  expect(await sheet.locator("#fight-terms > summary").boundingBox()).toEqual(place);
});

test("typing a section during a fight scrolls nothing", async ({ sheet }) => {
  await startFight(sheet, { name: "Troll", hp: 30, "stat-dex": 6 });
  await typeOver(sheet, "#input-section", "212");
  await expect(sheet.locator("#current-section")).toHaveText("212");
  expect(await sheet.evaluate(() => scrollY)).toBe(0);
});

test("on a short screen, the notice of a death leaves the fight's result in sight", async ({ sheet }) => {
  await sheet.setViewportSize({ width: 320, height: 568 });
  await startFight(sheet, { name: "Troll", hp: 30, "stat-dex": 6 });
  await enter(sheet, "#amount-hero", "99");
  await expect(sheet.locator("#death-notice")).toBeVisible();
  await expectInSight(sheet, "#fight-result");
});
