// Measures an encounter of 200 rows on a slow phone, and a roster of 5,000 creatures. See docs/performance.md.

import { chromium } from "@playwright/test";

import { launchOptions } from "../browser/support/browsers.js";
import { newEncounter } from "../browser/support/fixtures.js";
import { Server } from "../browser/support/server.js";
import { repeat, spread, timed } from "./support/figures.js";
import { TOUCH_SCREEN, slowDown, tapToPaint } from "./support/phone.js";

const RUNS = 9;

/** @param {string} label @param {(run: number) => Promise<number>} measure */
async function report(label, measure) {
  console.log(`${label}: ${spread(await repeat(RUNS, measure))} ms`);
}

/** @param {import("@playwright/test").Browser} browser @param {string} url @param {boolean} javaScriptEnabled */
async function fullEncounter(browser, url, javaScriptEnabled) {
  const page = await browser.newPage({ ...TOUCH_SCREEN, javaScriptEnabled, baseURL: url });
  await newEncounter(page, [{ name: "Rat", max_hp: 99, armour_class: 12, count: 200 }]);
  await page.fill("#amount-3", "1");
  await slowDown(page);
  return page;
}

/** @param {import("@playwright/test").Page} page */
function loadTime(page) {
  return page.evaluate(() => performance.getEntriesByType("navigation")[0].duration);
}

/**
 * Imports creatures with 2.5 KB of text each, as real ones have, and searches them.
 * @param {string} url
 */
async function measureRoster(url) {
  const words = ["Ancient", "Bog", "Cave", "Dire", "Dragon", "Elder", "Frost", "Goblin", "Hound", "Wraith"];
  const name = (/** @type {number} */ number) => [...`${number}`.padStart(4, "0")].map((digit) => words[Number(digit)]).join(" ");
  const actions = [{ name: "Bite", desc: "It deals 1d6 + 2 damage. ".repeat(100) }];
  const body = new FormData();
  body.set("file", new Blob([JSON.stringify(Array.from({ length: 5000 }, (_, it) => ({ name: name(it), hit_points: 9, actions })))]));
  const headers = { cookie: (await fetch(`${url}/roster`)).headers.getSetCookie()[0].split(";")[0] };
  /** @param {string} path @param {RequestInit} [options] */
  const open = async (path, options) => {
    const response = await fetch(url + path, { headers, ...options });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    return response.text();
  };
  console.log(`Import 5,000 creatures: ${(await timed(() => open("/import", { method: "POST", body }))).toFixed(0)} ms`);
  for (const query of ["", "d", "frost gob", "nothing"]) {
    await report(`Search them for "${query}"`, () => timed(() => open(`/roster?${new URLSearchParams({ q: query })}`)));
  }
}

const server = new Server("release");
await server.start();
const browser = await chromium.launch(launchOptions);
try {
  await measureRoster(server.url);
  const page = await fullEncounter(browser, server.url, true);
  await report("Load the page", () => page.reload().then(() => loadTime(page)));
  await page.fill("#amount-3", "1");
  await report("Damage, until its number moves", () => tapToPaint(page, "#combatant-3 .btn-damage", "#combatant-3 .combatant-hp"));
  await report("Damage", () => tapToPaint(page, "#combatant-3 .btn-damage"));
  await report("Next turn", () => tapToPaint(page, "#btn-next-turn"));
  await report("Undo, or redo", (run) => tapToPaint(page, run % 2 ? "#btn-redo" : "#btn-undo"));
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
