// What the player has changed in an editor: any form with a hidden `seen` field, which lists its fields as drawn.
//
// A field is changed if it differs from `seen`. Queueing the form moves its changes into `seen`, so that the next edit
// builds on them even offline, and a refusal moves them back. No reply or refresh touches a changed or focused field.

import { onFinished, onQueued, onReply } from "../net/queue.js";
import { pageRevision } from "../net/request.js";
import { isFinal, keepRefused, onDiscarded, refreshPage } from "../net/sender.js";
import { showAlert } from "./alert.js";

/** @typedef {import("../net/request.js").QueuedRequest} Request */
/** @typedef {Record<string, string>} Values */
/** @typedef {{id: string, before: Values}} Edit */

/** The editors that the player has been in. @type {Set<HTMLFormElement>} */
const used = new Set();
/** The fields that each queued request changes, with their earlier values. @type {Map<Request, Edit>} */
const queued = new Map();
/** The same for the edits that wait in the outbox, by their keys. @type {Map<string, {request: Request, edit?: Edit, button?: HTMLButtonElement}>} */
const waiting = new Map();
/** The toggle of each queued request that pressed one. @type {Map<Request, HTMLButtonElement>} */
const toggled = new Map();
/** The editors that have been typed in since they were opened or last sent. @type {WeakSet<Element>} */
export const typedIn = new WeakSet();
/** Refused requests whose editor has gone. @type {WeakSet<Request>} */
const withoutEditor = new WeakSet();
/** What the swap in progress leaves alone. @type {Element[]} */
let skipped = [];
/** The fields outside editors that hold text during that swap. @type {HTMLInputElement[]} */
const typedTexts = [];
/** The editors that it redraws. @type {Set<Element>} */
const redrawn = new Set();
/** The revision that the page showed when a swap first left part of it out of date. @type {string | undefined} */
let staleRevision;

/**
 * @param {Element} form
 * @returns {HTMLInputElement | null}
 */
export function seenField(form) {
  return form.querySelector(":scope > [type=hidden][name=seen]");
}

/**
 * @param {Element} form
 * @returns {Values}
 */
function seenIn(form) {
  return JSON.parse(seenField(form)?.value ?? "{}");
}

/**
 * @param {Element} form
 * @param {Values} values
 */
export function updateSeen(form, values) {
  seenField(form)?.setAttribute("value", JSON.stringify({ ...seenIn(form), ...values }));
}

/**
 * @param {Element} form
 * @returns {HTMLInputElement[]}
 */
function fieldsOf(form) {
  const seen = seenIn(form);
  const all = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input:not([type=hidden]), select"));
  return [...all].filter(({ name }) => Object.hasOwn(seen, name));
}

/**
 * Returns the part of the page that can be used without leaving this editor.
 * @param {Element} editor
 */
export function scopeOf(editor) {
  return editor.closest("[data-editor-scope]") ?? editor.closest("[data-editor], [data-close-on-success]") ?? editor;
}

/** @param {Element} field */
function isBox(field) {
  return field.matches("[type=checkbox], [type=radio]");
}

/**
 * Returns the changed fields. Boxes that share a name are one list, such as `2,7`.
 * @param {Element} form
 * @returns {Values}
 */
export function changesIn(form) {
  const [fields, seen] = [fieldsOf(form), seenIn(form)];
  const sent = fields.filter((field) => !isBox(field) || field.checked);
  const values = fields.map(({ name }) => [name, sent.flatMap((it) => (it.name === name ? it.value : [])).join()]);
  return Object.fromEntries(values.filter(([name, value]) => value !== seen[name]));
}

/** @param {Element} form */
export function isChanged(form) {
  return Object.keys(changesIn(form)).length > 0;
}

export function changedEditors() {
  return [...used].filter((form) => form.isConnected && isChanged(form));
}

/**
 * Puts the values of `seen` back in the fields.
 * @param {Element} form
 */
export function discard(form) {
  const seen = seenIn(form);
  for (const field of fieldsOf(form).filter((it) => !skipped.includes(it))) {
    if (isBox(field)) field.checked = seen[field.name].split(",").includes(field.value);
    else if (field.value !== seen[field.name]) field.value = seen[field.name];
  }
}

/** Fetches what was held back for the sake of an editor. */
export function catchUp() {
  if (staleRevision !== undefined) refreshPage();
}

/**
 * Flips a `data-toggle` button at once, so that a second tap reverses the first even before that is answered.
 * The attribute holds the `name=value` that it posts in its other state, if that differs.
 * @param {HTMLButtonElement} button
 */
export function toggle(button) {
  button.ariaPressed = String(button.ariaPressed !== "true");
  noteToggle(button);
  const other = button.dataset.toggle?.match(/(.*?)=(.*)/);
  if (!other) return;
  button.dataset.toggle = `${button.name}=${button.value}`;
  [, button.name, button.value] = other;
}

/**
 * Copies a toggle's state to `seen`, if that lists it.
 * @param {HTMLButtonElement} button
 */
function noteToggle({ form, value, ariaPressed }) {
  if (form && Object.hasOwn(seenIn(form), value)) updateSeen(form, { [value]: ariaPressed === "true" ? "true" : "" });
}

/**
 * Marks the changes of a failed request as changes again, if its form still edits the same thing.
 * If not, they are listed as unsaved.
 * @param {Request} request
 * @param {boolean} hasFailed
 */
function settle(request, hasFailed) {
  const edit = queued.get(request);
  queued.delete(request);
  toggled.delete(request);
  if (!edit || !hasFailed) return;
  if (request.source.isConnected && seenField(request.source)?.id === edit.id) updateSeen(request.source, edit.before);
  else if (Object.keys(edit.before).length > 0) withoutEditor.add(request);
}

/** @param {Element} element */
function skip(element) {
  element.setAttribute("hx-morph-skip", "");
  skipped.push(element);
}

/**
 * Keeps a swap from changing an editor that is in use. Returns whether that leaves it out of date.
 * @param {HTMLFormElement} form
 * @param {Request} request
 * @param {number} status
 * @param {HtmxTask[]} tasks
 */
function protect(form, request, status, tasks) {
  const task = tasks.find(({ target, swapSpec }) => /^(outer|delete)/.test(swapSpec.style) && target?.contains(form));
  if (!task?.target) return false;
  redrawn.add(form);
  const incoming = (/** @type {Element | null} */ it) => tasks.map(({ fragment }) => fragment.getElementById(it?.id ?? "")).find(Boolean);
  const isOwn = scopeOf(form).contains(request.source);
  const changes = changesIn(form);
  const next = incoming(seenField(form))?.parentElement;

  // What it edits is gone, so the nearest part of the page that is still there stays as it is.
  if (!next || !Object.keys(changes).every((name) => name in seenIn(next))) {
    if (!isChanged(form) && (isOwn || !form.closest("[data-editor][open]"))) return false;
    redrawn.delete(form);
    let part = /** @type {Element} */ (form);
    while (part !== task.target && !incoming((part = part.parentElement ?? task.target)));
    if (part === task.target) tasks.splice(tasks.indexOf(task), 1);
    else skip(part);
    return true;
  }

  const [mine, theirs] = [seenIn(form), seenIn(next)];
  const sent = [...queued].flatMap(([other, { before }]) => (other.source === form ? Object.keys(before) : []));
  // After a conflict the player has been told the other value, so saving again replaces it.
  const isTold = status === 409 && request.source === form;
  let isStale = false;
  for (const field of fieldsOf(form)) {
    const { name } = field;
    const isInUse = name in changes || (field === document.activeElement && !isOwn && !isBox(field));
    if (!isInUse && !sent.includes(name)) continue;
    skip(field);
    if (isTold || mine[name] === theirs[name]) continue;
    updateSeen(next, { [name]: mine[name] });
    isStale ||= isInUse;
  }
  return isStale;
}

onQueued((request) => {
  const { source, submitter } = request;
  const id = seenField(source)?.id;
  if (id) {
    const revision = staleRevision ?? pageRevision();
    if (revision) request.body.set("revision", revision);
    const [seen, changes] = [seenIn(source), changesIn(source)];
    queued.set(request, { id, before: Object.fromEntries(Object.keys(changes).map((name) => [name, seen[name]])) });
    // A lone field that was typed over with the same text is meant, since a waiting tap may have changed it.
    // The space makes the server count it as changed, and is ignored when it looks for a conflict.
    const [lone, ...others] = fieldsOf(source);
    if (typedIn.delete(source) && lone && others.length === 0 && !(lone.name in changes)) {
      request.body.set("seen", JSON.stringify({ [lone.name]: `${lone.value} ` }));
    }
    // In a choice of one, the button is the field.
    if (submitter instanceof HTMLButtonElement && Object.hasOwn(seen, submitter.name)) changes[submitter.name] = submitter.value;
    updateSeen(source, changes);
  }
  if (submitter instanceof HTMLButtonElement && submitter.matches("[data-toggle]")) {
    toggled.set(request, submitter);
    toggle(submitter);
  }
});

onReply((request, status, tasks) => {
  // The outbox repeats an edit that was only put off, or whose player is signed out.
  if (!request.foundSignedOut && isFinal(status)) settle(request, status !== 200);
  for (const form of document.querySelectorAll("[data-editor][open] form")) use(form);
  const isStale = [...used].filter((form) => protect(form, request, status, tasks)).length > 0;
  if (isStale) staleRevision ??= pageRevision() ?? "";
  else if (request.isRefresh && status === 200) staleRevision = undefined;
  if (request.isRefresh) waiting.clear();

  for (const button of toggled.values()) skip(button);
  // Nor does a refresh change text in any other form. If its field goes, the player is told what it held.
  for (const field of request.isRefresh ? document.querySelectorAll("input") : []) {
    if (!field.id || field.value === field.defaultValue || isBox(field) || !field.form || seenField(field.form)) continue;
    skip(field);
    if (field.value && field.name !== "amount") typedTexts.push(field);
  }
});

// A morph leaves boxes and edited fields as they were, so this sets those that were not skipped.
document.addEventListener("htmx:finally:swap", () => {
  redrawn.forEach(discard);
  redrawn.clear();
  toggled.forEach(noteToggle);
  const lost = typedTexts.splice(0).find((field) => !field.isConnected);
  if (lost) showAlert(document.getElementById("alert")?.dataset.notSaved?.replace("{}", () => lost.value) ?? "");
  for (const element of skipped) element.removeAttribute("hx-morph-skip");
  skipped = [];
  for (const form of used) if (!form.isConnected) used.delete(form);
});

onFinished((request, { ok, willRetry }) => {
  if (willRetry && request.entry) waiting.set(request.entry.key, { request, edit: queued.get(request), button: toggled.get(request) });
  settle(request, !ok && !willRetry);
  if (withoutEditor.has(request)) keepRefused(request);
});

// Offline, no refresh can take a discarded edit off the page.
onDiscarded(({ key }) => {
  const { request, edit, button } = waiting.get(key) ?? {};
  if (!request) return;
  if (button) toggle(button);
  if (!edit || seenField(request.source)?.id !== edit.id) return;
  const seen = seenIn(request.source);
  updateSeen(
    request.source,
    Object.fromEntries(Object.entries(edit.before).filter(([name]) => seen[name] === request.body.getAll(name).join())),
  );
  discard(request.source);
});

/** @param {EventTarget | null} element */
function use(element) {
  const form = element instanceof Element && element.closest("form");
  if (form && seenField(form)) used.add(form);
}

for (const type of ["focusin", "input"]) document.addEventListener(type, ({ target }) => use(target), { capture: true });
document.addEventListener("input", ({ target }) => target instanceof HTMLInputElement && target.form && typedIn.add(target.form));
document.addEventListener("focusout", catchUp);
// Something may have been typed before this script arrived.
for (const form of document.forms) if (isChanged(form)) use(form);
