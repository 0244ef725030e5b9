// Fights by a book's steps, and the parts of a sheet that some books add.

import { SETTINGS, audit } from "./support/audit.js";
import { heroOf } from "./support/books.js";
import { PHONE, addItem, enter, expect, holdBack, openTab, settled, startFight, test } from "./support/fixtures.js";

test.describe("on a phone", () => {
  test.use({ viewport: PHONE });

  test("with three foes, the offers are in sight whenever the button that declines them is", async ({ page }) => {
    await heroOf(page, "fighting-fantasy", ["skill_potion"]);
    await startFight(page, { name: "Orc", hp: 20, "stat-skill": -20, count: 3 });
    await page.locator("#btn-round").evaluate((button) => button.scrollIntoView({ block: "center" }));
    await page.click("#btn-round");
    await expect(page.locator("#offers button")).toBeInViewport({ ratio: 1 });
    const [offers, round] = await Promise.all(["#offers", "#btn-round"].map((it) => page.locator(it).boundingBox()));
    expect(round.y - offers.y - offers.height).toBeGreaterThanOrEqual(0);
    expect(round.y - offers.y).toBeLessThan(60);
  });

  test("a choice that comes every round is picked once", async ({ page }) => {
    await heroOf(page, "grey-star", ["sorcery", "alchemy", "prophecy", "evocation", "enchantment", "gift_laumspur"]);
    await startFight(page, { name: "Wall", hp: 999, "stat-combat_skill": await page.locator("#stat-combat_skill").textContent() });
    const willpower = Number(await page.locator("#stat-willpower").textContent());
    await page.selectOption("#pick-power", "0-3");
    for (let round = 0; round < 2; round++) await page.click("#btn-round").then(() => settled(page));
    await expect(page.locator("#stat-willpower")).toHaveText(`${willpower - 6}`);
    await expect(page.locator("#pick-power")).toHaveValue("0-3");
  });

  test("typing narrows a list of words, and a tap clears one", async ({ page }) => {
    await heroOf(page, "vulcanverse");
    await page.click("#go-bag");
    await page.click("#list-codewords summary");
    for (const word of ["Anchor", "Beacon", "Bell"]) await enter(page, "#input-item-codewords", word);
    await expect(page.locator(".words button")).toHaveCount(3);
    await page.fill("#input-item-codewords", "bea");
    await expect(page.locator(".words button:visible")).toHaveText(["Beacon"]);
    await page.click(".words button:visible");
    await expect(page.locator(".words button")).toHaveText(["Anchor", "Bell"]);
  });
});

test("odds that take long arrive after the round, and hold up no tap", async ({ sheet }) => {
  const release = await holdBack(sheet, "**/characters/*?odds=*");
  await startFight(sheet, { name: "Giant", hp: 600, "stat-dex": 2 });
  await sheet.click("#btn-round");
  await expect(sheet.locator("#btn-round")).toHaveText("Round 2");
  await expect(sheet.locator("#odds-with-luck")).toHaveCount(0);
  release();
  await expect(sheet.locator("#odds-with-luck")).toBeVisible();
  await expect(sheet.locator("#btn-round")).toHaveText("Round 2");
});

test("trying a fight keeps the text, and does not count as saving it", async ({ page }) => {
  await page.goto("/rulebooks/new?extends=grailquest");
  await page.fill("#rulebook-text", 'format = 1\nextends = "grailquest"');
  await page.click("#btn-try-fight");
  await enter(page, "[name='foe.life']", "999");
  await expect(page.locator("#odds-win")).toHaveText("<0.1%");
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
});

for (const settings of SETTINGS) {
  test.describe(`in ${settings.locale}`, () => {
    test.use(settings);

    test("a crew, gear, points, a trial and the guide pass the audit", async ({ page }) => {
      await heroOf(page, "starship-traveller");
      await page.click("#companion-ship summary");
      await startFight(page, { name: "Alien", hp: 20, "stat-skill": 7 });
      await page.click("#btn-round").then(() => settled(page));
      await page.click("#real-round summary");
      await page.evaluate(() => scrollTo(0, 0));
      await audit(page);

      await heroOf(page, "destinyquest", ["mage"]);
      await openTab(page, "bag");
      await page.selectOption("#add-item-form select", "head");
      await addItem(page, "Cap");
      await expect(page.locator("#add-item-form select")).toHaveValue("");
      await page.click(".item-name");
      await page.evaluate(() => scrollTo(0, 0));
      await audit(page);

      await page.goto("/characters/new?book=space-assassin");
      await page.click("#btn-roll-stats");
      await page.waitForSelector(".points");
      await audit(page);

      await page.goto("/rulebooks/new?extends=freeway-fighter");
      await page.click("#btn-try-fight");
      await page.waitForSelector("#trial-rounds li");
      await audit(page);
      await page.goto("/rulebooks/guide");
      await audit(page);
    });
  });
}
