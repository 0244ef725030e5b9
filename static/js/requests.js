// Every scripted request passes through here: it gets its idempotency key, and
// its failure is shown. Other scripts learn the result from `harp:answered`.

const alertText = /** @type {HTMLElement} */ (document.getElementById("alert"));
const dismiss = /** @type {HTMLElement} */ (document.getElementById("dismiss-alert"));

/** Browsers refuse `keepalive` past 64 KiB for all requests together. */
const KEEPALIVE_BYTES = 60_000;
let keptAliveBytes = 0;

/** Taps that wait their turn, and would be lost with the page. @type {Set<HtmxContext>} */
const waiting = new Set();
/** What is on its way, with its share of the `keepalive` bytes. @type {Map<HtmxContext, number>} */
const sent = new Map();
/** When the alert was last raised. */
let alertTime = 0;
/** Whether it is about something that the player did, rather than a refresh or an autosave. */
let alertIsAboutTap = alertText.textContent !== "";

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

/**
 * Harp's own refusals have already put their words in the alert.
 * @param {HtmxContext} ctx
 * @param {boolean} answered
 */
function noteFailure(ctx, answered) {
  if (!answered) alertText.textContent = alertText.dataset.unanswered ?? "";
  alertTime = performance.now();
  alertIsAboutTap ||= isTap(ctx);
}

/**
 * News of a failed tap stays until the player, having seen it, does something that works.
 * @param {HtmxContext} ctx A request that succeeded.
 */
function retireAlert(ctx) {
  if (ctx.sourceEvent.timeStamp > alertTime && (isTap(ctx) || !alertIsAboutTap)) clearAlert();
}

function clearAlert() {
  alertText.textContent = "";
  alertIsAboutTap = false;
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.request.method === "POST") ctx.request.headers["Idempotency-Key"] = randomKey();
  if (isTap(ctx)) waiting.add(ctx);
});

// On the window, so that other scripts have had their say about the body.
window.addEventListener("htmx:before:request", (event) => {
  const { ctx } = event.detail;
  waiting.delete(ctx);
  if (event.defaultPrevented) return;
  const bytes = ctx.request.body?.toString().length ?? 0;
  ctx.request.keepalive = bytes > 0 && keptAliveBytes + bytes < KEEPALIVE_BYTES;
  const share = ctx.request.keepalive ? bytes : 0;
  keptAliveBytes += share;
  sent.set(ctx, share);
});

document.addEventListener("htmx:before:response", (event) => {
  const { ctx } = event.detail;
  if (!isFromHarp(ctx)) event.preventDefault();
  else if (ctx.hx?.redirect) waiting.clear();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  waiting.delete(ctx);
  const share = sent.get(ctx);
  if (share === undefined) return;
  sent.delete(ctx);
  keptAliveBytes -= share;

  const answered = isFromHarp(ctx) && ctx.text !== undefined;
  const ok = answered && (ctx.response?.raw.ok ?? false);
  const { aborted, reason } = ctx.request.signal;
  const replaced = aborted && reason !== "timeout";
  if (ok) retireAlert(ctx);
  else if (!replaced) noteFailure(ctx, answered);
  const refused = answered && ctx.response?.status === 422;
  document.dispatchEvent(new CustomEvent("harp:answered", { detail: { ctx, ok, refused } }));
});

window.addEventListener("beforeunload", (event) => {
  const mayBeCutOff = [...sent].some(([ctx, share]) => ctx.request.body?.toString() && share === 0);
  if (waiting.size > 0 || mayBeCutOff) event.preventDefault();
});

dismiss.hidden = false;
dismiss.addEventListener("click", clearAlert);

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
