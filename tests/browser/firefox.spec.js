// The core flow in the system's own Firefox. Playwright drives only its patched build, so Puppeteer does.

import puppeteer from "puppeteer-core";

import { LAN_NAME, firefoxOptions } from "./support/browsers.js";
import { PHONE, expect, test } from "./support/fixtures.js";

test("in Firefox, a hero is made, fights, dies, goes back, and is there after a restart", async ({ server }) => {
  test.slow();
  const browser = await puppeteer.launch(firefoxOptions);
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    const texts = (selector) => page.$$eval(selector, (all) => all.map((it) => it.value || it.textContent));
    const shows = (selector, ...expected) => expect.poll(() => texts(selector), { message: selector }).toEqual(expected);
    async function tap(selector) {
      await (await page.waitForSelector(selector, { visible: true })).evaluate((it) => it.scrollIntoView({ block: "center" }));
      await page.click(selector);
    }
    async function type(selector, text) {
      await tap(selector);
      await page.keyboard.type(text);
      await page.waitForSelector("html:not([data-pending])");
    }

    await page.setViewport(PHONE);
    await page.goto(`http://${LAN_NAME}:${server.port}/`);
    for (const button of ["#btn-roll-stats", "[data-talent=stealth]"]) await tap(button);
    await Promise.all([page.waitForNavigation(), tap("#btn-start-adventure")]);

    for (const button of ["#open-menu", "#theme-dark"]) await tap(button);
    await expect.poll(() => page.$eval("html", (it) => getComputedStyle(it).backgroundColor)).toBe("rgb(25, 22, 19)");
    await page.reload();

    for (const value of ["#stat-hp-max", "#stat-hp-current"]) await type(value, "40\n");
    for (let taps = 0; taps < 10; taps++) await page.click("#btn-hp-minus");
    await shows("#stat-hp-current", "30");
    await tap("#btn-roll-2d6");
    await shows("#dice-result", expect.stringMatching(/^\d+$/));
    await tap("#go-bag");
    await type("#input-item", "Rope\n");
    await tap("#go-notes");
    await type("#notes-area", "Mind the pit");
    await tap("#go-play");
    await type("#input-section", "45\n");
    await shows("#current-section", "45");

    await tap("#add-foe");
    await page.keyboard.type("6.12\n");
    await tap("#btn-round");
    await page.waitForSelector(".blow .die", { visible: true });
    await type("#amount-hero", "99\n");
    await shows("#fight-result", "Defeat");
    await tap("#btn-rewind-death");
    await shows("#stat-hp-current", "30");

    await server.stop();
    await server.start();
    await page.reload();
    await shows("#stat-hp-current, #current-section, .item-name, #notes-area", "30", "45", "Rope", "Mind the pit");
    expect(await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth)).toBe(0);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
