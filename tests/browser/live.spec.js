// Open pages that catch up by themselves.

import {
  PHONE,
  damage,
  enter,
  expect,
  newEncounter,
  newHero,
  openAfter,
  rowOf,
  setHidden,
  settled,
  startFight,
  test,
  typeOver,
} from "./support/fixtures.js";

/** Counts the page's open streams, from its next load on. */
async function countStreams(page) {
  await page.addInitScript(() => {
    window.streams = [];
    window.EventSource = class extends EventSource {
      constructor(url) {
        super(url);
        window.streams.push(this);
      }
    };
  });
  await page.reload();
  return expect.poll(() => page.evaluate(() => window.streams.filter((it) => it.readyState === EventSource.OPEN).length));
}

test("a change shows on another device's sheet, shelf and encounter", async ({ sheet, laptop }) => {
  await sheet.click("#btn-hp-minus5");
  await sheet.fill("#notes-area", "Avoid 87");
  await expect(laptop.locator("#stat-hp-current")).toHaveText("15");
  await expect(laptop.locator("#notes-area")).toHaveValue("Avoid 87");

  await laptop.goto("/characters");
  await typeOver(sheet, "#character-name", "Ada");
  await expect(laptop.locator(".character-card h2")).toHaveText("Ada");

  await newEncounter(sheet, [{ name: "Ogre", max_hp: 30 }]);
  await laptop.goto(sheet.url());
  await damage(sheet, "Ogre", 4);
  await expect(rowOf(laptop, "Ogre").locator(".combatant-hp")).toHaveText("26");
});

test("it disturbs no focus, selection, typed text or scroll position", async ({ sheet, laptop }) => {
  await sheet.setViewportSize(PHONE);
  await startFight(sheet, { name: "Rat", hp: 9, "stat-dex": 5 });
  await rowOf(sheet, "Rat").locator("[name=amount]").fill("77");
  await sheet.click("#go-bag");
  await sheet.fill("#input-item", "Half a ro");
  await sheet.click("#purse-amount");
  const view = () =>
    sheet.evaluate(() => {
      const { id, value, selectionStart, selectionEnd } = document.activeElement;
      return [id, value, selectionStart, selectionEnd, Math.round(document.activeElement.getBoundingClientRect().top)];
    });
  const before = await view();

  await typeOver(laptop, "#purse-amount", "99");
  await laptop.click("#btn-roll-2d6");
  await enter(laptop, "#input-section", "12");
  await expect(sheet.locator("#current-section")).toHaveText("12");
  expect(await view()).toEqual(before);
  await expect(sheet.locator("#input-item")).toHaveValue("Half a ro");
  await expect(rowOf(sheet, "Rat").locator("[name=amount]")).toHaveValue("77");

  await sheet.keyboard.press("Enter");
  await settled(sheet);
  await expect(sheet.locator("#purse-amount")).toHaveText("99");
  await expect(sheet.locator("#edit-stat-bolt")).toHaveValue("99");
});

test("only a visible tab holds a stream, and a hidden or cut-off one catches up", async ({ sheet, laptop, server }) => {
  const streams = await countStreams(sheet);
  await streams.toBe(1);
  await setHidden(sheet, true);
  await streams.toBe(0);
  await laptop.click("#btn-hp-minus");
  await settled(laptop);
  await setHidden(sheet, false);
  await expect(sheet.locator("#stat-hp-current")).toHaveText("19");
  await streams.toBe(1);

  await server.stop("SIGTERM");
  await streams.toBe(0);
  server.sql(`UPDATE documents SET state = json_set(state, '$.name', 'Ada')`);
  await server.start();
  await expect(sheet.locator("#character-name")).toHaveText("Ada");
  await expect(sheet.locator("#alert")).toBeEmpty();
});

test("a stream that has gone silent is replaced", async ({ sheet }) => {
  await sheet.clock.install();
  const streams = await countStreams(sheet);
  await streams.toBe(1);
  await Promise.all([sheet.waitForRequest("**/events?*"), sheet.clock.fastForward(46_000)]);
  await streams.toBe(1);
});

test("a device that is signed out is told at once, and its edits wait for its player", async ({ sheet, browser, baseURL }) => {
  const hero = sheet.url();
  await sheet.goto("/devices");
  await sheet.click("#btn-new-key");
  const key = await sheet.textContent("#recovery-key");
  const phone = await (await browser.newContext({ baseURL, viewport: PHONE })).newPage();
  await phone.goto("/recover");
  await enter(phone, "#input-key", key);
  await phone.waitForURL(hero);

  await sheet.locator(".device .btn-sign-out").nth(1).click();
  await expect(phone.getByRole("alert")).toHaveText("This device has been signed out.");
  await phone.click("#btn-hp-minus5");
  await phone.click("#sign-in-link");
  await expect(phone.locator("#outbox")).toBeHidden();
  await enter(phone, "#input-key", key);
  await expect(phone.locator("#stat-hp-current")).toHaveText("15");
  await phone.context().close();
});

test("in a long list, an item's whole editor stays whole", async ({ sheet, laptop }) => {
  await newHero(sheet, "", { items: Array.from({ length: 45 }, (_, index) => `Key ${index}`) });
  await laptop.goto(sheet.url());
  await sheet.locator("#items").getByText("Key 3", { exact: true }).first().click();
  await sheet.keyboard.type("Iron key");
  await sheet.getByRole("link", { name: "Quantity, note and bonuses" }).click();
  await sheet.fill("#item-list [name=note]", "Rusty");
  await laptop.click("#btn-hp-minus");
  await expect(sheet.locator("#stat-hp-current")).toHaveText("19");
  await sheet.keyboard.press("Enter");
  await expect(laptop.locator("#item-list summary:has(.item-note)")).toHaveText("Iron key Rusty");
});

test("the player is told of text whose field another device has taken away", async ({ sheet, laptop }) => {
  await openAfter(sheet, "/characters/new", [["#btn-roll-stats"], ["[data-talent=stealth]"]]);
  await laptop.goto(sheet.url());
  await sheet.fill("#input-name", "Ada");
  await laptop.click("#btn-start-adventure");
  await expect(sheet.getByRole("alert")).toContainText("“Ada” was not used");
});

test("a hero that is deleted elsewhere says so until it is restored", async ({ sheet, laptop }) => {
  await laptop.goto("/characters");
  await laptop.click(".btn-delete");
  await expect(sheet.getByRole("alert")).toContainText("has been deleted");
  await sheet.click("#btn-hp-minus");
  await settled(sheet);
  await laptop.click(".btn-undelete");
  await expect(sheet.locator("#alert")).toBeEmpty();
});
