// Requests that are slow, refused or never answered.

import { enter, expect, holdBack, loseNextReply, setHidden, settled, stopTheClock, test } from "./support/fixtures.js";

const BAD_GATEWAY = (route) => route.fulfill({ status: 502, contentType: "text/html", body: "<h1>Bad Gateway</h1>" });

/** Dice that only the server can roll. */
const RICH_DICE = "4d6kh3";

function denyStorage(page) {
  return page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
}

test("the alert about a lost roll outlasts a refresh, and play goes on after a restart", async ({ sheet, server }) => {
  await server.stop();
  await enter(sheet, "#input-dice", RICH_DICE);
  await expect(sheet.getByRole("alert")).toContainText("No connection");
  await server.start();
  await sheet.evaluate(() => document.addEventListener("harp:answered", () => (window.answered = true)));
  await setHidden(sheet, false);
  await sheet.waitForFunction(() => window.answered);
  await expect(sheet.getByRole("alert")).toContainText("No connection");
  await sheet.click("#btn-hp-minus");
  await expect(sheet.locator("#stat-hp-current")).toHaveText("19");
  await expect(sheet.locator("#alert")).toBeEmpty();
});

test("a refused item comes back to its field", async ({ sheet }) => {
  await enter(sheet, "#input-item", "x".repeat(61));
  await expect(sheet.getByRole("alert")).toContainText("at most 60");
  await expect(sheet.locator("#input-item")).toHaveValue("x".repeat(61));
});

test("leaving while rolls still wait asks first", async ({ sheet }) => {
  await holdBack(sheet, "**/actions");
  await sheet.fill("#input-dice", RICH_DICE);
  await sheet.click("#btn-roll", { clickCount: 2 });
  const asked = sheet.waitForEvent("dialog");
  // By a reload, since Chromium can crash later on a tab whose closing was called off.
  await sheet.evaluate(() => setTimeout(() => location.reload()));
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();
});

test("leaving while only refreshes wait does not ask", async ({ sheet }) => {
  const dialogs = [];
  sheet.on("dialog", (dialog) => {
    dialogs.push(dialog.type());
    dialog.accept();
  });
  // A browser asks only on a page that the player has touched.
  await sheet.click("#btn-hp-minus");
  await settled(sheet);
  await sheet.route(sheet.url(), (route) => route.request().isNavigationRequest() && route.fallback());
  const refreshing = sheet.waitForRequest(sheet.url());
  await sheet.evaluate(() => ["focus", "focus"].forEach((type) => dispatchEvent(new Event(type))));
  await refreshing;
  await sheet.reload();
  expect(dialogs).toEqual([]);
});

test("if the script fails to arrive, htmx does not run without it, and the forms post by themselves", async ({ sheet }) => {
  await sheet.route("**/sheet.bundle.js", (route) => route.abort());
  await sheet.reload();
  const [tap] = await Promise.all([sheet.waitForRequest("**/actions"), sheet.click("#btn-hp-minus")]);
  expect(tap.isNavigationRequest()).toBe(true);
  await expect(sheet.locator("#stat-hp-current")).toHaveText("19");
});

test("a tap whose reply is lost counts once, and shows", async ({ sheet, server }) => {
  await loseNextReply(sheet, server);
  await sheet.click("#btn-hp-minus");
  await expect(sheet.locator("#stat-hp-current")).toHaveText("19");
  await expect(sheet.locator(".journal .step")).toHaveCount(1);
  await expect(sheet.locator("#alert")).toBeEmpty();
});

test("a quick tap that works does not hide one that failed", async ({ sheet }) => {
  await stopTheClock(sheet);
  await sheet.route("**/actions", BAD_GATEWAY, { times: 1 });
  await enter(sheet, "#input-dice", RICH_DICE);
  await expect(sheet.getByRole("alert")).toContainText("No connection");
  await sheet.clock.runFor(100);
  await sheet.click("#btn-hp-minus");
  await expect(sheet.locator("#stat-hp-current")).toHaveText("19");
  await sheet.clock.runFor(2000);
  await expect(sheet.getByRole("alert")).toContainText("No connection");
});

test("a slow tap shows that it is on its way", async ({ sheet }) => {
  const bar = () => expect.poll(() => sheet.evaluate(() => getComputedStyle(document.body, "::before").visibility));
  const release = await holdBack(sheet, "**/actions");
  await sheet.click("#btn-hp-minus");
  await bar().toBe("visible");
  release();
  await bar().toBe("hidden");
});

test("where the browser stores nothing, items that failed come back one at a time", async ({ sheet }) => {
  await denyStorage(sheet);
  await sheet.route("**/actions", BAD_GATEWAY, { times: 2 });
  const release = await holdBack(sheet, "**/actions");
  await sheet.click("#input-item");
  await sheet.keyboard.type("Rope\nLantern\n");
  release();
  await expect(sheet.locator("html")).not.toHaveAttribute("data-pending");
  await expect(sheet.locator("#input-item")).toHaveValue("Rope");
  await sheet.keyboard.type("\n\n");
  await expect(sheet.locator(".item-name")).toHaveText(["Rope", "Lantern"]);
});

test("notes that failed to save are saved after the next tap that works, even if the browser stores nothing", async ({ sheet, server }) => {
  await stopTheClock(sheet);
  await denyStorage(sheet);
  await sheet.route("**/notes", BAD_GATEWAY, { times: 1 });
  await sheet.fill("#notes-area", "Avoid 87");
  await setHidden(sheet, true);
  await expect(sheet.getByRole("alert")).toContainText("No connection");
  // A click would also take the focus off the notes, which saves them.
  await sheet.$eval("#btn-hp-minus", (button) => button.click());
  await expect.poll(() => server.sql("SELECT text FROM notes")).toBe("Avoid 87\n");
});

test("a tap before the modules have loaded is a plain post", async ({ sheet }) => {
  const release = await holdBack(sheet, "**/sheet.bundle.js");
  await Promise.all([
    sheet.waitForEvent("requestfinished", (request) => request.url().includes("htmx")),
    sheet.reload({ waitUntil: "commit" }),
  ]);
  const [post] = await Promise.all([sheet.waitForRequest("**/actions"), sheet.click("#btn-hp-minus")]);
  expect(post.isNavigationRequest()).toBe(true);
  release();
  await expect(sheet.locator("#stat-hp-current")).toHaveText("19");
});
