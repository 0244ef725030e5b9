// How quick a full encounter is on a slow phone. See docs/reference.md.
//   cargo build --release && node benches/encounter.js

import { chromium } from "@playwright/test";

import { launchOptions } from "../tests/browser/support/chromium.js";
import { PHONE, newEncounter } from "../tests/browser/support/fixtures.js";
import { Server } from "../tests/browser/support/server.js";

const RUNS = 9;
const CPU_SLOWDOWN = 4;

/** @param {string} label @param {(run: number) => Promise<number>} measure */
async function report(label, measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure(run));
  times.sort((a, b) => a - b);
  console.log(`${label}: median ${Math.round(times[RUNS >> 1])} ms, slowest ${Math.round(times[RUNS - 1])} ms`);
}

/** @param {import("@playwright/test").Browser} browser @param {string} url @param {boolean} javaScriptEnabled */
async function fullEncounter(browser, url, javaScriptEnabled) {
  const page = await browser.newPage({ viewport: PHONE, javaScriptEnabled });
  await newEncounter(page, [{ name: "Rat", max_hp: 99, armour_class: 12, count: 200 }], url);
  await page.fill("#amount-3", "1");
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  return page;
}

/** From a click to the frame after its reply. @param {import("@playwright/test").Page} page @param {string} button */
function tapToPaint(page, button) {
  return page.$eval(button, async (element) => {
    const start = performance.now();
    const answered = new Promise((resolve) => document.addEventListener("harp:answered", resolve, { once: true }));
    element.click();
    await answered;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
  });
}

/** @param {import("@playwright/test").Page} page */
function loadTime(page) {
  return page.evaluate(() => performance.getEntriesByType("navigation")[0].duration);
}

const server = new Server("release");
await server.start();
const browser = await chromium.launch(launchOptions);
try {
  const page = await fullEncounter(browser, server.url, true);
  await report("Load the page", () => page.reload().then(() => loadTime(page)));
  await page.fill("#amount-3", "1");
  await report("Damage", () => tapToPaint(page, "#combatant-3 .btn-damage"));
  await report("Next turn", () => tapToPaint(page, "#btn-next-turn"));
  await report("Remove a row, or undo that", (run) => tapToPaint(page, run % 2 ? "#btn-undo" : ".btn-remove"));
  await report("Roll 200 initiatives, or undo that", (run) => tapToPaint(page, run % 2 ? "#btn-undo" : "#btn-roll-initiative"));
  await page.close();

  const plain = await fullEncounter(browser, server.url, false);
  await report("Next turn without JavaScript", async () => {
    await Promise.all([plain.waitForEvent("load"), plain.click("#btn-next-turn")]);
    return loadTime(plain);
  });
} finally {
  await browser.close();
  await server.discard();
}
