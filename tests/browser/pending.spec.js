// How edits that wait for a connection are shown on the page, and named in the outbox.

import { audit } from "./support/audit.js";
import {
  PHONE,
  addCombatant,
  addItem,
  anotherTab,
  damage,
  enter,
  expect,
  newEncounter,
  openAfter,
  rowOf,
  settled,
  test,
  typeOver,
  untilSaved,
} from "./support/fixtures.js";
import { test as withWorker, untilKept } from "./support/link.js";

const struck = (page) => page.locator(".removed bdi");

async function addExtra(page, kind, name, by, stat = "dex") {
  await page.click(`#add-${kind} > summary`);
  if (by) await page.selectOption("#add-effect [name=stat]", stat);
  if (by) await page.fill("#add-effect [name=by]", by);
  await enter(page, `#add-${kind} [name=name]`, name);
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
  await expect(sheet.locator(".unsaved")).toHaveText(["<i>Curse · Dexterity −2", "Arrows", "Clues", "Gate"]);
  await expect(struck(sheet)).toHaveText([/Mead/, "Days", "Inn"]);
  await expect(sheet.locator("[data-shows='@choice-talent'][data-pending]")).toHaveText(["Instinct", "Instinct"]);
  await sheet.evaluate(() => scrollTo(0, 0));
  await audit(sheet);
  await sheet.click("#stat-talent");
  await expect(sheet.locator("#choice-talent [aria-pressed=true]")).toHaveText("Instinct");
  await sheet.keyboard.press("Escape");
  for (let undo = 0; undo < 3; undo++) await sheet.press("#btn-undo", "Enter");
  await expect(sheet.locator(".unsaved")).toHaveText(["<i>Curse · Dexterity −2", "Arrows", "Clues"]);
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
  await enter(page, "input[name=add]", "Prone");
  await expect(page.locator("#outbox li")).toContainText(["Ogre · Blinded → no", "Prone", "Stunned", "Stunned → no", "Hexed", "Prone"]);
  await page.click("#btn-undo");
  await damage(page, "Ogre", 30);
  await expect(page.locator(".status")).toBeHidden();
  await page.reload();
  await expect(page.locator(".traits .unsaved")).toHaveText(["Prone", 'Hexed "twice"']);
  await expect(struck(page)).toHaveText("Blinded");
  link.set("pass");
  await untilSaved(page);
  await expect(page.locator(".condition")).toHaveText(["Prone", 'Hexed "twice"']);
});

withWorker("a choice can be changed back, or again, after a reload", async ({ sheet, link }) => {
  for (const [first, second, saved] of [
    ["instinct", "stealth", "Stealth"],
    ["instinct", "herbology", "Herbology"],
  ]) {
    link.set("cut");
    await sheet.click("#stat-talent");
    await sheet.click(`#option-talent-${first}`);
    await sheet.reload();
    await sheet.click("#stat-talent");
    await sheet.click(`#option-talent-${second}`);
    link.set("pass");
    await untilSaved(sheet);
    await expect(sheet.locator("#alert, #stat-talent")).toHaveText(["", saved]);
  }
});

withWorker("a tick follows its section through turns, reloads, another tab and Undo", async ({ sheet, link }) => {
  await enter(sheet, "#input-section", "40");
  await settled(sheet);
  const tab = await anotherTab(sheet);
  link.set("cut");
  const isTicked = (page, state) => expect(page.locator("#tick-1")).toHaveAttribute("aria-pressed", `${state}`);
  const tick = async () => {
    await sheet.click("#current-section");
    await sheet.click("#tick-1");
    await sheet.keyboard.press("Escape");
  };
  await tick();
  await isTicked(tab, true);
  await sheet.reload();
  await isTicked(sheet, true);
  await sheet.click("#btn-undo");
  for (const page of [sheet, tab]) await isTicked(page, false);
  await tab.close();

  for (const section of ["40", "41"]) {
    await enter(sheet, "#input-section", section);
    await tick();
    await enter(sheet, "#input-section", "50");
    await isTicked(sheet, false);
    await enter(sheet, "#input-section", section);
    await isTicked(sheet, true);
    await expect(sheet.locator("#trail-known [data-pending]")).toHaveText("✓ Box 1");
  }
  link.set("pass");
  await untilSaved(sheet);
  await isTicked(sheet, true);
});

withWorker("an effect moves a bonus and its total, ends only once, and does nothing if it will be refused", async ({ sheet, link }) => {
  await addExtra(sheet, "effect", "Mead", "2");
  await settled(sheet);
  link.set("cut");
  await addExtra(sheet, "effect", "Curse", "-3");
  await expect(sheet.locator("#bonus-dex")).toHaveText("−1 = 6");
  await sheet.click("#effects .effect");
  await sheet.reload();
  await sheet.click("#effects .effect");
  await addExtra(sheet, "effect", "Luck", "1d6");
  await expect(sheet.locator("#outbox li")).toHaveCount(3);
  await expect(sheet.locator("#bonus-dex, .unsaved")).toHaveText(["−3 = 4", /Curse/]);
});

test("an effect on health puts it in doubt until it is saved, and what it made of it is reported", async ({ sheet, context }) => {
  await context.setOffline(true);
  await addExtra(sheet, "effect", "Fever", "-2", "hp");
  await expect(sheet.locator(":is(#stat-hp-current, .health-now)[data-pending=unknown]")).toHaveText(["20", "20"]);
  await context.setOffline(false);
  await untilSaved(sheet);
  await expect(sheet.getByRole("alert")).toContainText("HP is now 18, not 20.");
});

test("a total that a stowed weapon changes is in doubt until it is saved, and then reported", async ({ page, context }) => {
  await openAfter(page, "/characters/new?book=lone-wolf", [["#btn-quick-start"]]);
  await typeOver(page, "#stat-combat_skill", "15");
  await settled(page);
  await context.setOffline(true);
  for (const button of await page.locator("#list-weapons .btn-equip").all()) await button.click();
  await expect(page.locator("#outbox li").first()).toHaveText(/^Equipped .* → no$/);
  await expect(page.locator("[data-shows='combat_skill.bonus'][data-pending=unknown]")).toBeVisible();
  await context.setOffline(false);
  await untilSaved(page);
  const total = (await page.textContent("#bonus-combat_skill")).split("= ")[1];
  await expect(page.getByRole("alert")).toContainText(`Combat Skill is now ${total}, not`);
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
  await expect(sheet.locator("#trail-known [data-pending]")).toHaveText(["A fork", "12, 87", "✓ Box 1"]);
  await context.setOffline(false);
  await untilSaved(sheet);
  await expect(sheet.locator(".exit b, .section-note, #ticked")).toHaveText(["12", "87", "A fork", /1/]);
});

test("a waiting edit is named by what it does", async ({ sheet, context }) => {
  await addItem(sheet, "Torch");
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
    ...["Turn to 212", "−3 HP", "Bolts → 40", "Name → Bea", "Torch · Quantity → 3", "Curse · Dexterity −1"],
    ...["Start a fight · Dexterity 7, HP 9, Troll", "Damage Troll · 2"],
  ]);
});

for (const viewport of [PHONE, { width: 320, height: 568 }, { width: 1280, height: 800 }]) {
  test(`the offline bar leaves the hero's name within reach at ${viewport.width} px`, async ({ sheet, context }) => {
    await sheet.setViewportSize(viewport);
    await context.setOffline(true);
    await sheet.click("#btn-hp-minus");
    await expect(sheet.locator("#outbox li")).toHaveCount(1);
    await sheet.press("#outbox summary", "Enter");
    await sheet.keyboard.press("Escape");
    await sheet.click("#character-name", { position: { x: 20, y: 10 } });
    await expect(sheet.locator("#edit-name")).toBeFocused();
  });
}

test("a combatant that is removed offline from its open row is gone on reconnecting", async ({ page, context }) => {
  await page.setViewportSize(PHONE);
  await newEncounter(page, [{ name: "Ogre", max_hp: 9 }]);
  await context.setOffline(true);
  await page.click(".combatant-name");
  await page.click(".btn-remove");
  await expect(page.locator(".combatant.removed summary")).toBeFocused();
  await context.setOffline(false);
  await expect(page.locator("#tracker-section > .empty")).toBeVisible();
  await expect(page.locator(".combatant, #tracker-tools:visible")).toHaveCount(0);
});

test("the name of a new item, bookmark or foe is marked until it is saved", async ({ sheet, context }) => {
  await context.setOffline(true);
  await enter(sheet, "#input-item", "Rope");
  await sheet.click("#btn-add-bookmark");
  await sheet.click("#add-foe");
  await addCombatant(sheet, { name: "Orc", hp: 3, "stat-dex": 5 });
  const names = [".item-name", "#bookmarks li bdi", ".combatant-name:has-text('Orc')"].map((it) => sheet.locator(it).first());
  for (const name of names) await expect(name).toHaveCSS("text-decoration-style", "dashed");
  await context.setOffline(false);
  await untilSaved(sheet);
  for (const name of names) await expect(name).not.toHaveCSS("text-decoration-style", "dashed");
});

/** Returns the most elements that were restyled at once while `act` ran. */
async function mostRestyled(page, act) {
  const [browser, restyle] = [page.context().browser(), () => page.evaluate(() => document.body.offsetHeight)];
  await restyle();
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await act();
  await restyle();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  // The file of icons is styled too, as a document of its own.
  const { frameTree } = await (await page.context().newCDPSession(page)).send("Page.getFrameTree");
  const restyles = traceEvents.filter(({ name, args }) => name === "UpdateLayoutTree" && args.beginData.frame === frameTree.frame.id);
  const counts = restyles.map(({ args }) => args.elementCount);
  expect(Math.max(...counts)).toBeGreaterThan(0);
  return Math.max(...counts);
}

// One `:has()` with a universal or a common element after it is enough to make every new element restyle the sheet.
test("a roll restyles a small part of the sheet", async ({ sheet }) => {
  await sheet.setViewportSize(PHONE);
  await sheet.route("**/actions", () => {});
  expect(await mostRestyled(sheet, () => sheet.evaluate(() => document.getElementById("btn-roll-2d6").click()))).toBeLessThan(100);
});

test("a wound and its reply restyle a small part of a long encounter", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await newEncounter(page, [{ name: "Rat", max_hp: 99, count: 200 }]);
  await damage(page, "Rat 3", 1);
  const wound = async () => {
    await page.keyboard.press("Enter");
    await settled(page);
  };
  expect(await mostRestyled(page, wound)).toBeLessThan(150);
  await expect(page.locator("#combatant-3 .combatant-hp")).toHaveText("97");
});
