// Arithmancy by keyboard and by touch, also when replies are slow, lost or repeated.

import { arrange, cast, newLearner, postsOf, rightAnswer, test } from "./support/arithmancy.js";
import { PHONE, anotherTab, expect, holdBack, loseNextReply, settled, stopTheClock } from "./support/fixtures.js";

/** Presses a key as a given keyboard would report it, and reads the answer before any frame is drawn. */
function pressRaw(page, init) {
  return page.evaluate((detail) => {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...detail }));
    return document.getElementById("answer").value;
  }, init);
}

test("digits come at once from the numpad and from a French keyboard, with or without Shift", async ({ game }) => {
  for (const [init, digit] of [
    [{ key: "7", code: "Numpad7" }, "7"],
    [{ key: "End", code: "Numpad1" }, "1"],
    [{ key: "é", code: "Digit2" }, "2"],
    [{ key: "9", code: "Digit9", shiftKey: true }, "9"],
    [{ key: "à", code: "Digit0" }, "0"],
    [{ key: "1", code: "Digit1", ctrlKey: true }, ""],
    [{ key: "1", code: "Digit1", repeat: true }, ""],
  ]) {
    expect(await pressRaw(game, init), JSON.stringify(init)).toBe(digit);
    await game.keyboard.press("Escape");
  }
  for (const digit of String(await rightAnswer(game))) await game.keyboard.press(`Numpad${digit}`);
  await game.keyboard.press("NumpadEnter");
  await expect(game.locator("#gold")).toHaveText("3");
});

test("an answer has three digits at most, and can be erased or cleared", async ({ game }) => {
  const casts = postsOf(game, "cast");
  await game.keyboard.type("\n1a2345");
  await expect(game.locator("#answer")).toHaveValue("123");
  await game.keyboard.press("Backspace");
  await expect(game.locator("#answer")).toHaveValue("12");
  await game.keyboard.type("c\n");
  await expect(game.locator("#answer")).toHaveValue("");
  await settled(game);
  expect(casts).toEqual([]);
});

for (const [what, whileWaiting, afterwards] of [
  ["cast twice", "16\n", ""],
  ["corrected too late", "18", ""],
  ["being typed again as its reply comes", "1", "6\n"],
]) {
  test(`an answer that is ${what} leaves nothing in the next question`, async ({ game, server }) => {
    await arrange(game, server, { round: { question: { a: 8, b: 2 } } });
    await stopTheClock(game);
    const casts = postsOf(game, "cast");
    const release = await holdBack(game, "**/actions");
    await game.keyboard.type(`16\n${whileWaiting}`);
    release();
    await expect(game.locator("#question-number")).toHaveText("2");
    await game.keyboard.type(afterwards);
    await expect(game.locator("#answer")).toHaveValue("");
    await expect(game.locator("#answer")).toBeFocused();
    await cast(game);
    await expect(game.locator("#gold")).toHaveText("6");
    expect(casts).toHaveLength(2);
  });
}

for (const [what, error, isKept] of [
  ["a correction is kept, and not cast blind", 0, true],
  ["the same miss is dropped", 1, false],
]) {
  test(`while a miss is on its way, ${what}`, async ({ game }) => {
    const [right, casts] = [await rightAnswer(game), postsOf(game, "cast")];
    const release = await holdBack(game, "**/actions");
    await game.keyboard.type(`${right + 1}\n${right + error}\n`);
    release();
    await expect(game.locator("#news")).toContainText("Try again");
    await expect(game.locator("#answer")).toHaveValue(isKept ? `${right}` : "");
    expect(casts).toHaveLength(1);
  });
}

test("misses shake, show the stars, then the answer, and its Enter casts nothing more", async ({ game, server }) => {
  await game.evaluate(() => {
    window.shakes = 0;
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...args) {
      window.shakes += 1;
      return animate.apply(this, args);
    };
  });
  const right = await rightAnswer(game);
  await cast(game, 1);
  await cast(game, 1);
  await expect(game.locator("#answer")).toHaveValue("");
  await expect(game.locator("#star-grid")).toHaveCount(0);
  await cast(game, 2);
  await expect(game.locator("#star-grid")).toBeVisible();
  await expect(game.locator("#trouble")).toBeHidden();
  await cast(game, 3);
  await expect(game.locator("#trouble-list li")).toBeVisible();
  expect(await game.evaluate(() => window.shakes)).toBe(3);

  await arrange(game, server, { round: { question: { revealed: -60_000 } } });
  const casts = postsOf(game, "cast");
  await game.keyboard.type("9c\n");
  await expect(game.locator("#answer")).toHaveValue(`${right}`);

  await arrange(game, server, { round: { question: { revealed: 1000 } } });
  await game.keyboard.down("Enter");
  await expect(game.locator("#question-number")).toHaveText("2");
  await game.keyboard.type("7");
  await game.keyboard.down("Enter");
  await game.keyboard.up("Enter");
  await game.keyboard.type("c\n");
  await settled(game);
  expect(casts).toHaveLength(1);
  await expect(game.locator("#news")).toHaveText("");
});

test("the Enter of a round's last answer does not skip its summary", async ({ game, server }) => {
  await arrange(game, server, { round: { score: { answered: 19 } } });
  await cast(game);
  await game.keyboard.type("\n\n");
  await settled(game);
  await expect(game.locator("#summary")).toBeFocused();
  // Nor does a tap: at first, there is no button where CAST was.
  await expect(game.locator("#summary form.stack")).toHaveCSS("animation-name", "arrive");
});

test("an answer whose reply is lost counts once", async ({ game, server }) => {
  await loseNextReply(game, server);
  await cast(game);
  await expect(game.locator("#round-progress")).toHaveText(/2\/20\s+10 XP/);
  await expect(game.locator("#gold")).toHaveText("3");
});

test("the same answer from a second tab counts once", async ({ game }) => {
  const right = await rightAnswer(game);
  const tab = await anotherTab(game);
  await tab.click("#btn-resume");
  await settled(tab);
  await cast(tab);
  await game.keyboard.type(`${right}\n`);
  await expect(game.locator("#question-number")).toHaveText("2");
  await expect(game.locator("#gold")).toHaveText("3");
  await expect(game.locator("#answer")).toHaveValue("");
});

test("digits typed for one question are not left in the next, when another tab moves on", async ({ game, server }) => {
  await game.keyboard.type("8");
  await arrange(game, server, { round: { question: { serial: 9 } } });
  await expect(game.locator("#answer")).toHaveValue("");
});

test("a double-clicked Buy buys one, however slow the reply", async ({ page, server }) => {
  await newLearner(page);
  server.patchLearners({ trunk: { gold: 100 } });
  await page.click("#open-trunk");
  const release = await holdBack(page, "**/trunk");
  await page.dblclick("#btn-buy");
  release();
  await expect(page.locator("#gold")).toHaveText("85");

  await page.click("#item-frog");
  await page.locator("#btn-buy").hover();
  for (let click = 0; click < 2; click++) {
    await page.mouse.down();
    await page.mouse.up();
    await settled(page);
  }
  await expect(page.locator("#item-frog .held")).toHaveText("×2");
  await expect(page.locator("#gold")).toHaveText("70");
});

test("charms answer to their keys, and Enter still casts after a click on one", async ({ game, server }) => {
  await arrange(game, server, { trunk: { held: { frog: 1, light: 1, hourglass: 1, luck: 1 } }, round: { base: 40 } });
  await game.keyboard.type("ftL");
  await game.click("#charm-luck");
  await expect(game.locator("#charms .held")).toHaveText(["0", "0", "0", "0"]);
  await expect(game.locator("#star-grid")).toBeVisible();
  await cast(game);
  await expect(game.locator("#gold")).toHaveText("2");
  await expect(game.locator("#lucky")).toHaveText("×2 for 9");
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

  test("quick taps all count, zoom nothing, and raise no keyboard", async ({ game }) => {
    await expect(game.locator("#answer")).toHaveAttribute("inputmode", "none");
    const zoomable = await game.$$eval("#game, #game *", (all) => all.filter((it) => getComputedStyle(it).touchAction === "auto").length);
    expect(zoomable).toBe(0);

    const { x, y, width } = await game.locator("[data-key='1']").boundingBox();
    for (const along of [10, 10, width + 10]) await game.touchscreen.tap(x + along, y + 10);
    await expect(game.locator("#answer")).toHaveValue("112");
    expect(await game.evaluate(() => visualViewport.scale)).toBe(1);

    await game.tap("[data-key=erase]");
    await expect(game.locator("#answer")).toHaveValue("11");
    await game.tap("[data-key=clear]");
    for (const digit of String(await rightAnswer(game))) await game.tap(`[data-key='${digit}']`);
    await game.tap("#btn-cast");
    await expect(game.locator("#gold")).toHaveText("3");
  });

  test("a quick tap just across the edge from 0 to CAST is not taken for a double tap", async ({ game }) => {
    const { x, y, height } = await game.locator("[data-key='0']").boundingBox();
    await game.touchscreen.tap(x + 30, y + height - 4);
    await game.touchscreen.tap(x + 30, y + height + 12);
    await expect(game.locator("#news")).toHaveText("Not 0. Try again!");
  });
});
