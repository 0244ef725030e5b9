// Sends the queue's requests, and keeps resending the outbox until it is empty. Nothing overtakes an edit that waits.
// A retry has the same idempotency key, so a repeat changes nothing, and any tab may send any entry.

import { createHook } from "./hook.js";
import * as outbox from "./outbox.js";
import { checkPlayer } from "./player.js";
import { keptAt, randomId } from "./request.js";

/** @import { Hook } from "./hook.js" */
/** @import { Entry } from "./outbox.js" */

const FIRST_RETRY_MS = 300;
const RETRY_INTERVAL_MS = 2000;
const RESEND_TIMEOUT_MS = 10_000;
/** How long a request waits for the outbox to empty before it fails. */
const QUEUE_TIMEOUT_MS = 3000;
/** The same while offline: enough to notice a connection that has just come back. */
const OFFLINE_TIMEOUT_MS = 400;
const PROGRESS_MS = 500;
const TRY_LATER_STATUSES = [408, 429, 503];

/** Called after each attempt to empty the outbox, and when an edit starts to wait. @type {Hook<[]>} */
const [onOutboxChange, emitOutboxChange] = createHook();
/** Called when the server refuses an edit that had waited. @type {Hook<[entry: Entry, refusal: string]>} */
const [onRefused, emitRefused] = createHook();
/** Called when the player discards an entry. @type {Hook<[Entry]>} */
const [onDiscarded, emitDiscarded] = createHook();
export { onOutboxChange, onRefused, onDiscarded };

/** The entries whose request is still in this page's queue. They are not resent. @type {Set<Entry>} */
const held = new Set();
/** It is `catching-up` from when Harp answers again until all that has waited is sent. @type {"online" | "offline" | "catching-up"} */
let connection = keptAt ? "offline" : "online";
/** The run of `resend` that is in progress. @type {Promise<boolean> | null} */
let resending = null;
/** Whether the page must be refreshed once the outbox is empty. */
let isBehind = false;
let retryTimer = 0;

/** Whether Harp has stopped answering, or has yet to get all that waited meanwhile. */
export function isOffline() {
  return connection !== "online";
}

export function isCatchingUp() {
  return connection === "catching-up";
}

/**
 * Whether a response is Harp's own, rather than a proxy's or a captive portal's.
 * @param {{headers: Headers}} response
 */
export function isFromHarp(response) {
  return response.headers.has("Harp-Reply");
}

/**
 * Whether Harp has answered with a status that a retry would not change.
 * @param {number | undefined} status
 */
export function isFinal(status) {
  return status !== undefined && !TRY_LATER_STATUSES.includes(status);
}

/** Fetches the page's regions again, on pages that can. Offline, that follows once Harp answers. */
export function refreshPage() {
  isBehind = isOffline();
  if (isBehind) resend();
  else document.getElementById("refresher")?.dispatchEvent(new Event("refresh"));
}

/** Resolves to whether Harp answers, and has all that waited, within a moment. */
export function isReachable() {
  return Promise.race([resend(), sleep(isOffline() && !isCatchingUp() ? OFFLINE_TIMEOUT_MS : QUEUE_TIMEOUT_MS)]);
}

/**
 * Resolves when a request from the queue may be sent, which is after whatever waits in the outbox.
 * @param {import("./request.js").QueuedRequest} request
 */
export async function awaitTurn({ entry }) {
  if (entry && !outbox.isOwn(entry)) throw new Error("Signed out");
  if (entry && isOffline()) {
    // It joins the backlog at once.
    resend();
    throw new Error("No connection");
  }
  if ((isOffline() || hasBacklog()) && !(await isReachable())) throw new Error("No connection");
}

/** @param {Parameters<typeof fetch>} args */
export async function fetchWithRetry(...[url, options]) {
  try {
    return await fetch(url, options);
  } catch (error) {
    if (options?.signal?.aborted) throw error;
    // A dropped connection may have lost only the reply.
    await sleep(FIRST_RETRY_MS);
    return fetch(url, options);
  }
}

/**
 * Keeps an entry from being resent while its request is in the queue.
 * @param {Entry} entry
 */
export function hold(entry) {
  held.add(entry);
}

/**
 * Takes over an entry whose request has left the queue. It waits, unless it has had its answer.
 * A refused draft is listed, since its text would otherwise be in its field alone.
 * @param {Entry} entry
 * @param {number | undefined} status Harp's answer, if there was one.
 * @param {string} [reply]
 */
export function release(entry, status, reply = "") {
  held.delete(entry);
  if (!outbox.isOwn(entry)) return emitOutboxChange();
  if (!isFinal(status)) return setOffline(true);
  const wasStored = outbox.removeAnswered(entry);
  if (wasStored && outbox.isDraft(entry)) {
    if (status !== 200) outbox.setRefusal(entry, readRefusal(reply).message ?? `${status}`);
    emitOutboxChange();
  } else if (wasStored && status === 200) {
    outbox.keepSaved(entry);
  }
  if (hasBacklog()) resend();
}

/**
 * Learns of the connection from a request that the queue sent.
 * @param {number | undefined} status Harp's answer, if there was one.
 */
export function noteAnswer(status) {
  if (status === undefined) setOffline(true);
  else if (isOffline() && backlog().length > 0) resend();
  else if (isOffline()) setOffline(false);
}

/**
 * Lists a refused request in the outbox, so that its text outlives its editor. Returns false if it cannot be stored.
 * @param {import("./request.js").QueuedRequest} request
 */
export function keepRefused(request) {
  const entry = outbox.add(request, { label: request.entry?.label ?? "" });
  const { message, theirs } = readRefusal(request.reply ?? "");
  if (entry) outbox.setRefusal(entry, message ?? "", theirs);
  emitOutboxChange();
  return entry !== undefined;
}

/** Returns the entries that no request in this page's queue is about to deliver. */
export function backlog() {
  return outbox.entries().filter((entry) => outbox.isWaiting(entry) && !isHeld(entry));
}

/** Sends the backlog in order, and keeps trying if that fails. Resolves to whether all of it got through this time. */
export function resend() {
  resending ??= (async () => {
    // This always yields, so that `resending` is set before it is cleared.
    let isAnswering = await (!isOffline() || nextToResend() !== undefined || ping());
    // Another tab may have sent what this one left waiting.
    isBehind ||= isOffline();
    for (let entry, toldAt = 0; isAnswering && (entry = nextToResend()); isBehind = true) {
      isAnswering = await deliver(entry);
      if (isAnswering && isOffline()) connection = "catching-up";
      // Each telling redraws all that still waits.
      if (Date.now() - toldAt < PROGRESS_MS) continue;
      toldAt = Date.now();
      emitOutboxChange();
    }
    resending = null;
    setOffline(!isAnswering);
    if (isAnswering && isBehind) refreshPage();
    return isAnswering;
  })();
  return resending;
}

/** Resolves to whether Harp answers. */
async function ping() {
  try {
    const response = await fetch(`${outbox.ROOT}healthz`, { cache: "no-store", signal: AbortSignal.timeout(RESEND_TIMEOUT_MS) });
    return (await response.text()) === "ok\n";
  } catch {
    return false;
  }
}

/**
 * Posts one entry. Returns whether it got a final answer. The reply is not shown, as it may be for another page.
 * @param {Entry} entry
 */
async function deliver(entry) {
  try {
    const headers = new Headers({ "HX-Request": "true", "Idempotency-Key": entry.key });
    if (entry.tab) headers.set("Harp-Tab", entry.tab);
    // The server refuses it if another tab has signed this browser in as someone else.
    if (entry.player) headers.set("Harp-Player", entry.player);
    const signal = AbortSignal.timeout(RESEND_TIMEOUT_MS);
    const response = await fetch(entry.url, { method: "POST", body: new URLSearchParams(entry.body), headers, signal });
    checkPlayer(response);
    if (!outbox.isOwn(entry)) return true;
    // Of a proxy's answers, only "too large" will never change.
    if (isFromHarp(response) ? !isFinal(response.status) : response.status !== 413) return false;
    const { message = `${response.status}`, theirs } = readRefusal(response.ok ? "" : await response.text());
    if (!outbox.removeAnswered(entry)) return true;
    if (!response.ok) {
      outbox.setRefusal(entry, message, theirs);
      emitRefused(entry, message);
    } else {
      outbox.keepSaved(entry);
    }
    return true;
  } catch {
    return false;
  }
}

/** @param {string} reply */
export function readRefusal(reply) {
  const alert = new DOMParser().parseFromString(reply, "text/html").querySelector("[hx-target='#alert'], title");
  return { message: alert?.textContent, theirs: alert?.getAttribute("data-theirs") ?? undefined };
}

/**
 * Removes an entry that the player no longer wants. One that waits may have arrived with only its reply lost, so in its
 * place goes a request that undoes it if it has.
 * @param {Entry} entry
 */
export function discard(entry) {
  const mayHaveArrived = outbox.isWaiting(entry) && !outbox.isDraft(entry);
  if (outbox.remove(entry) && mayHaveArrived && entry.undoUrl) {
    const { undoUrl: url, key, time, page, label } = entry;
    const request = { url, body: new URLSearchParams({ key }), headers: { "Idempotency-Key": randomId() } };
    outbox.add(request, { time, page, label, isTakeBack: true });
  }
  emitOutboxChange();
  emitDiscarded(entry);
  resend();
}

/** Returns the oldest waiting entry, unless the queue is about to send it. A draft on its way holds nothing up. */
function nextToResend() {
  const oldest = outbox.entries().find((entry) => outbox.isWaiting(entry) && !(outbox.isDraft(entry) && isHeld(entry)));
  return oldest && !isHeld(oldest) ? oldest : undefined;
}

/** While online, drafts do not count, since another tab may be sending its own. */
function hasBacklog() {
  return nextToResend() !== undefined && (isOffline() || !backlog().every(outbox.isDraft));
}

/**
 * Whether an entry's request is still in this page's queue.
 * @param {Entry} entry
 */
export function isHeld(entry) {
  return [...held].some(({ id }) => id === entry.id);
}

/**
 * @param {boolean} offline
 * @param {boolean} [retries] False while a request is still out, whose own end will tell.
 */
export function setOffline(offline, retries = offline) {
  connection = offline ? "offline" : "online";
  clearTimeout(retryTimer);
  if (retries) retryTimer = setTimeout(resend, RETRY_INTERVAL_MS);
  emitOutboxChange();
}

/** @param {number} milliseconds */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
