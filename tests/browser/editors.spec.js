// Leaving an editor, and editors that another device has put out of date.

import { SETTINGS, audit } from "./support/audit.js";
import {
  addItem,
  enter,
  expect,
  holdBack,
  openAfter,
  setHidden,
  settled,
  startFight,
  stopTheClock,
  test,
  typeOver,
} from "./support/fixtures.js";

const steps = (page) => page.locator(".journal .step");
const itemField = (page, name) => page.locator(`#item-list [name=${name}]`);

async function turnTo(page, section) {
  await enter(page, "#input-section", section);
  await settled(page);
  await expect(page.locator("#current-section")).toHaveText(section);
}

async function typeNote(page, text) {
  await page.click("#current-section");
  await page.fill("#section-note", text);
}

test("leaving any editor saves it, and only Escape or Cancel discards", async ({ sheet }) => {
  await addItem(sheet, "Rope");
  await startFight(sheet, { name: "Rat", hp: 9, "stat-dex": 5 });
  for (const [opener, field] of [
    ["#character-name", "#edit-name"],
    ["#stat-hp-current", "#edit-stat-hp"],
    [".item-name", "#item-list [name=quantity]"],
    ["details .combatant-name", ".combatant-editor [name=hp]"],
    ["#fight-terms > summary", "[name=modifier]"],
  ]) {
    const [input, last] = [sheet.locator(field), await steps(sheet).first().textContent()];
    const stored = await input.inputValue();
    for (const discard of [() => input.press("Escape"), () => sheet.getByRole("button", { name: "Cancel" }).click()]) {
      await sheet.click(opener);
      await input.fill("6");
      await discard();
      await expect(input).toBeHidden();
      await expect(input).toHaveValue(stored);
    }
    await expect(steps(sheet).first()).toHaveText(last);
    await sheet.click(opener);
    await input.fill("7");
    await sheet.click("#journal-title");
    await expect(steps(sheet).first()).not.toHaveText(last);
    await sheet.reload();
    await expect(input).toHaveValue("7");
  }
});

test("a maximum and a value typed together are both saved", async ({ page }) => {
  await openAfter(page, "/characters/new?book=fighting-fantasy", [["#btn-roll-stats"], [".option"], ["#btn-start-adventure"]]);
  await page.click("#stat-skill-current");
  await page.fill("#edit-max-skill", "40");
  await enter(page, "#edit-stat-skill", "30");
  await expect(page.locator("#stat-skill-current, #stat-skill-max")).toHaveText(["30", "40"]);
});

test("a section's note outlives a reload, Back, a turn with invalid choices, and a tap on the map", async ({ sheet }) => {
  const note = sheet.locator(".section-note");
  await turnTo(sheet, "1");
  await typeNote(sheet, "Reloaded");
  await sheet.reload();
  await expect(note).toHaveText("Reloaded");
  await typeNote(sheet, "Went back");
  await sheet.goBack();
  await sheet.goForward();
  await expect(note).toHaveText("Went back");

  await typeNote(sheet, "Kept");
  await sheet.fill("#section-choices", "?!");
  await turnTo(sheet, "2");
  await expect(sheet.getByRole("alert")).toContainText("Type the sections");
  await expect(sheet.locator("#edited-section")).toHaveText("1");
  await enter(sheet, "#section-choices", "87");
  await expect(sheet.locator("#edited-section")).toHaveText("2");

  await sheet.click("#map-link");
  await sheet.click("#section-panel summary");
  await sheet.fill("#section-note", "Of two");
  await sheet.fill("#section-choices", "9");
  await sheet.click("#map-picture [data-section='1']");
  await expect(note).toHaveText("Kept");
  await expect(sheet.locator("#map-picture .picked")).toHaveAttribute("data-section", "1");
  await expect(sheet.locator("#map-picture [data-section='9']")).toBeVisible();
  await sheet.click("#map-picture [data-section='2']");
  await expect(note).toHaveText("Of two");
});

test("a refused editor that is left again hands its text to the list of unsaved changes", async ({ sheet }) => {
  await turnTo(sheet, "1");
  await typeNote(sheet, "Toll");
  await sheet.fill("#section-choices", "?!");
  await sheet.click("#journal-title");
  await expect(sheet.getByRole("alert")).toContainText("Type the sections");
  await expect(sheet.locator("#section-note")).toBeVisible();
  await sheet.click("#journal-title");
  await expect(sheet.locator("#section-note")).toBeHidden();
  await sheet.reload();
  await expect(sheet.locator("#outbox li")).toHaveText([/Toll.*Type the sections/s]);
});

test("Start Adventure uses the values that were typed, and waits while they are refused", async ({ page }) => {
  await openAfter(page, "/characters/new", [["#btn-roll-stats"], ["[data-talent=stealth]"]]);
  await page.click("#own-values > summary");
  await page.fill("#typed-hp", "many");
  for (let tap = 0; tap < 2; tap++) {
    await page.click("#btn-start-adventure");
    await settled(page);
    await expect(page.getByRole("alert")).toContainText("HP: Enter a whole number");
  }
  await page.fill("#typed-hp", "51");
  await page.click("#btn-start-adventure");
  await expect(page.locator("#stat-hp-current")).toHaveText("51");
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("Start Adventure gives way to a reminder while typed values are unused", async ({ page }) => {
    await page.goto("/");
    for (const control of ["#btn-roll-stats", "[data-talent=stealth]", "#own-values > summary"]) await page.click(control);
    await expect(page.locator("#own-values-first")).toBeHidden();
    await page.locator("#typed-hp").pressSequentially("5");
    await page.click("#input-name");
    await expect(page.locator("#own-values-first")).toBeVisible();
    await expect(page.locator("#btn-start-adventure")).toBeHidden();
    await page.click("#own-values .btn-cancel");
    await expect(page.locator("#btn-start-adventure")).toBeVisible();
  });
});

test("a title that is corrected by leaving its field stays on its page", async ({ page }) => {
  await openAfter(page, "/characters/new?book=blank", [["#btn-start-adventure", { title: "Towre" }]]);
  await page.click("#title-link");
  await page.fill("#input-title", "Tower");
  await page.click("#input-next-title");
  await expect(page.locator("h1")).toHaveText("Tower");
  await expect(page.locator("#input-next-title")).toBeFocused();
});

test("an open editor takes in the other device's fields, and keeps its own", async ({ sheet, laptop }) => {
  await addItem(sheet, "Rope");
  await sheet.click(".item-name");
  await itemField(sheet, "note").fill("Frayed");
  await laptop.click(".item-name");
  await enter(laptop, "#item-list [name=quantity]", "3");
  await expect(itemField(sheet, "quantity")).toHaveValue("3");
  await sheet.keyboard.press("Enter");
  await expect(laptop.locator(".item-quantity, .item-note")).toHaveText(["×3", "Frayed"]);
});

test("a note stays with its section when another device turns the page", async ({ sheet, laptop }) => {
  await turnTo(sheet, "40");
  await typeNote(sheet, "Of 40");
  await turnTo(laptop, "41");
  await typeNote(laptop, "Of 41");
  await laptop.keyboard.press("Enter");
  await expect(sheet.locator(".section-note")).toHaveText("Of 41");
  await expect(sheet.locator("#section-note")).toBeFocused();
  await sheet.click("#journal-title");
  await expect(sheet.locator("#section-note")).toHaveValue("Of 41");
  await turnTo(laptop, "40");
  await expect(laptop.locator(".section-note")).toHaveText("Of 40");
});

test("an item that is removed elsewhere keeps its editor until that is cancelled", async ({ sheet, laptop }) => {
  await addItem(sheet, "Rope");
  await sheet.click(".item-name");
  await itemField(sheet, "note").fill("Frayed");
  await laptop.click(".btn-remove-item");
  await expect(steps(sheet)).toHaveCount(2);
  await sheet.keyboard.press("Enter");
  await expect(sheet.getByRole("alert")).toContainText("no longer in the inventory");
  await expect(itemField(sheet, "note")).toHaveValue("Frayed");
  await sheet.keyboard.press("Escape");
  await expect(sheet.locator(".item-name")).toHaveCount(0);
});

test("settings changed on two devices are both kept, and each sees the other's", async ({ sheet, laptop }) => {
  await openAfter(sheet, "/arithmancy", [["#btn-new-learner", { name: "Mina" }]]);
  await sheet.goto(`${sheet.url()}/progress`);
  await laptop.goto(sheet.url());
  await laptop.context().setOffline(true);
  await sheet.check("#pace-relaxed");
  await settled(sheet);
  await laptop.check("#reduced_motion");
  await laptop.context().setOffline(false);
  for (const page of [sheet, laptop]) await expect(page.locator("#pace-relaxed:checked, #reduced_motion:checked")).toHaveCount(2);
});

test("the player's own queued taps conflict with neither an undo nor an editor", async ({ sheet }) => {
  await stopTheClock(sheet);
  const release = await holdBack(sheet, "**/actions");
  await sheet.click("#btn-hp-minus5");
  await typeOver(sheet, "#stat-hp-current", "9");
  await sheet.click("#journal-title");
  for (const button of ["#btn-hp-minus", "#btn-hp-minus", "#btn-undo", "#btn-undo", "#btn-redo"])
    await sheet.click(button, { force: true });
  release();
  await settled(sheet);
  await expect(sheet.locator("#stat-hp-current")).toHaveText("8");
  await expect(sheet.locator("#alert")).toBeEmpty();
});

test("an undo names what was shown when it was tapped, not what arrived while it waited", async ({ sheet, laptop }) => {
  const release = await holdBack(sheet, sheet.url());
  const refresh = sheet.waitForRequest(sheet.url());
  await enter(laptop, "#input-item", "Comb");
  await refresh;
  await sheet.click("#btn-undo", { force: true });
  release();
  await expect(sheet.getByRole("alert")).toContainText("was behind");
  await expect(sheet.locator(".item-name")).toHaveText("Comb");
});

test("Undo takes back the step on its button, and the editor that it leaves is saved", async ({ sheet }) => {
  await sheet.click("#btn-hp-minus5");
  await sheet.click("#purse-amount");
  await sheet.keyboard.type("77");
  await sheet.click("#btn-undo");
  await expect(sheet.locator("#stat-hp-current, #purse-amount")).toHaveText(["20", "77"]);
});

test("closing the tab sends what an open editor holds", async ({ sheet, laptop }) => {
  await sheet.click("#stat-hp-current");
  await sheet.keyboard.type("7");
  await sheet.close();
  await expect(laptop.locator("#stat-hp-current")).toHaveText("7");
});

test("text in an open editor outlives a hidden tab that ends without warning", async ({ sheet, context }) => {
  await turnTo(sheet, "1");
  await typeNote(sheet, "Toll");
  for (const isHidden of [true, false]) await setHidden(sheet, isHidden);
  await expect.poll(() => sheet.evaluate(() => localStorage.length)).toBe(0);
  await setHidden(sheet, true);
  const next = await context.newPage();
  await next.goto(sheet.url());
  await next.click("#outbox summary");
  await expect(next.locator("#outbox li")).toHaveText([/§ 1 · Note → Toll.*not saved/s]);
  await next.getByRole("button", { name: "Try again" }).click();
  await expect(next.locator(".section-note")).toHaveText("Toll");
});

test("on the map, a refused note keeps its own section on show", async ({ sheet }) => {
  for (const section of ["1", "20"]) await turnTo(sheet, section);
  await sheet.click("#map-link");
  await sheet.click("#section-panel summary");
  await sheet.fill("#section-choices", "?!");
  await sheet.click("#map-picture [data-section='1']");
  await settled(sheet);
  await expect(sheet.locator("#section-panel h2")).toHaveText("§ 20");
  await expect(sheet.locator("#map-picture .picked")).toHaveAttribute("data-section", "20");
  await expect(sheet.locator("#section-choices")).toHaveValue("?!");
});

test("a double tap on the death notice's Undo undoes one step", async ({ sheet }) => {
  await typeOver(sheet, "#stat-hp-current", "0");
  for (const item of ["Rope", "Lamp"]) await enter(sheet, "#input-item", item);
  await expect(steps(sheet)).toHaveCount(3);
  await sheet.dblclick("#btn-undo-death", { delay: 100 });
  await settled(sheet);
  await expect(steps(sheet)).toHaveCount(2);
});

for (const setting of SETTINGS) {
  test.describe(`${setting.colorScheme}, ${setting.locale}, ${setting.viewport.width} px`, () => {
    test.use(setting);

    test("two values for one number ask, and a second Enter replaces the other", async ({ sheet, laptop }) => {
      await sheet.click("#stat-hp-current");
      await sheet.keyboard.type("5");
      await typeOver(laptop, "#stat-hp-current", "12");
      await expect(sheet.locator("#stat-hp-current")).toHaveText("12");
      await sheet.keyboard.press("Enter");
      await expect(sheet.getByRole("alert")).toContainText("12");
      await expect(sheet.locator("#edit-stat-hp")).toHaveValue("5");
      await audit(sheet);
      await sheet.keyboard.press("Enter");
      await expect(laptop.locator("#stat-hp-current")).toHaveText("5");
    });

    test("an older copy of a rulebook shows the newer text below its own", async ({ sheet, laptop }) => {
      const text = (title) => `format = 1\ntitle = "${title}"`;
      await openAfter(sheet, "/rulebooks/new", [["#btn-save-rulebook", { text: text("First") }]]);
      await laptop.goto(sheet.url());
      const save = async (page, title) => {
        await page.fill("#rulebook-text", text(title));
        await page.press("#btn-save-rulebook", "Enter");
        await settled(page);
      };
      for (const title of ["Second", "Theirs"]) await save(laptop, title);
      await save(sheet, "Mine");
      await expect(sheet.locator("#their-text")).toHaveValue(text("Theirs"));
      await expect(sheet.locator("#rulebook-text")).toHaveValue(text("Mine"));
      await audit(sheet);
      await save(sheet, "Mine");
      await expect(sheet.locator("h1")).toHaveText("Mine");
      await expect(sheet.locator("#their-text")).toHaveCount(0);
    });
  });
}
