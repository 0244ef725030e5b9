// The sheet's four panels: tabs on a phone, and columns on a wide screen.

import { audit } from "./support/audit.js";
import { PHONE, enter, expect, settled, startFight, test } from "./support/fixtures.js";
import { isInSight } from "./support/thumb.js";

const CONTROLS = { bag: "#input-item", notes: "#notes-area", trail: "#map-link", play: "#btn-hp-minus" };

async function shownTabs(page) {
  const shown = await Promise.all(Object.values(CONTROLS).map((control) => page.isVisible(control)));
  return Object.keys(CONTROLS).filter((_, index) => shown[index]);
}

for (const javaScriptEnabled of [true, false]) {
  for (const viewport of [PHONE, { width: 320, height: 568 }]) {
    test.describe(`at ${viewport.width} px, with JavaScript ${javaScriptEnabled ? "on" : "off"}`, () => {
      test.use({ viewport, javaScriptEnabled, locale: "fr", reducedMotion: "reduce" });

      test("each tab shows its panel with health and undo, and survives a reload", async ({ sheet }) => {
        expect(await shownTabs(sheet)).toEqual(["play"]);
        for (const [tab, control] of Object.entries(CONTROLS)) {
          await sheet.click(`#go-${tab}`);
          await sheet.reload();
          expect(await shownTabs(sheet)).toEqual([tab]);
          for (const part of [control, ".health-now", "#btn-undo"]) expect(await isInSight(sheet, part), part).toBe(true);
        }
      });

      test("an item, its undo and its redo all stay in the bag", async ({ sheet }) => {
        await sheet.click("#go-bag");
        await enter(sheet, "#input-item", "Corde");
        await expect(sheet.locator(".item-name")).toBeVisible();
        await sheet.click("#btn-undo");
        await expect(sheet.locator(".item-name")).toHaveCount(0);
        expect(await shownTabs(sheet)).toEqual(["bag"]);
        await sheet.click("#btn-redo");
        await expect(sheet.locator(".item-name")).toBeVisible();
      });

      test("a roll comes back with its dice in sight, in a fight too", async ({ sheet }) => {
        await startFight(sheet, { name: "Troll", hp: 30, "stat-dex": 6 });
        for (const [index, button] of ["#btn-roll-2d6", "#btn-check-skill", "#btn-damage"].entries()) {
          await sheet.click(button);
          await expect(sheet.locator(".dice-history-entry")).toHaveCount(index + 1);
          await expect.poll(() => isInSight(sheet, "#dice-result"), button).toBe(true);
        }
      });
    });
  }
}

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, colorScheme: "dark", reducedMotion: "reduce" });

  test("every tab passes the audit, and says that it is the current one", async ({ sheet }) => {
    await enter(sheet, "#input-section", "12");
    await settled(sheet);
    for (const tab of Object.keys(CONTROLS)) {
      await sheet.press(`#go-${tab}`, "Enter");
      await expect(sheet.locator("#tabs [aria-current]")).toHaveId(`go-${tab}`);
      await expect(sheet.locator(`#${tab}`)).toBeFocused();
      await audit(sheet);
    }
  });

  test("Back leaves the sheet, however many tabs were opened", async ({ sheet }) => {
    for (const tab of Object.keys(CONTROLS)) await sheet.click(`#go-${tab}`);
    await sheet.goBack();
    await expect(sheet).toHaveURL(/healthz/);
  });

  test("an editor that is left for another tab comes back if it is refused", async ({ sheet }) => {
    await sheet.click("#stat-dex");
    await sheet.keyboard.type("many");
    await sheet.click("#go-notes");
    await expect(sheet.getByRole("alert")).not.toBeEmpty();
    await expect(sheet.locator("#edit-stat-dex")).toBeVisible();
    await expect(sheet.locator("#edit-stat-dex")).toHaveValue("many");
  });

  test("health follows another device on any tab", async ({ sheet, laptop }) => {
    await sheet.click("#go-notes");
    await laptop.click("#btn-hp-minus2");
    await expect(sheet.locator(".health-now")).toHaveText("18");
  });

  test("a modifier is added to one roll", async ({ sheet }) => {
    await sheet.selectOption("#roll-modifier", "10");
    await sheet.click("#btn-roll-1d6");
    await expect(sheet.locator("#dice-result")).toHaveText(/^1[1-6]$/);
    await expect(sheet.locator("#roll-modifier")).toHaveValue("");
    await sheet.click("#btn-roll-1d6");
    await expect(sheet.locator("#dice-result")).toHaveText(/^[1-6]$/);
  });
});

test("in French at 320 px, the undo label says what it would undo", async ({ sheet, context }) => {
  await context.setExtraHTTPHeaders({ "Accept-Language": "fr" });
  await sheet.setViewportSize({ width: 320, height: 568 });
  await enter(sheet, "#input-section", "212");
  await settled(sheet);
  await sheet.reload();
  await sheet.click("#btn-hp-minus5");
  const label = sheet.locator(".undo-text");
  await expect(label).toContainText("de 20 à 15");
  expect(await label.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
  expect((await label.locator("span").boundingBox()).x).toBeLessThan(50);
});

test("a wide screen has every panel in sight, and keeps health there as it scrolls", async ({ sheet }) => {
  await expect(sheet.locator("#tabs")).toBeHidden();
  for (const part of [...Object.values(CONTROLS), "#btn-save", "#btn-rules", "#purse-amount", "#input-dice"]) {
    expect(await isInSight(sheet, part), part).toBe(true);
  }
  await startFight(sheet, { name: "Troll", hp: 30, "stat-dex": 6 });
  await sheet.evaluate(() => scrollTo(0, 9999));
  expect(await sheet.evaluate(() => scrollY)).toBeGreaterThan(100);
  expect(await isInSight(sheet, ".health-now")).toBe(true);
});
