import { test as base, settled } from "./fixtures.js";

export const test = base.extend({
  /** A page on the first question of a new learner's first round. */
  game: async ({ page }, use) => {
    await newLearner(page);
    await page.click("#btn-start-round");
    await page.waitForSelector("#answer:focus");
    await use(page);
  },
});

export async function newLearner(page, name = "Mina") {
  await page.goto("/arithmancy");
  await page.fill("#input-learner", name);
  await page.click("#btn-new-learner");
  await page.waitForURL(/arithmancy\/[0-9a-f-]{36}/);
}

export function product(page) {
  return page.$eval("#question", ({ dataset }) => dataset.a * dataset.b);
}

export function clockOf(page) {
  return page.$eval("#game", ({ dataset }) => JSON.parse(dataset.clock));
}

/** Types an answer that is this far above the right one, and casts it. */
export async function cast(page, error = 0) {
  await page.keyboard.type(`${(await product(page)) + error}\n`);
  await settled(page);
}

/** Changes the stored learner, and has the page catch up. */
export async function arrange(page, server, patch) {
  await settled(page);
  server.patchLearners(patch);
  await page.evaluate(() => new Promise((resolve) => {
    document.addEventListener("harp:answered", resolve, { once: true });
    document.getElementById("refresher").dispatchEvent(new Event("refresh"));
  }));
}

/** Holds the open question at this pressure, by a long freeze. */
export async function holdAtPressure(page, server, pressure, patch = {}) {
  const elapsed = Math.ceil(((await clockOf(page)).limit * pressure) / 100);
  await arrange(page, server, { round: { base: 0, question: { elapsed, frozen: 600_000 } }, ...patch });
}

/** Counts the posts of one action from now on. */
export function postsOf(page, action) {
  const posts = [];
  page.on("request", (request) => request.postData()?.includes(`do=${action}`) && posts.push(request.postData()));
  return posts;
}
