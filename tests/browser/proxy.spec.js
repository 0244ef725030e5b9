// Harp behind a real nginx, configured as the manual says.

import { LAN_NAME } from "./support/browsers.js";
import { enter, expect, test } from "./support/fixtures.js";
import { freePort, startNginx } from "./support/nginx.js";

test.use({ ignoreHTTPSErrors: true });

/** Fetches every page that links lead to, and returns each URL that any of them names. */
function crawl(page, root) {
  return page.evaluate(async (home) => {
    const [named, queue, kinds] = [new Set(), [`${home}/characters`], new Set()];
    for (const url of queue) {
      const response = await fetch(url);
      named.add(response.ok ? response.url : `${response.status} ${url}`);
      if (!response.headers.get("content-type").startsWith("text/html")) continue;
      const html = new DOMParser().parseFromString(await response.text(), "text/html");
      for (const name of ["href", "src", "action", "hx-post", "hx-get"]) {
        for (const element of html.querySelectorAll(`[${name}]`)) {
          const target = new URL(element.getAttribute(name), response.url).href.split("#")[0];
          // One page of each kind is enough.
          const kind = target.replace(/[0-9a-f-]{36}|\?.*|(?<=rulebooks\/)[a-z-]+/g, "");
          if (element.matches("a") && kinds.size < kinds.add(kind).size) queue.push(target);
          named.add(target);
        }
      }
    }
    return [...named];
  }, root);
}

for (const [scheme, path] of [
  ["http", ""],
  ["http", "/games/harp"],
  ["https", ""],
  ["https", "/harp"],
]) {
  test(`behind nginx over ${scheme} at ${path || "the root"}, everything stays under the public URL`, async ({ page, context, server }) => {
    const root = `${scheme}://${LAN_NAME}:${await freePort()}${path}`;
    await server.stop();
    await server.start(["--public-url", root, "--trusted-proxy", "127.0.0.1"]);
    const stopNginx = await startNginx(root, server);
    try {
      const strays = [];
      page.on("response", (it) => (!`${it.url()}/`.startsWith(`${root}/`) || it.status() >= 400) && strays.push(it.url()));
      await page.goto(root);
      for (const button of ["#btn-roll-stats", "[data-talent=stealth]", "#btn-start-adventure"]) await page.click(button);
      await enter(page, "#input-section", "45");
      await expect(page.locator("#current-section")).toHaveText("45");
      await page.evaluate(async (home) => {
        async function post(part, fields) {
          const { ok, status } = await fetch(home + part, { method: "POST", body: new URLSearchParams(fields) });
          if (!ok) throw new Error(`${part} was answered with ${status}`);
        }
        await Promise.all([post("/encounters", {}), post("/arithmancy", { name: "Mina" }), post("/preferences", { theme: "dark" })]);
        // More than nginx takes unless it is told.
        await post("/import", { text: `{"hpMax": 20}${" ".repeat(2_000_000)}` });
      }, root);

      const named = await crawl(page, root);
      expect(named.length).toBeGreaterThan(100);
      expect([...strays, ...named.filter((url) => !url.startsWith(`${root}/`))]).toEqual([]);
      const cookies = (await context.cookies()).map(({ path, secure, httpOnly }) => ({ path, secure, httpOnly }));
      expect(cookies).toEqual(Array(2).fill({ path: `${path}/`, secure: scheme === "https", httpOnly: true }));

      // A change from elsewhere arrives through nginx, with nothing to prompt the page.
      const change = () => fetch(`${location.pathname}/actions`, { method: "POST", body: new URLSearchParams("do=turn&section=46") });
      await page.evaluate(change);
      await expect(page.locator("#current-section")).toHaveText("46");

      // While Harp is down, nginx answers with its own 502, and the edit must wait.
      await server.stop();
      await page.click("#btn-bolt-plus");
      await expect(page.locator("#outbox li")).toHaveCount(1);
      await server.start(["--public-url", root]);
      await expect(page.locator("#purse-amount:not([data-pending])")).toHaveText("1");
    } finally {
      await stopNginx();
    }
  });
}
