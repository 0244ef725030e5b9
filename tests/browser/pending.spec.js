// How edits that wait for a connection are shown on the page, and named in the outbox.

import { audit } from "./support/audit.js";
import { PHONE, addCombatant, damage, enter, expect, newEncounter, openAfter, rowOf, settled, test, typeOver } from "./support/fixtures.js";
import { test as withWorker, untilKept } from "./support/link.js";

const struck = (page) => page.locator(".removed bdi");

async function addExtra(page, kind, name, by) {
  await page.click(`#add-${kind} > summary`);
  if (by) await page.fill("#add-effect [name=by]", by);
  await enter(page, `#add-${kind} [name=name]`, name);
}

async function untilSaved(page) {
  await expect(page.locator("[data-pending], .removed, #outbox:visible")).toHaveCount(0);
}

withWorker("bookmarks, effects, counters, lists and choices show while they wait, after a reload too", async ({ sheet, link }) => {
  await enter(sheet, "#input-bookmark", "Inn");
  await addExtra(sheet, "effect", "Mead", "1");
  await addExtra(sheet, "counter", "Days");
  await settled(sheet);
  link.set("cut");
  await sheet.click("#effects .effect");
  await addExtra(sheet, "effect", "<i>Curse", "-2");
  await sheet.click("#extras .effect");
  await addExtra(sheet, "counter", "Arrows");
  await addExtra(sheet, "list", "Clues");
  await sheet.click(".bookmark summary");
  await sheet.click(".btn-remove-bookmark");
  await enter(sheet, "#input-bookmark", "Gate");
  await sheet.click("#stat-talent");
  await sheet.click("#option-talent-instinct");
  await expect(sheet.locator("#outbox li")).toHaveCount(8);

  await sheet.reload();
  await expect(sheet.locator(".unsaved")).toHaveText(["<i>Curse −2", "Arrows", "Clues", "Gate"]);
  await expect(struck(sheet)).toHaveText([/Mead/, "Days", "Inn"]);
  await expect(sheet.locator("[data-shows='@choice-talent'][data-pending]")).toHaveText(["Instinct", "Instinct"]);
  await sheet.evaluate(() => scrollTo(0, 0));
  await audit(sheet);
  await sheet.click("#stat-talent");
  await expect(sheet.locator("#choice-talent [aria-pressed=true]")).toHaveText("Instinct");
  await sheet.keyboard.press("Escape");
  for (let undo = 0; undo < 3; undo++) await sheet.press("#btn-undo", "Enter");
  await expect(sheet.locator(".unsaved")).toHaveText(["<i>Curse −2", "Arrows", "Clues"]);
  await expect(struck(sheet)).toHaveText([/Mead/, "Days"]);
  await expect(sheet.locator("#stat-talent")).toHaveText("Stealth");

  link.set("pass");
  await untilSaved(sheet);
  await expect(sheet.locator(".effect, .bookmark-name")).toHaveText([/<i>Curse/, "Arrows", "Clues", "Inn"]);
});

withWorker("conditions show on their row while they wait, after a reload too", async ({ page, link }) => {
  await newEncounter(page, [{ name: "Ogre", max_hp: 30 }]);
  await untilKept(page);
  await page.click(".combatant-name");
  await page.click("[value=blinded]");
  await settled(page);
  link.set("cut");
  for (const condition of ["blinded", "prone", "stunned", "stunned"]) await page.click(`[value=${condition}]`);
  await enter(page, "input[name=add]", 'Hexed "twice"');
  await expect(page.locator("#outbox li")).toHaveCount(5);
  await page.reload();
  await expect(page.locator(".traits .unsaved")).toHaveText(["Prone", 'Hexed "twice"']);
  await expect(struck(page)).toHaveText("Blinded");
  link.set("pass");
  await untilSaved(page);
  await expect(page.locator(".condition")).toHaveText(["Prone", 'Hexed "twice"']);
});

test("a word and one of several picks show while they wait", async ({ page, context }) => {
  await openAfter(page, "/characters/new?book=vulcanverse", [["#btn-quick-start"]]);
  await context.setOffline(true);
  const list = page.locator(".list:has(.words)").first();
  await list.locator("summary").click();
  await list.locator("input[name=name]").fill("Zephyr");
  await page.keyboard.press("Enter");
  await expect(list.locator(".unsaved")).toHaveText("Zephyr");
  await context.setOffline(false);
  await untilSaved(page);
  await expect(list.locator(".words [aria-pressed=true]")).toHaveText("Zephyr");

  await openAfter(page, "/characters/new?book=lone-wolf", [["#btn-quick-start"]]);
  await context.setOffline(true);
  const choice = page.locator(".choice.several").first();
  const [, ...others] = (await choice.locator("summary b").textContent()).split(", ");
  await choice.locator("summary").click();
  await choice.locator("[aria-pressed=true]").first().click();
  await expect(choice.locator("summary b[data-pending]")).toHaveText(others.join(", "));
  await context.setOffline(false);
  await untilSaved(page);
  await expect(choice.locator("summary b")).toHaveText(others.join(", "));
});

test("a hero whose first turn still waits can note and tick sections", async ({ sheet, context }) => {
  await context.setOffline(true);
  await expect(sheet.locator("#btn-note-choices")).toBeHidden();
  await enter(sheet, "#input-section", "9");
  await sheet.click("#btn-undo");
  await expect(sheet.locator("#section-editor[inert] #current-section")).toHaveText("-");
  await enter(sheet, "#input-section", "1");
  await sheet.click("#btn-note-choices");
  await sheet.keyboard.type("12, 87");
  await sheet.click("#tick-1");
  await enter(sheet, "#section-note", "A fork");
  await expect(sheet.locator("#trail-known [data-pending]")).toHaveText(["A fork", "12, 87"]);
  await context.setOffline(false);
  await untilSaved(sheet);
  await expect(sheet.locator(".exit b, .section-note, #ticked")).toHaveText(["12", "87", "A fork", /1/]);
});

test("a waiting edit is named by what it does", async ({ sheet, context }) => {
  await enter(sheet, "#input-item", "Torch");
  await settled(sheet);
  await context.setOffline(true);
  await enter(sheet, "#input-section", "212");
  await typeOver(sheet, "#stat-hp-current", "-3");
  await typeOver(sheet, "#purse-amount", "40");
  await typeOver(sheet, "#character-name", "Bea");
  await sheet.click(".item-name");
  await enter(sheet, "#item-list [name=quantity]", "3");
  await addExtra(sheet, "effect", "Curse", "-1");
  await sheet.click("#add-foe");
  await addCombatant(sheet, { name: "Troll", hp: 9, "stat-dex": 7 });
  await damage(sheet, "Troll", 2);
  await expect(rowOf(sheet, "Troll")).toBeVisible();
  await expect(sheet.locator("#outbox li")).toHaveText([
    ...["Turn to 212", "−3 HP", "Bolts → 40", "Name → Bea", "Torch · Quantity → 3", "Add · Curse, Change -1"],
    ...["Start a fight · Dexterity 7, HP 9, Troll", "Damage Troll · 2"],
  ]);
});

for (const viewport of [PHONE, { width: 320, height: 568 }, { width: 1280, height: 800 }]) {
  test(`the offline bar leaves the hero's name within reach at ${viewport.width} px`, async ({ sheet, context }) => {
    await sheet.setViewportSize(viewport);
    await context.setOffline(true);
    await sheet.click("#btn-hp-minus");
    await expect(sheet.locator("#outbox li")).toHaveCount(1);
    await sheet.click("#character-name", { position: { x: 20, y: 10 } });
    await expect(sheet.locator("#edit-name")).toBeFocused();
  });
}

// One `:has()` with a universal or a common element after it is enough to make every new element restyle the sheet.
test("a roll restyles a small part of the sheet", async ({ sheet, browser }) => {
  await sheet.setViewportSize(PHONE);
  await sheet.route("**/actions", () => {});
  await sheet.evaluate(() => document.body.offsetHeight);
  await browser.startTracing(sheet, { categories: ["devtools.timeline"] });
  await sheet.evaluate(async () => {
    document.getElementById("btn-roll-2d6").click();
    await null;
    return document.body.offsetHeight;
  });
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const counts = traceEvents.filter(({ name }) => name === "UpdateLayoutTree").map(({ args }) => args.elementCount);
  expect(counts[0]).toBeGreaterThan(0);
  expect(counts[0]).toBeLessThan(100);
});
