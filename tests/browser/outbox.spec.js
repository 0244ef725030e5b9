// Edits that wait in the browser for a connection.

import {
  PHONE,
  anotherTab,
  damage,
  enter,
  expect,
  holdBack,
  loseNextReply,
  newEncounter,
  rowOf,
  test,
  typeOver,
  untilSaved,
} from "./support/fixtures.js";

const waiting = (page) => page.locator("#outbox li");
const steps = (page) => page.locator(".journal .step");

/** Makes the page retry at once. */
function comeBack(page) {
  return page.evaluate(() => window.dispatchEvent(new Event("online")));
}

test("offline, edits wait in order and are shown, while a rewind and a redo say so at once", async ({ sheet, context }) => {
  await sheet.setViewportSize(PHONE);
  await enter(sheet, "#input-section", "1");
  await expect(steps(sheet)).toHaveCount(1);
  await context.setOffline(true);
  await typeOver(sheet, "#stat-hp-current", "10");
  await sheet.click("#btn-hp-minus5");
  await sheet.click("#go-bag");
  await enter(sheet, "#input-item", "Rope");
  await sheet.click("#go-notes");
  await sheet.fill("#notes-area", "Avoid");
  await sheet.click("#btn-save");
  await sheet.fill("#notes-area", "Avoid 87");
  await sheet.click("#btn-save");
  await expect(sheet.locator("#outbox summary")).toHaveText(/^Offline since .*\. Changes pending: 4$/);
  await expect(sheet.locator("#input-item")).toHaveValue("");
  await expect(sheet.locator("#alert")).toBeEmpty();

  await sheet.click("#go-trail");
  for (const button of ["#btn-redo", ".btn-rewind"]) {
    await sheet.click(button, { force: true });
    await expect(sheet.getByRole("alert")).toHaveText(/^No connection.* Set things back by hand/);
    await sheet.click("#dismiss-alert");
  }
  await sheet.click("#outbox summary");
  await expect(waiting(sheet)).toHaveText(["HP → 10", "−5 HP", "Add · Rope", "Notes"]);
  await sheet.click("#outbox summary");

  await context.setOffline(false);
  await expect(steps(sheet)).toHaveText(["Added “Rope”", "HP down 5, from 10 to 5", "HP down 10, from 20 to 10", "Turned to 1"]);
  await expect(sheet.locator("#outbox")).toBeHidden();
  await sheet.reload();
  await expect(sheet.locator("#notes-area")).toHaveValue("Avoid 87");
});

test("what waits outlives a closed tab and a restart, and two tabs send it once", async ({ sheet, server, context }) => {
  const url = sheet.url();
  await server.stop();
  await sheet.click("#btn-hp-minus", { clickCount: 3 });
  await expect(waiting(sheet)).toHaveCount(3);
  await sheet.fill("#notes-area", "Typed, never saved");
  await Promise.all([sheet.waitForEvent("close"), sheet.close({ runBeforeUnload: true })]);

  await server.start();
  const tabs = [await context.newPage(), await context.newPage()];
  await Promise.all(tabs.map((tab) => tab.goto(url)));
  await expect.poll(() => tabs[0].evaluate(() => localStorage.length)).toBe(0);
  await tabs[0].reload();
  await expect(tabs[0].locator("#stat-hp-current")).toHaveText("17");
  await expect(tabs[0].locator("#notes-area")).toHaveValue("Typed, never saved");
});

test("taps still in line when their tab closes are not lost", async ({ sheet }) => {
  const tab = await anotherTab(sheet);
  await holdBack(tab, "**/actions");
  await tab.click("#btn-hp-minus", { clickCount: 3 });
  await tab.close();
  await comeBack(sheet);
  await expect(sheet.locator("#stat-hp-current")).toHaveText("17");
});

test("a reply lost after the commit, again and again, counts once", async ({ sheet, server }) => {
  await sheet.clock.install();
  await loseNextReply(sheet, server, 3);
  await sheet.click("#btn-hp-minus5");
  await expect(waiting(sheet)).toHaveCount(1);
  await sheet.click("#btn-hp-minus");
  await expect(waiting(sheet)).toHaveCount(2);
  await sheet.clock.fastForward(2000);
  await expect(steps(sheet)).toHaveText(["HP down 1, from 15 to 14", "HP down 5, from 20 to 15"]);
});

test("an encounter's edits wait out whatever answers in Harp's place", async ({ page }) => {
  await newEncounter(page, [{ name: "Ogre", max_hp: 30 }]);
  let hp = 30;
  for (const answer of [
    { status: 502, contentType: "text/html", body: "<h1>Bad Gateway</h1>" },
    { status: 403 },
    { contentType: "text/html", body: "<h1>Sign in to the Wi-Fi</h1>" },
    { status: 503, headers: { "Harp-Reply": "true" } },
  ]) {
    await page.route("**/actions", (route) => route.fulfill(answer));
    await damage(page, "Ogre", 4);
    await expect(waiting(page)).toHaveText(["Damage Ogre · 4"]);
    await page.unrouteAll({ behavior: "wait" });
    await comeBack(page);
    await untilSaved(page);
    await expect(rowOf(page, "Ogre").locator(".combatant-hp")).toHaveText(`${(hp -= 4)}`);
  }
});

test("a refused edit is reported and holds up no other, and one over 30 days old is shown, not sent", async ({ sheet, context }) => {
  await context.setOffline(true);
  await sheet.click("#btn-hp-minus5");
  await typeOver(sheet, "#stat-hp-current", "21");
  await sheet.click("#btn-hp-minus");
  await expect(waiting(sheet)).toHaveCount(3);
  await sheet.evaluate(() => {
    const [oldest] = Object.values(localStorage)
      .map((text) => JSON.parse(text))
      .sort((a, b) => a.time - b.time);
    localStorage[oldest.id] = JSON.stringify({ ...oldest, time: oldest.time - 31 * 24 * 3600 * 1000 });
  });
  await context.setOffline(false);
  await expect(steps(sheet)).toHaveText(["HP down 1, from 20 to 19"]);
  await expect(sheet.getByRole("alert")).toContainText("HP → 21: Enter a whole number from 0 to 20");

  await sheet.reload();
  await expect(waiting(sheet)).toHaveText([/−5 HP\s+Over 30 days old/, /HP → 21\s+Enter a whole number/]);
  await sheet.click("#outbox summary");
  await expect(sheet.locator("#outbox .hint")).toBeHidden();
  for (let left = 2; left > 0; left--) await waiting(sheet).locator("button").last().press("Enter");
  await expect(sheet.locator("#outbox")).toBeHidden();
  await expect(sheet.locator("#stat-hp-current")).toHaveText("19");
});

test("an item removed twice while offline is removed once", async ({ sheet, context }) => {
  await enter(sheet, "#input-item", "Rope");
  await expect(steps(sheet)).toHaveCount(1);
  await context.setOffline(true);
  for (let tap = 0; tap < 2; tap++) {
    await sheet.getByRole("button", { name: "Remove Rope", exact: true }).click();
    await expect(waiting(sheet)).toHaveCount(1);
  }
  await context.setOffline(false);
  await expect(steps(sheet)).toHaveCount(2);
  await expect(sheet.locator("#outbox")).toBeHidden();
});

test("a form's or a button's declaration alone decides whether it waits", async ({ sheet, context }) => {
  await sheet.evaluate(() => {
    delete document.getElementById("btn-hp-minus").form.dataset.send;
    document.getElementById("btn-hp-minus5").dataset.send = "now";
    document.getElementById("btn-roll-2d6").form.dataset.send = "edit";
    document.getElementById("preferences").dataset.send = "edit";
  });
  await context.setOffline(true);
  for (const button of ["#btn-hp-minus", "#btn-hp-minus5"]) {
    await sheet.click(button);
    await expect(sheet.getByRole("alert")).toContainText("No connection");
    await sheet.click("#dismiss-alert");
  }
  await expect(waiting(sheet)).toHaveCount(0);

  for (const button of ["#btn-roll-2d6", "#theme-dark"]) await sheet.click(button);
  await expect(waiting(sheet)).toHaveText([/2d6/i, /Dark/]);
  await context.setOffline(false);
  await expect(steps(sheet)).toHaveText([/2d6/i]);
  await expect(sheet.locator("#outbox")).toBeHidden();
});

/** What the released version left in localStorage: a refused edit, a tap and notes. HERO stands for the hero's id. */
const RELEASED_ENTRIES = {
  "harp-outbox / 922230982-263849060-2224110730-541304176":
    '{"id":"harp-outbox / 922230982-263849060-2224110730-541304176","time":1798278382438,' +
    '"url":"/characters/HERO/actions","body":"do=set&stat=hp&value=21",' +
    '"key":"922230982-263849060-2224110730-541304176","label":"HP (0 to 20) · 21 · Set","page":"Wren the Minstrel · Harp",' +
    '"refusal":"Enter a whole number from 0 to 20."}',
  "harp-outbox / 748495492-2187435431-3105393327-947141491":
    '{"id":"harp-outbox / 748495492-2187435431-3105393327-947141491","time":1798278383610,' +
    '"url":"/characters/HERO/actions","body":"do=adjust&stat=hp&by=-5",' +
    '"key":"748495492-2187435431-3105393327-947141491","label":"−5 HP","page":"Wren the Minstrel · Harp"}',
  "harp-outbox / notes 944cf8b6-9570-4023-90bb-4a4fe83ef320":
    '{"id":"harp-outbox / notes 944cf8b6-9570-4023-90bb-4a4fe83ef320","time":1798278383983,' +
    '"url":"/characters/HERO/notes","body":"revision=0&tab=944cf8b6-9570-4023-90bb-4a4fe83ef320&notes=Avoid+87&save=true&serial=2",' +
    '"key":"4266220990-2906398107-2439279650-485087080","label":"Notes","page":"Wren the Minstrel · Harp"}',
};

test("edits that the released version stored are still shown and sent", async ({ sheet }) => {
  await sheet.clock.setFixedTime(new Date("2026-12-27"));
  await sheet.evaluate((entries) => {
    const hero = location.pathname.split("/").at(-1);
    for (const [id, json] of Object.entries(entries)) localStorage.setItem(id, json.replace("HERO", hero));
  }, RELEASED_ENTRIES);
  await sheet.route("**/actions", (route) => route.abort());
  await sheet.reload();
  await expect(sheet.locator("#outbox summary")).toHaveText(/^Offline since .*\. Changes pending: 2$/);
  await expect(waiting(sheet)).toHaveText([/21 · Set.*Enter a whole number/s, /^−5 HP/, /^Notes/]);

  await sheet.unrouteAll({ behavior: "wait" });
  const sent = sheet.waitForRequest("**/actions");
  await comeBack(sheet);
  expect((await sent).headers()["idempotency-key"]).toBe("748495492-2187435431-3105393327-947141491");
  await expect(steps(sheet)).toHaveText(["HP down 5, from 20 to 15"]);
  await expect(sheet.locator("#notes-area")).toHaveValue("Avoid 87");
  await expect(waiting(sheet)).toHaveText([/21 · Set/]);
});
