// Taps and typing on the sheet: their order, the focus, and what a reply may disturb.

import { PHONE, addItem, anotherTab, enter, expect, holdBack, setHidden, stopTheClock, test, typeOver } from "./support/fixtures.js";

test("twenty rapid taps all count, with focus kept and a key each", async ({ sheet }) => {
  const keys = new Set();
  sheet.on("request", (request) => keys.add(request.headers()["idempotency-key"]));
  await stopTheClock(sheet);
  const release = await holdBack(sheet, "**/actions");
  for (let tap = 0; tap < 20; tap++) {
    if (tap === 10) release();
    await sheet.click("#btn-dex-plus", { force: true });
  }
  await expect(sheet.locator("#stat-dex")).toHaveText("27");
  await expect(sheet.locator("#btn-dex-plus")).toBeFocused();
  await expect(sheet.getByRole("status")).toHaveText("Dexterity up 1, from 26 to 27");
  keys.delete(undefined);
  expect(keys.size).toBe(20);
});

test("taps on different buttons count in order", async ({ sheet }) => {
  await stopTheClock(sheet);
  const release = await holdBack(sheet, "**/actions");
  // Clamping makes the order show.
  for (const button of ["hp-plus5", "hp-minus5", "hp-minus5", "undo", "hp-plus", "hp-plus5", "hp-minus"]) {
    await sheet.click(`#btn-${button}`, { force: true });
  }
  release();
  await expect(sheet.locator(".journal .step")).toHaveText([/20 to 19/, /16 to 20/, /15 to 16/, /20 to 15/]);
});

test("the bar's width and colour follow HP, and ease", async ({ sheet }) => {
  const fill = sheet.locator("#hp-bar-fill");
  await fill.evaluate((element) => {
    window.eased = new Set();
    element.addEventListener("transitionend", (event) => window.eased.add(event.propertyName));
  });
  await typeOver(sheet, "#stat-hp-current", "6");
  await expect.poll(() => sheet.evaluate(() => [...window.eased].sort())).toEqual(["background-color", "scale"]);
  const [part, whole] = [await fill.boundingBox(), await sheet.locator("#hp-bar").boundingBox()];
  expect(part.width / whole.width).toBeCloseTo(0.3, 2);
  await expect(fill).toHaveCSS("background-color", "rgb(224, 122, 31)");
});

test("every roll animates, also when the number repeats, and nothing else does", async ({ sheet }) => {
  await sheet.evaluate(() => {
    window.landed = [];
    document.addEventListener("animationstart", ({ target }) => {
      if (target.id === "dice-result") window.landed.push(target.textContent);
    });
  });
  for (const count of [1, 2]) {
    // A die of one side always repeats its number.
    await sheet.$eval("#btn-roll-1d6", (button) => (button.value = "1d1"));
    await sheet.click("#btn-roll-1d6");
    await sheet.waitForFunction((count) => window.landed.length === count, count);
  }
  await sheet.click("#btn-hp-plus");
  await expect(sheet.getByRole("status")).toHaveText("Nothing changed");
  expect(await sheet.evaluate(() => window.landed)).toEqual(["1", "1"]);
});

test("a value is typed over in place, and a bad one stays to be corrected", async ({ sheet }) => {
  await typeOver(sheet, "#stat-hp-current", "99");
  await expect(sheet.getByRole("alert")).toHaveText("Enter a whole number from 0 to 20.");
  const field = sheet.locator("#edit-stat-hp");
  await expect(field).toHaveValue("99");
  await expect(field).toBeFocused();
  await expect(field).toHaveAttribute("aria-invalid", "true");

  await enter(sheet, "#edit-stat-hp", "9");
  await expect(field).toBeHidden();
  await expect(sheet.locator("#alert")).toBeEmpty();
  await sheet.click("#btn-hp-minus");
  await expect(sheet.locator("#stat-hp-current")).toHaveText("8");
  await sheet.click("#stat-hp-current");
  await expect(field).toHaveValue("8");
  await sheet.keyboard.press("Escape");
  await expect(field).toBeHidden();

  await typeOver(sheet, "#character-name", "Bea & <Cy>");
  await expect(sheet).toHaveTitle("Bea & <Cy> · Harp");
});

test("the item field clears at once and keeps focus", async ({ sheet }) => {
  const release = await holdBack(sheet, "**/actions");
  await sheet.click("#input-item");
  await sheet.keyboard.type("Rope\nLantern");
  await sheet.click("#btn-add-item");
  await sheet.keyboard.type("Ma");
  release();
  await expect(sheet.locator(".item-name")).toHaveText(["Rope", "Lantern"]);
  await expect(sheet.locator("#input-item")).toHaveValue("Ma");
  await expect(sheet.locator("#input-item")).toBeFocused();
});

test("a reply does not disturb a value or an item that is being typed", async ({ sheet }) => {
  for (const item of ["Rope", "Lantern"]) await addItem(sheet, item);
  await expect(sheet.locator(".item-name")).toHaveCount(2);
  await stopTheClock(sheet);
  for (const [button, value, done] of [
    ["#btn-hp-minus5", "#stat-hp-current", "HP down 5"],
    [".btn-remove-item", ".item-name >> nth=1", "Removed"],
  ]) {
    const release = await holdBack(sheet, "**/actions");
    await sheet.click(button);
    await sheet.click(value);
    await sheet.keyboard.type("1");
    release();
    await expect(sheet.getByRole("status")).toContainText(done);
    await sheet.keyboard.type("2");
    await expect(sheet.locator(":focus")).toHaveValue("12");
    await sheet.keyboard.press("Escape");
  }
});

test("a tab catches up when it comes back into view", async ({ sheet }) => {
  const tab = await anotherTab(sheet);
  await setHidden(sheet, true);
  await tab.click("#btn-hp-minus5");
  await enter(tab, "#input-item", "Rope");
  await expect(tab.locator(".item-name")).toHaveText("Rope");
  await setHidden(sheet, false);
  await expect(sheet.locator("#stat-hp-current")).toHaveText("15");
  await expect(sheet.locator(".item-name")).toHaveText("Rope");
});

test("Back shows the present numbers", async ({ sheet }) => {
  await sheet.click("#btn-hp-minus5");
  await expect(sheet.locator("#stat-hp-current")).toHaveText("15");
  await sheet.getByRole("link", { name: "Shelf" }).click();
  await expect(sheet.locator(".character-card")).toBeVisible();
  await sheet.goBack();
  await expect(sheet.locator("#stat-hp-current")).toHaveText("15");
});

test("on a phone, HP, stats and dice need no scrolling, and no button moves under the finger", async ({ sheet }) => {
  await sheet.setViewportSize(PHONE);
  await sheet.evaluate(() => document.fonts.ready);
  const buttons = ["hp-minus5", "dex-plus", "luck-minus", "roll-1d6", "roll-2d6", "damage", "check-skill", "undo"];
  const boxes = () => Promise.all(buttons.map((id) => sheet.locator(`#btn-${id}`).boundingBox()));
  const before = await boxes();
  for (const id of buttons) {
    await expect(sheet.locator(`#btn-${id}`)).toBeInViewport({ ratio: 1 });
    const said = await sheet.textContent("#status");
    await sheet.click(`#btn-${id}`);
    await expect(sheet.getByRole("status")).not.toHaveText(said);
    expect(await boxes()).toEqual(before);
  }
});

test("a double tap removes one item, whether the reply is quick or slow", async ({ sheet }) => {
  for (const item of ["Rope", "Lantern", "Key"]) await addItem(sheet, item);
  await expect(sheet.locator(".item-name")).toHaveCount(3);
  // However long the first reply takes, both clicks fall within one double tap.
  await sheet.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { value: 1 }));
  await sheet.click(".btn-remove-item");
  await expect(sheet.locator(".item-name")).toHaveCount(2);
  await sheet.mouse.down({ clickCount: 2 });
  await sheet.mouse.up({ clickCount: 2 });

  const release = await holdBack(sheet, "**/actions");
  await sheet.dblclick(".btn-remove-item >> nth=-1");
  await sheet.fill("#input-item", "Map");
  await sheet.dblclick("#btn-add-item");
  release();
  await expect(sheet.locator("html")).not.toHaveAttribute("data-pending");
  await expect(sheet.locator(".item-name")).toHaveText(["Lantern", "Map"]);
  await expect(sheet.locator("#alert")).toBeEmpty();
});

test("giving up on a refused value clears its message", async ({ sheet }) => {
  await typeOver(sheet, "#stat-hp-current", "99");
  await expect(sheet.locator("[aria-invalid]")).toHaveCount(1);
  await sheet.keyboard.press("Escape");
  await expect(sheet.locator("#alert")).toBeEmpty();
  await expect(sheet.locator("[aria-invalid]")).toHaveCount(0);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, isMobile: true });

  test("a button looks pressed from the touch until it ends or becomes a scroll", async ({ sheet }) => {
    const button = sheet.locator("#btn-hp-minus");
    for (const end of ["pointerup", "pointercancel"]) {
      await button.dispatchEvent("pointerdown");
      await expect(button).toHaveCSS("background-color", "rgb(224, 212, 188)");
      await button.dispatchEvent(end);
      await expect(button).toHaveCSS("background-color", "rgb(255, 254, 250)");
    }
  });
});
