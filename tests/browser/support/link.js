// A connection to Harp that a test can cut, stall or make unreliable. Unlike Playwright's routes, it is also the
// service worker's, and its address is `localhost`, where a browser allows one.

import { once } from "node:events";
import { createServer, request as forward } from "node:http";

import { test as base, expect, newHero } from "./fixtures.js";

export class Link {
  /**
   * Says what becomes of each request: `pass`, `cut`, `hang`, `lose-reply`, `repeat`, `502`, or a delay in milliseconds.
   * @type {(request: import("node:http").IncomingMessage) => string | number}
   */
  fate = () => "pass";
  /** If set, the hash in the URLs of assets, in place of Harp's own, as after an upgrade. */
  version;
  /** The paths that were asked for. */
  paths = [];
  /** How many bytes Harp has sent. */
  bytes = 0;
  #proxy = createServer((request, response) => this.#handle(request, response).catch(() => response.destroy()));
  #ownVersion;

  constructor(server) {
    this.server = server;
  }

  async start() {
    await once(this.#proxy.listen(0, "127.0.0.1"), "listening");
    this.url = `http://localhost:${this.#proxy.address().port}`;
  }

  /** Gives every request this fate from now on, and ends those under way. */
  set(fate) {
    this.fate = () => fate;
    this.#proxy.closeAllConnections();
  }

  stop() {
    this.set("cut");
    this.#proxy.close();
  }

  async #handle(request, response) {
    const [fate, body] = [this.fate(request), Buffer.concat(await request.toArray())];
    this.paths.push(request.url);
    if (fate === "hang") return;
    if (fate === "cut") return void response.destroy();
    if (fate === "502") return void response.writeHead(502).end("Bad Gateway");
    if (typeof fate === "number") await new Promise((resolve) => setTimeout(resolve, fate));
    const asked = /\/static\/(\w{16})\//.exec(request.url)?.[1];
    if (this.version && asked && asked !== this.version) return void response.writeHead(404).end();

    const send = async () => {
      const { method, url } = request;
      const headers = this.version ? { ...request.headers, "accept-encoding": "identity" } : request.headers;
      const path = this.version ? url.replace(this.version, this.#ownVersion) : url;
      return (
        await once(forward({ host: "127.0.0.1", port: this.server.port, agent: false, path, method, headers }).end(body), "response")
      )[0];
    };
    if (fate === "repeat" && request.method === "POST") (await send()).resume();
    const reply = await send();
    reply.on("error", () => response.destroy());
    response.on("close", () => reply.destroy());
    if (fate === "lose-reply") return void response.destroy();
    if (this.version && reply.headers["content-type"]?.startsWith("text/html")) {
      const html = String(Buffer.concat(await reply.toArray()));
      this.#ownVersion ??= /\/static\/(\w{16})\//.exec(html)?.[1];
      return void response.writeHead(reply.statusCode, reply.headers).end(html.replaceAll(this.#ownVersion, this.version));
    }
    this.bytes += reply.rawHeaders.join("  ").length;
    reply.on("data", ({ length }) => (this.bytes += length));
    reply.pipe(response.writeHead(reply.statusCode, reply.headers));
  }
}

/** Returns the paths in one of the service worker's caches: `pages` or `assets`. */
export function kept(page, cache = "pages") {
  return page.evaluate(async (prefix) => {
    const name = (await caches.keys()).find((it) => it.startsWith(prefix));
    return name ? (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname).sort() : [];
  }, `harp-${cache}`);
}

/** Waits until this page, and the shelf, would open without a connection. */
export async function untilKept(page) {
  const path = new URL(page.url()).pathname;
  await expect.poll(() => kept(page)).toEqual(expect.arrayContaining([path, path.replace(/(characters|encounters).*/, "characters")]));
  const script = await page.getAttribute("script", "src");
  await expect.poll(() => kept(page, "assets")).toContain(script);
}

/** Pages load through a `link`. The `laptop` has a good connection of its own. */
export const test = base.extend({
  link: async ({ server }, use) => {
    const link = new Link(server);
    await link.start();
    await use(link);
    link.stop();
  },

  baseURL: ({ link }, use) => use(link.url),

  sheet: async ({ page }, use) => {
    await newHero(page);
    await untilKept(page);
    await use(page);
  },

  laptop: async ({ sheet, context, browser, server }, use) => {
    const other = await browser.newContext({ storageState: await context.storageState() });
    const page = await other.newPage();
    await page.goto(`http://localhost:${server.port}${new URL(sheet.url()).pathname}`);
    await use(page);
    await other.close();
  },
});
