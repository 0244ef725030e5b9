// How Arithmancy looks: its fit, contrast, motion and weight.

import { FROZEN, arrange, cast, holdAtPressure, newLearner, test } from "./support/arithmancy.js";
import { SETTINGS, audit } from "./support/audit.js";
import { PHONE, expect } from "./support/fixtures.js";
import { weigh } from "./support/weight.js";

const SKINS = ["ember", "meadow", "sky", "lake", "spellbook", "map"];
const DRESSED = { gold: 999_999, lucky: 10, held: { frog: 9, light: 9 }, worn: { pet: "owl", trail: "stars" } };

/** The question's luminance, and the worst contrast of any text with what is opaque behind it. */
function legibility(page) {
  return page.evaluate(() => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const rgba = (colour) => {
      canvas.clearRect(0, 0, 1, 1);
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      return [...canvas.getImageData(0, 0, 1, 1).data].map((part) => part / 255);
    };
    const luminance = (colour) => {
      const [r, g, b] = rgba(colour).map((it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4));
      return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    const contrast = (element) => {
      let behind = element;
      while (rgba(getComputedStyle(behind).backgroundColor)[3] < 1) behind = behind.parentElement;
      if (behind.id === "game") return 0;
      const pair = [getComputedStyle(element).color, getComputedStyle(behind).backgroundColor].map(luminance);
      return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
    };
    const hasText = (it) => it.id === "answer" || [...it.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    const texts = [...document.querySelectorAll("#game *")].filter((it) => hasText(it) && it.checkVisibility());
    if (texts.length === 0) throw new Error("the game shows no text");
    return { brightness: luminance(getComputedStyle(document.getElementById("question")).color), worst: Math.min(...texts.map(contrast)) };
  });
}

/** Nothing scrolls, and nothing that shows is cut off by the screen or by its own box. */
async function expectToFit(page, what) {
  const misfits = await page.evaluate(() => {
    const shown = [...document.querySelectorAll("#column :is(.panel, .pill, .banner, button, a, #news)")];
    if (shown.length === 0) throw new Error("the page has no controls to measure");
    const isOverflowing = (it) => it.scrollWidth > it.clientWidth + 1 || (it.id === "star-grid" && it.scrollHeight > it.clientHeight);
    const isCut = (it) => {
      const { top, bottom, left, right } = it.getBoundingClientRect();
      return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth || isOverflowing(it);
    };
    const { scrollHeight, scrollWidth } = document.documentElement;
    const page = scrollHeight > innerHeight || scrollWidth > innerWidth ? ["the page"] : [];
    return [
      ...page,
      ...shown.filter((it) => it.checkVisibility({ visibilityProperty: true }) && isCut(it)).map((it) => it.id || it.className),
    ];
  });
  expect(misfits, what).toEqual([]);
  expect(await brokenWords(page), what).toEqual([]);
}

/** The words that run over two lines. */
function brokenWords(page) {
  return page.evaluate(() => {
    const [walker, broken] = [document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) {
      for (const { 0: word, index } of walker.currentNode.data.matchAll(/\p{L}{2,}/gu)) {
        const range = new Range();
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
      }
    }
    return broken;
  });
}

/** Visits each screen at its most crowded. */
async function tour(page, server, look) {
  await page.addInitScript(() => (speechSynthesis.getVoices = () => ["en", "fr"].map((lang) => ({ lang, localService: true }))));
  await newLearner(page, "Wilhelmina-Rosalind of the Long Name");
  await arrange(page, server, { trunk: DRESSED, progress: { xp: 123_450, focus: ["9x12", "8x12", "7x12", "6x12", "11x12"] } });
  await look("lobby");
  await page.click("#btn-start-placement");
  await page.waitForSelector("#btn-give-up");
  await arrange(page, server, { round: { question: { frozen: FROZEN } } });
  await look("placement");
  for (let pass = 0; pass < 4; pass++) await cast(page, 1);
  await arrange(page, server, { settings: { daily_goal: 1, kinds: ["times", "divide", "missing"] } });
  await look("placed");
  await page.click("#btn-leave-round");
  await page.click("#btn-start-check");
  await page.waitForSelector("#question");
  await arrange(page, server, { round: { question: { frozen: FROZEN } } });
  await look("check");
  await arrange(page, server, { round: { assessment: { check: { marks: Array(27).fill(false) } } } });
  await cast(page);
  await look("check's score");
  await page.click("#btn-leave-round");
  await page.waitForSelector("#lobby");
  await look("done for today");
  await page.click("#practice summary");
  await look("practice");
  await page.click("#btn-start-round");
  await page.waitForSelector("#question");
  await arrange(page, server, { round: { question: { kind: "missing", a: 12, b: 12, is_focus: true, frozen: FROZEN } } });
  await cast(page, 1);
  await cast(page, 2);
  await look("star grid");
  const trouble = Object.fromEntries([2, 3, 4, 5, 6, 7, 8, 9].map((n) => [`${n}x12`, { box: n - 2, trouble: 3 }]));
  await arrange(page, server, { progress: { cards: trouble }, round: { question: { elapsed: 17_000, limit: 15_000, frozen: 0 } } });
  await page.waitForSelector("[data-phase=revealed]");
  await look("timeout");
  await page.keyboard.press("p");
  await page.waitForSelector("[data-phase=paused]");
  await look("pause");
  await arrange(page, server, { round: { score: { answered: 20, missed: Object.keys(trouble) }, question: null } });
  await page.click("#btn-resume");
  await page.waitForSelector("#btn-relax");
  await look("summary");
  await page.click("#open-trunk");
  for (const [tab, item] of [
    [1, "light"],
    [2, "map"],
    [3, "fire"],
    [4, "toad"],
  ]) {
    await page.click(`#kind-${tab}`);
    await page.click(`#item-${item}`);
    await page.waitForSelector(`#item-${item}[aria-current]`);
    await look(item);
  }
}

for (const [locale, viewport] of [
  ["en", PHONE],
  ["fr", PHONE],
  ["fr", { width: 320, height: 568 }],
  ["en", { width: 1024, height: 768 }],
]) {
  test.describe(`${locale}, ${viewport.width}×${viewport.height}`, () => {
    test.use({ locale, viewport });

    test("every screen of the game fits without scrolling", ({ page, server }) => tour(page, server, (what) => expectToFit(page, what)));
  });
}

for (const viewport of [
  { width: 375, height: 553 },
  { width: 320, height: 568 },
  { width: 844, height: 390 },
]) {
  test(`at ${viewport.width}×${viewport.height}, the stars are large enough to count, and clear of the hint`, async ({ game, server }) => {
    await game.setViewportSize(viewport);
    for (const [a, b, least] of [
      [8, 10, 15],
      [12, 12, 11],
    ]) {
      await arrange(game, server, { round: { question: { a, b, misses: [1, 3] } } });
      const [first, second, last, words] = await game.$$eval("#star-grid", ([grid]) => {
        const stars = [...grid.querySelectorAll(".star")];
        return [stars[0], stars[1], stars.at(-1), grid.querySelector("figcaption")].map((it) => it.getBoundingClientRect().toJSON());
      });
      expect(second.left - first.left).toBeGreaterThanOrEqual(least);
      expect(last.right <= words.left || last.bottom <= words.top).toBe(true);
    }
  });
}

test("a new level and the end of a round each have their moment", async ({ game, server }) => {
  const cards = Object.fromEntries([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((n) => [`2x${n}`, { box: 3 }]));
  await arrange(game, server, { progress: { cards } });
  await cast(game);
  await expect(game.locator(".medal")).toHaveText("1");
  await expect(game.locator(".medal")).toBeHidden();

  await arrange(game, server, { round: { score: { answered: 19, first_try: 12, levels: [] } } });
  await cast(game);
  await expect(game.locator(".round-stars .earned")).toHaveCount(2);
  await expect(game.locator(".confetti i").first()).toHaveCSS("animation-name", "fall");
});

test("the practice sheet prints on one page, and its answers on a second", async ({ page }) => {
  await newLearner(page);
  await page.goto(`${page.url()}/worksheet`);
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);
  }
});

for (const settings of SETTINGS) {
  test.describe(`${settings.colorScheme}, ${settings.locale}, ${settings.viewport.width} px`, () => {
    test.use(settings);

    test("every screen passes the audit", async ({ page, server }) => {
      test.slow();
      await tour(page, server, (what) => ["placed", "light", "fire", "toad"].includes(what) || audit(page));
      await page.click("#back-to-game");
      await page.click("#btn-leave-round");
      await page.click("#open-help");
      await expect(page.locator("#how-to-play")).toBeVisible();
      await audit(page);
      for (const path of [`${page.url()}/progress`, `${page.url()}/worksheet`, "/arithmancy", "/arithmancy/progress"]) {
        await page.goto(path);
        await page.$$eval(".fold", (all) => all.forEach((it) => (it.open = true)));
        await audit(page);
        expect(await brokenWords(page), path).toEqual([]);
      }
    });

    test("in every skin, text brightens with the pressure and keeps its contrast", async ({ game, server }) => {
      await cast(game);
      const keys = new Set();
      for (const skin of SKINS) {
        const readings = [];
        for (const pressure of [49, 50, 100]) {
          await holdAtPressure(game, server, pressure, { trunk: { ...DRESSED, worn: { skin } } });
          readings.push(await legibility(game));
        }
        const [low, half, full] = readings.map((it) => it.brightness);
        expect(low < half && half > 0.8 && half < full, `${skin}: ${[low, half, full]}`).toBe(true);
        expect(Math.min(...readings.map((it) => it.worst)), skin).toBeGreaterThanOrEqual(4.5);
        keys.add(await game.$eval("[data-key]", (key) => getComputedStyle(key).borderRadius));
      }
      expect(keys.size).toBe(SKINS.length);
    });
  });
}

for (const [cause, reducedMotion, setting, moves] of [
  ["nothing", "no-preference", false, true],
  ["the system", "reduce", false, false],
  ["a parent", "no-preference", true, false],
]) {
  test(`with motion reduced by ${cause}, pets, trails and the flitter ${moves ? "move" : "keep still"}`, async ({ game, server }) => {
    await game.emulateMedia({ reducedMotion });
    await arrange(game, server, { trunk: DRESSED, flitter: { wait: 0 }, settings: { reduced_motion: setting } });
    await cast(game);
    const animated = (selector) => game.$eval(selector, (it) => getComputedStyle(it).animationName !== "none");
    expect(await Promise.all([".pet", ".trail img", "#snitch"].map(animated))).toEqual([moves, moves, moves]);
    await expect(game.locator(".trail")).toBeHidden();

    await game.evaluate(() => (Element.prototype.animate = () => (window.hasShaken = true)));
    await cast(game, 1);
    expect(await game.evaluate(() => window.hasShaken ?? false)).toBe(moves);
    await expect(game.locator("#prompt")).toHaveCSS("outline-style", "dashed");
  });
}

test("a cold load of the game, or of the trunk's scenes, transfers at most 120 KB", async ({ game, server, context }) => {
  await arrange(game, server, { trunk: DRESSED, flitter: { visit: { serial: 1, left: 6000 } } });
  for (const path of ["", "/trunk?item=map"]) {
    const { bytes } = await weigh(context, game.url() + path);
    expect(bytes).toBeGreaterThan(30_000);
    expect(bytes).toBeLessThanOrEqual(120_000);
  }
});
