// The encounter tracker, and the foes on a sheet.

import { SETTINGS, audit } from "./support/audit.js";
import {
  PHONE,
  addCombatant,
  anotherTab,
  damage,
  enter,
  expect,
  holdBack,
  newEncounter,
  newHero,
  rowOf,
  settled,
  test,
} from "./support/fixtures.js";

const GOBLINS = { name: "Goblin", max_hp: 7, armour_class: 15, count: 3 };
const RED = "rgb(168, 40, 32)";

/** The rows as the page shows them, and as a reload would. */
function shownAndFresh(page) {
  return page.evaluate(async () => {
    const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const describe = (row) => `${row.ariaCurrent} ${row.querySelector("summary").textContent}`;
    return [document, fresh].map((root) => [...root.querySelectorAll(".combatant")].map(describe));
  });
}

test("bloodied HP is amber, and an unconscious row is red, dimmed and still usable", async ({ page }) => {
  await newEncounter(page, [GOBLINS]);
  await damage(page, "Goblin 2", 4);
  await damage(page, "Goblin 3", 9);
  for (const [name, colour, background] of [
    ["Goblin 1", "rgb(43, 35, 27)", "rgb(248, 231, 219)"],
    ["Goblin 2", "rgb(150, 88, 0)", "rgba(0, 0, 0, 0)"],
    ["Goblin 3", RED, "rgb(243, 236, 221)"],
  ]) {
    await expect(rowOf(page, name).locator(".combatant-hp")).toHaveCSS("color", colour);
    await expect(rowOf(page, name)).toHaveCSS("background-color", background);
  }
  await rowOf(page, "Goblin 3").locator(".btn-heal").click();
  await expect(rowOf(page, "Goblin 3")).toHaveAttribute("data-status", "healthy");
});

test("a dead hero is not dimmed on the shelf", async ({ sheet }) => {
  await sheet.click("#btn-hp-minus5", { clickCount: 4 });
  await sheet.waitForSelector("#death-notice");
  await sheet.goto("/characters");
  await expect(sheet.locator(".character-card .hp")).toHaveCSS("color", RED);
  await expect(sheet.locator(".character-card")).toHaveCSS("opacity", "1");
});

test("rows patched in place always match a fresh page", async ({ page }) => {
  await newEncounter(page, []);
  const remove = (name) => () => rowOf(page, name).locator(".btn-remove").click();
  const press = (id) => () => page.click(`#btn-${id}`);
  for (const step of [
    () => addCombatant(page, GOBLINS),
    () => addCombatant(page, { name: "Wolf", initiative: 30, count: 2 }),
    press("undo"),
    press("redo"),
    remove("Wolf 1"),
    press("undo"),
    press("next-turn"),
    () => addCombatant(page, { name: "Ogre", initiative: 25 }),
    remove("Wolf 2"),
    press("undo"),
    press("roll-initiative"),
    press("reset-encounter"),
    press("undo"),
    press("previous-turn"),
  ]) {
    await step();
    await settled(page);
    const [shown, fresh] = await shownAndFresh(page);
    expect(shown).toEqual(fresh);
  }

  // A tab that has missed a step is put right by its next tap.
  await addCombatant(await anotherTab(page), { name: "Bat", initiative: 29 });
  await page.click("#btn-next-turn");
  await expect(page.locator(".combatant[aria-current] .combatant-name")).toHaveText("Wolf 2");
  await expect(rowOf(page, "Bat")).toBeVisible();
});

test("rapid taps on next and on damage all count", async ({ page }) => {
  await newEncounter(page, [{ name: "Ogre", max_hp: 50, count: 3 }]);
  await page.fill("#amount-2", "2");
  const release = await holdBack(page, "**/actions");
  await page.click("#btn-next-turn", { clickCount: 20 });
  await page.click("#combatant-2 .btn-damage", { clickCount: 20 });
  release();
  await expect(page.locator(".combatant-hp")).toHaveText(["50", "10", "50"]);
  await expect(page.locator("#turn-bar p")).toHaveText("Round 7 Ogre 3");
  await expect(page.locator("#combatant-2 .btn-damage")).toBeFocused();
});

test("the keyboard passes turns, damages and heals, except while typing or switched off", async ({ page }) => {
  await page.goto("/encounters");
  await page.click("#btn-new-encounter");
  await page.waitForURL(/encounters\/[0-9a-f-]{36}/);
  await addCombatant(page, GOBLINS);
  await expect(page.locator("#shortcuts")).toContainText(/Next turn.*Previous turn.*Damage.*Heal/s);
  await page.keyboard.type("nphd");
  await expect(page.locator("#add-name")).toHaveValue("nphd");
  await page.keyboard.press("Escape");

  for (const [keys, turn, hp] of [
    ["nnp", "Goblin 2", ["7", "7", "7"]],
    ["d5\n", "Goblin 2", ["7", "2", "7"]],
    ["h1\n", "Goblin 2", ["7", "3", "7"]],
    ["jd4\n", "Goblin 2", ["7", "3", "3"]],
    ["kk6\n2h", "Goblin 2", ["3", "3", "3"]],
    ["u", "Goblin 2", ["1", "3", "3"]],
    ["nd1\n", "Goblin 3", ["1", "3", "2"]],
  ]) {
    await page.keyboard.type(keys);
    await settled(page);
    await expect(page.locator("#turn-holder"), keys).toHaveText(turn);
    await expect(page.locator(".combatant-hp"), keys).toHaveText(hp);
  }

  await page.click("#use-shortcuts");
  await page.reload();
  await page.keyboard.type("n");
  await settled(page);
  await expect(page.locator("#turn-holder")).toHaveText("Goblin 3");
});

test("D after a quick N is for whoever the turn passes to", async ({ page }) => {
  await newEncounter(page, [GOBLINS]);
  await page.keyboard.press("Escape");
  const release = await holdBack(page, "**/actions");
  await page.keyboard.type("nnd5\n");
  release();
  await expect(page.locator(".combatant-hp")).toHaveText(["7", "7", "2"]);
});

test("bad dice typed as an amount are refused whole, and A goes to the form", async ({ page }) => {
  await newEncounter(page, [GOBLINS]);
  await page.keyboard.press("Escape");
  for (const keys of ["d2d0\n", "nd2d0\n"]) {
    const release = await holdBack(page, "**/actions");
    await page.keyboard.type(keys);
    release();
    await expect(page.locator("[name=amount]:focus")).toHaveValue("2d0");
    await settled(page);
    await expect(page.getByRole("alert")).toContainText("sides");
    await expect(page.locator(".combatant-hp")).toHaveText(["7", "7", "7"]);
  }
  await page.keyboard.type("aWarg\n");
  await expect(page.locator(".combatant-name").last()).toHaveText("Warg");
});

test("after a removal, D is still for whoever has the turn", async ({ page }) => {
  await newEncounter(page, [GOBLINS]);
  await rowOf(page, "Goblin 3").locator(".btn-remove").click();
  await settled(page);
  await page.keyboard.type("d1\n");
  await expect(page.locator(".combatant-hp")).toHaveText(["6", "7"]);
});

test("Set saves all that its editor shows, and so does leaving it", async ({ page }) => {
  await newEncounter(page, [GOBLINS]);
  const row = rowOf(page, "Goblin 1");
  await row.locator(".max").click();
  await page.keyboard.type("99");
  await page.click("#journal-section h2");
  await row.locator(".combatant-hp").click();
  await page.keyboard.type("5");
  await row.getByPlaceholder("Another condition").fill("Hexed");
  await row.locator(".btn-edit").click();
  await expect(row.locator(".condition")).toHaveText("Hexed");
  await expect(row.locator(".vitals")).toHaveText("HP 5/99");
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE });

  test("a tapped value is edited in place, and the opened row offers the rest", async ({ page }) => {
    await newEncounter(page, [GOBLINS]);
    const row = rowOf(page, "Goblin 2");
    await row.locator(".max").click();
    await page.keyboard.type("20\n");
    await expect(row.locator(".vitals")).toHaveText("HP 7/20");
    await expect(row.locator(".btn-remove")).toBeHidden();

    await row.locator(".status").click();
    await row.getByRole("button", { name: "Prone" }).click();
    await row.getByPlaceholder("Another condition").fill("On fire");
    await page.keyboard.press("Enter");
    await expect(row.locator(".condition")).toHaveText(["Prone", "On fire"]);
    await row.locator(".btn-remove").click();
    await expect(page.locator(".combatant-name")).toHaveText(["Goblin 1", "Goblin 3"]);
  });

  test("among 200 rows the turn comes into sight, and Next stays put", async ({ page }) => {
    await newEncounter(page, [{ name: "Rat", count: 200 }]);
    const place = await page.locator("#btn-next-turn").boundingBox();
    await page.click("#btn-next-turn", { clickCount: 15 });
    await expect(page.locator("#turn-holder")).toHaveText("Rat 16");
    await expect(page.locator("#combatant-16")).toBeInViewport({ ratio: 1 });
    expect(await page.locator("#btn-next-turn").boundingBox()).toEqual(place);
  });

  test("in a long list, an editor comes when its row is opened, and stays through a redraw", async ({ page }) => {
    await newEncounter(page, [{ name: "Rat", max_hp: 4, count: 40 }]);
    await expect(page.locator(".combatant-editor")).toHaveCount(0);
    const row = rowOf(page, "Rat 30");
    const release = await holdBack(page, "**/*?edit=*");
    await row.locator(".max").click();
    await page.keyboard.type("u");
    release();
    await expect(row.locator("[name=max_hp]")).toBeFocused();
    await page.keyboard.type("0\n");
    await expect(page.locator("#alert")).toContainText("Max HP");
    await expect(row.locator("[name=max_hp]")).toHaveValue("u0");
    await enter(page, "#edit-30-max_hp", "20");
    await expect(row.locator(".vitals")).toHaveText("HP 4/20");
  });

  test("a damage roll is one tap from a foe", async ({ sheet }) => {
    await sheet.click("#add-foe");
    await addCombatant(sheet, { name: "Ogre", hp: 30, count: 2 });
    await sheet.fill("#amount-1", "99");
    await sheet.click("#btn-damage");
    await settled(sheet);
    await sheet.click("#combatant-1 .btn-damage");
    const roll = Number(await sheet.textContent("#dice-result"));
    await expect(sheet.locator(".combatant-hp")).toHaveText(["20", `${30 - roll}`, "30"]);
    await sheet.fill("#amount-1", "99");
    await sheet.click("#more-dice > summary");
    await enter(sheet, "#input-dice", "1d1 + 40");
    await expect(sheet.locator("#amount-1")).toHaveValue("41");
    await sheet.click("#declare-result");
    await sheet.click("#btn-declare-victory");
    await expect(sheet.locator("#last-fight")).toHaveText("Last fight: Victory");
  });
});

test.describe("with JavaScript off", () => {
  test.use({ javaScriptEnabled: false, viewport: PHONE, reducedMotion: "reduce" });

  // Forty rows fill several screens, and are too many to come with their editors. The route tests play 200.
  test("a long encounter returns to the row that was used", async ({ page }) => {
    await page.goto("/encounters");
    await page.click("#btn-new-encounter");
    await addCombatant(page, { name: "Rat", max_hp: 4, count: 40 });
    const row = page.locator("#combatant-30");
    await row.locator("[name=amount]").fill("3");
    await row.locator(".btn-damage").click();
    await expect(row).toHaveAttribute("data-status", "bloodied");
    await expect(row).toBeInViewport();
    await row.locator("summary").click();
    await row.getByRole("link", { name: "Edit Rat 30" }).click();
    await enter(page, "#edit-30-hp", "2");
    await expect(row).toHaveAttribute("data-status", "healthy");
    await row.locator("summary").click();
    await row.locator(".btn-remove").click();
    await expect(row).toHaveCount(0);
    await expect(page.locator("#combatant-31")).toBeInViewport();
    await page.click("#btn-next-turn");
    await expect(page.locator("#turn-holder")).toHaveText("Rat 2");
    await expect(page.locator("#combatant-2")).toBeInViewport();
  });
});

for (const settings of SETTINGS) {
  test.describe(`${settings.colorScheme}, ${settings.locale}, ${settings.viewport.width} px`, () => {
    test.use(settings);

    test("an encounter and a fight pass the audit", async ({ page }) => {
      await newHero(page);
      await page.click("#add-foe");
      await addCombatant(page, { name: "Goblin", hp: 7, "stat-dex": 6, count: 2 });
      await damage(page, "Goblin 1", 7);
      await damage(page, "Goblin 2", 4);
      await page.evaluate(() => scrollTo(0, 0));
      await audit(page);

      await newEncounter(page, [GOBLINS, { name: "W".repeat(80), hp: -999999, max_hp: 999999, initiative: -999999 }]);
      await damage(page, "Goblin 1", 4);
      await rowOf(page, "Goblin 2").locator(".status").click();
      await page.setViewportSize({ width: settings.viewport.width, height: 2400 });
      await audit(page);
      await page.goto("/encounters");
      await audit(page);
    });
  });
}
