// Making a hero, and leaving one.

import { PHONE, expect, startFight, test } from "./support/fixtures.js";
import { OTHER_NAME } from "./support/browsers.js";

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("three taps make a hero, who outlives a restart, and one tap each wounds, rolls and fights", async ({ page, browser, server }) => {
    await page.goto("/");
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await page.tap("#btn-roll-stats");
    await expect(page.locator("#btn-roll-stats")).toBeDisabled();
    await expect(page.locator("#creation-step-talent")).toBeFocused();
    await expect(page.locator("#creation-hp")).toBeInViewport();
    const hp = Number(await page.textContent("#creation-hp"));
    await page.tap("[data-talent=instinct]");
    await expect(page.locator("#btn-start-adventure")).toBeInViewport({ ratio: 1 });
    await page.tap("#btn-start-adventure");
    await page.waitForURL(/characters\/[0-9a-f-]{36}/);
    await page.tap("#btn-hp-minus5");
    await expect(page.locator("#stat-hp-current")).toHaveText(`${hp - 5}`);

    const lasting = (await page.context().cookies()).filter((cookie) => cookie.expires > 0);
    await server.stop();
    await server.start();
    const later = await browser.newContext({ storageState: { cookies: lasting, origins: [] } });
    const reopened = await later.newPage();
    await reopened.goto("/");
    await expect(reopened.locator("#stat-hp-current")).toHaveText(`${hp - 5}`);
    await later.close();

    await page.tap("#btn-roll-2d6");
    await expect(page.locator("#dice-result")).toHaveText(/\d/);
    await startFight(page, { name: "Wolf", hp: 12, "stat-dex": 6 });
    await page.tap("#btn-round");
    await expect(page.locator(".blow").first()).toContainText("You attack");
  });
});

test("changing the talent keeps the typed name", async ({ page }) => {
  await page.goto("/");
  await page.click("#btn-roll-stats");
  await page.click("[data-talent=instinct]");
  await page.fill("#input-name", "Éloïse");
  await page.click("[data-talent=stealth]");
  await expect(page.locator(".talent-btn.selected b")).toHaveText("Stealth");
  await expect(page.locator("#input-name")).toHaveValue("Éloïse");
});

test("New Character asks first", async ({ sheet }) => {
  const asked = sheet.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await sheet.click("#btn-reset-char");
  await asked;
  await sheet.click("#btn-hp-minus");
  await expect(sheet.locator("#stat-hp-current")).toHaveText("19");
  await expect(sheet.locator("#alert")).toBeEmpty();

  sheet.once("dialog", (dialog) => dialog.accept());
  await sheet.click("#btn-reset-char");
  await expect(sheet.locator("#creation-hp")).toHaveText("?");
});

test("a form on another site neither acts nor signs the player out", async ({ sheet, server }) => {
  const url = sheet.url();
  const other = `http://${OTHER_NAME}:${server.port}/bait`;
  const form = `<form method="post" action="${url}/delete"><button>Win a prize</button></form>`;
  await sheet.route(other, (route) => route.fulfill({ contentType: "text/html", body: form }));
  await sheet.goto(other);
  await sheet.click("button");
  await expect(sheet.getByRole("alert")).toContainText("another site");
  await sheet.goto(url);
  await expect(sheet.locator("#stat-hp-current")).toHaveText("20");
});
