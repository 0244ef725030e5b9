// The sheets of the built-in books, their fights, and the rulebook editor.

import { SETTINGS, audit } from "./support/audit.js";
import { KAI, heroOf, pick } from "./support/books.js";
import { PHONE, enter, expect, holdBack, openTab, settled, startFight, test } from "./support/fixtures.js";

const VARIANT = 'format = 1\nextends = "harp"\ntitle = "Mine"\n\n[stats.fear]\nname = "Fear"\nstart = 2\n';

test.describe("on a phone", () => {
  test.use({ viewport: PHONE });

  // Whatever the dice show, one round cannot end these fights.
  for (const [book, options, foe, steps] of [
    ["harp", ["stealth"], { "stat-dex": 1 }],
    ["fighting-fantasy", ["skill_potion"], { "stat-skill": 1 }],
    ["lone-wolf", KAI, { "stat-combat_skill": 15 }, [["#edit-stat-combat_skill-submit", { value: 12 }]]],
    ["fabled-lands", ["rogue"], { "stat-combat": -20, "stat-defence": 7 }],
  ]) {
    test(`in ${book}, the foe and the round button are in sight, and a round moves neither`, async ({ page }) => {
      await heroOf(page, book, options, steps);
      await startFight(page, { name: "Ogre", hp: 99, ...foe });
      const place = await page.locator("#btn-round").boundingBox();
      expect(place.y + place.height).toBeLessThanOrEqual((await page.locator("#undo-bar").boundingBox()).y);
      await page.click("#btn-round");
      await expect(page.locator(".blow .die").first()).toBeVisible();
      expect(await page.locator("#btn-round").boundingBox()).toEqual(place);
    });
  }

  test("a maximum beside a value is typed over where it is tapped", async ({ page }) => {
    await heroOf(page, "fighting-fantasy", ["skill_potion"]);
    await page.click("#stat-skill-max");
    await page.keyboard.type("5\n");
    await expect(page.locator("#ability-skill .pair")).toHaveText("Skill 5/5");
  });
});

test("a double tap on an offer spends once, and real dice are used once", async ({ sheet }) => {
  await startFight(sheet, { name: "Ogre", hp: 30, "stat-dex": 1 });
  await sheet.click("#real-round summary");
  await enter(sheet, "[name=faces]", "44");
  await expect(sheet.locator("#offers")).toContainText("Hit: 1 Luck");
  await expect(sheet.locator("[name=faces]")).toHaveValue("");

  await sheet.fill("[name=faces]", "1");
  const release = await holdBack(sheet, "**/actions");
  await sheet.dblclick("#offers [value='1']");
  release();
  await expect(sheet.locator("#offers")).toContainText("Deal 3: 1 Luck");
  await expect(sheet.locator("#stat-luck")).toHaveText("2");
});

test("undoing a fight's terms also unticks them", async ({ sheet }) => {
  await startFight(sheet, { name: "Ogre", hp: 30, "stat-dex": 6 });
  await sheet.click("#fight-terms summary");
  await sheet.check("[name=foe_first]");
  await sheet.click("#btn-set-terms");
  await settled(sheet);
  await expect(sheet.locator("[name=foe_first]")).toBeChecked();
  await sheet.click("#btn-undo");
  await expect(sheet.locator("[name=foe_first]")).not.toBeChecked();
});

test("a check's chance follows the Difficulty as it is typed, and a dropped die is struck through", async ({ page }) => {
  await heroOf(page, "fabled-lands", ["rogue"]);
  const chance = page.locator("#btn-check-ability-thievery small");
  await expect(chance).toHaveText("+6 · 83.3%");
  for (const [difficulty, shown] of [
    ["7", "100%"],
    ["18", "0%"],
    ["17", "2.8%"],
  ]) {
    await enter(page, "#check-ability [name=difficulty]", difficulty);
    await expect(chance).toHaveText(`+6 · ${shown}`);
  }
  await expect(page.locator("#dice-result")).toHaveText("-");
  await chance.click();
  await expect(page.locator("#dice-tray")).toContainText("to beat 17");
  await enter(page, "#input-dice", "4d6dl1");
  await expect(page.locator("#dice-tray .dropped")).toHaveCSS("text-decoration-line", "line-through");
});

test("a mistake in the editor is selected, and the mended book can be played", async ({ page }) => {
  await page.goto("/rulebooks/new");
  await page.fill("#rulebook-text", VARIANT.replace("start", "strat"));
  await page.click("#btn-save-rulebook");
  await expect(page.getByRole("alert")).toContainText("Line 7");
  await expect(page.locator("#rulebook-text")).toBeFocused();
  await page.keyboard.type("start = 4");
  await page.click("#btn-save-rulebook");
  await page.click("#play-rulebook");
  await page.click("#btn-roll-stats");
  await expect(page.locator("#creation-fear")).toHaveText("4");

  await page.goto("/rulebooks");
  await page.setInputFiles("#input-file", { name: "b.toml", mimeType: "text/plain", buffer: Buffer.from(VARIANT, "utf16le") });
  await page.click("#btn-upload");
  await expect(page.locator("#rulebook-text")).toHaveValue(VARIANT);
});

test("health below zero has its sign before its digits", async ({ page }) => {
  await page.goto("/rulebooks/new");
  await page.fill("#rulebook-text", 'format = 1\ntitle = "Debts"\n[stats.hp]\nname = "HP"\nrole = "health"\nstart = 3\nrange = [-9, 9]');
  await page.click("#btn-save-rulebook");
  await page.click("#play-rulebook");
  await page.click("#btn-roll-stats");
  await page.click("#btn-start-adventure");
  await page.click("#btn-hp-minus5");
  await expect(page.locator("#stat-hp")).toHaveText("-2");
  const [sign, digit] = await page.locator("#stat-hp").evaluate(({ firstChild: text }) =>
    [0, 1].map((index) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + 1);
      return range.getBoundingClientRect().x;
    }),
  );
  expect(sign).toBeLessThan(digit);
});

for (const settings of SETTINGS) {
  test.describe(`${settings.colorScheme}, ${settings.locale}, ${settings.viewport.width} px`, () => {
    test.use(settings);

    test("the other books' sheets pass the audit", async ({ page }) => {
      test.slow();
      await page.setViewportSize({ width: settings.viewport.width, height: 3000 });
      await pick(page, "lone-wolf", []);
      for (const option of KAI) await page.click(`.option[value=${option}]`);
      await page.waitForSelector("#btn-start-adventure");
      await audit(page);
      await heroOf(page, "fabled-lands", ["rogue"]);
      if (await page.isVisible("#tabs")) await page.click("#more-dice > summary");
      await enter(page, "#input-dice", "100d1000*100d1000");
      await settled(page);
      await audit(page);

      await heroOf(page, "house-of-hell");
      await openTab(page, "bag");
      await page.click("#add-effect summary");
      await page.fill("#add-effect [name=name]", "W".repeat(60));
      await enter(page, "#add-effect [name=by]", "99");
      await settled(page);
      await audit(page);
      await openTab(page, "play");
      await startFight(page, { name: "Ghoul", hp: 9, "stat-skill": 7, count: 2 });
      await page.click("#btn-round");
      await page.click("#fight-terms summary");
      await page.waitForSelector("#offers");
      await audit(page);
    });

    test("the odds and the rulebooks pass the audit", async ({ page }) => {
      for (const path of [
        "/odds?dice=20d6&total=70",
        "/odds/fight?hero.dex=7&hero.hp=9&foe.dex=7&foe.hp=9",
        "/rulebooks",
        "/rulebooks/harp",
      ]) {
        await page.goto(path);
        await audit(page);
      }
    });
  });
}

test("a refused item comes back with its slot", async ({ page }) => {
  await heroOf(page, "destinyquest", ["mage"]);
  await openTab(page, "bag");
  await page.selectOption("#add-item-form select", "head");
  await enter(page, "#input-item", "x".repeat(61));
  await expect(page.locator("#alert")).toContainText("60");
  await expect(page.locator("#input-item")).toHaveValue("x".repeat(61));
  await expect(page.locator("#add-item-form select")).toHaveValue("head");
});
