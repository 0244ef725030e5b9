export const KAI = ["hunting", "healing", "weaponskill", "mindblast", "tracking"];

/** Goes through creation, as far as Start Adventure. */
export async function pick(page, book, options) {
  await page.goto(`/characters/new?book=${book}`);
  if (book !== "blank") await page.click("#btn-roll-stats");
  for (const option of options) await page.click(`.option[value=${option}]`);
  await page.waitForSelector("#btn-start-adventure");
}

export async function heroOf(page, book, options = []) {
  await pick(page, book, options);
  await page.click("#btn-start-adventure");
  await page.waitForURL(/characters\/[0-9a-f-]{36}/);
}
