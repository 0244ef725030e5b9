// Gives the service worker (`../worker.js`) a copy of this page to show when there is no connection. Each reply is
// applied to the copy too, so it is always what the server last drew, and costs no request.

import { ROOT } from "./outbox.js";
import { isSignedIn, pagePlayer, signedIn } from "./player.js";
import { onFinished, onLeaving, onReady } from "./queue.js";
import { keptAt, pageAddress } from "./request.js";

/**
 * Writing out a long page takes a while, so it waits until the reply has been painted, and a burst of taps shares it.
 * It must be well before `pending/edits.js` forgets the edits that the reply includes.
 */
const STORE_DELAY_MS = 200;

/** Browsers have no service workers on plain http. */
const ready = navigator.serviceWorker?.ready;
/** This module runs first, so no script has changed the page yet. */
const copy =
  "serviceWorker" in navigator && location.pathname === pageAddress ? /** @type {Document} */ (document.cloneNode(true)) : undefined;
let drawnAt = Number(keptAt ?? Math.floor(performance.timeOrigin));
/** When the copy last changed, by which the worker tells whether a sign-out came later. */
let changedAt = Date.now();
/** Set while the copy has changes that are not stored. */
let timer = 0;
/** Whether the page is closing, and so may never run another timer. */
let isLeaving = false;
/** Whether what the page shows has been deleted, or its player signed out. */
let isGone = false;

/** @param {object} message The worker's `Message`. */
function post(message) {
  ready?.then(({ active }) => active?.postMessage(message));
}

/** @param {boolean} [isLoad] */
function store(isLoad) {
  clearTimeout(timer);
  timer = 0;
  if (!copy || isGone || !isSignedIn(pagePlayer())) return;
  const html = `<!doctype html>${copy.documentElement.outerHTML}`;
  post({ players: signedIn(), heardAt: changedAt, path: pageAddress, html, drawnAt, isLoad });
}

/**
 * Changes the copy, and has it stored. A hidden tab does so at once, since a phone may end it without warning.
 * @param {(copy: Document) => void} change
 */
export function updateCopy(change) {
  if (!copy) return;
  change(copy);
  changedAt = Date.now();
  if (document.hidden || isLeaving) store();
  else timer ||= setTimeout(store, STORE_DELAY_MS);
}

/**
 * Whether the page at this path opens without a connection.
 * @param {string} path
 */
export async function isKept(path) {
  return Boolean(navigator.serviceWorker?.controller && (path === ROOT || (await caches.match(path))));
}

/**
 * Does to the copy what htmx does to the page, without the morphing.
 * @param {Document} copy
 * @param {string} reply
 */
function applyReply(copy, reply) {
  const template = copy.createElement("template");
  template.innerHTML = reply;
  for (const partial of template.content.querySelectorAll("hx-partial:not([hx-target='#alert'], [hx-target='#status'])")) {
    // The reply to a save of the notes lacks their text, which `notes.js` gives instead.
    if (partial.querySelector("data:not([data-text])")) continue;
    const target = copy.querySelector(partial.getAttribute("hx-target") ?? "");
    const [swap, nodes] = [partial.getAttribute("hx-swap") ?? "", partial.childNodes];
    if (/^(outer|delete)/.test(swap)) target?.replaceWith(...nodes);
    else if (/^(before|after)/.test(swap)) target?.insertAdjacentHTML(/** @type {InsertPosition} */ (swap), partial.innerHTML);
    else target?.replaceChildren(...nodes);
    if (target?.id === "undo-bar" || target?.id === "shelf") drawnAt = Date.now();
  }
}

if (copy) {
  delete copy.body.dataset.keptAt;
  for (const part of copy.querySelectorAll("#import-report, noscript")) part.remove();
  for (const editor of copy.querySelectorAll("[data-editor]")) editor.removeAttribute("open");
  // A parser drops a textarea's first line break.
  for (const area of copy.querySelectorAll("textarea")) area.prepend("\n");
  // This fails where the browser stores nothing, which `ui/offline.js` reports, or distrusts the certificate.
  navigator.serviceWorker.register(document.body.dataset.worker ?? "").catch(() => {});
  if (!keptAt) onReady(() => store(true));
  onLeaving(() => {
    isLeaving = true;
    if (timer) store();
  });
  document.addEventListener("visibilitychange", () => timer && store());
}

onFinished(({ reply, isRefresh }, { status, ok, isSignedOut }) => {
  if (isSignedOut || (isRefresh && status === 404)) {
    isGone = true;
    return post({ players: signedIn(), path: pageAddress, isGone });
  }
  if (isRefresh && ok) isGone = false;
  if (reply) updateCopy((copy) => applyReply(copy, reply));
});
