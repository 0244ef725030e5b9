// Optimistic updates. The page is always what the server last drew, with every edit that it does not yet include drawn on
// top, in order. That is worked out afresh after each tap and each reply, so a number never jumps back, and a reload or
// a change of mind needs no code of its own.

import htmx from "../../vendor/htmx.esm.min.js";
import { createHook } from "../net/hook.js";
import * as outbox from "../net/outbox.js";
import { editsInQueue, onQueueChange, onReady, onReply } from "../net/queue.js";
import { keptAt, pageAddress } from "../net/request.js";
import { isFinal, onOutboxChange } from "../net/sender.js";
import { addToAlert, fill, messages } from "../ui/alert.js";
import { Values } from "./values.js";

/** @typedef {outbox.Entry & {fields: URLSearchParams}} Edit */

const MOST_CORRECTIONS = 6;
/** Long enough for a page that is loading, or another tab, to have caught up. */
const SETTLE_MS = 1000;

/** Called with the pending edits, before their values are shown. @type {import("../net/hook.js").Hook<[Edit[]]>} */
const [onPending, emitPending] = createHook();
/** Called once they are. @type {import("../net/hook.js").Hook<[]>} */
const [onDrawn, emitDrawn] = createHook();
export { onPending, onDrawn };

let values = new Values(document, []);
/** The keys of the edits that a reply has included, or refused. @type {Set<string>} */
const answered = new Set();
/** Each entry with its fields, so that its body is parsed once. @type {WeakMap<outbox.Entry, Edit>} */
const parsed = new WeakMap();
let forgetTimer = 0;
let hasEdits = false;
let isScheduled = false;

/** The page's values as they are shown. */
export function shownValues() {
  return values;
}

/**
 * Returns the edits of a hero or an encounter that a drawing of its page does not include.
 * @param {string | undefined} address
 * @param {NonElementParentNode} page
 * @returns {Edit[]}
 */
export function pendingEdits(address = pageAddress, page = document) {
  const stored = outbox.entries().filter((it) => outbox.isWaiting(it) || it.savedAt);
  const unstored = editsInQueue().filter(({ key }) => !stored.some((it) => it.key === key));
  const edits = [...stored, ...unstored].filter((it) => it.url.startsWith(`${address}/`) && !outbox.isDraft(it) && !it.isTakeBack);
  // A page names the last edit of each recent run of writes by one tab, in case that edit's reply was lost.
  const keys = page.getElementById("undo-bar")?.getAttribute("data-keys")?.split(" ");
  const included = edits.findLastIndex(({ key }) => keys?.includes(key));
  return edits.filter((it, index) => index > included && !answered.has(it.key)).map(withFields);
}

/**
 * Whether an entry was saved before a page was drawn, so that the page includes it. A saved entry is still in the outbox
 * if its page was left before `forgetAnswered` ran.
 * @param {outbox.Entry} entry
 * @param {number} drawnAt
 */
export function wasSavedBy({ savedAt }, drawnAt) {
  return Number(savedAt) <= drawnAt;
}

/** @param {outbox.Entry} entry */
function withFields(entry) {
  const edit = parsed.get(entry) ?? { ...entry, fields: new URLSearchParams(entry.body) };
  parsed.set(entry, edit);
  return edit;
}

/**
 * Makes a function that keeps some extra elements on the page, such as the rows of new items. Each is made once.
 * They have ids, or a morph could turn one into an element of the reply.
 * @param {"append" | "prepend"} [where]
 */
export function createRows(where = "append") {
  /** @type {Map<string, Element>} */
  let shown = new Map();
  return (/** @type {{id: string, parent: Element | null, create: () => Element}[]} */ rows) => {
    const before = shown;
    shown = new Map();
    for (const { id, parent, create } of rows) {
      const row = before.get(id) ?? Object.assign(create(), { id: `pending-${id}` });
      shown.set(id, row);
      if (!parent || row.parentElement === parent) continue;
      parent[where](row);
      htmx.process(row);
    }
    for (const [id, row] of before) if (!shown.has(id)) row.remove();
  };
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function draw() {
  isScheduled = false;
  const edits = pendingEdits();
  hasEdits = edits.length > 0;
  emitPending(edits);
  const changes = edits.flatMap((edit) => edit.changes ?? []);
  values = new Values(document, changes);
  values.show();
  emitDrawn();
}

/** A microtask comes after the tap is stored, or the reply is morphed in, and before the next frame. */
function scheduleDraw() {
  if (!isScheduled) queueMicrotask(draw);
  isScheduled = true;
}

/**
 * Notes how some numbers are shown. Once a reply is drawn, it tells the player of any that it has changed.
 * @param {Iterable<string | undefined>} keys
 */
function reportCorrections(keys) {
  const before = [...new Set(keys)].flatMap((key = "") => {
    const name = values.sources.get(key)?.dataset.label;
    return name && !values.uncertain.has(key) ? [{ key, name, shown: values.total(key) }] : [];
  });
  queueMicrotask(() => {
    const corrected = before.map((it) => ({ ...it, now: values.total(it.key) })).filter(({ now, shown }) => Math.abs(now - shown) > 0);
    const lines = corrected.slice(0, MOST_CORRECTIONS).map((it) => fill(messages.corrected, it));
    if (lines.length > 0) addToAlert(lines.join(" "));
  });
}

function savedEntries() {
  return outbox.entries().filter(({ savedAt, url }) => savedAt && url.startsWith(`${pageAddress}/`));
}

/** Removes the saved entries that the page includes. That is put off for a moment, since a reload that is under way may need them. */
function forgetAnswered() {
  clearTimeout(forgetTimer);
  forgetTimer = setTimeout(() => savedEntries().forEach((it) => answered.has(it.key) && outbox.remove(it)), SETTLE_MS);
}

if (document.getElementById("undo-bar")) {
  for (const entry of savedEntries()) if (wasSavedBy(entry, Number(keptAt ?? performance.timeOrigin))) outbox.remove(entry);
  onReady(draw);
  onQueueChange(scheduleDraw);
  onOutboxChange(scheduleDraw);
  // Another tab's edit shows at once. If it leaves the outbox, a refresh is probably about to bring it.
  window.addEventListener("storage", ({ newValue }) => setTimeout(scheduleDraw, newValue ? 0 : SETTLE_MS));
  onReply(({ edit, changes, isRefresh, foundSignedOut }, status, tasks) => {
    if (edit && isFinal(status) && !foundSignedOut) answered.add(edit.key);
    const isRedrawn = tasks.some(({ target }) => target?.id === "undo-bar");
    // Only a refresh brings the notes.
    for (const entry of isRedrawn ? savedEntries() : []) if (isRefresh || !outbox.isDraft(entry)) answered.add(entry.key);
    forgetAnswered();
    scheduleDraw();
    if (status !== 200 || !hasEdits) return;
    // After edits that have waited, any number may differ: an item can have a bonus, and `12 gold` is money.
    reportCorrections(isRefresh ? [...values.changed.keys(), ...values.sources.keys()] : changes.map(({ key }) => key));
  });
}
