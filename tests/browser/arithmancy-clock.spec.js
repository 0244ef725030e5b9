// Arithmancy's clock in the page: the bar, timeouts, pauses and the flitter.

import { FROZEN, arrange, cast, clockOf, holdAtPressure, newLearner, postsOf, rightAnswer, test } from "./support/arithmancy.js";
import { PHONE, anotherTab, expect, holdBack, openAfter, setHidden, settled, stopTheClock } from "./support/fixtures.js";

function pressureShown(page) {
  return page.evaluate(() => ({
    opacity: Number(getComputedStyle(document.getElementById("dementor")).opacity),
    bar: document.getElementById("cast-bar").offsetWidth / document.getElementById("cast-track").offsetWidth,
  }));
}

/** Reads the phase on the server, without loading the page or its scripts. */
function storedPhase(page, url = page.url()) {
  return page.evaluate(async (it) => /data-phase="(\w+)"/.exec(await (await fetch(it)).text())[1], url);
}

test("the bar drains as the overlay darkens, and the page reports the timeout", async ({ game, server }) => {
  const timeouts = postsOf(game, "timeout");
  await stopTheClock(game);
  await holdAtPressure(game, server, 25);
  await game.keyboard.type("1");
  const { limit, deadline, frozen } = await clockOf(game);
  for (const [time, opacity, bar] of [
    [frozen, 0.2, 0.75],
    [limit / 2, 0.6, 0.25],
    [limit / 4, 0.8, 0],
  ]) {
    await game.clock.fastForward(time);
    expect(await pressureShown(game)).toEqual({ opacity: expect.closeTo(opacity, 2), bar: expect.closeTo(bar, 1) });
  }
  await game.clock.fastForward(deadline - limit);
  await settled(game);
  expect(timeouts).toEqual([]);

  // The server's clock decides, so it too must be past the deadline.
  server.patchLearners({ round: { running_at: new Date(), question: { elapsed: deadline + 1, frozen: 0 } } });
  await game.clock.fastForward(200);
  await expect(game.locator("#answer")).toHaveValue(`${await rightAnswer(game)}`);
  await expect(game.locator("#news")).toContainText("Time’s up");
  expect(timeouts).toEqual([expect.stringContaining("do=timeout&typed=true")]);
});

test("a third timeout with nothing typed pauses the game", async ({ game, server }) => {
  const { deadline } = await clockOf(game);
  await arrange(game, server, { round: { idle_timeouts: 2, question: { elapsed: deadline, frozen: 0 } } });
  await expect(game.locator("#btn-resume")).toBeFocused();
  await game.keyboard.press("Enter");
  await expect(game.locator("#trouble-list li")).toBeVisible();
});

for (const [cause, interrupt] of Object.entries({
  "the P key": (page) => page.keyboard.press("p"),
  "the pause button": (page) => page.click("#btn-pause"),
  "a hidden tab": async (page) => {
    await setHidden(page, true);
    await settled(page);
    await setHidden(page, false);
  },
  "a reload": (page) => page.reload(),
})) {
  test(`${cause} stops the clock and covers the question until play is resumed`, async ({ game }) => {
    const question = await game.textContent("#question");
    await interrupt(game);
    await expect(game.locator("#question")).toBeHidden();
    await expect(game.locator("#game")).toHaveAttribute("data-phase", "paused");
    const clock = await clockOf(game);

    await game.keyboard.type("5");
    await game.reload();
    expect(await clockOf(game)).toEqual(clock);
    await game.keyboard.press("p");
    await expect(game.locator("#question")).toBeVisible();
    await expect(game.locator("#question")).toHaveText(question);
    await cast(game);
    await expect(game.locator("#gold")).toHaveText("2");
  });
}

// A page that leaves reports its pause more than once, so each way has a game of its own.
for (const [way, leave] of Object.entries({
  "opening the trunk": (game) => game.click("#purse"),
  "closing the tab": (game) => game.close({ runBeforeUnload: true }),
})) {
  test(`${way} pauses the game`, async ({ game, context }) => {
    const [url, other] = [game.url(), await context.newPage()];
    await other.goto("/healthz");
    expect(await storedPhase(other, url)).toBe("asking");
    await leave(game);
    await expect.poll(() => storedPhase(other, url)).toBe("paused");
  });
}

test("a second device looks on without pausing, until it is asked to take over", async ({ game }) => {
  const other = await anotherTab(game);
  await expect(other.locator("#elsewhere")).toHaveText("Mina is playing on another screen");
  await expect(other.locator("#question")).toBeHidden();
  await other.reload();
  await setHidden(other, true);
  await setHidden(other, false);
  await other.click("#open-progress");
  await other.click(".back-link");
  await cast(game);
  await expect(game.locator("#gold")).toHaveText("3");

  await other.getByRole("button", { name: "Play here instead" }).click();
  await expect(other.locator("#question")).toBeVisible();
  await expect(game.locator("#elsewhere")).toBeVisible();
  await game.close({ runBeforeUnload: true });
  await cast(other);
  await expect(other.locator("#question-number")).toHaveText("3");
});

test("a second device does not report a revealed answer as lost typing", async ({ game }) => {
  const other = await anotherTab(game);
  for (const error of [1, 2, 3]) await cast(game, error);
  await expect(other.locator("#answer")).toHaveValue(`${await rightAnswer(game)}`);
  await game.keyboard.press("p");
  await game.click("#btn-leave-round");
  await expect(other.locator("#lobby")).toBeVisible();
  await expect(other.locator("#alert")).not.toContainText("was not used");
});

test("an answer's time leaves out its pauses and the network", async ({ game, server }) => {
  const casts = postsOf(game, "cast");
  await stopTheClock(game);
  const release = await holdBack(game, "**/actions");
  await game.keyboard.type(`${await rightAnswer(game)}\n`);
  await game.clock.runFor(1500);
  release();
  await expect(game.locator("#question-number")).toHaveText("2");

  const fact = await game.$eval("#question", ({ dataset }) => `${dataset.a}x${dataset.b}`);
  await game.clock.runFor(1200);
  await game.keyboard.press("p");
  await expect(game.locator("#game")).toHaveAttribute("data-phase", "paused");
  await game.clock.runFor(9000);
  await game.keyboard.press("p");
  await expect(game.locator("#question")).toBeVisible();
  await game.clock.runFor(1100);
  await arrange(game, server, { round: { question: { shown: 8000 } } });
  await cast(game);
  expect(new URLSearchParams(casts[1]).get("took")).toBe("2300");

  await game.goto(`${game.url()}/progress`);
  const cell = game.locator(`#heat-map [data-fact="${fact}"]`);
  await expect(cell.locator(".seconds")).toBeHidden();
  await game.check("#show-seconds");
  await game.check("#kind-divide");
  await expect(game.locator("#heat-map-divide")).toBeVisible();
  await expect(cell.getByText("2.3")).toBeVisible();
  await expect(cell.locator(".box")).toBeHidden();
});

test("an answer that has to be cast again is not charged for the wait", async ({ game }) => {
  const casts = postsOf(game, "cast");
  await stopTheClock(game);
  await game.route("**/actions", (route) => route.abort(), { times: 2 });
  await game.keyboard.type(`${await rightAnswer(game)}\n`);
  while (await game.isHidden("#btn-resume")) await game.clock.runFor(1000);
  await expect(game.locator("#game")).toHaveAttribute("data-phase", "paused");
  await game.click("#btn-resume");
  await game.click("#btn-cast");
  await expect(game.locator("#question-number")).toHaveText("2");
  const times = casts.map((it) => new URLSearchParams(it).get("took"));
  expect(times).toEqual([times[0], times[0], times[0]]);
});

test("a round that was started before the scripts arrived is paused, and is not another screen's", async ({ page }) => {
  await openAfter(page, "/arithmancy", [["#btn-new-learner", { name: "Mina" }], ["#btn-start-round"]]);
  await expect(page.locator("#game")).toHaveAttribute("data-phase", "paused");
  await expect(page.locator("#elsewhere")).toBeHidden();
});

test("the frog sends a close shade back out of sight", async ({ game, server }) => {
  await holdAtPressure(game, server, 75, { trunk: { held: { frog: 1 } } });
  await game.click("#charm-frog");
  await expect(game.locator("#charm-frog .held")).toHaveText("0");
  expect(await pressureShown(game)).toEqual({ opacity: expect.closeTo(0, 2), bar: expect.closeTo(0.25, 1) });
  await expect(game.locator("#shade")).toHaveCSS("opacity", "0");
});

test("the check takes what is typed when time is up, and goes on by itself after a gap", async ({ page, server }) => {
  await newLearner(page);
  await page.click("#btn-start-check");
  await page.waitForSelector("#answer:focus");
  await page.keyboard.type(`${await rightAnswer(page)}`);
  await expect(page.locator("#game")).toHaveAttribute("data-phase", "gap");
  await page.keyboard.type("5");
  await expect(page.locator("#question-number")).toHaveText("2");
  await expect(page.locator("#answer")).toHaveValue("");
  await expect(page.locator("#answer")).toBeFocused();
  await arrange(page, server, { round: { question: { elapsed: 5900 } } });
  await expect(page.locator("#game")).toHaveAttribute("data-phase", "gap");
  const { learners } = await page.evaluate(async () => (await fetch("/export")).json());
  expect(learners[0].round.assessment.check.marks).toEqual([true, false]);
});

test("with no connection the game covers itself, says so, and keeps the answer", async ({ game, context }) => {
  const right = await rightAnswer(game);
  await context.setOffline(true);
  await cast(game);
  await expect(game.locator("#alert")).toContainText("did not answer");
  await expect(game.locator("#question")).toBeHidden();
  await settled(game);

  await context.setOffline(false);
  await expect(game.locator("#game")).toHaveAttribute("data-phase", "paused");
  await game.click("#btn-resume");
  await expect(game.locator("#answer")).toHaveValue(`${right}`);
  await game.click("#btn-cast");
  await expect(game.locator("#question-number")).toHaveText("2");
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE });

  test("the flitter keeps clear of the controls, hides under pressure, and is caught once", async ({ game, server }) => {
    const flitter = game.locator("#snitch");
    await stopTheClock(game);
    await arrange(game, server, { flitter: { wait: 0 } });
    await cast(game);
    await expect(flitter).toBeVisible();
    const strays = await flitter.evaluate((element) => {
      const [flight] = element.getAnimations();
      const stage = document.getElementById("stage").getBoundingClientRect();
      return Array.from({ length: 60 }, (_, step) => step * 100).filter((time) => {
        flight.currentTime = time;
        const box = element.getBoundingClientRect();
        return box.top < stage.top || box.bottom > stage.bottom || box.left < stage.left || box.right > stage.right + 1;
      });
    });
    expect(strays).toEqual([]);

    await holdAtPressure(game, server, 60, { flitter: { visit: { serial: 2, left: 6000 } } });
    await expect(flitter).toBeHidden();
    await game.keyboard.press("s");
    await holdAtPressure(game, server, 58, { flitter: { visit: { serial: 2, left: FROZEN } } });
    await expect(game.locator("#gold")).toHaveText("3");
    await game.keyboard.type("ss");
    await settled(game);
    await expect(game.locator("#gold")).toHaveText("13");

    await arrange(game, server, { flitter: { visit: { serial: 3, left: FROZEN } } });
    // Playwright clicks only what keeps still.
    await flitter.evaluate((element) => element.getAnimations()[0].pause());
    await flitter.click();
    await expect(game.locator("#gold")).toHaveText("23");
    await arrange(game, server, { flitter: { visit: { serial: 4, left: FROZEN } } });
    await expect(flitter).toBeVisible();
    await game.clock.fastForward(FROZEN);
    await expect(flitter).toBeHidden();
  });
});

test.describe("in Paris", () => {
  test.use({ timezoneId: "Europe/Paris" });

  test("a learner takes the browser's time zone, and a setting is saved as it is changed", async ({ page }) => {
    await page.goto("/arithmancy");
    await page.fill("#input-learner", "Mina");
    await page.click("#btn-new-learner");
    await page.click("#open-progress");
    await expect(page.locator("#time_zone")).toHaveValue("Europe/Paris");
    await page.check("#pace-untimed");
    await page.check("#pinned [value='7']");
    await page.check("#pinned [value='8']");
    await page.check("#stops_at_ten");
    await expect(page.locator("#heat-map td")).toHaveCount(81);
    await page.click(".back-link");
    await expect(page.locator("#btn-start-round")).toContainText("Tables of 7, 8");
    await page.click("#btn-start-round");
    await expect(page.locator("#question")).toBeVisible();
    await expect(page.locator("#cast-bar, #dementor")).toHaveCount(0);
  });
});
