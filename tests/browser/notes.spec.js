// The notes, which save themselves as they are typed.

import { anotherTab, expect, holdBack, setHidden, stopTheClock, test } from "./support/fixtures.js";

const TYPING_PAUSE_MS = 600;

/** Polls the text in the database. */
function stored(server) {
  return expect.poll(() => server.sql("SELECT text FROM notes").slice(0, -1));
}

/** Lets the stopped clock run until the notes are saved. Returns their request. */
async function pauseTyping(page) {
  const [request] = await Promise.all([page.waitForRequest("**/notes"), page.clock.runFor(TYPING_PAUSE_MS)]);
  return request;
}

test("notes are saved shortly after typing stops", async ({ sheet, server }) => {
  await stopTheClock(sheet);
  await sheet.fill("#notes-area", "Avoid 87");
  await (await pauseTyping(sheet)).response();
  await expect(sheet.locator("#notes-area")).toBeFocused();
  await stored(server).toBe("Avoid 87");
});

for (const [when, leave] of Object.entries({
  "on blur": (page) => page.locator("#notes-area").blur(),
  "when the page is hidden": (page) => setHidden(page, true),
  "when the tab is closed": (page) => page.close({ runBeforeUnload: true }),
})) {
  test(`notes are saved ${when}`, async ({ sheet, server }) => {
    await stopTheClock(sheet);
    await sheet.fill("#notes-area", "Avoid 87");
    await leave(sheet);
    await stored(server).toBe("Avoid 87");
  });
}

test("notes too long to send from a closing page are still saved when it is hidden", async ({ sheet, server }) => {
  await stopTheClock(sheet);
  await sheet.fill("#notes-area", "é ".repeat(20_000));
  await setHidden(sheet, true);
  await stored(server).toHaveLength(40_000);
});

test("replies never disturb what is being typed", async ({ sheet, server }) => {
  await stopTheClock(sheet);
  const release = await holdBack(sheet, "**/actions");
  await sheet.click("#btn-hp-minus5");
  await sheet.fill("#notes-area", "The key");
  for (let left = 0; left < 3; left++) await sheet.keyboard.press("ArrowLeft");
  await setHidden(sheet, false);
  release();
  await expect(sheet.locator("#stat-hp-current")).toHaveText("15");
  for (const letters of ["sil", "ver "]) {
    await sheet.keyboard.type(letters);
    await (await pauseTyping(sheet)).response();
  }
  await expect(sheet.locator("#notes-area")).toHaveValue("The silver key");
  await stored(server).toBe("The silver key");
});

test("Save shows Saved! for 1200 ms, only once the server has confirmed", async ({ sheet }) => {
  await stopTheClock(sheet);
  const release = await holdBack(sheet, "**/notes");
  const sent = sheet.waitForRequest("**/notes");
  await sheet.click("#btn-save");
  await sent;
  expect(await sheet.textContent("#btn-save")).toBe("Save");
  release();
  await expect(sheet.locator("#btn-save")).toHaveText("Saved!");
  await sheet.clock.runFor(1199);
  expect(await sheet.textContent("#btn-save")).toBe("Saved!");
  await sheet.clock.runFor(1);
  expect(await sheet.textContent("#btn-save")).toBe("Save");
});

test("when two tabs edit the notes, both texts are kept and shown, once", async ({ sheet, server }) => {
  const tab = await anotherTab(sheet);
  await stopTheClock(sheet);
  const release = await holdBack(tab, "**/notes");
  await tab.fill("#notes-area", "Avoid");
  await pauseTyping(tab);
  await sheet.fill("#notes-area", "Key at 112");
  await (await pauseTyping(sheet)).response();

  // The second tab types on while its first save is still on its way.
  await tab.keyboard.type(" 8");
  release();
  await expect(tab.locator("#notes-merged")).toBeVisible();
  await tab.keyboard.type("7");
  const both = "Avoid 87\n\n— From another tab —\nKey at 112";
  await expect(tab.locator("#notes-area")).toHaveValue(both);
  await (await pauseTyping(tab)).response();
  await stored(server).toBe(both);
  await setHidden(sheet, false);
  await expect(sheet.locator("#notes-area")).toHaveValue(both);
});

test("a reload that overtakes the save still shows the text, and typing goes on", async ({ sheet, server, context }) => {
  const release = await holdBack(context, "**/notes");
  await sheet.fill("#notes-area", "Avoid");
  await sheet.reload();
  await expect(sheet.locator("#notes-area")).toHaveValue("Avoid");
  await sheet.fill("#notes-area", "Shun 87");
  release();
  await stored(server).toBe("Shun 87");
});
