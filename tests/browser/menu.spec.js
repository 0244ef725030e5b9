// The menu, the shelf, and the weight of the sheet.

import { PHONE, expect, newHero, setHidden, test } from "./support/fixtures.js";
import { weigh } from "./support/weight.js";

const LIGHT = "rgb(243, 236, 221)";
const DARK = "rgb(25, 22, 19)";

test("the rules open as a modal, and close by Escape, the button or the backdrop", async ({ sheet }) => {
  const dialog = sheet.getByRole("dialog", { name: "Rules" });
  for (const close of [
    () => sheet.keyboard.press("Escape"),
    () => dialog.getByRole("link", { name: "Close" }).click(),
    () => sheet.mouse.click(5, 5),
  ]) {
    await sheet.click("#btn-rules");
    await dialog.getByText("wandering musician").click();
    await expect(sheet.locator("#rules-modal:modal")).toBeVisible();
    await close();
    await expect(dialog).toBeHidden();
    await expect(sheet.locator("#btn-rules")).toBeFocused();
  }
});

test("on a phone the rules are in the menu, and focus returns to its button", async ({ sheet }) => {
  await sheet.setViewportSize(PHONE);
  await expect(sheet.locator("#btn-rules")).toBeHidden();
  await sheet.click("#open-menu");
  await sheet.click("#btn-rules");
  await expect(sheet.locator("#rules-modal")).toBeVisible();
  await sheet.keyboard.press("Escape");
  await expect(sheet.locator("#open-menu")).toBeFocused();
});

test("the theme follows the system until it is switched, and is then remembered", async ({ sheet }) => {
  const page = sheet.locator("html");
  await expect(page).toHaveCSS("background-color", LIGHT);
  await sheet.emulateMedia({ colorScheme: "dark" });
  await expect(page).toHaveCSS("background-color", DARK);
  await sheet.fill("#input-item", "Ro");
  await sheet.click("#theme-light");
  await expect(page).toHaveCSS("background-color", LIGHT);
  await expect(sheet.locator("#input-item")).toHaveValue("Ro");
  await sheet.reload();
  await expect(page).toHaveCSS("background-color", LIGHT);
});

test("switching language keeps the notes just typed", async ({ sheet }) => {
  await sheet.fill("#notes-area", "Avoid 87");
  await sheet.click("#language-fr");
  await expect(sheet.locator("#btn-save")).toHaveText("Enregistrer");
  await expect(sheet.locator("#notes-area")).toHaveValue("Avoid 87");
});

test("keeping the screen on is offered only where the browser allows it", async ({ sheet, server }) => {
  const button = sheet.locator("#keep-screen-on");
  await expect(button).toBeHidden();

  // A headless browser has no screen to hold, so count what is asked of it.
  await sheet.addInitScript(() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => {
      window.locks++;
      return { release: async () => window.locks-- };
    };
  });
  const locks = () => expect.poll(() => sheet.evaluate(() => window.locks));
  await newHero(sheet, server.url);
  await button.click();
  await locks().toBe(1);
  await sheet.reload();
  await expect(button).toHaveAttribute("aria-pressed", "true");
  await setHidden(sheet, true);
  await locks().toBe(0);
  await setHidden(sheet, false);
  await locks().toBe(1);
  await button.click();
  await locks().toBe(0);
});

test("a screen lock that is refused before any tap is asked for again at the first", async ({ sheet, server }) => {
  await sheet.addInitScript(() => {
    localStorage.setItem("harp-keep-screen-on", "true");
    window.asked = 0;
    navigator.wakeLock.request = async () => {
      if (++window.asked === 1) throw new DOMException("No tap yet", "NotAllowedError");
      return { release: async () => {} };
    };
  });
  await newHero(sheet, server.url);
  await expect(sheet.locator("#keep-screen-on")).toHaveAttribute("aria-pressed", "true");
  await sheet.click("#btn-hp-minus");
  await expect.poll(() => sheet.evaluate(() => window.asked)).toBe(2);
  await expect(sheet.locator("#keep-screen-on")).toHaveAttribute("aria-pressed", "true");
});

test("the shelf renames, duplicates, deletes and restores in place", async ({ sheet }) => {
  await sheet.getByRole("link", { name: "Shelf" }).click();
  await sheet.waitForLoadState();
  await sheet.locator("summary", { hasText: "Rename" }).click();
  await sheet.keyboard.type("Ada\n");
  await sheet.getByRole("button", { name: "Duplicate Ada" }).click();
  await sheet.getByRole("button", { name: "Delete Ada", exact: true }).click();
  await expect(sheet.locator(".character-card h2")).toHaveText(["Ada (copy)"]);
  await expect(sheet.getByRole("status")).toContainText("30 days");
  await sheet.getByRole("button", { name: "Restore Ada" }).click();
  await expect(sheet.locator(".character-card h2")).toHaveText(["Ada", "Ada (copy)"]);
});

test("a cold load of the sheet transfers at most 100 KB, and a repeat load only the HTML", async ({ sheet, context }) => {
  const { bytes, again } = await weigh(context, sheet.url());
  expect(bytes).toBeGreaterThan(30_000);
  expect(bytes).toBeLessThanOrEqual(100_000);
  expect(Object.keys(again)).toEqual([sheet.url()]);
});

test.describe("by touch", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("the tap that closes the menu presses nothing under it", async ({ sheet }) => {
    const { x, y } = await sheet.locator("#btn-hp-minus5").boundingBox();
    await sheet.tap("#open-menu");
    await sheet.touchscreen.tap(x + 10, y + 10);
    await expect(sheet.locator("#menu")).toBeHidden();
    await sheet.tap("#btn-hp-minus");
    await expect(sheet.locator(".journal .step")).toHaveText(["HP down 1, from 20 to 19"]);
  });
});
