// The item field, the book's actions, and the small things around them that depend on a browser.

import { KAI, heroOf } from "./support/books.js";
import { enter, expect, settled, test } from "./support/fixtures.js";

test("an entry shows what was understood without moving the field, and unfolds the list that it lands in", async ({ page }) => {
  await heroOf(page, "lone-wolf", KAI);
  await page.click("#list-special > summary");
  await page.focus("#input-item");
  const place = await page.locator("#input-item").boundingBox();
  await enter(page, "#input-item", "2 torches and a shield");
  await expect(page.locator(".understood")).toHaveText("Added “torches” ×2, “shield” (Special Items).");
  await expect(page.locator("#list-special").getByText("shield", { exact: true }).first()).toBeVisible();
  expect(await page.locator("#input-item").boundingBox()).toEqual(place);
});

test("a double tap eats one meal, and a later tap another, even offline", async ({ page, context }) => {
  await heroOf(page, "fighting-fantasy", ["skill_potion"], [["#edit-stat-stamina-submit", { value: "1" }]]);
  await page.dblclick("#btn-action-eat");
  await settled(page);
  await expect(page.locator("#stat-provisions")).toHaveText("9");
  await context.setOffline(true);
  for (let meal = 0; meal < 2; meal++) await page.press("#btn-action-eat", "Enter");
  await expect(page.locator("#outbox li")).toHaveCount(2);
  await context.setOffline(false);
  await expect(page.locator("#stat-provisions")).toHaveText("7");
});

test("one action's warning does not confirm another", async ({ page }) => {
  await heroOf(page, "fighting-fantasy", ["strength_potion"]);
  for (const action of ["eat", "drink_strength"]) await page.press(`#btn-action-${action}`, "Enter");
  await settled(page);
  await expect(page.locator("#alert")).toContainText("restore nothing");
  await expect(page.locator("#undo-bar")).toHaveAttribute("data-step", "0");
});

test("a meal at full health warns, even offline, and a second press eats it", async ({ page, context }) => {
  await heroOf(page, "fighting-fantasy", ["skill_potion"]);
  await page.locator("#deeds").scrollIntoViewIfNeeded();
  const place = await page.locator("#deeds").boundingBox();
  await context.setOffline(true);
  await page.dblclick("#btn-action-eat");
  await expect(page.locator("#alert")).toContainText("restore nothing");
  expect(await page.locator("#deeds").boundingBox()).toEqual(place);
  await page.press("#btn-action-eat", "Enter");
  await context.setOffline(false);
  await expect(page.locator("#btn-action-eat")).toHaveText("Eat a meal ×9");
  await page.press("#btn-action-eat", "Enter");
  await expect(page.locator("#alert")).toContainText("restore nothing");
  await expect(page.locator("#stat-provisions")).toHaveText("9");
});

test("sixty items print at a readable size, on one page", async ({ sheet }) => {
  await sheet.evaluate(async () => {
    for (const batch of [1, 2, 3, 4, 5, 6]) {
      const name = Array.from({ length: 10 }, (_, number) => `Small brass key of the north tower ${batch}${number}`).join(", ");
      const body = new URLSearchParams({ do: "add-item", interpret: "true", name });
      await fetch(`${location.pathname}/actions`, { method: "POST", body });
    }
  });
  await sheet.goto(`${sheet.url()}/print`);
  await expect(sheet.locator(".paper-item")).toHaveCount(60);
  expect(await sheet.locator("#paper").evaluate((paper) => parseFloat(getComputedStyle(paper).fontSize))).toBeGreaterThanOrEqual(12);
  expect((await sheet.pdf({ format: "Letter" })).toString("latin1").match(/\/Type\s*\/Page\b/g)).toHaveLength(1);
});

test.describe("in French at 320 px", () => {
  test.use({ locale: "fr", viewport: { width: 320, height: 568 } });

  test("the button that retries a refused edit keeps to one line", async ({ sheet, context }) => {
    await sheet.click("#go-bag");
    await context.setOffline(true);
    await enter(sheet, "#input-item", "x".repeat(61));
    await expect(sheet.locator("#outbox li")).toHaveCount(1);
    await context.setOffline(false);
    expect((await sheet.getByRole("button", { name: "Réessayer" }).boundingBox()).height).toBe(44);
  });
});

test.describe("in French at 320 px, without JavaScript", () => {
  test.use({ locale: "fr", viewport: { width: 320, height: 568 }, javaScriptEnabled: false });

  test("the word that the notes are saved leaves their button where it is", async ({ page }) => {
    await page.goto("/");
    await page.click("#btn-quick-start");
    await page.click("#go-notes");
    const { x, width } = await page.locator("#btn-save").boundingBox();
    await page.click("#btn-save");
    await expect(page.locator("#notes-saved")).toBeInViewport({ ratio: 1 });
    expect(await page.locator("#btn-save").boundingBox()).toMatchObject({ x, width });
  });
});
