// By keyboard, by screen reader, at 320 px, and with JavaScript off.

import { SETTINGS, audit } from "./support/audit.js";
import { PHONE, addItem, enter, expect, openTab, settled, test, typeOver } from "./support/fixtures.js";

for (const settings of SETTINGS) {
  test.describe(`${settings.colorScheme}, ${settings.locale}, ${settings.viewport.width} px`, () => {
    test.use(settings);

    test("creation passes the audit at each step", async ({ page }) => {
      await page.goto("/");
      await page.click("#own-values summary");
      await audit(page);
      await page.click("#btn-roll-stats");
      await page.click("[data-talent=stealth]");
      await page.waitForSelector("#creation-summary");
      await audit(page);
    });

    test("the sheet passes the audit, new and at its fullest", async ({ sheet }) => {
      await audit(sheet);
      await typeOver(sheet, "#character-name", "W".repeat(80));
      await expect(sheet.locator("#edit-name")).toBeHidden();
      for (const value of ["#stat-hp-max", "#stat-dex", "#purse-amount"]) {
        if (value === "#purse-amount") await openTab(sheet, "bag");
        await typeOver(sheet, value, "999999");
        await expect(sheet.locator(value)).toHaveText("999999");
      }
      await addItem(sheet, "W".repeat(60));
      await audit(sheet);
      await openTab(sheet, "play");
      for (const id of ["check-skill", "check-luck", "damage"]) await sheet.click(`#btn-${id}`);
      await typeOver(sheet, "#stat-hp-current", "0");
      await sheet.waitForSelector("#death-notice");
      await sheet.evaluate(() => scrollTo(0, 0));
      await audit(sheet);
      await typeOver(sheet, "#stat-hp-current", "x");
      await expect(sheet.locator("#alert")).not.toBeEmpty();
      await audit(sheet);
    });

    test("the menu, the rules and the other pages pass the audit", async ({ sheet }) => {
      const url = sheet.url();
      await sheet.click("#btn-hp-minus");
      await settled(sheet);
      if (settings.viewport.width < 1280) await sheet.click("#open-menu");
      await audit(sheet);
      await sheet.click("#btn-rules");
      await audit(sheet);
      for (const path of [`${url}/journal`, `${url}/leave`, "/nowhere", "/characters"]) {
        await sheet.goto(path);
        await audit(sheet);
      }
      await sheet.click(".btn-delete");
      await sheet.waitForSelector("#trash");
      await audit(sheet);
    });
  });
}

test("the keyboard alone makes and plays a hero, and focus is never dropped", async ({ page }) => {
  async function press(selector) {
    await settled(page);
    for (let tabs = 0; !(await page.locator(`${selector}:focus`).count()); tabs++) {
      expect(tabs, `${selector} is within reach`).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  }
  await page.goto("/");
  await press("#btn-roll-stats");
  await press("[data-talent=stealth]");
  await press("#btn-start-adventure");
  await page.waitForURL(/characters\/[0-9a-f-]{36}/);

  await press("#edit-stat-luck-editor summary");
  await page.keyboard.type("9\n");
  await expect(page.locator("#stat-luck")).toHaveText("9");
  await expect(page.locator("#edit-stat-luck-editor summary")).toBeFocused();

  await page.focus("#input-item");
  await page.keyboard.type("Rope\nLantern\n");
  await expect(page.locator(".item-name")).toHaveCount(2);
  await expect(page.locator(".btn-remove-item")).toHaveCount(2);
  await press(".btn-remove-item");
  await expect(page.getByRole("button", { name: "Remove Lantern" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.locator("#inventory-section")).toBeFocused();
  await press("#btn-undo");
  await expect(page.getByRole("status")).toHaveText("Undone: Removed “Lantern”");
});

test.describe("with JavaScript off", () => {
  test.use({ javaScriptEnabled: false, viewport: PHONE, reducedMotion: "reduce" });

  test("a whole game can be played, and the page keeps its place", async ({ sheet }) => {
    await sheet.click("#btn-hp-minus5");
    await sheet.click("#stat-hp-max");
    await enter(sheet, "#edit-max-hp", "0");
    await expect(sheet.getByRole("alert")).toContainText("from 1 to");
    await enter(sheet, "#edit-max-hp", "12");
    await expect(sheet.locator("#stat-hp-current")).toHaveText("12");
    await sheet.click("#btn-roll-2d6");
    await expect(sheet.locator("#dice-result")).toHaveText(/\d/);
    await sheet.click("#go-bag");
    await enter(sheet, "#input-item", "Rope");
    await expect(sheet.locator(".item-name")).toBeInViewport();

    await expect(sheet.locator("#notes-saved")).toBeHidden();
    await sheet.click("#go-notes");
    await sheet.fill("#notes-area", "Avoid 87");
    await sheet.click("#btn-save");
    await expect(sheet.locator("#notes-saved")).toBeInViewport();
    await sheet.click("#btn-undo");
    await expect(sheet.locator(".item-name")).toHaveCount(0);
    await expect(sheet.locator("#notes-area")).toHaveValue("Avoid 87");
  });

  test("the rules can be read and closed, also while an alert shows", async ({ sheet }) => {
    await sheet.click("#go-bag");
    await enter(sheet, "#input-item", " ");
    await expect(sheet.getByRole("alert")).toContainText("Type a name");
    await sheet.click("#open-menu");
    await sheet.click("#btn-rules");
    await sheet.getByText("wandering musician").click();
    await sheet.getByRole("link", { name: "Close" }).click();
    await expect(sheet.locator("#rules-modal")).toBeHidden();
  });
});
