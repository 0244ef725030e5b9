// Dice that the browser rolls.

import { heroOf } from "./support/books.js";
import { enter, expect, loseNextReply, openAfter, settled, test, typeOver } from "./support/fixtures.js";

const steps = (page) => page.locator(".journal .step");

function tray(page) {
  return page.evaluate(() => ({
    faces: [...document.querySelectorAll("#dice-tray .die")].map((die) => Number(die.ariaLabel)),
    total: Number(document.getElementById("dice-result").textContent),
  }));
}

test("the server makes of each kind of plain dice what the browser showed", async ({ sheet }) => {
  for (const dice of ["2d6", "d20", "3D6 + 2", "1d6−2", "d66", "1d66", "R", "d%", "2w10-d4+R", "10-d66", "+d6", "100d1000"]) {
    await sheet.fill("#input-dice", dice);
    const shown = await sheet.evaluate(async () => {
      document.getElementById("btn-roll").click();
      await null;
      const faces = [...document.querySelectorAll("#dice-tray[data-pending] .die")].map((die) => Number(die.ariaLabel));
      return { faces, total: Number(document.getElementById("dice-result").textContent) };
    });
    await settled(sheet);
    await expect(sheet.locator("#alert, body [data-pending]"), dice).toHaveText([""]);
    expect(await tray(sheet), dice).toEqual(shown);
  }
  await expect(sheet.locator("#undo-bar")).toHaveAttribute("data-step", "12");
});

test("no face is likelier than another", async ({ sheet }) => {
  const faces = await sheet.evaluate(async () => {
    const { readDice, rollFor } = await import("/static/js/pages/sheet/dice.js");
    // The four highest numbers are the incomplete run, which would favour 1 to 4.
    const numbers = [0, 1, 2, 3, 4, ...[1, 2, 3, 4].map((by) => 2 ** 32 - by), 2 ** 32 - 5];
    crypto.getRandomValues = () => [numbers.shift()];
    return rollFor({ body: new URLSearchParams() }, readDice("6d6"), "").faces;
  });
  expect(faces).toEqual([1, 2, 3, 4, 5, 6]);
});

test("offline rolls are saved once, with their faces and in their place, whatever becomes of the replies", async ({ sheet, server }) => {
  await sheet.context().setOffline(true);
  await sheet.selectOption("#roll-modifier", "3");
  await sheet.click("#btn-roll-2d6");
  const first = await tray(sheet);
  expect(first.total).toBe(first.faces[0] + first.faces[1] + 3);
  await typeOver(sheet, "#stat-hp-current", "-1d6");
  const [loss] = (await tray(sheet)).faces;
  await expect(sheet.locator("#stat-hp-current")).toHaveText(`${20 - loss}`);
  await sheet.click("#btn-damage");
  const last = await tray(sheet);
  await enter(sheet, "#input-dice", "4d6kh3");
  await expect(sheet.getByRole("alert")).toContainText("Roll plain dice");

  await loseNextReply(sheet, server, 2);
  await sheet.context().setOffline(false);
  await expect(steps(sheet)).toHaveText([
    new RegExp(`${last.total}$`),
    new RegExp(`from 20 to ${20 - loss}`),
    new RegExp(`${first.faces.join(" \\+ ")} \\+ 3 = ${first.total}$`),
  ]);
  expect(await tray(sheet)).toEqual(last);
  await expect(sheet.locator("#btn-apply-damage")).toBeVisible();
});

test("a simple check shows its roll beside its target, which its cost then lowers", async ({ page, context }) => {
  await heroOf(page, "fighting-fantasy", ["skill_potion"]);
  await typeOver(page, "#stat-luck-current", "7");
  await settled(page);
  await context.setOffline(true);
  const totals = [];
  for (const target of [7, 6]) {
    await page.click("#btn-check-luck");
    await expect(page.locator("#dice-tray .roll-meaning")).toHaveText(`against Luck ${target}`);
    totals.unshift(`${(await tray(page)).total}`);
  }
  await expect(page.locator("#stat-luck-current")).toHaveText("5");
  await context.setOffline(false);
  await expect(page.locator("#check-verdict")).toHaveText(Number(totals[0]) <= 6 ? "Lucky" : "Unlucky");
  await expect(page.locator("#dice-history b")).toHaveText(totals);
  await expect(page.locator("#stat-luck-current")).toHaveText("5");
});

test("a check against a Difficulty shows its sum, and taking a roll back shows the one before", async ({ page, context }) => {
  await openAfter(page, "/characters/new?book=vulcanverse", [["#btn-quick-start"]]);
  await enter(page, "#input-dice", "d20");
  await settled(page);
  const saved = await tray(page);
  await context.setOffline(true);
  await page.fill(".difficulty input", "11");
  const button = page.locator(".check-grid .check-button").first();
  const score = Number((await button.locator("[data-shows]").textContent()).replace("−", "-"));
  await button.click();
  const { total } = await tray(page);
  await expect(page.locator("#dice-tray .roll-meaning")).toHaveText(new RegExp(`^plus \\w+ ${score} makes ${total + score}, .* 11$`));
  await expect(page.locator("#outbox li")).toHaveCount(1);
  await page.click("#btn-undo");
  await expect.poll(() => tray(page)).toEqual(saved);
});
