// The quota, as a player meets it.

import { SETTINGS, audit } from "./support/audit.js";
import { expect, test } from "./support/fixtures.js";

for (const settings of SETTINGS) {
  test.describe(`${settings.locale}, ${settings.colorScheme}`, () => {
    test.use(settings);

    test("a tap past the quota is taken back, and deleting for good by keyboard makes room", async ({ sheet: page, server }) => {
      const [sheet, health] = [page.url(), page.locator(".health-now")];
      const before = await health.textContent();
      await page.evaluate((url) => fetch(url, { method: "POST" }), `${sheet}/duplicate`);
      server.sql("INSERT INTO notes (document_id, revision, serial, text) VALUES (2, 1, 0, hex(zeroblob(600000)))");
      await server.stop();
      await server.start(["--player-quota", "1"]);

      await page.goto(sheet);
      await page.click("#btn-hp-minus");
      await expect(page.getByText(/quota/).first()).toBeVisible();
      await expect(health).toHaveText(before);

      await page.goto("/characters");
      await page.press(".character-card:last-child .btn-delete", "Enter");
      await expect(page.locator("#trash")).toBeVisible();
      await page.press("#storage-link", "Enter");
      await expect(page.locator("#over-quota")).toBeVisible();
      await page.press("#empty-trash summary", "Enter");
      await page.press(".stored summary", "Enter");
      await audit(page);
      await page.press(".btn-purge", "Enter");
      await expect(page.locator("#over-quota, #empty-trash")).toHaveCount(0);
      await expect(page.locator("body")).not.toBeFocused();
      await audit(page);
    });
  });
}
