// Follows each edit through the queue. Queueing a form moves its changes into `seen`, and flips its toggle, so that the
// next edit builds on them even offline. A refusal makes them changes again.

import { onFinished, onQueued, onReply } from "../net/queue.js";
import { pageRevision } from "../net/request.js";
import { isFinal, keepRefused, onDiscarded, refreshPage } from "../net/sender.js";
import { changesIn, discard, fieldsOf, seenField, seenIn, toggle, updateSeen } from "./fields.js";

/** @typedef {import("../net/request.js").QueuedRequest} Request */

/**
 * @typedef {object} Edit
 * @property {Request} request
 * @property {string} [thing] The id of its form's `seen` field, which names what it edits.
 * @property {import("./fields.js").Values} before The fields that it changes, with their earlier values.
 * @property {HTMLButtonElement} [toggled]
 */

/** @type {Map<Request, Edit>} */
const queued = new Map();
/** The edits that wait in the outbox, by their idempotency keys. @type {Map<string, Edit>} */
const waiting = new Map();
/** Refused requests whose editor has gone. @type {WeakSet<Request>} */
const withoutEditor = new WeakSet();
/** The editors that have been typed in since they were opened or last sent. @type {WeakSet<Element>} */
export const typedIn = new WeakSet();
/** The revision that the page showed when a swap first left an editor out of date. @type {string | undefined} */
let staleRevision;

export function queuedEdits() {
  return [...queued.values()];
}

/** @param {boolean} isStale */
export function setStale(isStale) {
  staleRevision = isStale ? (staleRevision ?? pageRevision() ?? "") : undefined;
}

/** Fetches what was held back for the sake of an editor. */
export function catchUp() {
  if (staleRevision !== undefined) refreshPage();
}

/** @param {Edit} edit */
function hasEditor({ request: { source }, thing }) {
  return source.isConnected && seenField(source)?.id === thing;
}

/**
 * Stops following a request. If it failed, its editor gets its changes back, or else they are listed as unsaved.
 * @param {Request} request
 * @param {boolean} hasFailed
 */
function settle(request, hasFailed) {
  const edit = queued.get(request);
  queued.delete(request);
  if (!edit || !hasFailed) return;
  if (hasEditor(edit)) updateSeen(request.source, edit.before);
  else if (Object.keys(edit.before).length > 0) withoutEditor.add(request);
}

onQueued((request) => {
  const { source, body } = request;
  const button = request.submitter instanceof HTMLButtonElement ? request.submitter : undefined;
  const [thing, seen, changes] = [seenField(source)?.id, seenIn(source), changesIn(source)];
  const toggled = button?.matches("[data-toggle]") ? button : undefined;
  queued.set(request, { request, thing, toggled, before: Object.fromEntries(Object.keys(changes).map((name) => [name, seen[name]])) });

  const revision = staleRevision ?? pageRevision();
  if (thing && revision) body.set("revision", revision);
  // A lone field that was typed over with the same text is meant, since a waiting tap may have changed it.
  // The space makes the server count it as changed, and is ignored when it looks for a conflict.
  const [lone, ...others] = fieldsOf(source);
  if (typedIn.delete(source) && lone && others.length === 0 && !(lone.name in changes)) {
    body.set("seen", JSON.stringify({ [lone.name]: `${lone.value} ` }));
  }

  // In a choice of one, the button is the field.
  if (button && Object.hasOwn(seen, button.name)) changes[button.name] = button.value;
  updateSeen(source, changes);
  if (toggled) toggle(toggled);
});

onReply((request, status) => {
  // The outbox repeats an edit that was only put off, or whose player is signed out.
  if (!request.foundSignedOut && isFinal(status)) settle(request, status !== 200);
  if (request.isRefresh) waiting.clear();
});

onFinished((request, { ok, willRetry }) => {
  const edit = queued.get(request);
  if (edit && willRetry && request.entry) waiting.set(request.entry.key, edit);
  settle(request, !ok && !willRetry);
  if (withoutEditor.has(request)) keepRefused(request);
});

// Offline, no refresh can take a discarded edit off the page.
onDiscarded(({ key }) => {
  const edit = waiting.get(key);
  if (!edit || !hasEditor(edit)) return;
  const { source, body } = edit.request;
  const isLatest = (/** @type {string[]} */ [name]) => seenIn(source)[name] === body.getAll(name).join();
  updateSeen(source, Object.fromEntries(Object.entries(edit.before).filter(isLatest)));
  discard(source);
  if (edit.toggled) toggle(edit.toggled);
});

document.addEventListener("input", ({ target }) => target instanceof HTMLInputElement && target.form && typedIn.add(target.form));
document.addEventListener("focusout", catchUp);
