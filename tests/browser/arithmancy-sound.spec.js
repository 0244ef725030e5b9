// Arithmancy's sounds, and reading aloud.

import { arrange, cast, newLearner, test } from "./support/arithmancy.js";
import { expect, settled } from "./support/fixtures.js";

/** Has the real Web Audio note each tone that is started, from now on and after a reload. */
async function listen(page) {
  const spy = () => {
    window.tones = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (time) {
      window.tones.push(Math.round(this.frequency.value));
      start.call(this, time);
    };
  };
  await page.addInitScript(spy);
  await page.evaluate(spy);
  return () => page.evaluate(() => window.tones.splice(0));
}

test("a miss, a right answer, the flitter, its coins and a level each have a sound of their own", async ({ game, server }) => {
  const heard = await listen(game);
  await cast(game, 1);
  expect(await heard(), "one low note").toEqual([330]);
  await cast(game);
  const right = await heard();
  expect(right).toEqual([523, 784, 1976, 2637]);

  await arrange(game, server, { flitter: { wait: 0 } });
  expect(await heard(), "a refresh is silent").toEqual([]);
  await cast(game);
  expect(await heard()).toHaveLength(right.length + 6);
  await game.keyboard.press("s");
  await settled(game);
  expect(await heard()).toEqual(right.slice(2));

  const cards = Object.fromEntries([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((n) => [`2x${n}`, { box: 3 }]));
  await arrange(game, server, { progress: { cards } });
  await cast(game);
  expect(await heard()).toHaveLength(right.length + 7);
});

test("the sound's switch is remembered on the device, and takes no focus from the answer", async ({ game }) => {
  const heard = await listen(game);
  await game.click("#btn-sound");
  await cast(game);
  await expect(game.locator("#question-number")).toHaveText("2");
  expect(await heard()).toEqual([]);

  await game.reload();
  await expect(game.locator("#btn-sound")).toHaveAttribute("aria-pressed", "false");
  await game.keyboard.press("m");
  await expect(game.locator("#btn-sound")).toHaveAttribute("aria-pressed", "true");
  expect(await heard()).not.toEqual([]);
});

/** Headless Chromium has no voices, so this stands in for them. */
function giveVoices(page, voices) {
  return page.addInitScript((all) => {
    window.said = [];
    window.SpeechSynthesisUtterance = class {
      constructor(text) {
        this.text = text;
      }
    };
    Object.assign(speechSynthesis, { getVoices: () => all, speak: ({ text, voice }) => window.said.push(`${voice.name}: ${text}`) });
  }, voices);
}

const VOICES = [
  { name: "remote", lang: "fr-FR", localService: false },
  { name: "english", lang: "en-GB", localService: true },
  { name: "local", lang: "fr-FR", localService: true },
];

test.describe("in French", () => {
  test.use({ locale: "fr" });

  test("reading aloud is not offered without a local voice in the page's language", async ({ page }) => {
    await giveVoices(page, VOICES.slice(0, 2));
    await newLearner(page);
    await expect(page.locator("#btn-read-aloud")).toHaveCount(1);
    await expect(page.locator("#btn-read-aloud")).toBeHidden();
  });

  test("each question is read once, in words, by the local voice, unless the sound is off", async ({ page, server }) => {
    await giveVoices(page, VOICES);
    await newLearner(page);
    await arrange(page, server, { settings: { kinds: ["divide"], pace: "untimed" } });
    await page.click("#btn-read-aloud");
    await page.reload();
    await page.click("#btn-start-round");
    await page.waitForSelector("#answer:focus");
    const { a, b } = await page.$eval("#question", ({ dataset }) => ({ ...dataset }));
    await cast(page, 1);
    await page.click("#btn-sound");
    await cast(page);
    expect(await page.evaluate(() => window.said)).toEqual([`local: ${a * b} divisé par ${a}`]);
  });
});
