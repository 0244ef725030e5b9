// The request queue, which every htmx request passes through. Other modules follow it by the hooks below.
//
// Forms share one `hx-sync`, so htmx runs their requests one at a time, in order. Each request is then:
//   1. queued: a post gets an idempotency key, and an edit is stored in the outbox (`outbox.js`);
//   2. sent when its turn comes, and retried if need be (`sender.js`);
//   3. finished: an edit that got no answer stays in the outbox, to be sent again.
// `request.js` lists the ways in which a form may be sent.

import htmx from "../../vendor/htmx.esm.min.js";
import { createHook } from "./hook.js";
import * as outbox from "./outbox.js";
import { checkPlayer, pagePlayer } from "./player.js";
import { QueuedRequest, TAB, describe, pageAddress, pageRevision, randomId } from "./request.js";
import * as sender from "./sender.js";

/** @import { Hook } from "./hook.js" */

/**
 * @typedef {object} Outcome
 * @property {number | undefined} status Harp's answer. It is `undefined` if there was none, or only a proxy's.
 * @property {boolean} ok
 * @property {boolean} willRetry Whether it failed for now, and is repeated when the connection returns.
 * @property {boolean} isSignedOut Whether it turned out that the page's player is no longer signed in.
 */

/** Browsers refuse `keepalive` past 64 KiB for all requests together. */
const KEEPALIVE_QUOTA_BYTES = 60_000;
const HANG_MS = 2000;

/** Called once, when forms can be sent. @type {Hook<[]>} */
const [onReady, emitReady] = createHook();
/** Called when a request joins the queue, with its form's values already read. A listener may add to them. @type {Hook<[QueuedRequest]>} */
const [onQueued, emitQueued] = createHook();
/** Called when a request's turn comes. A listener may change its body or headers, or cancel it. @type {Hook<[QueuedRequest]>} */
const [onSend, emitSend] = createHook();
/** Called before a reply is swapped in, with its status and regions. @type {Hook<[QueuedRequest, number, HtmxTask[]]>} */
const [onReply, emitReply] = createHook();
/** Called when a request has failed, or its reply is on the page. @type {Hook<[QueuedRequest, Outcome]>} */
const [onFinished, emitFinished] = createHook();
/** Called when a request joins or leaves the queue, with whether any tap is in it. @type {Hook<[hasTaps: boolean]>} */
const [onQueueChange, emitQueueChange] = createHook();
/** Called when a request has gone unanswered for so long that the connection counts as lost. @type {Hook<[QueuedRequest]>} */
const [onHung, emitHung] = createHook();
/** Called before the page closes, as the last chance to send something. @type {Hook<[]>} */
const [onLeaving, emitLeaving] = createHook();
export { onReady, onQueued, onSend, onReply, onFinished, onQueueChange, onHung, onLeaving };

/** The requests that are queued or on their way. @type {Set<QueuedRequest>} */
const queue = new Set();
/** @type {WeakMap<HtmxContext, QueuedRequest>} */
const requestOf = new WeakMap();
/** The latest request of each button. @type {WeakMap<Element, QueuedRequest>} */
const latestOf = new WeakMap();
/** The draft forms whose last save failed. @type {Map<Element, Outcome>} */
const failedDrafts = new Map();
let isClosing = false;

/** Returns the edits in the queue, whether or not the outbox had room for them. */
export function editsInQueue() {
  return [...queue].flatMap(({ edit }) => edit ?? []);
}

/** @param {HtmxEvent} event */
function enqueue(event) {
  const { ctx } = event.detail;
  const request = new QueuedRequest(ctx);
  if (request.isRefresh && [...queue].some((other) => other.isRefresh && !other.isSent)) return event.preventDefault();
  if (request.isPost) Object.assign(request.headers, { "Idempotency-Key": randomId(), "Harp-Tab": TAB });
  // An undo or a rewind names what the player saw when they tapped. Not every reply redraws its form.
  const revision = pageRevision();
  if (revision && request.mode === "now" && request.body.has("revision")) request.body.set("revision", revision);
  // Another player cannot reach a document, but has a draft at the same URL.
  if (request.mode === "edit" && !revision && pagePlayer()) request.headers["Harp-Player"] = pagePlayer();
  ctx.fetch = async (...args) => {
    // An edit is drawn before it is sent, and is safe in the outbox meanwhile. A page that is closing would never resume.
    if (request.mode === "edit" && request.entry && !isClosing && !document.hidden) await window.scheduler?.yield?.();
    await sender.awaitTurn(request);
    watch(request);
    return sender.fetchWithRetry(...args);
  };

  requestOf.set(ctx, request);
  if (request.submitter) latestOf.set(request.submitter, request);
  for (const ahead of queue) if (ahead.isHung && sender.isOffline()) ahead.giveUp();
  queue.add(request);
  announceChange();
  emitQueued(request);
  const { source, body, submitter, label, changes, roll } = request;
  if (request.mode === "edit") store(request, { label: label ?? describe(source, body, submitter), changes, roll });
}

/**
 * Counts the connection as lost if a request hangs. An edit then moves to the outbox. Anything else may only be slow, so
 * it is given up only for the sake of what waits behind it. A link is not timed, since odds can take seconds.
 * @param {QueuedRequest} request
 */
function watch(request) {
  request.hasLeft = true;
  if (!pageAddress || !(request.isPost || request.isRefresh)) return;
  request.hangTimer = setTimeout(() => {
    request.isHung = true;
    sender.setOffline(true, false);
    if ((request.entry && request.mode === "edit") || [...queue].some((it) => it.isTap && !it.isSent)) request.giveUp();
    else emitHung(request);
  }, HANG_MS);
}

/** @param {HtmxEvent} event */
function prepare(event) {
  const { ctx } = event.detail;
  const request = requestOf.get(ctx);
  if (!request) return;
  emitSend(request);
  if (request.isCancelled) {
    failedDrafts.delete(request.source);
    return event.preventDefault();
  }

  // Read here, not when tapped, because the replies ahead in the queue have moved it on.
  const revision = pageRevision();
  if (revision) request.headers["Harp-Revision"] = revision;

  // `keepalive` lets a request outlive the page, but slows a tap by a third, so only those that need it get it.
  const bytes = String(request.body).length;
  const usedBytes = [...queue].reduce((sum, other) => sum + (other.keepaliveBytes ?? 0), 0);
  request.isSent = true;
  ctx.request.keepalive = (isClosing || !request.survivesLeaving) && usedBytes + bytes < KEEPALIVE_QUOTA_BYTES;
  if (ctx.request.keepalive) request.keepaliveBytes = bytes;

  if (request.mode === "draft") store(request, request.describeDraft());
  // A redirect may have taken it out of the queue.
  queue.add(request);
}

/** @param {HtmxEvent} event */
function checkResponse(event) {
  const { response, hx } = event.detail.ctx;
  if (!response || !sender.isFromHarp(response)) return event.preventDefault();
  const answered = requestOf.get(event.detail.ctx);
  if (answered) answered.foundSignedOut = checkPlayer(response);
  // The server is leading away from this page, so the taps behind this one are no reason to ask before leaving.
  if (hx?.redirect) for (const request of queue) if (!request.isSent) queue.delete(request);
}

/** @param {HtmxEvent} event */
function announceReply({ detail: { ctx, tasks } }) {
  const request = requestOf.get(ctx);
  if (request && ctx.response && tasks) emitReply(request, ctx.response.status, tasks);
}

/** @param {HtmxEvent} event */
function finish({ detail: { ctx } }) {
  const request = requestOf.get(ctx);
  if (!request) return;
  queue.delete(request);
  clearTimeout(request.hangTimer);
  announceChange();

  // htmx has the text only if the reply was Harp's, and arrived whole.
  const status = ctx.text === undefined ? undefined : ctx.response?.status;
  request.reply = ctx.text;
  const isOfOtherPlayer = request.entry !== undefined && !outbox.isOwn(request.entry);
  const isSignedOut = isOfOtherPlayer || request.foundSignedOut;
  // `live.js` repeats a refresh.
  const willRetry = isOfOtherPlayer || (!sender.isFinal(status) && (request.entry !== undefined || request.isRefresh));
  if (request.entry) sender.release(request.entry, status, request.reply);
  if (request.mode === "delete-all" && ctx.hx?.redirect) outbox.entries().forEach(outbox.remove);

  const { aborted, reason } = ctx.request.signal;
  const wasReplaced = aborted && reason !== "timeout";
  if (!request.isSent || wasReplaced) return;
  if (pageAddress && request.hasLeft) sender.noteAnswer(status);
  const outcome = { status, ok: status === 200, willRetry, isSignedOut };
  emitFinished(request, outcome);
  retryDrafts(request, outcome);
  // For code that is not one of these modules, such as tests and benchmarks.
  document.dispatchEvent(new CustomEvent("harp:answered", { detail: outcome }));
}

/**
 * @param {QueuedRequest} request
 * @param {Parameters<typeof outbox.add>[1]} description
 */
function store(request, description) {
  const undoUrl = document.getElementById("undo-form")?.getAttribute("hx-post") ?? undefined;
  request.edit = outbox.create(request, { ...description, undoUrl });
  request.entry = outbox.write(request.edit);
  if (request.entry) sender.hold(request.entry);
}

function announceChange() {
  emitQueueChange([...queue].some((request) => request.isTap));
}

/**
 * Queues failed drafts again once anything gets through. The outbox may have delivered one, but its page needs the reply.
 * @param {QueuedRequest} request
 * @param {Outcome} outcome
 */
function retryDrafts({ mode, form }, outcome) {
  if (mode === "draft" && form) {
    if (outcome.ok) failedDrafts.delete(form);
    else failedDrafts.set(form, outcome);
  }
  if (outcome.ok) for (const draft of failedDrafts.keys()) draft.dispatchEvent(new Event("autosave"));
}

/**
 * Ignores a `data-once` button, such as Remove, while its last tap is in the queue or waits in the outbox. After a reload,
 * only its struck-out row shows that.
 * @param {SubmitEvent} event
 */
function ignoreRepeat(event) {
  if (!event.submitter?.matches("[data-once]")) return;
  const last = latestOf.get(event.submitter);
  if (event.submitter.closest(".removed") || (last && (queue.has(last) || sender.backlog().some(({ id }) => id === last.entry?.id)))) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/**
 * Has the browser ask before leaving, if that would lose anything.
 * @param {BeforeUnloadEvent} event
 */
function confirmLeaving(event) {
  emitLeaving();
  const hasUnsavedDraft = [...failedDrafts.values()].some(({ willRetry }) => !willRetry);
  // An unsent refresh or autosave can be dropped, since the `onLeaving` listeners have just saved any text.
  const hasTapAtRisk = [...queue].some((request) => (request.isTap || request.isSent) && !request.survivesLeaving);
  if (hasUnsavedDraft || hasTapAtRisk) event.preventDefault();
}

/** Fetches what other tabs have changed, and sends what waits. */
function catchUp() {
  if (!document.hidden) sender.refreshPage();
  sender.resend();
}

document.addEventListener("htmx:config:request", enqueue);
document.addEventListener("htmx:before:request", prepare);
document.addEventListener("htmx:before:response", checkResponse);
document.addEventListener("htmx:before:swap", announceReply);
document.addEventListener("htmx:finally:request", finish);
document.addEventListener("submit", ignoreRepeat, { capture: true });
window.addEventListener("beforeunload", confirmLeaving);

document.addEventListener("visibilitychange", catchUp);
window.addEventListener("focus", catchUp);
window.addEventListener("online", catchUp);
// A Harp on this very machine may still answer, so this is checked at once.
window.addEventListener("offline", () => {
  if (pageAddress) sender.setOffline(true);
  sender.resend();
});
// Another tab has changed the outbox, which this one may be showing.
window.addEventListener("storage", () => sender.isOffline() && sender.resend());
window.addEventListener("pagehide", () => (isClosing = true));
window.addEventListener("pageshow", ({ persisted }) => {
  isClosing = false;
  if (persisted) catchUp();
});

// By now every module has its listeners in place. By itself, htmx would start in a later timer.
document.addEventListener("DOMContentLoaded", () => {
  htmx.process(document.body);
  sender.resend();
  emitReady();
});
