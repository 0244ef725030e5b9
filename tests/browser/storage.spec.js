// The quota, as a player meets it.

import { SETTINGS, audit } from "./support/audit.js";
import { enter, expect, openTab, test, untilSaved } from "./support/fixtures.js";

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

/** Puts the player at the default quota, or with `-` takes them back. */
const fill = (server, sign = "+") => server.sql(`UPDATE players SET bytes = bytes ${sign} (256 << 20)`);

test("the quota's alert leads to Storage in another tab, so a refused item stays typed", async ({ sheet: page, server, context }) => {
  fill(server);
  await openTab(page, "bag");
  await enter(page, "#input-item", "silver key");
  const [storage] = await Promise.all([context.waitForEvent("page"), page.click("#alert a")]);
  await expect(storage.locator("#over-quota")).toBeVisible();
  await expect(page.locator("#input-item")).toHaveValue("silver key");
});

test("offline taps that the quota refused are all tried again at once", async ({ sheet: page, server, context }) => {
  fill(server);
  await context.setOffline(true);
  for (const button of ["#btn-hp-minus", "#btn-hp-minus5"]) await page.click(button);
  await context.setOffline(false);
  await expect(page.locator("#outbox li.failed")).toHaveCount(2);
  fill(server, "-");
  await page.getByRole("button", { name: "Try again" }).last().click();
  await expect(page.locator("#outbox")).toBeHidden();
  await untilSaved(page);
  await page.reload();
  await expect(page.locator(".health-now")).toContainText("14");
});

test("trying taps again leaves alone the notes that were refused with them", async ({ sheet: page, server, context }) => {
  fill(server);
  await context.setOffline(true);
  await page.click("#btn-hp-minus");
  await openTab(page, "notes");
  await page.fill("#notes-area", "Avoid 87");
  await page.locator("#notes-area").blur();
  await expect(page.locator("#outbox li")).toHaveCount(2);
  await page.goto("about:blank");
  await context.setOffline(false);
  await page.goto("/characters");
  await expect(page.locator("#outbox li.failed")).toHaveCount(2);

  fill(server, "-");
  await page.locator("#outbox li.failed").first().getByRole("button", { name: "Try again" }).click();
  await expect.poll(() => server.sql("SELECT state ->> '$.stats.hp.value' FROM documents")).toBe("19\n");
  await expect(page.locator("#outbox li.failed")).toHaveCount(1);
  await expect(page.locator("#outbox li.failed p")).toHaveText(["Avoid 87"]);
  expect(server.sql("SELECT text FROM notes")).not.toContain("Avoid");
});

test("refused notes are listed once, and go when their field is saved", async ({ sheet: page, server }) => {
  fill(server);
  await openTab(page, "notes");
  for (const text of ["Avoid 87", "Avoid 87 and 12"]) {
    await page.fill("#notes-area", text);
    await expect(page.locator("#outbox li.failed p")).toHaveText([text]);
  }
  // The tap also leaves the field, which tries its text again.
  await page.click("#outbox summary", { delay: 100 });
  await expect(page.locator("#outbox li.failed p")).toBeVisible();
  await audit(page);
  fill(server, "-");
  await page.fill("#notes-area", "Avoid 12");
  await expect(page.locator("#outbox")).toBeHidden();
});

test("notes that were refused after their tab closed are saved by Save, once there is room", async ({ sheet, server, context }) => {
  const url = sheet.url();
  await context.setOffline(true);
  await openTab(sheet, "notes");
  await sheet.fill("#notes-area", "Avoid 87");
  await sheet.locator("#notes-area").blur();
  await expect(sheet.locator("#outbox li")).toHaveCount(1);
  // The quota is filled before closing: a closing tab saves, and Playwright may no longer keep it offline.
  fill(server);
  await sheet.close();
  await context.setOffline(false);

  const page = await context.newPage();
  await page.goto(url);
  await expect(page.locator("#outbox li.failed p")).toHaveText(["Avoid 87"]);
  fill(server, "-");
  await page.press("#btn-save", "Enter");
  await expect(page.locator("#outbox")).toBeHidden();
  expect(server.sql("SELECT text FROM notes")).toBe("Avoid 87\n");
});
