// Saves the notes as they are typed. If two tabs have changed them, the server keeps both texts.

import { onFinished, onLeaving, onReady, onSend } from "../../net/queue.js";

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
  if (sending || isUnsaved() || Number(update.value) <= Number(revision.value)) return;
  revision.value = update.value;
  setTextKeepingCaret(update.dataset.text ?? "");
  savedText = area.value;
}

/** Stores unconfirmed text for the next page in this tab. */
function handOver() {
  flush();
  if (!sending) return;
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
    sending = null;
  } else if (update?.dataset.text !== undefined) {
    catchUp(update);
  }
  if (ok && request.submitter === saveButton) showSaved();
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
  takeOver();
  // Something may have been typed before this script arrived.
  if (savedText !== null) autosave();
});
