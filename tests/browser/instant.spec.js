// Taps that show before they are answered, on plain http.

import { heroOf } from "./support/books.js";
import {
  addCombatant,
  addItem,
  anotherTab,
  damage,
  enter,
  expect,
  holdBack,
  loseNextReply,
  newEncounter,
  openAfter,
  rowOf,
  settled,
  startFight,
  stopTheClock,
  test,
  typeOver,
} from "./support/fixtures.js";

const HP = "#stat-hp-current";
const steps = (page) => page.locator(".journal .step");
const pending = (page) => page.locator("body [data-pending]");
const setStat = (page, stat, value) =>
  page.evaluate((body) => fetch(`${location.pathname}/actions`, { method: "POST", body: new URLSearchParams(body) }).then(() => {}), {
    do: "set",
    stat,
    value,
  });

/** Presses a button, and returns what an element holds in the very next frame. */
function inNextFrame(page, button, selector) {
  return page.evaluate(
    async ([pressed, shown]) => {
      document.querySelector(pressed).click();
      await new Promise(requestAnimationFrame);
      const { textContent, dataset } = document.querySelector(shown);
      return "pending" in dataset ? `${textContent} pending` : textContent;
    },
    [button, selector],
  );
}

test("a stat, the purse, a quantity, an item and a turn show in the next frame, pending until saved", async ({ sheet }) => {
  await addItem(sheet, "Torch");
  const release = await holdBack(sheet, "**/actions");
  expect(await inNextFrame(sheet, "#btn-hp-minus5", HP)).toBe("15 pending");
  expect(await inNextFrame(sheet, "#btn-hp-minus", ".health-now")).toBe("14 pending");
  expect(await inNextFrame(sheet, "#btn-bolt-plus", "#purse-amount")).toBe("1 pending");
  await sheet.click(".item-name");
  await sheet.fill("#item-list [name=quantity]", "3");
  expect(await inNextFrame(sheet, "#item-list .primary", "#item-list [data-field=quantity]")).toBe(" ×3 pending");
  await sheet.fill("#input-item", "Rope");
  expect(await inNextFrame(sheet, "#btn-add-item", "#item-list > :last-child")).toBe("Rope pending");
  await sheet.fill("#input-section", "212");
  expect(await inNextFrame(sheet, "#btn-turn-to", "#current-section")).toBe("212 pending");
  await expect(sheet.locator("#hp-bar")).toHaveAttribute("aria-valuenow", "14");
  await expect(sheet.locator("#carried")).toHaveText(/Torch.×3\s*Rope/);

  release();
  await expect(sheet.locator("#undo-bar")).toHaveAttribute("data-step", "7");
  await expect(pending(sheet)).toHaveCount(0);
  await expect(sheet.locator(`${HP}, #current-section, #purse-amount, .item-name, .item-quantity`)).toHaveText([
    ...["14", "212", "1"],
    ...["Torch", "×3", "Rope"],
  ]);
  await expect(sheet.locator("#alert")).toBeEmpty();
});

test("a number stops at its bounds, and an editor starts from what is shown", async ({ sheet, context }) => {
  await context.setOffline(true);
  expect(await inNextFrame(sheet, "#btn-hp-plus5", HP)).toBe("20 pending");
  expect(await inNextFrame(sheet, "#btn-bolt-minus", "#purse-amount")).toBe("0 pending");
  await typeOver(sheet, HP, "-8");
  await typeOver(sheet, "#stat-hp-max", "10");
  await expect(sheet.locator(HP)).toHaveText("10");
  await sheet.click(HP);
  await expect(sheet.locator("#edit-stat-hp")).toHaveValue("10");
  await sheet.keyboard.type("-30");
  await expect(sheet.locator("#edit-stat-hp-preview")).toHaveText("10 − 30 = −20, but stops at 0");
  await sheet.keyboard.press("Enter");
  expect(await inNextFrame(sheet, "#btn-hp-plus", HP)).toBe("1 pending");
  await context.setOffline(false);
  await expect(steps(sheet).first()).toHaveText("HP up 1, from 0 to 1");
  await expect(sheet.locator("#alert")).toBeEmpty();
});

test("twenty rapid taps on a slow connection never make the number jump back", async ({ sheet }) => {
  await sheet.route("**/actions", (route) => setTimeout(() => route.fallback(), 40));
  await sheet.evaluate(async () => {
    window.shown = [];
    const note = () => window.shown.push(Number(document.getElementById("purse-amount").textContent));
    requestAnimationFrame(function everyFrame() {
      note();
      requestAnimationFrame(everyFrame);
    });
    for (let tap = 0; tap < 20; tap++) {
      document.getElementById("btn-bolt-plus").click();
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  });
  await settled(sheet);
  const shown = await sheet.evaluate(() => window.shown);
  expect(shown).toEqual(shown.toSorted((a, b) => a - b));
  expect(shown.at(-1)).toBe(20);
});

test("the mark is not drawn until a tap has had to wait", async ({ sheet }) => {
  await holdBack(sheet, "**/actions");
  const atOnce = await sheet.evaluate(async (selector) => {
    document.getElementById("btn-hp-minus").click();
    await null;
    return getComputedStyle(document.querySelector(`${selector}[data-pending]`)).textDecorationStyle;
  }, HP);
  expect(atOnce).toBe("dotted");
  await expect(sheet.locator(HP)).toHaveCSS("text-decoration-style", "dashed");
});

test("a reply that differs or refuses corrects the number, and says so", async ({ sheet }) => {
  await sheet.route("**/events?*", (route) => route.abort());
  await sheet.reload();
  await setStat(sheet, "hp", "9");
  expect(await inNextFrame(sheet, "#btn-hp-minus5", HP)).toBe("15 pending");
  await expect(sheet.locator(HP)).toHaveText("4");
  await expect(sheet.getByRole("alert")).toHaveText("HP is now 4, not 15.");

  await setStat(sheet, "hp", "6");
  const release = await holdBack(sheet, "**/actions");
  await typeOver(sheet, HP, "12");
  await expect(sheet.locator(HP)).toHaveText("12");
  release();
  await expect(sheet.locator(HP)).toHaveText("6");
  await expect(sheet.getByRole("alert")).toContainText("“6”");
  await expect(pending(sheet)).toHaveCount(0);
});

test("an edit whose reply was lost is not counted twice by a page that includes it", async ({ sheet, server, laptop }) => {
  await loseNextReply(sheet, server, 99);
  await sheet.click("#btn-hp-minus5");
  await expect(sheet.locator("#outbox li")).toHaveCount(1);
  await sheet.click("#btn-hp-minus");
  await laptop.click("#btn-bolt-plus");
  await settled(laptop);
  await sheet.reload();
  await expect(sheet.locator("#outbox li")).toHaveCount(2);
  await expect(steps(sheet)).toHaveCount(2);
  await expect(sheet.locator(HP)).toHaveText("14");
});

test("a hanging connection counts as none, and what is added meanwhile is in sight", async ({ sheet }) => {
  await stopTheClock(sheet);
  await sheet.route("**/*", () => {});
  await enter(sheet, "#input-item", "Rope");
  await enter(sheet, "#input-item", "Lantern");
  await expect(sheet.locator(".item-name")).toHaveText(["Rope", "Lantern"]);
  await sheet.clock.fastForward(2000);
  await expect(sheet.locator("#outbox summary")).toHaveText(/^Offline since \d\d:\d\d\. Changes pending: 2$/);
  await sheet.unrouteAll({ behavior: "ignoreErrors" });
  await sheet.clock.fastForward(12_000);
  await sheet.clock.resume();
  await expect(steps(sheet)).toHaveText(["Added “Lantern”", "Added “Rope”"]);
});

test("Undo takes back the last waiting change, even one that had arrived", async ({ sheet, server }) => {
  await loseNextReply(sheet, server, 99);
  await sheet.click("#btn-hp-minus5");
  await expect(sheet.locator("#outbox li")).toHaveCount(1);
  await enter(sheet, "#input-item", "Rope");
  await expect(sheet.locator("#btn-undo")).toHaveAccessibleName("Undo: Add · Rope");
  await sheet.context().setOffline(true);
  await sheet.click("#btn-undo");
  await expect(sheet.locator(".item-name")).toHaveCount(0);
  await sheet.click("#btn-undo");
  await expect(sheet.locator(HP)).toHaveText("20");
  await expect(sheet.locator("#btn-undo")).toHaveAccessibleName("Nothing to undo");

  await sheet.context().setOffline(false);
  await expect(sheet.locator("#btn-redo")).toHaveAccessibleName(/HP down 5/);
  await expect(sheet.locator(HP)).toHaveText("20");
  await expect(steps(sheet)).toHaveCount(0);
});

test("a meal shows its effects, and warns once none is left", async ({ page, context }) => {
  await heroOf(page, "fighting-fantasy", ["skill_potion"]);
  await context.setOffline(true);
  await typeOver(page, "#stat-provisions", "1");
  await typeOver(page, "#stat-stamina-current", "5");
  const meal = page.locator("#btn-action-eat");
  await meal.press("Enter");
  await expect(page.locator("#stat-stamina-current, #stat-provisions")).toHaveText(["9", "0"]);
  await meal.press("Enter");
  await expect(page.getByRole("alert")).toContainText("None seems to be left");
  await context.setOffline(false);
  await expect(steps(page)).toHaveCount(3);
  await expect(page.locator("#stat-stamina-current, #stat-provisions")).toHaveText(["9", "0"]);
});

test("a potion that raises a maximum and fills it shows both", async ({ page, context }) => {
  await heroOf(page, "fighting-fantasy", ["fortune_potion"]);
  const max = `${Number(await page.textContent("#stat-luck-max")) + 1}`;
  await context.setOffline(true);
  await page.click("#btn-luck-minus");
  await page.click("#btn-action-drink_fortune");
  await expect(page.locator("#stat-luck-current, #stat-luck-max")).toHaveText([max, max]);
  await context.setOffline(false);
  await expect(steps(page)).toHaveCount(2);
  await expect(page.locator("#alert")).toBeEmpty();
});

test("with no connection, a fight goes on by hand, and what needs the server says so", async ({ sheet, context }) => {
  await startFight(sheet, { name: "Troll", hp: 9, "stat-dex": 7 });
  await context.setOffline(true);
  await expect(sheet.locator("#fight-odds")).toBeHidden();
  await sheet.click("#btn-round");
  await expect(sheet.getByRole("alert")).toHaveText(/^No connection, and that needs one. Fight by hand/);
  await sheet.getByRole("link", { name: "Odds" }).click();
  await expect(sheet.getByRole("alert")).toHaveText("No connection, and that needs one.");
  await sheet.click("#dismiss-alert");

  await enter(sheet, "#input-dice", "4d1");
  await rowOf(sheet, "Troll").locator(".btn-damage").click();
  await sheet.click("#add-foe");
  await addCombatant(sheet, { name: "Rat", hp: 3, "stat-dex": 2, count: 2 });
  await damage(sheet, "Rat 2", 1);
  await expect(sheet.locator(".combatant-hp")).toHaveText(["20", "5", "3", "2"]);
  await sheet.click("#declare-result");
  await sheet.click("#btn-declare-escape");
  await expect(sheet.locator(".combatant:visible")).toHaveCount(0);

  await sheet.click("#add-foe");
  await addCombatant(sheet, { name: "Wolf 6 8" });
  await damage(sheet, "Wolf 6 8", 3);
  await sheet.locator("#fight-by-hand [name=amount]").first().fill("2");
  await sheet.locator("#fight-by-hand .btn-damage").first().click();
  await expect(sheet.locator("#fight-by-hand .combatant-hp")).toHaveText(["18", "−3"]);
  await context.setOffline(false);
  await expect(sheet.locator("#fight-by-hand")).toBeHidden();
  await expect(sheet.locator(".combatant-hp")).toHaveText(["18", "5"]);
  await expect(steps(sheet).filter({ hasText: "Rat 2" }).first()).toHaveText(/3 to 2/);
  await expect(sheet.locator("#alert")).toBeEmpty();
  await expect(sheet.locator("#outbox")).toBeHidden();
});

test("an encounter shows wounds, temporary HP, newcomers and turns at once", async ({ page, context }) => {
  await newEncounter(page, [{ name: "Ogre", max_hp: 30 }]);
  await context.setOffline(true);
  await rowOf(page, "Ogre").locator("[name=amount]").fill("5");
  await rowOf(page, "Ogre").locator(".btn-temp-hp").click();
  await damage(page, "Ogre", 7);
  await addCombatant(page, { name: "Imp", max_hp: 4 });
  await damage(page, "Imp", 9);
  for (let turn = 0; turn < 3; turn++) await page.click("#btn-next-turn");
  const shown = page.locator(".combatant-hp, [aria-current] .combatant-name, #round, #turn-holder");
  await expect(shown).toHaveText(["28", "Imp", "0", "2", "Imp"]);
  await context.setOffline(false);
  await expect(pending(page)).toHaveCount(0);
  await expect(shown).toHaveText(["28", "Imp", "0", "2", "Imp"]);
  await context.setOffline(true);
  await page.click("#btn-reset-encounter");
  await expect(shown).toHaveText(["Ogre", "30", "4", "1", "Ogre"]);
  await context.setOffline(false);
  await expect(pending(page)).toHaveCount(0);
  await expect(page.locator("#alert")).toBeEmpty();
});

test("full storage is reported on arrival, and an edit that it cannot keep is not shown as made", async ({ sheet, context }) => {
  await sheet.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1;) {
      try {
        localStorage.setItem(`${key++}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await sheet.reload();
  await expect(sheet.getByRole("alert")).toContainText("storage is full");
  await sheet.click("#dismiss-alert");
  await context.setOffline(true);
  await sheet.click("#btn-hp-minus5");
  await expect(sheet.getByRole("alert")).toHaveText(/^No connection.*storage is full/);
  await expect(sheet.locator(HP)).toHaveText("20");
});

test("denied storage is reported on arrival, and the sheet works while there is a connection", async ({ sheet, server }) => {
  await sheet.addInitScript(() => {
    const get = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await sheet.reload();
  await expect(sheet.getByRole("alert")).toContainText("full or blocked");
  expect(await inNextFrame(sheet, "#btn-hp-minus5", HP)).toMatch(/^15/);
  await sheet.fill("#notes-area", "Avoid 87");
  await expect.poll(() => server.sql("SELECT text FROM notes")).toBe("Avoid 87\n");
  await expect(steps(sheet)).toHaveText(["HP down 5, from 20 to 15"]);
});

test("an Undo that is tapped behind a hanging edit takes that edit back", async ({ sheet }) => {
  await sheet.click("#btn-bolt-plus");
  await settled(sheet);
  await sheet.route("**/*", (route) => setTimeout(() => route.abort().catch(() => {}), 3000));
  await sheet.click("#btn-hp-minus5");
  await sheet.click("#btn-undo");
  await expect(sheet.locator(HP)).toHaveText("20");
  await sheet.unrouteAll({ behavior: "ignoreErrors" });
  await expect(sheet.locator("#outbox")).toBeHidden();
  await expect(sheet.locator("#alert")).toBeEmpty();
  await sheet.reload();
  await expect(sheet.locator(`${HP}, #purse-amount`)).toHaveText(["20", "1"]);
});

test("a turn closes a fight that was won by hand, and a wound counts even if the fight has ended elsewhere", async ({ sheet, laptop }) => {
  await startFight(sheet, { name: "Troll", hp: 4, "stat-dex": 7 });
  await sheet.context().setOffline(true);
  await laptop.click("#declare-result");
  await laptop.click("#btn-declare-escape");
  await settled(laptop);
  await damage(sheet, await sheet.textContent("#character-name"), 3);
  await damage(sheet, "Troll", 4);
  await enter(sheet, "#input-section", "20");
  await expect(sheet.locator(".combatant:visible")).toHaveCount(0);
  await sheet.context().setOffline(false);
  await expect(laptop.locator(`${HP}, #current-section`)).toHaveText(["17", "20"]);
});

test("an effect moves a check's target, a derived stat is marked, and what only the server could tell is told", async ({ page }) => {
  await openAfter(page, "/characters/new?book=fabled-lands", [["#btn-quick-start"]]);
  await typeOver(page, "#stat-combat", "3");
  await settled(page);
  const [defence, purse] = await page.locator("#stat-defence, #purse-amount").allTextContents();
  await page.context().setOffline(true);
  await typeOver(page, "#stat-combat", "5");
  await expect(page.locator("#stat-defence[data-pending=unknown]")).toHaveText(defence);
  await page.locator("details:has(#btn-add-effect) > summary").click();
  const form = page.locator("form:has(#btn-add-effect)");
  await form.locator("[name=name]").fill("Curse");
  await form.locator("[name=stat]").selectOption("combat");
  await form.locator("[name=by]").fill("-1");
  await page.click("#btn-add-effect");
  await expect(page.locator(".check-button [data-shows=combat]")).toHaveText("+4");
  await enter(page, "#input-item", "12 shards");
  await page.context().setOffline(false);
  // The totals include the starting armour's +1.
  await expect(page.getByRole("alert")).toContainText(`Defence is now ${Number(defence) + 2}, not ${Number(defence) + 1}.`);
  await expect(page.getByRole("alert")).toContainText(`Shards is now ${Number(purse) + 12}, not ${purse}.`);
});

test("a slow refresh does not bring on another", async ({ sheet }) => {
  await sheet.clock.install();
  let refreshes = 0;
  const release = await holdBack(sheet, sheet.url());
  sheet.on("request", (request) => (refreshes += request.url() === sheet.url()));
  await sheet.evaluate(() => dispatchEvent(new Event("focus")));
  await sheet.clock.runFor(6000);
  await expect(sheet.locator("#outbox")).toBeVisible();
  release();
  await expect(sheet.locator("#outbox")).toBeHidden();
  await sheet.click("#btn-hp-minus");
  await settled(sheet);
  expect(refreshes).toBe(1);
});

test("a second tab shows what waits in the first", async ({ sheet, context }) => {
  const tab = await anotherTab(sheet);
  await context.route("**/actions", (route) => route.abort());
  await sheet.click("#btn-hp-minus5");
  await expect(tab.locator(`${HP}[data-pending]`)).toHaveText("15");
});
