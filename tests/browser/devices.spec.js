// Linking devices and recovering a player.

import jsQR from "jsqr";

import { SETTINGS, audit } from "./support/audit.js";
import { expect, newHero, test } from "./support/fixtures.js";

/** What a camera would read off the screen. */
async function scan(page) {
  const png = (await page.locator("#link-code").screenshot()).toString("base64");
  const { pixels, width, height } = await page.evaluate(async (data) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (it) => it.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return { pixels: canvas.getImageData(0, 0, image.width, image.height).data.join(), width: image.width, height: image.height };
  }, png);
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), width, height, { inversionAttempts: "dontInvert" }).data;
}

for (const setting of SETTINGS) {
  test.describe(`${setting.colorScheme}, ${setting.locale}, ${setting.viewport.width} px`, () => {
    test.use(setting);

    test("a scanned link and a key each bring a hero to a cleared browser, and pass the audit", async ({ sheet, context }) => {
      const hero = sheet.url();
      await sheet.goto("/devices");
      await sheet.click("#btn-new-key");
      const key = await sheet.textContent("#recovery-key");
      await sheet.click("#btn-link-device");
      const link = await sheet.textContent("#device-link");
      expect(await scan(sheet)).toBe(link);
      await expect(sheet.locator("#recovery-key")).toHaveText(key);
      await sheet.click("#delete-all summary");
      await audit(sheet);

      await context.clearCookies();
      await newHero(sheet);
      await sheet.goto(link);
      await audit(sheet);
      await sheet.click("#btn-confirm-link");
      await sheet.goto("/characters");
      await expect(sheet.locator(".character-card")).toHaveCount(2);

      await context.clearCookies();
      await sheet.goto("/");
      await expect(sheet.locator("#recover-link")).toBeInViewport();
      await sheet.click("#recover-link");
      await sheet.fill("#input-key", key);
      await audit(sheet);
      await sheet.click("#btn-recover");
      await sheet.waitForURL(/characters/);
      expect((await sheet.goto(hero)).status()).toBe(200);
    });

    test("a closed server's door passes the audit", async ({ page, server }) => {
      await server.stop();
      await server.start(["--access-code", "lute"]);
      await page.goto("/");
      await expect(page.locator("#input-code")).toBeVisible();
      await audit(page);
    });
  });
}
