// Turning to sections, the map, printing, and export and import.

import { readFileSync } from "node:fs";

import { SETTINGS, audit } from "./support/audit.js";
import { PHONE, enter, expect, settled, test } from "./support/fixtures.js";

/** Posts straight from the page, which is quicker than typing. */
async function post(page, part, forms) {
  await page.evaluate(
    async ([url, all]) => {
      for (const form of all) {
        const { type, status } = await fetch(url, { method: "POST", body: new URLSearchParams(form), redirect: "manual" });
        if (type !== "opaqueredirect") throw new Error(`${JSON.stringify(form)} was answered with ${status}`);
      }
    },
    [`${page.url()}/${part}`, forms],
  );
}

function walk(page, sections) {
  return post(
    page,
    "actions",
    sections.map((section) => ({ do: "turn", section })),
  );
}

/** How many pages Chromium prints it on. */
async function pagesOf(page, format) {
  return (await page.pdf({ format })).toString("latin1").match(/\/Type\s*\/Page\b/g).length;
}

test.describe("by touch", () => {
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

  test("turning needs no scrolling, has letters one tap away, and keeps the section in view", async ({ sheet }) => {
    const field = sheet.locator("#input-section");
    await expect(field).toBeInViewport({ ratio: 1 });
    await expect(field).toHaveAttribute("inputmode", "numeric");
    const place = await sheet.locator("#btn-turn-to").boundingBox();
    await field.fill("101");
    await sheet.tap("#turn-form .btn-letters");
    await expect(field).toHaveAttribute("inputmode", "text");
    await expect(field).toBeFocused();
    await sheet.keyboard.type("A\n");
    await expect(sheet.locator("#current-section")).toHaveText("101a");
    await expect(field).toHaveAttribute("inputmode", "numeric");
    await expect(field).not.toBeFocused();

    await sheet.tap("#current-section");
    await sheet.fill("#section-note", "Toll");
    await sheet.tap("#tick-1");
    await expect(sheet.locator("#tick-2")).toBeVisible();
    await enter(sheet, "#section-choices", "12.87");
    await expect(sheet.locator(".memory")).toHaveText(["Toll", "1 box ticked"]);
    await expect(sheet.locator("#section-note")).toBeHidden();
    expect(await sheet.locator("#btn-turn-to").boundingBox()).toEqual(place);
    await expect(sheet.locator("#btn-roll-2d6")).toBeInViewport({ ratio: 1 });

    await sheet.dblclick(".exit[value='87']");
    await expect(sheet.locator(".step")).toHaveText(["Turned to 87", "Ticked a box at 101a", "Turned to 101a"]);
    await sheet.tap("#current-section");
    await expect(sheet.locator("#section-note")).toHaveValue("");
    await sheet.fill("#section-note", "Left unsaved");
    await enter(sheet, "#input-section", "87");
    await expect(sheet.locator(".section-note")).toHaveText("Left unsaved");
    await expect(sheet.locator("#current-section")).toBeInViewport({ ratio: 1 });
  });

  test("what is known of a section moves no button, and a further choice is kept apart", async ({ sheet }) => {
    const places = () => Promise.all(["#btn-turn-to", "#btn-check-skill"].map((it) => sheet.locator(it).boundingBox()));
    const before = await places();
    await enter(sheet, "#input-section", "1");
    await sheet.tap("#btn-note-choices");
    await sheet.keyboard.type("turn to 2, 3, 4 or 5\n");
    await expect(sheet.locator(".exit")).toHaveCount(4);
    await expect(sheet.locator("#section-choices")).toBeHidden();
    await sheet.press("#btn-note-choices", "Enter");
    await sheet.keyboard.type("6\n");
    await expect(sheet.locator(".exit b")).toHaveText(["2", "3", "4", "5", "6"]);
    await post(sheet, "section", [{ section: "6", choices: "7 8 9 10 11", note: "A long note. ".repeat(20), mark: "death" }]);
    await sheet.tap(".exit[value='6']");
    await expect(sheet.locator(".memory-skull")).toBeInViewport({ ratio: 1 });
    await expect(sheet.locator(".exit[value='11']")).toBeInViewport({ ratio: 1 });
    expect(await places()).toEqual(before);
  });

  test("without a script, a large map opens on the hero and can then be scrolled away", async ({ sheet, browser }) => {
    await walk(
      sheet,
      Array.from({ length: 30 }, (_, place) => place + 1),
    );
    const storageState = await sheet.context().storageState();
    const context = await browser.newContext({ storageState, viewport: PHONE, javaScriptEnabled: false, reducedMotion: "reduce" });
    const page = await context.newPage();
    await page.goto(`${sheet.url()}/map`);
    await expect(page.locator("#map-picture .here")).toBeInViewport({ ratio: 1 });
    await expect(async () => {
      await page.mouse.move(190, 400);
      await page.mouse.wheel(0, -3000);
      await expect(page.locator("#map-picture [data-section='1']")).toBeInViewport({ timeout: 300 });
    }).toPass();
    await context.close();
  });

  test("the map opens on the hero, pans, pinches, and tells of a tapped section", async ({ sheet }) => {
    await walk(
      sheet,
      Array.from({ length: 30 }, (_, place) => place + 1),
    );
    await sheet.tap("#go-trail");
    await sheet.tap("#map-link");
    const [here, picture] = [sheet.locator("#map-picture .here"), sheet.locator("#map-picture")];
    await expect(here).toBeInViewport({ ratio: 1 });

    const session = await sheet.context().newCDPSession(sheet);
    const touch = async (...moves) => {
      for (const [step, touchPoints] of moves.entries())
        await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    const { width } = await picture.boundingBox();
    await sheet.click("#map-fit");
    expect((await picture.boundingBox()).width / width).toBeCloseTo(0.75, 1);
    await expect(here).toBeInViewport({ ratio: 1 });
    await sheet.click("#map-here");
    await touch(
      ...[30, 45, 60].map((reach) => [
        { x: 190, y: 400 - reach },
        { x: 190, y: 400 + reach },
      ]),
    );
    await expect.poll(async () => (await picture.boundingBox()).width / width).toBeCloseTo(2, 1);
    expect(await sheet.evaluate(() => visualViewport.scale)).toBe(1);
    await sheet.click("#map-here");
    await touch(...[200, 300, 450, 600].map((y) => [{ x: 100, y }]));
    await expect(here).not.toBeInViewport();

    await sheet.click("#map-fit");
    await sheet.click("#map-fit");
    await expect(picture).toBeInViewport({ ratio: 0.99 });
    await sheet.click("#map-picture [data-section='7']");
    await expect(sheet.locator("#section-panel h2")).toHaveText("§ 7");
  });
});

test("a sheet prints on one page, with every item, however full", async ({ sheet }) => {
  const url = sheet.url();
  for (const book of ["harp", "lone-wolf", "fabled-lands"]) {
    await sheet.goto(`/print?book=${book}`);
    expect([await pagesOf(sheet, "A4"), await pagesOf(sheet, "Letter")], book).toEqual([1, 1]);
  }
  for (const count of [45, 100, 220, 500]) {
    const items = Array.from({ length: count }, (_, place) => `Silver key no. ${place}`);
    await sheet.goto("/import");
    await sheet.fill("#import-text", JSON.stringify({ hpMax: 20, luck: 3, talent: "stealth", items }));
    await sheet.dblclick("#btn-import-text");
    await sheet.waitForURL(/characters\//);
    await sheet.goto(`${sheet.url()}/print`);
    await expect(sheet.locator(".paper-item:visible")).toHaveText(items);
    expect(await pagesOf(sheet, "Letter"), `${count} items`).toBe(1);
  }
  await sheet.goto(url.replace(/\/[^/]+$/, ""));
  await expect(sheet.locator(".character-card")).toHaveCount(5);
});

test("a hero is copied as Markdown over plain http, and downloaded and uploaded as a file", async ({ sheet }) => {
  await sheet.click("#share-link");
  const markdown = await sheet.inputValue("#markdown");
  await sheet.click("#btn-copy-markdown");
  await expect(sheet.locator("#btn-copy-markdown")).toHaveText("Copied!");
  const [file] = await Promise.all([sheet.waitForEvent("download"), sheet.click("#export-link")]);
  expect(file.suggestedFilename()).toBe("wren-the-minstrel.json");

  await sheet.goto("/import");
  await sheet.press("#import-text", "ControlOrMeta+v");
  await expect(sheet.locator("#import-text")).toHaveValue(markdown);
  await sheet.setInputFiles("#input-file", { name: "hero.json", mimeType: "application/json", buffer: readFileSync(await file.path()) });
  await sheet.click("#btn-import");
  await expect(sheet.locator("#import-report")).toContainText("Imported 1 character");
});

for (const setting of SETTINGS) {
  test.describe(`${setting.colorScheme}, ${setting.locale}, ${setting.viewport.width} px`, () => {
    test.use(setting);

    test("the trail, the map and the ways in and out pass the audit", async ({ sheet }) => {
      await walk(sheet, ["1", "13", "abcdefghijkl", "1"]);
      await post(sheet, "section", [
        { section: "1", note: "Toll", choices: "87", mark: "death" },
        { section: "13", mark: "victory" },
      ]);
      await post(sheet, "bookmarks", [{ name: "W".repeat(80) }]);
      await sheet.reload();
      await settled(sheet);
      await audit(sheet);
      const url = sheet.url();
      for (const part of ["title", "share", "print"]) {
        await sheet.goto(`${url}/${part}`);
        await audit(sheet);
      }
      await sheet.goto(`${url}/map?to=87&q=toll`);
      for (const fold of await sheet.locator(".fold summary").all()) await fold.click();
      await expect(sheet.locator("#map-list")).toBeVisible();
      await audit(sheet);
      await sheet.goto("/import");
      await audit(sheet);
    });
  });
}
