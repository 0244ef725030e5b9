// Pages that open with no connection, through the service worker.

import { SETTINGS, audit } from "./support/audit.js";
import {
  damage,
  enter,
  expect,
  newEncounter,
  newHero,
  openTab,
  rowOf,
  setHidden,
  settled,
  startFight,
  stopTheClock,
  typeOver,
} from "./support/fixtures.js";
import { kept, test, untilKept } from "./support/link.js";

const HP = "#stat-hp-current";
const pathOf = (page) => new URL(page.url()).pathname;

test("a sheet opens as it was left, with what waits, and says since when it is offline", async ({ sheet, link }) => {
  await enter(sheet, "#input-section", "10");
  await enter(sheet, "#input-item", "Rope");
  await sheet.fill("#notes-area", "\nAvoid 87");
  await sheet.click("#btn-hp-minus5");
  await settled(sheet);
  link.set("cut");
  const reply = await sheet.reload();
  expect(reply.headers()["content-security-policy"]).toContain("frame-ancestors 'none'");
  await expect(sheet.locator(`${HP}, #current-section, .item-name`)).toHaveText(["15", "10", "Rope"]);
  await expect(sheet.locator("#notes-area")).toHaveValue("\nAvoid 87");
  await expect(sheet.locator("#outbox summary")).toHaveText(/^Offline since \d\d:\d\d\.$/);
  await expect(sheet.locator("body [data-pending]")).toHaveCount(0);

  await sheet.click("#btn-hp-minus");
  await enter(sheet, "#input-section", "20");
  await sheet.click("#current-section");
  await sheet.fill("#section-note", "A trap");
  await sheet.click("#tick-1");
  await sheet.fill("#notes-area", "\nAvoid 87 and 90");
  await sheet.click("#btn-save");
  await expect(sheet.locator("#outbox li")).toHaveCount(5);
  // As from the home screen, in a new tab.
  const tab = await sheet.context().newPage();
  await sheet.close();
  await tab.goto("/");
  await expect(tab.locator(`${HP}, #current-section, #trail-known [data-pending]`)).toHaveText(["14", "20", "✓ Box 1", "A trap"]);
  await expect(tab.locator("#notes-area")).toHaveValue("\nAvoid 87 and 90");
  await tab.click("#current-section");
  await expect(tab.locator("#section-note")).toHaveValue("A trap");
  await expect(tab.locator("#tick-1")).toHaveAttribute("aria-pressed", "true");
  await tab.keyboard.press("Escape");

  link.set("pass");
  await expect(tab.locator(".section-note")).toHaveText("A trap");
  await expect(tab.locator("#outbox")).toBeHidden();
  await expect.poll(() => tab.evaluate(() => localStorage.length)).toBe(0);
});

test("a reply is kept even if the page is at once reloaded, or hidden", async ({ sheet, link, context }) => {
  await stopTheClock(sheet);
  await sheet.click("#btn-hp-minus5");
  await settled(sheet);
  await sheet.reload();
  // An undo is not in the outbox, so only the kept page can show it.
  const pressAndCut = async (button) => {
    await sheet.evaluate(async (selector) => {
      document.querySelector(selector).click();
      await new Promise((resolve) => document.addEventListener("harp:answered", resolve, { once: true }));
    }, button);
    link.set("cut");
  };
  await pressAndCut("#btn-undo");
  await sheet.reload();
  await expect(sheet.locator(HP)).toHaveText("20");

  link.set("pass");
  await sheet.reload();
  await pressAndCut("#btn-redo");
  await setHidden(sheet, true);
  const next = await context.newPage();
  await next.goto(sheet.url());
  await expect(next.locator(HP)).toHaveText("15");
});

test("a late reply to a save of the notes does not take them from the kept page", async ({ sheet, link }) => {
  const held = [];
  await sheet.route("**/notes", (route) => held.push(route), { times: 1 });
  await sheet.fill("#notes-area", "Key is at 212.");
  await expect.poll(() => held.length).toBe(1);
  await sheet.fill("#notes-area", "Key is at 212. Avoid 87");
  const answer = () =>
    sheet.evaluate(() => new Promise((resolve) => document.addEventListener("harp:answered", () => resolve(), { once: true })));
  await Promise.all([answer(), setHidden(sheet, true)]);
  await Promise.all([answer(), held[0].fallback()]);
  link.set("cut");
  await sheet.reload();
  await expect(sheet.locator("#notes-area")).toHaveValue("Key is at 212. Avoid 87");
});

test("edits that were saved just before the connection went again are still shown", async ({ sheet, link }) => {
  link.set("cut");
  await sheet.click("#btn-hp-minus", { clickCount: 3 });
  await expect(sheet.locator("#outbox li")).toHaveCount(3);
  let posts = 0;
  link.fate = ({ method }) => (method === "POST" && ++posts <= 2 ? "pass" : "cut");
  await expect(sheet.locator("#outbox li")).toHaveCount(1);
  await sheet.reload();
  await expect(sheet.locator(HP)).toHaveText("17");
});

test("a first visit weighs at most 100 KB with the worker, which fetches nothing twice", async ({ sheet, browser, context, link }) => {
  const cold = await browser.newContext({ storageState: await context.storageState() });
  const page = await cold.newPage();
  [link.bytes, link.paths] = [0, []];
  // The shelf, which the worker then fetches, is a page of its own.
  link.fate = ({ url }) => (url === "/characters" ? "502" : "pass");
  await page.goto(sheet.url());
  await expect.poll(() => link.paths).toContain("/characters");
  await cold.close();
  expect(link.paths).toEqual([...new Set(link.paths)]);
  expect(link.bytes).toBeGreaterThan(30_000);
  expect(link.bytes).toBeLessThanOrEqual(100_000);
});

test("the server's page is shown whenever it answers, and the kept one if it hangs or a proxy fails", async ({ sheet, link, laptop }) => {
  const url = sheet.url();
  await sheet.goto("/healthz");
  await laptop.click("#btn-hp-minus5");
  await settled(laptop);
  link.fate = ({ url }) => (url.includes("characters") ? 300 : "pass");
  expect(await (await sheet.goto(url)).text()).not.toContain("data-kept-at");
  for (const fate of ["hang", "502"]) {
    link.set(fate);
    await sheet.reload({ timeout: 8000 });
    await expect(sheet.locator(HP)).toHaveText("15");
    await expect(sheet.locator("#outbox summary")).toContainText("Offline since");
  }
});

test("the shelf opens unvisited, shows each hero as played, and stands in for a page that is not kept", async ({ sheet, link, laptop }) => {
  await newHero(laptop, new URL(laptop.url()).origin, { hpMax: 9 });
  const first = sheet.url();
  await newHero(sheet, "", { hpMax: 12 });
  await untilKept(sheet);
  await expect.poll(() => sheet.evaluate(async () => (await caches.match("/characters")).text())).toContain(pathOf(sheet));
  await sheet.click("#btn-hp-minus");
  await settled(sheet);
  link.set("cut");
  await sheet.click("#btn-hp-minus");
  await enter(sheet, "#input-section", "77");
  await expect(sheet.locator("#outbox li")).toHaveCount(2);
  await sheet.click("#menu a[href='/characters']");
  await expect(sheet.locator(".character-card .hp, .shelf-section")).toHaveText(["§ 77", "10/12", "9/9", "20/20"]);
  await expect(sheet.locator(".character-card", { hasText: "Needs a connection" }).locator(".hp")).toHaveText("9/9");
  await sheet.click(`a[href='${new URL(first).pathname}']`);
  await expect(sheet.locator(HP)).toHaveText("20");

  await sheet.goto("/odds");
  await expect(sheet.getByRole("alert")).toHaveText("No connection, and that needs one.");
  await expect(sheet.locator(".character-card")).toHaveCount(3);
  link.set("pass");
  await expect(sheet).toHaveTitle(/Odds/);
});

test("an encounter opens with its rows as the replies left them", async ({ page, link }) => {
  await newEncounter(page, [
    { name: "Ogre", max_hp: 30, initiative: 5 },
    { name: "Imp", max_hp: 4, initiative: 3 },
  ]);
  await untilKept(page);
  await expect.poll(() => kept(page)).toContain("/encounters");
  await rowOf(page, "Imp").locator(".initiative").click();
  await enter(page, ".combatant [open] [name=initiative]", "9");
  await damage(page, "Ogre", 7);
  link.set("cut");
  await damage(page, "Imp", 1);
  await page.reload();
  await expect(page.locator(".combatant-name, .combatant-hp")).toHaveText(["Imp", "3", "Ogre", "23"]);
});

test("the shelf does not count again a tap that was saved just before its sheet was left", async ({ sheet, link }) => {
  await stopTheClock(sheet);
  for (const button of ["#btn-hp-minus5", "#btn-undo"]) {
    await sheet.click(button);
    await settled(sheet);
  }
  link.set("cut");
  await sheet.click("#btn-hp-minus");
  await sheet.goto("/characters");
  await expect(sheet.locator(".character-card .hp")).toHaveText("19/20");
  await expect(sheet.locator(".character-card .hp")).toHaveCSS("text-decoration-style", "dashed");
});

test("a deleted hero is forgotten, here or elsewhere", async ({ sheet, laptop }) => {
  await newHero(sheet, "", { hpMax: 12 });
  await untilKept(sheet);
  const [first, second] = [pathOf(laptop), pathOf(sheet)];
  await sheet.goto("/characters");
  expect(await kept(sheet)).toEqual(["/characters", first, second].sort());
  await sheet.click(`#delete-${first.split("/").at(-1)}`);
  await expect.poll(() => kept(sheet)).toEqual(["/characters", second]);

  await sheet.goto(second);
  await expect(sheet.locator(HP)).toHaveText("12");
  await laptop.evaluate((path) => fetch(`${path}/delete`, { method: "POST" }).then(() => {}), second);
  await expect.poll(() => kept(sheet)).toEqual(["/characters"]);
});

test("a tap on a deleted hero's sheet does not keep it again, but restoring the hero does", async ({ sheet, laptop, link, context }) => {
  await laptop.goto(new URL("/characters", laptop.url()).href);
  await laptop.click(".btn-delete");
  await expect.poll(() => kept(sheet)).toEqual(["/characters"]);
  await sheet.click("#btn-hp-minus");
  await settled(sheet);
  await setHidden(sheet, true);
  // The worker writes what it has been given before it answers a load.
  link.set("cut");
  const tab = await context.newPage();
  await tab.goto(sheet.url());
  await expect(tab.locator("#shelf")).toBeVisible();
  await tab.close();

  link.set("pass");
  await laptop.click(".btn-undelete");
  await setHidden(sheet, false);
  await untilKept(sheet);
});

test("a reply that comes while the page is reloading is kept", async ({ sheet, link, context }) => {
  await stopTheClock(sheet);
  await sheet.evaluate(() => window.dispatchEvent(new Event("beforeunload")));
  await sheet.click("#btn-hp-minus5");
  await settled(sheet);
  link.set("cut");
  const tab = await context.newPage();
  await tab.goto(sheet.url());
  await expect(tab.locator(`${HP}:not([data-pending])`)).toHaveText("15");
});

test("a shelf that was drawn before a hero was made does not have that hero forgotten", async ({ sheet, link }) => {
  link.fate = ({ url }) => (url === "/characters" ? "cut" : "pass");
  await newHero(sheet, "", { hpMax: 12 });
  await untilKept(sheet);
  const url = sheet.url();
  link.set("cut");
  await sheet.goto("/characters");
  await expect(sheet.locator(".character-card")).toHaveCount(1);
  // Any reply has the page stored again. This one only adds a word, by which the test can tell that it has been.
  const body = '<hx-partial hx-target="h1" hx-swap="beforeend">Again</hx-partial>';
  await sheet.route("**/characters", (route) => route.fulfill({ headers: { "Harp-Reply": "1" }, body }));
  await sheet.route("**/healthz", (route) => route.fulfill({ body: "ok\n" }));
  await expect.poll(() => sheet.evaluate(async () => (await caches.match("/characters")).text())).toContain("Again</h1>");
  await sheet.goto(url);
  await expect(sheet.locator(HP)).toHaveText("12");
});

test("all pages are forgotten when the player deletes their data", async ({ sheet, link }) => {
  const url = sheet.url();
  await sheet.goto("/devices");
  await sheet.evaluate(() => {
    const form = document.querySelector("[data-send=delete-all]");
    form.confirm.checked = true;
    form.requestSubmit();
  });
  await sheet.waitForURL("**/characters/new*");
  await expect.poll(() => kept(sheet)).toEqual([]);
  link.set("cut");
  await expect(sheet.goto(url)).rejects.toThrow("ERR_FAILED");
});

test("all pages are forgotten when another device signs this one out", async ({ sheet, server }) => {
  server.sql("DELETE FROM devices");
  await sheet.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(sheet.getByRole("alert")).toContainText("signed out");
  await expect.poll(() => kept(sheet)).toEqual([]);
});

test("a tab that has yet to store its page does not bring it back after a sign-out", async ({ sheet, server, link, context }) => {
  // The worker's clock goes on, so the page's stops in the past.
  await sheet.clock.install({ time: Date.now() - 120_000 });
  await sheet.clock.pauseAt(Date.now() - 60_000);
  await sheet.click("#btn-hp-minus5");
  await settled(sheet);
  server.sql("DELETE FROM devices");
  const tab = await context.newPage();
  await tab.goto("/characters");
  await expect.poll(() => kept(tab)).toEqual([]);
  link.set("cut");
  await setHidden(sheet, true);
  await expect(tab.goto(sheet.url())).rejects.toThrow("ERR_FAILED");
});

test("an upgrade replaces every kept page and asset, and sends what waited", async ({ page, link }) => {
  const [old, next] = ["a".repeat(16), "b".repeat(16)];
  link.version = old;
  await newEncounter(page, [{ name: "Ogre", max_hp: 30 }]);
  await untilKept(page);
  const encounter = page.url();
  await newHero(page);
  await untilKept(page);
  link.set("cut");
  await page.click("#btn-hp-minus5");
  link.version = next;
  await page.reload();
  await page.click("#btn-hp-minus");
  await expect(page.locator(HP)).toHaveText("14");

  link.set("pass");
  await page.reload();
  await expect(page.locator(".journal .step")).toHaveCount(2);
  await expect.poll(async () => new Set((await kept(page, "assets")).map((path) => path.split("/")[2]))).toEqual(new Set([next]));
  link.set("cut");
  await page.goto(encounter);
  await damage(page, "Ogre", 4);
  await expect(page.locator(".combatant-hp")).toHaveText("26");
});

test("it works at a sub-path", async ({ page, link, server }) => {
  await server.stop();
  await server.start(["--public-url", `${link.url}/games/harp`]);
  await page.goto("/games/harp/characters/new");
  await page.click("#btn-quick-start");
  await page.waitForSelector("#sheet-main");
  await untilKept(page);
  link.set("cut");
  await page.goto("/games/harp/");
  await page.click("#btn-bolt-plus");
  await expect(page.locator("#outbox li")).toHaveCount(1);
  link.set("pass");
  await expect(page.locator(".journal .step")).toHaveCount(1);
  expect(link.paths.filter((path) => !path.startsWith("/games/harp/"))).toEqual([]);
});

test("a page that there is no room to keep is reported, and no older copy is left", async ({ sheet, context, link }) => {
  const session = await context.newCDPSession(sheet);
  await session.send("Storage.overrideQuotaForOrigin", { origin: link.url, quotaSize: 1 });
  await sheet.click("#btn-hp-minus");
  await expect(sheet.getByRole("alert")).toContainText("storage is full");
  expect(await kept(sheet)).toEqual(["/characters"]);
});

for (const settings of SETTINGS) {
  test.describe(`at ${settings.viewport.width} px`, () => {
    test.use(settings);

    test("the offline sheet and shelf pass the audit", async ({ sheet, link }) => {
      link.set("cut");
      await sheet.reload();
      await typeOver(sheet, HP, "-3");
      await sheet.click("#btn-roll-2d6");
      await startFight(sheet, { name: "Troll", hp: 9, "stat-dex": 7 });
      await expect(sheet.locator("#fight-by-hand .combatant")).toHaveCount(2);
      await audit(sheet);
      await openTab(sheet, "bag");
      await enter(sheet, "#input-item", "Rope");
      await audit(sheet);
      await sheet.goto("/characters");
      await expect(sheet.locator(".hp")).toHaveText("17/20");
      await audit(sheet);
    });
  });
}
