// Saves the notes as they are typed. If two tabs have changed them, the server keeps both texts.

import { updateCopy } from "../../net/cache.js";
import { entries, hasRoom, isDraft } from "../../net/outbox.js";
import { onFinished, onLeaving, onReady, onSend } from "../../net/queue.js";
import { discard, onRefused } from "../../net/sender.js";

const TYPING_PAUSE_MS = 600;
const SAVED_LABEL_MS = 1200;
/** A page that loads this soon after the last one closed may have been rendered before its save arrived. */
const RELOAD_MS = 10_000;
const HANDOVER_KEY = `harp-notes ${location.pathname}`;

const form = /** @type {HTMLFormElement} */ (document.getElementById("notes-form"));
const area = /** @type {HTMLTextAreaElement} */ (document.getElementById("notes-area"));
const revision = /** @type {HTMLInputElement} */ (document.getElementById("notes-revision"));
const tab = /** @type {HTMLInputElement} */ (document.getElementById("notes-tab"));
const saveButton = /** @type {HTMLButtonElement} */ (document.getElementById("btn-save"));
const mergedNotice = /** @type {HTMLElement} */ (document.getElementById("notes-merged"));
const saveLabel = saveButton.textContent;

/** The text that the server is known to hold. @type {string | null} */
let savedText = "unsaved" in area.dataset ? null : area.defaultValue;
/** The latest save, until it is answered. @type {{request: import("../../net/request.js").QueuedRequest, text: string} | null} */
let sending = null;
/** Counts this tab's saves, so that the server can ignore one that arrives late. */
let serial = 0;
/** The key of another tab's draft that the field began with. */
let shownKey = "";
let typingTimer = 0;
let labelTimer = 0;

function isUnsaved() {
  return area.value !== (sending?.text ?? savedText);
}

/** Saves through the queue. */
function autosave() {
  clearTimeout(typingTimer);
  if (isUnsaved()) form.dispatchEvent(new Event("autosave"));
}

/** Saves at once, ahead of the queue, since the page may be about to close. */
function flush() {
  if (isUnsaved()) area.dispatchEvent(new Event("flush"));
}

/** Removes and returns what the latest reply said about the notes. */
function takeUpdate() {
  const update = /** @type {HTMLDataElement | null} */ (document.querySelector("#notes-news data"));
  update?.remove();
  return update;
}

/** @param {string} text */
function setTextKeepingCaret(text) {
  const { selectionStart, selectionEnd, scrollTop } = area;
  area.value = text;
  area.setSelectionRange(selectionStart, selectionEnd);
  area.scrollTop = scrollTop;
}

/**
 * Records a confirmed save, and appends any text that the server kept from another tab.
 * @param {string} text What was sent.
 * @param {HTMLDataElement} update
 */
function confirmSave(text, update) {
  const addition = update.dataset.addition ?? "";
  revision.value = update.value;
  savedText = text + addition;
  // The page's copy gets the notes as a refresh would give them.
  const news = Object.assign(document.createElement("data"), { value: update.value });
  news.dataset.text = savedText;
  updateCopy((copy) => copy.getElementById("notes-news")?.replaceChildren(news));
  if (addition) {
    setTextKeepingCaret(area.value + addition);
    mergedNotice.hidden = false;
  }
}

/**
 * Shows another tab's text, unless this tab has unsaved changes.
 * @param {HTMLDataElement} update
 */
function catchUp(update) {
  const { text } = update.dataset;
  if (text === undefined || sending || isUnsaved() || Number(update.value) <= Number(revision.value)) return;
  revision.value = update.value;
  setTextKeepingCaret(text);
  savedText = area.value;
}

/** Stores unconfirmed text for the next page in this tab. */
function handOver() {
  flush();
  if (!sending || !hasRoom()) return;
  const state = { text: area.value, revision: revision.value, tab: tab.value, serial, time: Date.now() };
  sessionStorage.setItem(HANDOVER_KEY, JSON.stringify(state));
}

/** Restores the previous page's text, if this page was rendered without it. */
function takeOver() {
  const previous = JSON.parse(sessionStorage.getItem(HANDOVER_KEY) ?? "null");
  sessionStorage.removeItem(HANDOVER_KEY);
  if (!previous || previous.text === area.value) return;
  if (previous.revision !== revision.value && Date.now() - previous.time > RELOAD_MS) return;
  ({ text: area.value, revision: revision.value, tab: tab.value, serial } = previous);
  savedText = null;
  typingTimer = setTimeout(autosave, TYPING_PAUSE_MS);
}

/** Shows the latest text that waits in the outbox, which sends it. Typing over it is then merged like any other tab's. */
function showDraft() {
  const draft = entries().findLast((it) => isDraft(it) && it.url === form.getAttribute("hx-post"));
  const fields = new URLSearchParams(draft?.body);
  if (!draft || isUnsaved()) return;
  area.value = savedText = fields.get("notes") ?? "";
  revision.value = fields.get("revision") ?? "";
  shownKey = draft.key;
}

/**
 * Takes a refused text off the list of unsaved changes.
 * @param {string | undefined} key
 */
function unlist(key) {
  for (const entry of entries()) if (entry.key === key && entry.refusal !== undefined) discard(entry);
}

function showSaved() {
  saveButton.textContent = saveButton.dataset.saved ?? "";
  saveButton.classList.add("confirmed");
  clearTimeout(labelTimer);
  labelTimer = setTimeout(() => {
    saveButton.textContent = saveLabel;
    saveButton.classList.remove("confirmed");
  }, SAVED_LABEL_MS);
}

// A queued request holds the values from when it was queued, so this puts in the current ones.
onSend((request) => {
  if (request.form !== form) return;
  request.isCancelled = request.trigger.type === "autosave" && !isUnsaved();
  if (request.isCancelled) return;
  // The server does nothing with the text that the page was drawn with, so an idle Save cannot undo another device's.
  if (!sending && !isUnsaved()) return request.body.set("notes", area.defaultValue);
  serial += 1;
  request.body.delete("digest");
  request.body.set("notes", area.value);
  request.body.set("revision", revision.value);
  request.body.set("serial", String(serial));
  sending = { request, text: area.value };
});

onFinished((request, { ok }) => {
  const update = takeUpdate();
  if (request === sending?.request) {
    // After a failure, the server may hold either text.
    if (ok && update) confirmSave(sending.text, update);
    else savedText = null;
    // This text, saved or listed in its turn, was typed over that one.
    if (ok || request.entry) unlist(shownKey);
    sending = null;
  } else {
    if (update) catchUp(update);
    // An idle Save holds nothing that was typed.
    if (request.form === form) unlist(request.entry?.key);
  }
  if (ok && request.submitter === saveButton) showSaved();
});

onRefused(({ key }) => {
  if (key === shownKey) savedText = null;
});

area.addEventListener("input", () => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(autosave, TYPING_PAUSE_MS);
});
area.addEventListener("blur", autosave);
area.addEventListener("focus", () => {
  mergedNotice.hidden = true;
});
window.addEventListener("pagehide", handOver);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) flush();
});
onLeaving(flush);
onReady(() => {
  // Every load of a kept page has the same HTML, but must be a tab of its own. The server takes only a UUID.
  tab.value = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const update = takeUpdate();
  if (update) catchUp(update);
  try {
    takeOver();
  } catch {
    // Storage is denied, so nothing was handed over.
  }
  showDraft();
  // Something may have been typed before this script arrived.
  if (savedText !== null) autosave();
});
