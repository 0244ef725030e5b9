// Says that there is no connection, and since when. It lists the edits that wait for one, and those that were refused
// or are too old to send.

import * as outbox from "../net/outbox.js";
import { keptAt } from "../net/request.js";
import { backlog, discard, isCatchingUp, isOffline, onOutboxChange, onRefused, resend } from "../net/sender.js";
import { clearAlert, fill, showAlert } from "./alert.js";

const panel = /** @type {HTMLDetailsElement} */ (document.getElementById("outbox"));
const messages = /** @type {Record<string, string>} */ (panel.dataset);

const SINCE_KEY = `harp-offline-since ${outbox.ROOT}`;

/** The rows that are drawn. Redrawing one would take the focus, or a selection, off it. @type {Map<string, HTMLElement>} */
let rows = new Map();
/** When the connection was lost, or 0. A page that the browser has kept knows only when it last had one. */
let since = Number(keptAt ?? 0);

/** Updates `since`, which this tab remembers through a reload if it can. */
function noteTime() {
  since = isOffline() ? since || Date.now() : 0;
  try {
    if (since) sessionStorage[SINCE_KEY] = since = Math.max(since, sessionStorage[SINCE_KEY] ?? 0);
    else sessionStorage.removeItem(SINCE_KEY);
  } catch {
    // The time is then this page's own.
  }
}

function connection() {
  const date = new Date(since);
  const dateStyle = date.toDateString() === new Date().toDateString() ? undefined : "short";
  // The browser's own variety of the page's language knows whether the clock has 12 hours or 24.
  const { lang } = document.documentElement;
  const time = date.toLocaleString(navigator.language.startsWith(lang) ? undefined : lang, { dateStyle, timeStyle: "short" });
  return isCatchingUp() ? messages.sending : messages.since.replace("{}", time);
}

/** @param {outbox.Entry} entry */
function failureOf(entry) {
  return outbox.isWaiting(entry) || entry.savedAt ? undefined : (entry.refusal ?? messages.expired);
}

/**
 * Whether only its own button may send an entry again, since it could replace something newer.
 * @param {outbox.Entry} entry
 */
function goesAlone(entry) {
  return entry.isConflict || entry.isTakeBack || entry.draftId !== undefined || entry.refusal === messages.unsent;
}

/** @param {outbox.Entry} entry */
function createRow(entry) {
  const row = /** @type {HTMLElement} */ (panel.querySelector("template")?.content.firstElementChild?.cloneNode(true));
  const failure = failureOf(entry);
  row.firstElementChild?.append([entry.label, entry.page !== document.title && entry.page, failure].filter(Boolean).join("\n"));
  // Notes that were not saved are shown in full, so that they can be copied. They come last, so as not to bury the buttons.
  const notes = failure && new URLSearchParams(entry.body).get("notes");
  if (notes) row.append(Object.assign(document.createElement("p"), { textContent: notes }));
  row.classList.toggle("failed", Boolean(failure));

  const [retry, remove] = row.querySelectorAll("button");
  // A refused edit may succeed later, for example once its hero is restored.
  if (!entry.refusal || entry.isTakeBack) retry.remove();
  if (entry.isConflict) retry.textContent = messages.overwrite;
  retry.addEventListener("click", () => {
    // One cause, such as the quota, refuses a whole run of edits. They go again together, in their order.
    const run = goesAlone(entry) ? [entry] : outbox.entries().filter((it) => it.refusal === entry.refusal && !goesAlone(it));
    for (const it of run) outbox.setRefusal(it);
    clearAlert();
    resend();
  });
  remove.addEventListener("click", () => {
    if (failure) clearAlert();
    (isOffline() || rows.size > 1 ? panel.querySelector("summary") : document.getElementById("main"))?.focus({ preventScroll: true });
    discard(entry);
  });
  return row;
}

function draw() {
  noteTime();
  const waiting = new Set(isOffline() ? backlog().filter(({ isTakeBack }) => !isTakeBack) : []);
  const shown = outbox.entries().filter((entry) => failureOf(entry) || waiting.has(entry));
  document.documentElement.toggleAttribute("data-offline", isOffline());
  panel.hidden = !isOffline() && shown.length === 0;
  panel.open &&= !panel.hidden;

  const count = waiting.size > 0 ? messages.waiting : messages.failed;
  const summary = [isOffline() && connection(), shown.length > 0 && count.replace("{}", `${waiting.size || shown.length}`)];
  const parts = summary.flatMap((text) => (text ? Object.assign(document.createElement("span"), { textContent: text }) : []));
  const heading = panel.querySelector("span");
  // Setting the same text again would have a screen reader repeat it.
  if (heading?.textContent.trim() !== summary.filter(Boolean).join(" "))
    heading?.replaceChildren(...parts.flatMap((it, index) => (index ? [" ", it] : it)));
  panel.querySelector("p")?.toggleAttribute("hidden", !isOffline());

  const drawn = rows;
  const idOf = (/** @type {outbox.Entry} */ entry) => entry.key + failureOf(entry);
  rows = new Map(shown.map((entry) => [idOf(entry), drawn.get(idOf(entry)) ?? createRow(entry)]));
  for (const [id, row] of drawn) if (!rows.has(id)) row.remove();
  const all = [...rows.values()];
  all.forEach((row, index) => row.isConnected || (index ? all[index - 1].after(row) : panel.querySelector("ol")?.prepend(row)));
}

panel.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  panel.open = false;
  panel.querySelector("summary")?.focus();
});

onOutboxChange(draw);
if (isOffline()) draw();

onRefused((entry, refusal) => {
  panel.open = true;
  showAlert(fill(messages.labelled, { label: entry.label, text: refusal }));
});
