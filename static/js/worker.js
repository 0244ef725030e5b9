// The service worker. It keeps the pages that `net/cache.js` gives it, with their assets, and shows one only when Harp
// does not answer. It knows no version of Harp: each page names its own assets, which stay for as long as it does.

/**
 * What a page or a response has shown.
 * @typedef {object} Message
 * @property {string[]} players Who is signed in. The pages of anyone else are forgotten.
 * @property {number} [heardAt] When the server said so, if that was not just now.
 * @property {string} [path]
 * @property {string} [html] The page at that path.
 * @property {number} [drawnAt]
 * @property {boolean} [isLoad] Whether the server has just drawn all of it, so that it names the current assets.
 * @property {boolean} [isGone]
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(".", location.href).pathname;
const SHELF = `${ROOT}characters`;
const [PAGES, ASSETS] = [`harp-pages ${ROOT}`, `harp-assets ${ROOT}`];
const HANG_MS = 2000;

/** The writes of pages, one after another. They never wait for the network, so a load can wait for them. */
let writing = Promise.resolve();
/** The latest word on who is signed in. A page's message can be older than another tab's sign-out. */
let signedIn = { players: [""], heardAt: 0 };

/** @param {Message} message */
function store(message) {
  const { players, heardAt = Date.now() } = message;
  if (heardAt >= signedIn.heardAt) signedIn = { players, heardAt };
  const written = writing.then(() => write(message));
  writing = written.catch(() => {});
  return written;
}

/** @param {Message} message */
async function write({ players, path = "", html, drawnAt = 0, isGone }) {
  const pages = await caches.open(PAGES);
  for (const page of await keptPages()) {
    // A list of heroes or encounters links to each that has not been deleted, unless it was made after the list was drawn.
    const isListable = page.path.startsWith(`${path}/`) && page.drawnAt < drawnAt;
    const isDeleted = page.path === path ? isGone : isListable && html && !html.includes(`"${page.path}"`);
    if (isDeleted || !signedIn.players.includes(page.player)) await pages.delete(page.path);
    // Another tab has given a later state.
    else if (page.path === path && drawnAt < page.drawnAt && page.drawnAt < Date.now()) return;
  }
  if (!html || !players[0] || !signedIn.players.includes(players[0])) return;
  const page = new Response(html, { headers: { "Harp-Player": players[0], "Harp-Drawn-At": `${drawnAt}` } });
  await pages.put(path, page).catch(async (error) => {
    // No page is better than one that has missed a change.
    await pages.delete(path);
    throw error;
  });
}

/** Returns the pages, the latest first. */
async function keptPages() {
  const pages = await caches.open(PAGES);
  const read = async (/** @type {Request} */ request) => {
    const response = (await pages.match(request)) ?? new Response();
    const [player, time] = ["Harp-Player", "Harp-Drawn-At"].map((name) => response.headers.get(name) ?? "");
    return { path: new URL(request.url).pathname, player, drawnAt: Number(time), response };
  };
  return (await Promise.all((await pages.keys()).map(read))).sort((a, b) => b.drawnAt - a.drawnAt);
}

/**
 * Returns the paths of the assets that a page names. The first tells which version of Harp drew it.
 * @param {string} html
 */
function assetsOf(html) {
  const paths = [...html.matchAll(/<(?:link|script|use) [^>]*?(?:href|src)="([^"#]+)/g)].map((match) => match[1]);
  return [...new Set(paths)].filter((path) => path.startsWith(`${ROOT}static/`) && !path.endsWith(".png"));
}

/**
 * Stores the assets that a page needs, which are mostly in the browser's own cache by now.
 * @param {string} html
 */
async function keepAssets(html) {
  const assets = await caches.open(ASSETS);
  const kept = (await assets.keys()).map(({ url }) => new URL(url).pathname);
  await assets.addAll(assetsOf(html).filter((path) => !kept.includes(path)));
}

/**
 * @param {string} path
 * @param {Response} response Harp's own.
 * @returns {Message}
 */
function messageOf(path, { headers, status }) {
  return { players: headers.get("Harp-Player")?.split(" ") ?? [], path, isGone: status === 404 };
}

/** @param {string} path */
async function fetchPage(path) {
  const [drawnAt, response] = [Date.now(), await fetch(path)];
  if (!response.headers.has("Harp-Player")) return;
  const html = response.ok && !response.redirected ? await response.text() : undefined;
  if (html) await keepAssets(html);
  await store({ ...messageOf(path, response), html, drawnAt });
}

/**
 * Keeps the shelf, replaces the pages of an earlier Harp, and then drops the assets that no page names.
 * @param {string} path The page that has just been loaded.
 * @param {string} html
 */
async function tidy(path, html) {
  // A hero or an encounter is reached from its list.
  for (const list of new Set([SHELF, path.replace(/\/[\da-f-]{36}$/, "")])) {
    const kept = await (await caches.match(list, { cacheName: PAGES }))?.text();
    if (!kept || (path.startsWith(`${list}/`) && !kept.includes(path))) await fetchPage(list);
  }
  for (const page of await keptPages()) {
    if (assetsOf(await page.response.text())[0] !== assetsOf(html)[0]) await fetchPage(page.path);
  }
  const assets = await caches.open(ASSETS);
  const stored = await assets.keys();
  await writing;
  const named = await Promise.all((await keptPages()).map(async ({ response }) => assetsOf(await response.text())));
  for (const request of stored) if (!named.flat().includes(new URL(request.url).pathname)) await assets.delete(request);
}

/**
 * @param {Message} message
 * @param {ExtendableMessageEvent["source"]} client
 */
async function receive(message, client) {
  const { path, html, isLoad } = message;
  try {
    await store(message);
    if (!path || !html) return;
    // A page that was open through an upgrade may name assets that Harp no longer has.
    await keepAssets(html).catch(() => fetchPage(path));
    if (isLoad) await tidy(path, html);
  } catch (error) {
    // A lost connection needs no telling, and the next load tries again.
    if (!(error instanceof TypeError)) client?.postMessage("full");
  }
}

/**
 * Returns a kept page, under the content security policy that came with its assets.
 * @param {{response: Response, drawnAt: number}} page
 */
async function show({ response, drawnAt }) {
  const html = await response.text();
  const asset = await caches.match(assetsOf(html)[0], { cacheName: ASSETS, ignoreVary: true });
  const policy = asset?.headers.get("Content-Security-Policy") ?? "default-src 'self'";
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store", "Content-Security-Policy": policy };
  return new Response(html.replace("<body", `<body data-kept-at="${drawnAt}"`), { headers });
}

/**
 * Returns the page that is kept for a path, and the shelf. The home page stands for the latest sheet.
 * @param {string} path
 */
async function find(path) {
  await writing;
  const pages = await keptPages().catch(() => []);
  const shelf = pages.find((it) => it.path === SHELF);
  return [path === ROOT ? (pages.find((it) => it.path.startsWith(`${SHELF}/`)) ?? shelf) : pages.find((it) => it.path === path), shelf];
}

/** @param {FetchEvent} event */
async function navigate(event) {
  const path = new URL(event.request.url).pathname;
  const [asked, timeout] = [fetch(event.request).catch(() => undefined), new Promise((resolve) => setTimeout(resolve, HANG_MS))];
  let [own, shelf] = await find(path);

  // A page that is kept gets two seconds to arrive whole. Any other may be a slow download.
  const whole = async () => {
    await (await asked)?.clone().blob();
    return asked;
  };
  const response = await (own ? Promise.race([whole(), timeout]).catch(() => undefined) : asked);
  if (response instanceof Response) {
    if (response.headers.has("Harp-Player")) event.waitUntil(store(messageOf(path, response)));
    // A proxy's own sign-in must be shown, but not its report that Harp is down.
    const isInPlaceOfHarp = !response.headers.has("Harp-Reply") && (response.status >= 500 || (own && response.ok));
    if (!isInPlaceOfHarp || !(own ?? shelf)) return response;
  }
  // The page that is being left may have had replies meanwhile.
  [own, shelf] = await find(path);
  if (own) return own.path === path ? show(own) : Response.redirect(own.path);
  return shelf ? show(shelf) : Response.error();
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(receive(event.data, event.source)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(navigate(event));
  } else if (new URL(request.url).pathname.startsWith(`${ROOT}static/`)) {
    const kept = caches.match(request, { cacheName: ASSETS, ignoreVary: true }).catch(() => undefined);
    event.respondWith(kept.then((response) => response ?? fetch(request)));
  }
});
