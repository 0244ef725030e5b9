// A fixture and helpers for playing Arithmancy.

import { openAfter, settled, test as base } from "./fixtures.js";

/** A freeze, in milliseconds, that outlasts any test. */
export const FROZEN = 600_000;

export const test = base.extend({
  /** A page on the first question of a new learner's first round. Its clock is frozen, so a right answer always counts as quick. */
  game: async ({ page, server }, use) => {
    await newLearner(page);
    await page.click("#btn-start-round");
    await page.waitForSelector("#answer:focus");
    await arrange(page, server, { round: { question: { frozen: FROZEN } } });
    await use(page);
  },
});

export function newLearner(page, name = "Mina") {
  return openAfter(page, "/arithmancy", [["#btn-new-learner", { name }]]);
}

export function rightAnswer(page) {
  return page.$eval("#question", ({ dataset: { a, b, kind } }) => (kind === "times" ? a * b : Number(b)));
}

export function clockOf(page) {
  return page.$eval("#game", ({ dataset }) => JSON.parse(dataset.clock));
}

/** Types an answer that is this far above the right one, and casts it. */
export async function cast(page, error = 0) {
  await page.keyboard.type(`${(await rightAnswer(page)) + error}\n`);
  await settled(page);
}

/** Changes the stored learner, and has the page catch up. */
export async function arrange(page, server, patch) {
  await settled(page);
  server.patchLearners(patch);
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("htmx:finally:request", () => resolve(), { once: true });
        window.dispatchEvent(new Event("focus"));
      }),
  );
}

/** Holds the open question at this pressure, by a long freeze. */
export async function holdAtPressure(page, server, pressure, patch = {}) {
  const elapsed = Math.ceil(((await clockOf(page)).limit * pressure) / 100);
  await arrange(page, server, { round: { base: 0, question: { elapsed, frozen: FROZEN } }, ...patch });
}

/** Counts the posts of one action from now on. */
export function postsOf(page, action) {
  const posts = [];
  page.on("request", (request) => request.postData()?.includes(`do=${action}`) && posts.push(request.postData()));
  return posts;
}
