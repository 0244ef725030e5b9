// Measures the time from tap to paint, layout shift and page weight. See docs/performance.md.

import { chromium } from "@playwright/test";

import { newLearner } from "../browser/support/arithmancy.js";
import { LAN_NAME, launchOptions } from "../browser/support/browsers.js";
import { newHero, startFight } from "../browser/support/fixtures.js";
import { Server } from "../browser/support/server.js";
import { watchShifts } from "../browser/support/shifts.js";
import { weigh } from "../browser/support/weight.js";
import { median, quantile, repeat } from "./support/figures.js";
import { TOUCH_SCREEN, setNetwork, slowDown, tapToPaint } from "./support/phone.js";

/** @typedef {import("@playwright/test").Page} Page */

const TAPS = 60;
const LATENCY_MS = 300;
const WAITING = 200;

/** @param {string} label @param {Page} page */
async function reportWeight(label, page) {
  const { bytes, requests, again } = await weigh(page.context(), page.url());
  const repeated = Object.entries(again).map(([url, size]) => `${url === page.url() ? "the HTML" : url}, ${(size / 1000).toFixed(1)} KB`);
  console.log(`${label}: a cold load is ${(bytes / 1000).toFixed(1)} KB in ${requests} requests; a repeat load is ${repeated.join("; ")}`);
}

/**
 * Reloads the page first, if it can, so that the first tap after a load is measured too.
 * @param {string} label
 * @param {Page} page
 * @param {string[]} buttons
 * @param {string} [number] The element that shows the tap before it is answered.
 */
async function reportTaps(label, page, buttons, number) {
  if (await page.evaluate(() => navigator.onLine)) await page.reload({ waitUntil: "networkidle" });
  const shifted = await watchShifts(page);
  const times = await repeat(TAPS, (run) => tapToPaint(page, buttons[run % buttons.length], number));
  const { score, moved } = await shifted();
  const waits = `median ${median(times).toFixed(0)} ms, p95 ${quantile(times, 0.95).toFixed(0)} ms`;
  console.log(`${label}: ${waits}; layout shift ${+score.toPrecision(2)} ${moved.join(" ")}`);
}

const server = new Server("release");
await server.start();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ ...TOUCH_SCREEN, baseURL: `http://${LAN_NAME}:${server.port}` });
  await newLearner(page);
  await reportWeight("Arithmancy", page);
  await newHero(page);
  await reportWeight("The sheet", page);

  // What the browser and the machine take by themselves.
  const bare = await browser.newPage(TOUCH_SCREEN);
  await bare.goto(
    `data:text/html,<meta name="viewport" content="width=device-width"><button onclick="n.innerText++">+</button><b id="n">0</b>`,
  );
  await slowDown(bare);
  await reportTaps("A page of one button and one number", bare, ["button"], "#n");
  await bare.close();

  await slowDown(page);
  await setNetwork(page, { latency: LATENCY_MS });
  const health = ["#btn-hp-minus5", "#btn-hp-plus5"];
  await reportTaps("Tap HP", page, health, "#stat-hp-current");
  await reportTaps("Roll 2d6", page, ["#btn-roll-2d6"], "#dice-result");
  await setNetwork(page, { offline: true });
  await page.evaluate(async (count) => {
    for (let tap = 0; tap < count; tap++)
      await new Promise((resolve) => setTimeout(resolve, 0, document.getElementById("btn-bolt-plus").click()));
  }, WAITING);
  await reportTaps(`Tap HP offline, with ${WAITING} edits waiting`, page, health, "#stat-hp-current");
  await page.evaluate(() => localStorage.clear());
  await setNetwork(page, {});
  await newHero(page, "", { hpMax: 400 });
  await startFight(page, { name: "Troll", hp: 400, "stat-dex": 7 });
  await reportTaps("Play a round", page, ["#btn-round"]);
} finally {
  await browser.close();
  await server.discard();
}
