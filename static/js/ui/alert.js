// Shows the alert when a request gets no answer, and clears any alert once it is out of date.
// When the server refuses something, its reply fills the alert.

import { onFinished, onHung } from "../net/queue.js";

/** An alert stays at least this long, so that a lost tap is noticed among quick ones that worked. */
const MIN_SHOWN_MS = 3000;

const alertText = /** @type {HTMLElement} */ (document.getElementById("alert"));
export const messages = /** @type {Record<string, string>} */ (alertText.dataset);
const dismiss = /** @type {HTMLElement} */ (document.getElementById("dismiss-alert"));
const signInLink = /** @type {HTMLElement} */ (document.getElementById("sign-in-link"));

let shownAt = 0;
let staysUntil = 0;
/** Whether it is about something that the player did. If so, a refresh or an autosave does not clear it. */
let isAboutTap = alertText.textContent !== "";
/** Whether the last refresh found that this page's thing was deleted. */
let wasGone = false;
let clearTimer = 0;

/**
 * Fills in a message from the server, in which `{name}` stands for a value that only the browser knows.
 * @param {string} message
 * @param {Record<string, unknown>} values
 */
export function fill(message, values) {
  return message.replace(/{(\w+)}/g, (_, name) => `${values[name]}`);
}

/** @param {string} text */
export function showAlert(text) {
  alertText.textContent = text;
  keepFor(MIN_SHOWN_MS);
  isAboutTap = true;
}

/**
 * The same, but after any alert that has only just appeared.
 * @param {string} text
 */
export function addToAlert(text) {
  showAlert(
    performance.now() < staysUntil && !alertText.textContent.startsWith(messages.offline)
      ? `${alertText.textContent} ${text}`.trim()
      : text,
  );
}

/** @param {number} milliseconds */
function keepFor(milliseconds) {
  clearTimeout(clearTimer);
  shownAt = performance.now();
  staysUntil = shownAt + milliseconds;
}

function clearSoon() {
  clearTimeout(clearTimer);
  clearTimer = setTimeout(clearAlert, staysUntil - performance.now());
}

export function clearAlert() {
  alertText.textContent = "";
  signInLink.hidden = true;
  isAboutTap = false;
}

/**
 * Says that there is no connection, and what to do instead: the nearest `data-by-hand` tells.
 * @param {Element} source
 * @param {boolean} [mayHaveArrived]
 */
export function offlineMessage(source, mayHaveArrived) {
  const advice = source.closest("[data-by-hand]")?.getAttribute("data-by-hand") ?? "";
  return `${mayHaveArrived ? messages.unanswered : messages.offline} ${advice}`.trim();
}

onHung(({ isTap, source }) => isTap && showAlert(offlineMessage(source, true)));

onFinished(({ trigger, source, isTap, isRefresh, isHung, hasLeft, edit }, { status, ok, willRetry, isSignedOut }) => {
  if (isSignedOut || status !== undefined) signInLink.hidden = !isSignedOut;
  if (isSignedOut) {
    showAlert(messages.signedOut);
    isAboutTap = false;
    return;
  }
  if ((willRetry || trigger.type === "load") && status === undefined) {
    // Offline, an edit that waits is as good as one that works.
    if (isTap && trigger.timeStamp > shownAt) clearSoon();
    return;
  }
  if (isHung && isTap && ok) return clearAlert();
  if (isRefresh) {
    if (ok && (wasGone || alertText.textContent.startsWith(messages.offline))) clearAlert();
    wasGone = status === 404;
  }
  if (!ok) {
    if (status === undefined)
      alertText.textContent = edit ? `${messages.unanswered} ${messages.noStorage}` : offlineMessage(source, hasLeft);
    // The message for a bad value goes as soon as the value is corrected.
    keepFor(status === 422 ? 0 : MIN_SHOWN_MS);
    isAboutTap ||= isTap && !willRetry;
  } else if (trigger.timeStamp > shownAt && (isTap || !isAboutTap)) {
    clearSoon();
  }
});

dismiss.hidden = false;
dismiss.addEventListener("click", clearAlert);
