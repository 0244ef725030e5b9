// Saves the notes as they are typed. `src/rules/notes.rs` settles two tabs' texts.

const TYPING_PAUSE_MS = 600;
const SAVED_LABEL_MS = 1200;
/** A page that loads this soon after the last one closed may have overtaken its save. */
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
/** The latest save, until it is answered. @type {{ctx: HtmxContext, text: string} | null} */
let sending = null;
let lastSaveFailed = false;
/** Whether the outbox has the text of that save. */
let isKept = false;
let serial = 0;
let typingTimer = 0;
let labelTimer = 0;

function isUnsaved() {
  return area.value !== (sending?.text ?? savedText);
}

/** Joins the queue that every action uses. */
function autosave() {
  clearTimeout(typingTimer);
  if (isUnsaved()) form.dispatchEvent(new Event("autosave"));
}

/** Jumps that queue, since the page may not live to reach its turn. */
function flush() {
  if (isUnsaved()) area.dispatchEvent(new Event("flush"));
}

/** What the latest reply said about the notes. */
function takeNews() {
  const news = /** @type {HTMLDataElement | null} */ (document.querySelector("#notes-news data"));
  news?.remove();
  return news;
}

/** @param {string} text */
function setTextKeepingCaret(text) {
  const { selectionStart, selectionEnd, scrollTop } = area;
  area.value = text;
  area.setSelectionRange(selectionStart, selectionEnd);
  area.scrollTop = scrollTop;
}

/**
 * @param {string} text What was sent.
 * @param {HTMLDataElement} news
 */
function confirmSave(text, news) {
  const addition = news.dataset.addition ?? "";
  revision.value = news.value;
  savedText = text + addition;
  if (addition) {
    setTextKeepingCaret(area.value + addition);
    mergedNotice.hidden = false;
  }
}

/**
 * Takes another tab's text, unless this one has something of its own.
 * @param {HTMLDataElement} news
 */
function catchUp(news) {
  if (sending || isUnsaved() || Number(news.value) <= Number(revision.value)) return;
  revision.value = news.value;
  setTextKeepingCaret(news.dataset.text ?? "");
  savedText = area.value;
}

/** Leaves text that is not yet confirmed for the next page in this tab. */
function handOver() {
  flush();
  if (!sending) return;
  const state = { text: area.value, revision: revision.value, tab: tab.value, serial, time: Date.now() };
  sessionStorage.setItem(HANDOVER_KEY, JSON.stringify(state));
}

/** Carries on as the page before, if this one was drawn without its text. */
function takeOver() {
  const left = JSON.parse(sessionStorage.getItem(HANDOVER_KEY) ?? "null");
  sessionStorage.removeItem(HANDOVER_KEY);
  if (!left || left.text === area.value) return;
  if (left.revision !== revision.value && Date.now() - left.time > RELOAD_MS) return;
  ({ text: area.value, revision: revision.value, tab: tab.value, serial } = left);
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

// A queued request holds the values from when it was queued. Send the present ones.
document.addEventListener("htmx:before:request", (event) => {
  const { ctx } = event.detail;
  if (!form.contains(ctx.sourceElement)) return;
  if (ctx.sourceEvent.type === "autosave" && !isUnsaved()) return event.preventDefault();
  serial += 1;
  ctx.request.body?.set("notes", area.value);
  ctx.request.body?.set("revision", revision.value);
  ctx.request.body?.set("serial", String(serial));
  sending = { ctx, text: area.value };
});

document.addEventListener("harp:answered", ({ detail: { ctx, ok, waits } }) => {
  const news = takeNews();
  if (ctx === sending?.ctx) {
    // After a failure, the server may hold either text.
    if (ok && news) confirmSave(sending.text, news);
    else savedText = null;
    sending = null;
    [lastSaveFailed, isKept] = [!ok, waits];
  } else if (news?.dataset.text !== undefined) {
    catchUp(news);
  }
  if (ok && ctx.request.submitter === saveButton) showSaved();
  // Something has got through, so the notes may too.
  if (ok && lastSaveFailed) autosave();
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
// Before `requests.js` decides whether leaving now would cut anything off.
window.addEventListener("beforeunload", (event) => {
  flush();
  if (lastSaveFailed && !isKept) event.preventDefault();
}, { capture: true });

takeOver();
