// Several edits in a row with no connection, each of which builds on the one before.

import {
  addCombatant,
  addItem,
  enter,
  expect,
  holdBack,
  newHero,
  setHidden,
  settled,
  test,
  typeOver,
  untilSaved,
} from "./support/fixtures.js";

const waiting = (page) => page.locator("#outbox li");
const steps = (page) => page.locator(".journal .step");

/** Runs `edits` offline, waits until this many have joined the outbox, and then until all are sent. */
async function offline(page, count, edits) {
  await settled(page);
  await page.context().setOffline(true);
  await edits();
  await expect(waiting(page)).toHaveCount(count);
  await page.context().setOffline(false);
  await expect(page.locator("#outbox")).toBeHidden();
}

/** Fails every action from now on. It acts in the page, since `route` can miss the retry that a closing page sends. */
async function failActions(page) {
  const replaceFetch = () => {
    const { fetch } = window;
    window.fetch = (url, options) =>
      String(url).endsWith("/actions") ? Promise.reject(new TypeError("Failed to fetch")) : fetch(url, options);
  };
  await page.addInitScript(replaceFetch);
  await page.evaluate(replaceFetch);
}

test("two bookmarks, foes, counters, effects and lists all arrive", async ({ sheet }) => {
  await offline(sheet, 10, async () => {
    for (const name of ["One", "Two"]) {
      await sheet.click("#btn-add-bookmark");
      await sheet.click("#add-foe");
      await addCombatant(sheet, { name, hp: 3, "stat-dex": 5 });
      for (const kind of ["counter", "effect", "list"]) {
        await sheet.click(`#add-${kind} > summary`);
        if (kind === "effect") await sheet.fill("#add-effect [name=by]", "1");
        await enter(sheet, `#add-${kind} [name=name]`, name);
        await expect(sheet.locator(`#add-${kind} form`)).toBeHidden();
      }
    }
  });
  await expect(sheet.locator(".bookmark")).toHaveCount(2);
  await expect(sheet.locator("details .combatant-name")).toHaveText(["One", "Two"]);
  await expect(sheet.locator(".effect")).toHaveCount(6);
});

test("a double tap still adds one bookmark", async ({ sheet }) => {
  await offline(sheet, 1, () => sheet.dblclick("#btn-add-bookmark"));
  await expect(sheet.locator(".bookmark")).toHaveCount(1);
});

test("two taps on Equipped, a tick box or a mark leave it as it was", async ({ sheet }) => {
  await addItem(sheet, "Helmet");
  for (const opener of [".item-name", ".bonus-fields > summary"]) await sheet.click(opener);
  await enter(sheet, "[name=bonus-dex]", "1");
  await enter(sheet, "#input-section", "1");
  await expect(steps(sheet)).toHaveCount(3);
  await offline(sheet, 6, async () => {
    for (const button of [".btn-equip", "#tick-1", "#btn-mark-death"]) {
      if (!(await sheet.isVisible(button))) await sheet.click("#current-section");
      const was = await sheet.getAttribute(button, "aria-pressed");
      await sheet.click(button);
      await expect(sheet.locator(button)).not.toHaveAttribute("aria-pressed", was);
      await expect(sheet.locator("html")).not.toHaveAttribute("data-pending");
      if (!(await sheet.isVisible(button))) await sheet.click("#current-section");
      await sheet.click(button);
    }
  });
  await expect(steps(sheet)).toHaveCount(6);
  await expect(sheet.locator(".btn-equip")).toHaveAttribute("aria-pressed", "true");
  await expect(sheet.locator(".memory")).toHaveCount(0);
});

test("a note and a tick go to the section that was just turned to", async ({ sheet }) => {
  await enter(sheet, "#input-section", "10");
  await sheet.click("#section-editor > summary");
  await enter(sheet, "#section-note", "Of 10");
  await expect(sheet.locator(".memory")).toHaveText("Of 10");
  await offline(sheet, 3, async () => {
    await enter(sheet, "#input-section", "30");
    await sheet.click("#current-section");
    await expect(sheet.locator("#section-note")).toHaveValue("");
    await sheet.click("#tick-1");
    await enter(sheet, "#section-note", "Of 30");
  });
  await expect(sheet.locator("#current-section, .memory")).toHaveText(["30", "Of 30", "1 box ticked"]);
  await enter(sheet, "#input-section", "10");
  await expect(sheet.locator(".section-note")).toHaveText("Of 10");
});

test("a reopened editor shows the change that waits, and can take it back", async ({ sheet, laptop }) => {
  const edit = async (page, name, text) => {
    await page.click(".item-name");
    await enter(page, `#item-list [name=${name}]`, text);
    await expect(page.locator("#item-list [open]")).toHaveCount(0);
  };
  await addItem(sheet, "Rope");
  await edit(sheet, "quantity", "4");
  await offline(sheet, 2, async () => {
    await edit(sheet, "quantity", "6");
    await expect(sheet.locator("#item-list [name=quantity]")).toHaveValue("6");
    await edit(sheet, "note", "Frayed");
  });
  await expect(sheet.locator(".item-quantity, .item-note")).toHaveText(["×6", "Frayed"]);

  await offline(sheet, 2, async () => {
    await edit(laptop, "name", "Cord");
    for (const quantity of ["8", "6"]) await edit(sheet, "quantity", quantity);
  });
  await expect(sheet.locator("#item-list summary[data-field]")).toHaveText("Cord ×6 Frayed");
  await expect(steps(sheet).first()).toContainText("6");
});

test("a waiting edit that meets another device's is kept, and can replace it", async ({ sheet, laptop, context }) => {
  await context.setOffline(true);
  await typeOver(sheet, "#stat-hp-current", "5");
  await expect(waiting(sheet)).toHaveCount(1);
  await typeOver(laptop, "#stat-hp-current", "12");
  await untilSaved(laptop);
  await expect(laptop.locator("#stat-hp-current")).toHaveText("12");
  await context.setOffline(false);
  await expect(waiting(sheet)).toHaveText([/→ 5.*changed to “12”/s]);
  await sheet.getByRole("button", { name: "Use mine" }).click();
  await expect(laptop.locator("#stat-hp-current")).toHaveText("5");
});

test("a tap does not overtake one that waits behind a save of the notes", async ({ sheet }) => {
  await holdBack(sheet, "**/notes");
  await sheet.fill("#notes-area", "Avoid 87");
  await setHidden(sheet, true);
  await sheet.route("**/actions", (route) => route.abort(), { times: 2 });
  await sheet.clock.install();
  await typeOver(sheet, "#stat-hp-current", "10");
  await expect(waiting(sheet)).toHaveCount(1);
  await sheet.click("#btn-hp-minus");
  await expect(steps(sheet)).toHaveText(["HP down 1, from 10 to 9", "HP down 10, from 20 to 10"]);
});

test("waiting and refused edits are hidden from anyone else, and return with their player", async ({ sheet, context }) => {
  const [url, cookies] = [sheet.url(), await context.cookies()];
  await context.setOffline(true);
  await typeOver(sheet, "#stat-hp-current", "21");
  await expect(waiting(sheet)).toHaveCount(1);
  await context.setOffline(false);
  await expect(sheet.locator("#outbox .failed")).toHaveCount(1);
  await sheet.click("#outbox summary");
  await context.setOffline(true);
  await sheet.click("#btn-hp-minus");
  await expect(waiting(sheet)).toHaveCount(2);
  await sheet.goto("about:blank");
  await context.clearCookies();
  await context.setOffline(false);

  const sent = [];
  context.on("request", (request) => request.url().startsWith(`${url}/`) && sent.push(request.url()));
  await sheet.goto("/recover");
  await expect(sheet.locator("#outbox")).toBeHidden();
  await newHero(sheet);
  await sheet.click("#btn-hp-minus5");
  await untilSaved(sheet);
  await expect(sheet.locator("#stat-hp-current")).toHaveText("15");
  await expect(sheet.locator("#outbox")).toBeHidden();
  expect(sent).toEqual([]);

  await context.addCookies(cookies);
  await sheet.goto(url);
  await expect(sheet.locator("#stat-hp-current")).toHaveText("19");
  await sheet.goto("/recover");
  await expect(waiting(sheet)).toHaveCount(1);
  await sheet.click("#outbox summary");
  await sheet.click("#input-key");

  await sheet.goto("/devices");
  for (const control of ["#delete-all summary", "#confirm-delete-all", "#btn-delete-all"]) await sheet.click(control);
  await expect(sheet.locator("#btn-roll-stats")).toBeVisible();
  expect(await sheet.evaluate(() => localStorage.length)).toBe(0);
});

test("a page that does not know that its cookie has changed keeps its edits for their player", async ({ sheet, context }) => {
  const cookies = await context.cookies();
  await context.setOffline(true);
  await sheet.click("#btn-hp-minus");
  await expect(waiting(sheet)).toHaveCount(1);
  await context.clearCookies();
  await context.setOffline(false);
  await expect(sheet.locator("#outbox")).toBeHidden();
  await context.addCookies(cookies);
  await setHidden(sheet, false);
  await expect(sheet.locator("#stat-hp-current")).toHaveText("19");
});

test("a number that is typed as it is shown still replaces a tap that waits", async ({ sheet }) => {
  await offline(sheet, 2, async () => {
    await sheet.click("#btn-hp-minus5");
    await typeOver(sheet, "#stat-hp-current", "20");
  });
  await expect(steps(sheet)).toHaveText(["HP up 5, from 15 to 20", "HP down 5, from 20 to 15"]);
});

test("a reply does not flip back a box whose later tap is still on its way", async ({ sheet }) => {
  await enter(sheet, "#input-section", "1");
  await sheet.click("#section-editor > summary");
  const held = [];
  await sheet.route("**/actions", (route) => held.push(route));
  for (let tap = 0; tap < 2; tap++) await sheet.click("#tick-1");
  await expect.poll(() => held.length).toBe(1);
  await held[0].fallback();
  await expect(sheet.locator("#ticked")).toBeVisible();
  await expect(sheet.locator("#tick-1")).toHaveAttribute("aria-pressed", "false");
  await sheet.click("#tick-1");
  for (const next of [1, 2]) {
    await expect.poll(() => held.length).toBe(next + 1);
    await held[next].fallback();
  }
  await expect(steps(sheet)).toHaveText([/Ticked/, /Cleared/, /Ticked/, /Turned/]);
});

test("own values typed before the cookie changed do not reach the new player's draft", async ({ sheet, context, server }) => {
  await sheet.route("**/events?*", (route) => route.abort());
  await sheet.goto("/characters/new");
  await sheet.click("#own-values > summary");
  await sheet.fill("#typed-hp", "17");
  const [cookie] = await context.cookies();
  await context.addCookies([{ ...cookie, value: "b".repeat(43) }]);
  await enter(sheet, "#typed-luck", "3");
  await expect(sheet.getByRole("alert")).toContainText("signed out");
  expect(server.sql("SELECT count(*) FROM drafts").trim()).toBe("0");
});

test("Use mine replaces only the values that it was told of", async ({ sheet, laptop, context }) => {
  await addItem(sheet, "Rope");
  await laptop.click(".item-name");
  await context.setOffline(true);
  await sheet.click(".item-name");
  await sheet.fill("#item-list [name=note]", "Mine");
  await enter(sheet, "#item-list [name=quantity]", "6");
  await expect(waiting(sheet)).toHaveCount(1);
  await enter(laptop, "#item-list [name=quantity]", "3");
  await expect(laptop.locator(".item-quantity")).toHaveText("×3");
  await context.setOffline(false);
  await expect(waiting(sheet)).toHaveText([/“3”/]);

  await laptop.click(".item-name");
  await enter(laptop, "#item-list [name=note]", "Later");
  await expect(sheet.locator(".item-note")).toHaveText("Later");
  await sheet.getByRole("button", { name: "Use mine" }).click();
  await expect(waiting(sheet)).toHaveText([/Note: .*“Later”/]);
  await sheet.getByRole("button", { name: "Use mine" }).click();
  await expect(sheet.locator(".item-quantity, .item-note")).toHaveText(["×6", "Mine"]);
  await expect(sheet.locator("#alert")).toBeEmpty();
});

test("a waiting turn is shown after a reload, and a discarded edit leaves the page", async ({ sheet }) => {
  await enter(sheet, "#input-section", "10");
  await expect(steps(sheet)).toHaveCount(1);
  await failActions(sheet);
  await enter(sheet, "#input-section", "30");
  await expect(waiting(sheet)).toHaveCount(1);
  await sheet.reload();
  await expect(sheet.locator("#current-section")).toHaveText("30");

  await sheet.context().setOffline(true);
  await typeOver(sheet, "#purse-amount", "6");
  await expect(waiting(sheet)).toHaveCount(2);
  await sheet.click("#outbox summary");
  for (const left of [1, 0]) {
    await waiting(sheet).getByRole("button", { name: "Discard" }).last().click();
    await expect(waiting(sheet)).toHaveCount(left);
  }
  await expect(sheet.locator("#edit-stat-bolt")).toHaveValue("0");
  await sheet.click("#current-section");
  await enter(sheet, "#section-note", "Of 10");
  await expect(waiting(sheet)).toHaveText([/§ 10 · Note → Of 10/]);
  await sheet.context().setOffline(false);
  await expect(sheet.locator("#current-section, .section-note")).toHaveText(["10", "Of 10"]);
});
