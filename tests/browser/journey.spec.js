// Long stretches of play on a bad connection, after which every change must count once, and in order.

import { addCombatant, damage, enter, expect, settled, typeOver, untilSaved } from "./support/fixtures.js";
import { test } from "./support/link.js";

/** Returns the whole journal, oldest step first. */
function journal(page) {
  return page.evaluate(async () => {
    const steps = [];
    for (let number = 1; ; number++) {
      const html = await (await fetch(`${location.pathname}/journal?page=${number}`)).text();
      const found = [...new DOMParser().parseFromString(html, "text/html").querySelectorAll(".step")];
      if (found.length === 0) return steps.reverse();
      steps.push(...found.map((step) => step.textContent));
    }
  });
}

/** Rolls 2d6, and returns how the journal must tell it. */
async function roll(page) {
  const [a, b] = await page.evaluate(async () => {
    document.getElementById("btn-roll-2d6").click();
    await null;
    return [...document.querySelectorAll("#dice-tray .die")].map((die) => Number(die.ariaLabel));
  });
  return `Rolled 2d6: ${a} + ${b} = ${a + b}`;
}

test("thirty sections offline, with two reloads, while another device edits the hero", async ({ sheet, link, laptop }) => {
  test.slow();
  link.set("cut");
  const expected = [];
  for (let section = 1; section <= 30; section++) {
    await enter(sheet, "#input-section", `${section}`);
    expected.push(`Turned to ${section}`);
    if (section % 3 === 0) expected.push(await roll(sheet));
    if (section % 7 === 0) {
      await enter(sheet, "#input-item", `Key of ${section}`);
      await sheet.fill("#notes-area", `${await sheet.inputValue("#notes-area")}Door at ${section}\n`);
      expected.push(`Added “Key of ${section}”`);
    }
    if (section === 12) {
      await sheet.click("#add-foe");
      await addCombatant(sheet, { name: "Troll", hp: 5, "stat-dex": 7 });
      expected.push(expect.stringContaining("Troll"), await roll(sheet));
      await damage(sheet, "Troll", 2);
      await sheet.reload();
      await damage(sheet, await sheet.textContent("#character-name"), 4);
      await damage(sheet, "Troll", 3);
      await expect(sheet.locator(".combatant-hp")).toHaveText(["16", "0"]);
      await sheet.click("#fight-by-hand [value=victory]");
      const patterns = [/Troll.*5 to 3/, /HP down 4, from 15 to 11/, /Troll.*3 to 0/, /victory/i];
      expected.push(...patterns.map((pattern) => expect.stringMatching(pattern)));
    }
    if (section === 15) {
      await laptop.click("#btn-hp-minus5");
      await enter(laptop, "#input-item", "Lamp");
      await laptop.fill("#notes-area", "From the laptop");
      await laptop.click("#btn-save");
      await settled(laptop);
      expected.unshift("HP down 5, from 20 to 15", "Added “Lamp”");
    }
    if (section === 22) await sheet.reload();
  }
  await expect(sheet.locator("#stat-hp-current, #current-section")).toHaveText(["16", "30"]);
  await expect(sheet.locator(".item-name")).toHaveCount(4);

  link.set("pass");
  await untilSaved(sheet);
  await expect(sheet.getByRole("alert")).toHaveText("HP is now 11, not 16.");
  expect(await journal(laptop)).toEqual(expected);
  for (const page of [sheet, laptop]) {
    await expect(page.locator("#stat-hp-current, #current-section")).toHaveText(["11", "30"]);
    await expect(page.locator(".item-name")).toHaveText(["Lamp", "Key of 7", "Key of 14", "Key of 21", "Key of 28"]);
    await expect(page.locator("#notes-area")).toHaveValue(/^Door at 7\nDoor at 14\nDoor at 21\nDoor at 28\n[^F]*F?.*\nFrom the laptop$/);
  }
});

/** A linear congruential generator, which returns a function that picks one of some choices. */
function picker(seed) {
  return (choices) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((seed / 2 ** 32) * choices.length)];
  };
}

for (const seed of [1, 2]) {
  test(`requests and replies that are dropped, delayed and repeated change nothing (seed ${seed})`, async ({ sheet, link, laptop }) => {
    test.slow();
    const [pickMove, pickFate] = [picker(seed), picker(seed + 100)];
    await typeOver(sheet, "#purse-amount", "100");
    await settled(sheet);
    const expected = await journal(laptop);
    const fates = [...Array(6).fill("pass"), "cut", "502", "lose-reply", "lose-reply", "repeat", "repeat", 50, 300, 2200];
    link.fate = ({ url }) => (url.startsWith("/static/") ? "pass" : pickFate(fates));

    let purse = 100;
    const tap = async (by) => {
      await sheet.click(by > 0 ? "#btn-bolt-plus" : "#btn-bolt-minus");
      expected.push(expect.stringContaining(`from ${purse} to ${(purse += by)}`));
    };
    const moves = [
      () => tap(1),
      () => tap(1),
      () => tap(-1),
      async () => expected.push(await roll(sheet)),
      (move) => enter(sheet, "#input-item", `Gem of ${move}`).then(() => expected.push(`Added “Gem of ${move}”`)),
      (move) => enter(sheet, "#input-section", `${move}`).then(() => expected.push(`Turned to ${move}`)),
      // An edit that is taken back leaves no step, whether or not it had arrived.
      async () => {
        const isTakenBack = await sheet.evaluate(async () => {
          document.getElementById("btn-bolt-plus").click();
          await new Promise((resolve) => setTimeout(resolve, 20));
          const isWaiting = !document.documentElement.hasAttribute("data-pending") && document.querySelector("[id^=pending-undo]");
          if (isWaiting) document.getElementById("btn-undo").click();
          return Boolean(isWaiting);
        });
        if (!isTakenBack) expected.push(expect.stringContaining(`from ${purse} to ${++purse}`));
      },
      // As a returning connection does, this spares the wait for the next retry.
      () => sheet.evaluate(() => dispatchEvent(new Event("online"))),
    ];
    for (let move = 1; move <= 60; move++) {
      await (move % 15 === 0 ? sheet.reload() : pickMove(moves)(move));
      // Without waiting: the number is right at every moment, not only in the end.
      expect(await sheet.textContent("#purse-amount"), `move ${move}`).toBe(`${purse}`);
    }
    const nudging = setInterval(
      () =>
        moves
          .at(-1)()
          .catch(() => {}),
      100,
    );
    await untilSaved(sheet).finally(() => clearInterval(nudging));
    expect(await journal(laptop)).toEqual(expected);
    await expect(sheet.locator("#purse-amount")).toHaveText(`${purse}`);
  });
}
