// Keeps each edit to a sheet or an encounter in localStorage until Harp has answered it.
// One that cannot be sent waits there, and is sent again in order, under the same
// idempotency key. Any tab may send it: a repeat changes nothing.

const EDITS = /\/(characters|encounters)\/[\w-]{36}\/(actions|fight|name|heroes|notes|section|bookmarks)$/;
/** A player needs to see these before going on, so they never wait. */
const ROLLS = ["roll", "roll-damage", "check", "round", "roll-initiative"];
/** Harp remembers a key for this long. */
const LIFETIME_MS = 30 * 24 * 60 * 60 * 1000;
const RETRY_MS = 2000;
const TIMEOUT_MS = 10_000;
/** How long something that cannot wait gives those ahead of it. */
const PATIENCE_MS = 3000;
/** When one of these leads away, the player has left this browser. */
const FAREWELLS = /\/(delete-all|sign-out)$/;
const TRY_LATER = [408, 429, 503];

/**
 * @typedef {object} Entry
 * @property {string} id Its key in localStorage.
 * @property {number} time When it was made. It also gives the order.
 * @property {string} url
 * @property {string} body
 * @property {string} key
 * @property {string} label
 * @property {string} page
 * @property {string} [refusal] It is then only shown, so that what was typed is not lost.
 */

const panel = /** @type {HTMLDetailsElement} */ (document.getElementById("outbox"));
const words = /** @type {Record<string, string>} */ (panel.dataset);
const prefix = `harp-outbox ${words.root} `;

/** The entries that htmx has yet to send, or to hear back about. @type {Map<HtmxContext, Entry>} */
const inHand = new Map();
/** The last entry of each button. @type {WeakMap<Element, Entry>} */
const lastOf = new WeakMap();
let isStalled = false;
/** @type {Promise<boolean> | null} */
let draining = null;
let timer = 0;

/** Oldest first. @returns {Entry[]} */
function stored() {
  try {
    const ids = Object.keys(localStorage).filter((id) => id.startsWith(prefix));
    return ids.map((id) => JSON.parse(localStorage[id])).sort((a, b) => a.time - b.time);
  } catch {
    return [];
  }
}

/** False if the browser has no room, or no storage at all. @param {Entry} entry */
function store(entry) {
  try {
    localStorage.setItem(entry.id, JSON.stringify(entry));
    return true;
  } catch {
    return false;
  }
}

/** @param {Entry} entry */
function failureOf(entry) {
  return entry.refusal ?? (Date.now() - entry.time > LIFETIME_MS ? words.expired : undefined);
}

/** @param {Entry} entry */
function isInHand(entry) {
  return [...inHand.values()].some(({ id }) => id === entry.id);
}

/** The entry to send now, unless it is htmx's turn. */
function next() {
  const first = stored().find((entry) => !failureOf(entry));
  return first && !isInHand(first) ? first : undefined;
}

/** Notes do not count while all is well, since another tab may be sending its own. */
function mustWait() {
  const isEdit = (/** @type {Entry} */ it) => !it.id.startsWith(`${prefix}notes `) && !failureOf(it) && !isInHand(it);
  return next() && (isStalled || stored().some(isEdit));
}

/** @param {HtmxContext} ctx */
function canWait({ request: { method, action, body, submitter } }) {
  const needsAnswer = ROLLS.includes(body?.get("do") ?? "") || body?.has("restore") || submitter?.matches("[data-rolls]");
  return method === "POST" && EDITS.test(action) && !needsAnswer;
}

/** Its button, its row and what was typed. @param {HtmxContext} ctx */
function labelOf({ sourceElement: form, request: { submitter, body } }) {
  const button = submitter ?? form.querySelector("button");
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input:not([type=hidden], [type=checkbox])"));
  const name = fields.length === 1 && (fields[0].ariaLabel ?? fields[0].labels?.[0]?.textContent);
  const row = form.closest(".combatant")?.querySelector(".combatant-name")?.textContent;
  const parts = [row, name, ...[...fields].map((field) => body?.get(field.name)), button?.ariaLabel ?? button?.textContent];
  return [...new Set(parts.filter(Boolean))].join(" · ").replace(/\s+/g, " ");
}

/** @param {HtmxContext} ctx @param {string} name @param {string} label */
function keep(ctx, name, label) {
  const time = Math.max(Date.now(), (stored().at(-1)?.time ?? 0) + 1);
  const { action: url, body, headers } = ctx.request;
  // Until htmx sends it, the body is a FormData.
  const entry = { id: prefix + name, time, url, body: String(new URLSearchParams(body ?? "")), key: headers["Idempotency-Key"], label, page: document.title };
  if (store(entry)) inHand.set(ctx, entry);
  if (ctx.request.submitter) lastOf.set(ctx.request.submitter, entry);
  ctx.isKept = inHand.has(ctx);
}

/** Unless newer notes have taken its place. @param {Entry} entry @param {string} [refusal] */
function settle(entry, refusal) {
  if (!localStorage.getItem(entry.id)?.includes(entry.key)) return;
  localStorage.removeItem(entry.id);
  if (!refusal) return;
  store({ ...entry, id: prefix + entry.key, refusal });
  panel.open = true;
  document.dispatchEvent(new CustomEvent("harp:alert", { detail: `${entry.label}: ${refusal}` }));
}

/** Whether it has had its answer. @param {Entry} entry */
async function send(entry) {
  try {
    const headers = { "HX-Request": "true", "Idempotency-Key": entry.key };
    const response = await fetch(entry.url, { method: "POST", body: new URLSearchParams(entry.body), headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
    // Of a proxy's answers, only "too large" will never change.
    if (response.headers.has("Harp-Reply") ? TRY_LATER.includes(response.status) : response.status !== 413) return false;
    const reply = response.ok ? null : new DOMParser().parseFromString(await response.text(), "text/html");
    settle(entry, reply ? (reply.querySelector("[hx-target='#alert'], title")?.textContent ?? `${response.status}`) : undefined);
    return true;
  } catch {
    return false;
  }
}

/** Sends all that waits. Resolves to whether all of it got through. */
function drain() {
  draining ??= (async () => {
    // So that `draining` is set before it is cleared.
    await null;
    let [entry, hasSent] = [next(), false];
    for (; entry && (await send(entry)); entry = next()) hasSent = true;
    draining = null;
    setStalled(entry !== undefined);
    if (hasSent && !entry) document.getElementById("refresher")?.dispatchEvent(new Event("refresh"));
    return !entry;
  })();
  return draining;
}

/** @param {boolean} stalled */
function setStalled(stalled) {
  isStalled = stalled;
  clearTimeout(timer);
  if (stalled) timer = setTimeout(drain, RETRY_MS);
  show();
}

/** @param {Entry} entry */
function rowOf(entry) {
  const row = /** @type {HTMLElement} */ (panel.querySelector("template")?.content.firstElementChild?.cloneNode(true));
  const failure = failureOf(entry);
  const lines = [entry.label, entry.page !== document.title && entry.page, failure, failure && new URLSearchParams(entry.body).get("notes")];
  row.firstElementChild?.append(lines.filter(Boolean).join("\n"));
  row.classList.toggle("failed", Boolean(failure));
  const [retry, discard] = row.querySelectorAll("button");
  // A refusal can pass, as when the player had to come back with a key.
  if (!entry.refusal) retry.remove();
  retry.addEventListener("click", () => {
    store({ ...entry, refusal: undefined });
    drain();
  });
  discard.addEventListener("click", () => {
    settle(entry);
    drain();
  });
  return row;
}

function show() {
  const shown = stored().filter((entry) => failureOf(entry) || (isStalled && !isInHand(entry)));
  const waiting = shown.filter((entry) => !failureOf(entry)).length;
  panel.hidden = shown.length === 0;
  panel.open &&= !panel.hidden;
  // Redrawing the same rows would take the focus, or a selection, off them.
  const state = shown.map((entry) => entry.key + failureOf(entry)).join();
  if (state === panel.dataset.state) return;
  panel.dataset.state = state;
  panel.querySelector("span")?.replaceChildren((waiting ? words.waiting : words.failed).replace("{}", `${waiting || shown.length}`));
  panel.querySelector("p")?.toggleAttribute("hidden", !waiting);
  panel.querySelector("ol")?.replaceChildren(...shown.map(rowOf));
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { body, headers } = ctx.request;
  const fetchNow = ctx.fetch ?? fetch;
  ctx.fetch = async (url, request) => {
    // Nothing overtakes what waits.
    const patience = () => new Promise((resolve) => setTimeout(resolve, isStalled && ctx.isKept ? 0 : PATIENCE_MS));
    if (mustWait() && !(await Promise.race([drain(), patience()]))) throw new Error("No connection");
    return fetchNow(url, request);
  };
  // Kept as it is tapped, so that it outlives the tab even if its turn never comes.
  if (canWait(ctx) && !body?.has("notes")) keep(ctx, headers["Idempotency-Key"], labelOf(ctx));
  // A kept edit is sent again, and a roll that nobody saw is no loss.
  ctx.mayBeCutOff = ctx.isKept || ROLLS.includes(body?.get("do") ?? "");
});

// Offline, a removed row stays in sight, and its button has nothing to do a second time.
document.addEventListener("submit", (event) => {
  const entry = event.submitter?.matches("[data-once]") && lastOf.get(event.submitter);
  if (entry && stored().some((it) => it.id === entry.id && !failureOf(it))) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

// Notes are read only as they are sent, and each text replaces its tab's last.
window.addEventListener("htmx:before:request", (event) => {
  const { ctx } = event.detail;
  if (!event.defaultPrevented && canWait(ctx) && ctx.request.body?.has("notes")) keep(ctx, `notes ${ctx.request.body.get("tab")}`, words.notes);
});

// Before `requests.js` tells the other scripts how it went.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const entry = inHand.get(ctx);
  const isAnswered = ctx.response?.headers.has("Harp-Reply") && ctx.text !== undefined && !TRY_LATER.includes(ctx.response.status);
  inHand.delete(ctx);
  if (entry && isAnswered) settle(entry);
  if (ctx.hx?.redirect && FAREWELLS.test(ctx.request.action)) stored().forEach((it) => settle(it));
  ctx.waits = !isAnswered && (entry !== undefined || (isStalled && ctx.request.method === "GET"));
  if (entry && !isAnswered) setStalled(true);
  else if (entry && mustWait()) drain();
}, { capture: true });

for (const type of ["online", "focus"]) window.addEventListener(type, drain);
document.addEventListener("visibilitychange", drain);
drain();
