// Every scripted request passes through here, and gets its idempotency key.
// Other scripts learn how it went from `harp:answered`.

/** Browsers refuse `keepalive` past 64 KiB for all requests together. */
const KEEPALIVE_BYTES = 60_000;
const RETRY_AFTER_MS = 300;
const SLOW_MS = 300;

/** Taps that wait their turn. @type {Set<HtmxContext>} */
const waiting = new Set();
/** What is on its way, with its share of the `keepalive` bytes. @type {Map<HtmxContext, number>} */
const sent = new Map();
let slowTimer = 0;

/** `crypto.randomUUID` does not exist on plain http. */
function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @param {HtmxContext} ctx */
function isTap(ctx) {
  return ctx.sourceEvent.type === "submit";
}

/** @param {HtmxContext} ctx */
function isFromHarp(ctx) {
  return ctx.response?.headers.has("Harp-Reply") ?? false;
}

function pendingTaps() {
  return [...waiting, ...sent.keys()].filter(isTap);
}

/** No style hangs on `data-pending`, so a quick tap costs the browser no extra frame. */
function showPending() {
  const [page, isPending] = [document.documentElement, pendingTaps().length > 0];
  if (isPending === page.hasAttribute("data-pending")) return;
  page.toggleAttribute("data-pending", isPending);
  page.removeAttribute("data-slow");
  clearTimeout(slowTimer);
  if (isPending) slowTimer = setTimeout(() => page.setAttribute("data-slow", ""), SLOW_MS);
}

/**
 * A dropped connection may have lost only the reply. The key makes asking again safe.
 * @type {typeof fetch}
 */
async function fetchTwice(url, request) {
  try {
    return await fetch(url, request);
  } catch (error) {
    if (request?.signal?.aborted) throw error;
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS));
    return fetch(url, request);
  }
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.request.method === "POST") ctx.request.headers["Idempotency-Key"] = randomKey();
  ctx.fetch = fetchTwice;
  if (isTap(ctx)) waiting.add(ctx);
  showPending();
});

// A button such as Remove has nothing to do a second time.
document.addEventListener("submit", (event) => {
  const { submitter } = event;
  if (submitter?.matches("[data-once]") && pendingTaps().some((ctx) => ctx.request.submitter === submitter)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

// On the window, so that other scripts have had their say about the body.
window.addEventListener("htmx:before:request", (event) => {
  const { ctx } = event.detail;
  waiting.delete(ctx);
  if (event.defaultPrevented) return;
  // Read now, not when tapped, since the replies ahead in the queue have moved it on.
  const step = document.getElementById("undo-bar")?.dataset.step;
  if (step) ctx.request.headers["Harp-Step"] = step;

  const bytes = ctx.request.body?.toString().length ?? 0;
  // `keepalive` takes a detour through the browser's own process, which slows a tap by a third.
  ctx.request.keepalive = !ctx.mayBeCutOff && [...sent.values()].reduce((sum, share) => sum + share, bytes) < KEEPALIVE_BYTES;
  sent.set(ctx, ctx.request.keepalive ? bytes : 0);
});

document.addEventListener("htmx:before:response", (event) => {
  const { ctx } = event.detail;
  if (!isFromHarp(ctx)) event.preventDefault();
  else if (ctx.hx?.redirect) waiting.clear();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  waiting.delete(ctx);
  const wasSent = sent.delete(ctx);
  showPending();
  const { aborted, reason } = ctx.request.signal;
  const wasReplaced = aborted && reason !== "timeout";
  if (!wasSent || wasReplaced) return;

  const status = isFromHarp(ctx) && ctx.text !== undefined ? ctx.response?.status : undefined;
  const detail = { ctx, status, ok: status === 200, tap: isTap(ctx), waits: ctx.waits ?? false };
  document.dispatchEvent(new CustomEvent("harp:answered", { detail }));
});

window.addEventListener("beforeunload", (event) => {
  const cutOff = [...waiting, ...[...sent.keys()].filter((ctx) => !ctx.request.keepalive && !ctx.mayBeCutOff)];
  if (cutOff.some((ctx) => !ctx.isKept)) event.preventDefault();
});

/** Catches up with whatever another tab has done. */
function refresh() {
  if (!document.hidden) document.getElementById("refresher")?.dispatchEvent(new Event("refresh"));
}

document.addEventListener("visibilitychange", refresh);
window.addEventListener("focus", refresh);
window.addEventListener("online", refresh);
window.addEventListener("pageshow", (event) => {
  if (event.persisted) refresh();
});
