// Finding a book as you type, and moving on to the next.

import { SETTINGS, audit } from "./support/audit.js";
import { PHONE, expect, holdBack, openAfter, openTab, test } from "./support/fixtures.js";

/** Opens the page of the move from Lone Wolf's fifth book to its sixth. */
async function openMove(page) {
  await openAfter(page, "/characters/new?book=shadow-on-the-sand", [["#btn-quick-start"]]);
  await openTab(page, "trail");
  await page.click("#title-link");
  await page.click("#btn-next-book");
  await page.waitForURL(/move-on/);
}

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("a first visit is a few letters and three taps from any book", async ({ page }) => {
    await page.goto("/");
    await page.tap("#input-book-search");
    await page.keyboard.type("caverns of k");
    await expect(page.locator(".book-result")).toHaveText([/The Caverns of Kalte/]);
    await page.tap(".book-result a");
    await expect(page.locator("#btn-quick-start")).toBeInViewport({ ratio: 1 });
    await page.tap("#btn-quick-start");
    await expect(page.locator("#sheet-head .eyebrow")).toHaveText("The Caverns of Kalte");
  });
});

test("a slow answer never replaces a later one, and clearing the search brings the library back", async ({ page }) => {
  await page.goto("/books");
  const release = await holdBack(page, "**/books?q=d");
  const asked = page.waitForRequest("**/books?q=d");
  await page.keyboard.type("d");
  await asked;
  await page.keyboard.type("eathtrap");
  await expect(page.locator(".book-result")).toHaveText([/Deathtrap Dungeon/]);
  await release();
  await expect(page.locator("#status")).toHaveText("1 title");
  await expect(page.locator("#input-book-search")).toBeFocused();
  await expect(page.locator("#alert")).toBeEmpty();
  await page.fill("#input-book-search", "");
  await expect(page.locator("#series-lone-wolf .book-result")).toHaveCount(32);
});

test("a move keeps its ticks through a further question and a refusal", async ({ page }) => {
  await openMove(page);
  for (const option of ["weaponmastery", "nexus", "curing"]) await page.check(`#pick-${option}`);
  await page.click("#btn-carry-over");
  await expect(page.locator("#move-on-mastered")).toBeFocused();
  await page.check("#pick-divination");
  await page.click("#btn-carry-over");
  await expect(page.locator("#alert")).toContainText("3 at most");
  await page.uncheck("#pick-divination");
  await page.check("#pick-with_sword");
  await page.click("#btn-carry-over");
  await expect(page.locator("#stat-magnakai")).toHaveText("Weaponmastery, Curing, Nexus");
  await expect(page.locator("#stat-mastered")).toHaveText("Sword");
  await page.click("#btn-undo");
  await expect(page.locator("#sheet-head .eyebrow")).toHaveText("Shadow on the Sand");
  await expect(page.locator("#rules-modal")).toContainText("Kai Disciplines");
});

for (const settings of SETTINGS) {
  test.describe(`${settings.locale}, ${settings.colorScheme}`, () => {
    test.use(settings);

    test("the library, a doubtful title and a move pass the audit", async ({ page }) => {
      for (const path of ["/books", "/books?q=wolf", "/books?q=zzyzx"]) {
        await page.goto(path);
        await audit(page);
      }
      await openAfter(page, "/characters/new?book=deathmoor", [["#btn-roll-stats"]]);
      await expect(page.locator("#corrections")).toBeVisible();
      await audit(page);
      await openMove(page);
      await audit(page);
    });
  });
}
