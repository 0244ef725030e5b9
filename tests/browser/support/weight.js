// Measures how many bytes a page needs.

/** Loads a page, and gives the bytes of each request that went to the network, by its URL. */
async function transfers(page, url) {
  await page.goto(url, { waitUntil: "networkidle" });
  return page.evaluate(() =>
    Object.fromEntries(
      performance
        .getEntries()
        .filter((it) => it.transferSize > 0)
        .map((it) => [it.name, it.transferSize]),
    ),
  );
}

/** What a browser with an empty cache, and this context's cookies, needs for a page: at first, and again. */
export async function weigh(context, url) {
  const cold = await context.browser().newContext({ storageState: await context.storageState() });
  const page = await cold.newPage();
  const [first, again] = [await transfers(page, url), await transfers(page, url)];
  await cold.close();
  return { bytes: Object.values(first).reduce((sum, size) => sum + size), requests: Object.keys(first).length, again };
}
