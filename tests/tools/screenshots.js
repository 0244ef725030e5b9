// Draws the README's picture, from screenshots of a short game on a phone.
//   cargo build && node tests/tools/screenshots.js

import { chromium } from "@playwright/test";

import { newLearner } from "../browser/support/arithmancy.js";
import { launchOptions } from "../browser/support/browsers.js";
import { PHONE, enter, newHero, settled, startFight, typeOver } from "../browser/support/fixtures.js";
import { Server } from "../browser/support/server.js";

/** @typedef {import("@playwright/test").Page} Page */

/** @param {Page} page @param {number[]} sections */
async function walk(page, sections) {
  for (const section of sections) await enter(page, "#input-section", `${section}`).then(() => settled(page));
}

/** Each scene sets the page up for one screenshot. @type {((page: Page) => Promise<unknown>)[]} */
const SCENES = [
  async (page) => {
    await newHero(page, "", { hpMax: 28 });
    await typeOver(page, "#character-name", "Wren");
    await walk(page, [1, 45, 87, 130, 45, 212, 9, 130, 301]);
    await page.click("#go-bag");
    await enter(page, "#input-item", "rope, a lantern, 2 torches and 7 bolts");
    await page.click("#go-play");
    for (const button of ["#btn-hp-minus5", "#btn-check-skill"]) await page.click(button);
  },
  async (page) => {
    await page.emulateMedia({ colorScheme: "dark" });
    await startFight(page, { name: "Winter wolf", hp: 18, "stat-dex": 7 });
    await page.click("#btn-round").then(() => settled(page));
  },
  async (page) => {
    await page.emulateMedia({ colorScheme: "light" });
    await page.goto(`${new URL(page.url()).pathname}/map`);
  },
  async (page) => {
    await newLearner(page);
    await page.click("#btn-start-round");
  },
];

const server = new Server();
await server.start();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({
    baseURL: server.url,
    viewport: PHONE,
    hasTouch: true,
    isMobile: true,
    reducedMotion: "reduce",
    locale: "en-GB",
  });
  let images = "";
  for (const scene of SCENES) {
    await scene(page);
    await settled(page);
    await page.evaluate(() => (document.activeElement?.blur(), scrollTo(0, 0)));
    await page.waitForTimeout(500);
    images += `<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`;
  }
  const row = await browser.newPage({ viewport: { width: 2000, height: 900 } });
  await row.setContent(
    `<style>p { display: flex; gap: 24px; width: max-content } img { border: 1px solid #c4b494; border-radius: 20px }</style><p>${images}`,
  );
  await row.locator("p").screenshot({ path: "docs/screenshots/phones.png", omitBackground: true });
} finally {
  await browser.close();
  await server.discard();
}
