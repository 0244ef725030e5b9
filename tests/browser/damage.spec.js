// A damaged hero and a damaged step, as a player meets them.

import { SETTINGS, audit } from "./support/audit.js";
import { expect, newHero, openAfter, test } from "./support/fixtures.js";

for (const settings of SETTINGS) {
  test.describe(`${settings.locale}, ${settings.colorScheme}`, () => {
    test.use(settings);

    test("a damaged hero and a damaged step pass the audit, and can be deleted by keyboard", async ({ sheet: page, server }) => {
      const sheet = page.url();
      await openAfter(page, sheet, [["#btn-hp-minus"], ["#btn-hp-minus"], ["#btn-add-bookmark"], ["#btn-hp-minus"]]);
      await newHero(page, "", { luck: 4 });
      const damaged = page.url();
      await page.goto("/healthz");
      server.sql("UPDATE documents SET state = substr(state, 1, 80) WHERE id = 2");
      server.sql("UPDATE steps SET changes = '[' WHERE number = 2; UPDATE bookmarks SET state = '{'");

      await page.goto(damaged);
      await audit(page);
      await page.press("#list-link", "Enter");
      await expect(page.locator(".damaged-card .btn-download")).toBeVisible();
      await audit(page);
      await page.press(".damaged-card .btn-delete", "Enter");
      await expect(page.locator("#trash .damaged")).toBeVisible();
      await audit(page);

      await page.goto(`${sheet}#journal-section`);
      await expect(page.locator(".damaged-step")).toBeVisible();
      await page.evaluate(() => window.scrollTo(0, 0));
      await audit(page);
      await page.press("#journal-link", "Enter");
      await expect(page.locator("#drop-steps-2")).toBeVisible();
      await audit(page);
      await page.press("#drop-steps-2", "Enter");
      await expect(page.locator(".step-number")).toHaveText(["3"]);
    });
  });
}
