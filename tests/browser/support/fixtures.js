// The fixtures and helpers that most browser tests share.

import { expect as baseExpect, test as base } from "@playwright/test";

import { LAN_NAME } from "./browsers.js";
import { Server } from "./server.js";

// An assertion returns as soon as it holds, so a long timeout costs nothing and spares a busy machine.
export const expect = baseExpect.configure({ timeout: 15_000 });

export const PHONE = { width: 390, height: 844 };

// Pages load from a LAN-like name over plain http, since 127.0.0.1 would hide
// all that an insecure context lacks.
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.discard();
  },

  baseURL: ({ server }, use) => use(`http://${LAN_NAME}:${server.port}`),

  /** Any script error or breach of the content security policy fails the test. */
  context: async ({ context }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(context);
    expect(faults).toEqual([]);
  },

  /** A page on the sheet of a new hero: see `newHero`. */
  sheet: async ({ page }, use) => {
    await newHero(page);
    await use(page);
  },

  /** The same sheet in another browser, which has the player's cookie but storage and a connection of its own. */
  laptop: async ({ sheet, context, browser, baseURL }, use) => {
    const other = await browser.newContext({ baseURL, storageState: await context.storageState() });
    const page = await other.newPage();
    await page.goto(sheet.url());
    await use(page);
    await other.close();
  },
});

/**
 * Makes a hero with 20 HP, Dexterity 7, Luck 3 and Stealth, by import since that is quickest.
 * A second hero needs `fields` of its own, since the same file is imported only once.
 */
export async function newHero(page, origin = "", fields = {}) {
  const before = page.url();
  await page.goto(`${origin}/healthz`);
  const url = await page.evaluate(
    async (hero) => {
      const text = JSON.stringify(hero);
      // Following the redirect also uses up the import's report.
      return (await fetch("/import", { method: "POST", body: new URLSearchParams({ text }) })).url;
    },
    { hpMax: 20, luck: 3, talent: "stealth", ...fields },
  );
  if (url === before) throw new Error("The import made no new hero");
  await page.goto(url);
}

/**
 * Opens the page that a series of forms leads to, without rendering those on the way, which is far quicker than clicking.
 * Each step is the selector of a submit button, and any fields to set in its form.
 */
export async function openAfter(page, start, steps) {
  await page.goto("/healthz");
  const url = await page.evaluate(
    async ([first, all]) => {
      let response = await fetch(first);
      for (const [selector, fields] of all) {
        const button = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(selector);
        if (!button) throw new Error(`${response.url} has no ${selector}`);
        const body = new URLSearchParams({ ...Object.fromEntries(new FormData(button.form, button)), ...fields });
        response = await fetch(button.form.getAttribute("action"), { method: "POST", body });
        if (!response.ok) throw new Error(`${selector} was answered with ${response.status}`);
      }
      return response.url;
    },
    [start, steps],
  );
  await page.goto(url);
}

export async function anotherTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

/**
 * Holds back the requests to a URL until the function that it returns is called. After two seconds a page counts as
 * offline, so a test that does much meanwhile should `stopTheClock` first.
 */
export async function holdBack(page, url) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(url, async (route) => {
    await released;
    await route.fallback();
  });
  return release;
}

/** The next actions reach the server, but their replies never come back. */
export async function loseNextReply(page, server, times = 1) {
  await page.route(
    "**/actions",
    async (route) => {
      const { origin, ...headers } = await route.request().allHeaders();
      await route.fetch({ url: route.request().url().replace(origin, server.url), headers });
      await route.abort();
    },
    { times },
  );
}

/** Headless pages are always visible, so this plays the browser's part. */
export function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** Brings a part of the sheet into view, if the screen is narrow enough to have tabs. */
export async function openTab(page, tab) {
  if (await page.isVisible("#tabs")) await page.click(`#go-${tab}`);
}

export async function enter(page, field, text) {
  await page.fill(field, text);
  await page.press(field, "Enter");
}

/** Adds an item, and waits for its saved row. The pending row that comes first cannot be opened. */
export async function addItem(page, name) {
  await enter(page, "#input-item", name);
  await untilSaved(page);
}

/** Taps a value and types over it. */
export async function typeOver(page, value, text) {
  await page.click(value);
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Stops the page's timers, so that nothing happens by the mere passing of time. */
export async function stopTheClock(page) {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
}

/** Waits until every tap has been answered. */
export async function settled(page) {
  await page.waitForFunction(() => !document.documentElement.hasAttribute("data-pending"));
}

/** Waits until every edit has been saved, and the page shows that. */
export async function untilSaved(page) {
  await expect(page.locator("[data-pending], .removed, #outbox:visible")).toHaveCount(0, { timeout: 60_000 });
}

/** Opens a new encounter with these combatants, each given by the names of its form's fields. */
export function newEncounter(page, combatants) {
  return openAfter(page, "/encounters", [["#btn-new-encounter"], ...combatants.map((fields) => ["#btn-add-combatant", fields])]);
}

/** Fills in the form for a new combatant, by the names of its fields. */
export async function addCombatant(page, fields) {
  if (await page.isVisible("#add-section:not([open])")) await page.click("#add-section > summary");
  for (const [name, value] of Object.entries(fields)) await page.fill(`#add-${name}`, String(value));
  await page.click("#btn-add-combatant");
  await settled(page);
}

export async function startFight(page, foe) {
  await page.click("#add-foe");
  await addCombatant(page, foe);
  await page.evaluate(() => scrollTo(0, 0));
}

export function rowOf(page, name) {
  return page.locator(".combatant").filter({ has: page.locator(".combatant-name").getByText(name, { exact: true }) });
}

export async function damage(page, name, amount) {
  await rowOf(page, name).locator("[name=amount]").fill(String(amount));
  await rowOf(page, name).locator(".btn-damage").click();
  await settled(page);
}
