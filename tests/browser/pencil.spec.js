// What a book asks for most takes few taps from the Play tab, and no scrolling. docs/playing.md lists these counts.

import { heroOf } from "./support/books.js";
import { PHONE, expect, test as base } from "./support/fixtures.js";
import { Thumb } from "./support/thumb.js";

const test = base.extend({
  /** A Fighting Fantasy hero at 15/20 Stamina, in § 1, where 52 and 307 are noted as choices. */
  thumb: async ({ page }, use) => {
    await heroOf(page, "fighting-fantasy", ["skill_potion"]);
    await page.evaluate(async () => {
      const post = (path, fields) => fetch(`${location.pathname}/${path}`, { method: "POST", body: new URLSearchParams(fields) });
      await post("actions", "do=set-max&stat=stamina&value=20");
      await post("actions", "do=set&stat=stamina&value=15");
      await post("actions", "do=turn&section=1");
      await post("section", "reading=0&section=1&choices=turn to 52, or 307");
    });
    await page.reload();
    await use(new Thumb(page));
  },
});
test.use({ viewport: PHONE, hasTouch: true, isMobile: true, reducedMotion: "reduce" });

test("Turn to 212", async ({ page, thumb }) => {
  await thumb.tap("#input-section");
  await thumb.keypad("212");
  await thumb.tap("#btn-turn-to");
  await expect(page.locator("#current-section")).toHaveText("212");
  expect(thumb.cost).toEqual({ taps: 2, scrolls: 0 });
});

test("Turn to 307, a choice already noted", async ({ page, thumb }) => {
  await thumb.tap(".exit[value='307']");
  await expect(page.locator("#current-section")).toHaveText("307");
  expect(thumb.cost).toEqual({ taps: 1, scrolls: 0 });
});

test("Lose 3 STAMINA", async ({ page, thumb }) => {
  await thumb.tap("#btn-stamina-minus3");
  await expect(page.locator(".health-now")).toHaveText("12");
  expect(thumb.cost).toEqual({ taps: 1, scrolls: 0 });
});

test("Lose 11 STAMINA", async ({ page, thumb }) => {
  await thumb.tap("#stat-stamina-current");
  await thumb.keypad("11");
  await thumb.tap("#edit-stat-stamina-minus");
  await expect(page.locator(".health-now")).toHaveText("4");
  expect(thumb.cost).toEqual({ taps: 2, scrolls: 0 });
});

test("You find 12 gold pieces", async ({ page, thumb }) => {
  const before = Number(await page.textContent("#purse-amount"));
  await thumb.tap("#go-bag");
  await thumb.tap("#purse-amount");
  await thumb.keypad("12");
  await expect(page.locator("#edit-stat-gold-plus")).toHaveAttribute("data-result", String(before + 12));
  await thumb.tap("#edit-stat-gold-plus");
  await expect(page.locator("#purse-amount")).toHaveText(String(before + 12));
  expect(thumb.cost).toEqual({ taps: 3, scrolls: 0 });
});

test("Take the rope, a lantern and 2 torches", async ({ page, thumb }) => {
  await thumb.tap("#go-bag");
  await thumb.tap("#input-item");
  await thumb.type("rope, a lantern and 2 torches");
  await thumb.tap("#btn-add-item");
  await expect(page.locator("#belongings")).toContainText(/lantern,.* rope,.* torches\s×2/i);
  expect(thumb.cost).toEqual({ taps: 3, scrolls: 0 });
});

test("MARSH HAG SKILL 7 STAMINA 11, with its first round played", async ({ page, thumb }) => {
  await thumb.tap("#add-foe");
  await thumb.keypad("7.11");
  await thumb.tap("#btn-add-combatant");
  const foe = page.locator(".combatant").last();
  await expect(foe.locator("[data-field=stat-skill]")).toContainText("7");
  await expect(foe.locator(".vitals")).toContainText("11/11");
  await thumb.tap("#btn-round");
  await expect(page.locator("#btn-round")).toHaveText("Round 2");
  expect(thumb.cost).toEqual({ taps: 3, scrolls: 0 });
});

test("Eat a meal", async ({ page, thumb }) => {
  await thumb.tap("#btn-action-eat");
  await expect(page.locator(".health-now")).toHaveText("19");
  expect(thumb.cost).toEqual({ taps: 1, scrolls: 0 });
});

test("Test your Luck", async ({ page, thumb }) => {
  await thumb.tap("#btn-check-luck");
  await expect(page.locator("#check-verdict")).toBeInViewport({ ratio: 1 });
  expect(thumb.cost).toEqual({ taps: 1, scrolls: 0 });
});
