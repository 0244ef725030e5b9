// Lists the edits that wait for a connection, and those that were refused or are too old to send.

import * as outbox from "../net/outbox.js";
import { backlog, discard, isOffline, onOutboxChange, onRefused, resend } from "../net/sender.js";
import { clearAlert, showAlert } from "./alert.js";

const panel = /** @type {HTMLDetailsElement} */ (document.getElementById("outbox"));
const messages = /** @type {Record<string, string>} */ (panel.dataset);

/** Identifies the rows that are drawn. @type {string | undefined} */
let drawn;

/** @param {outbox.Entry} entry */
function failureOf(entry) {
  return outbox.isWaiting(entry) ? undefined : (entry.refusal ?? messages.expired);
}

/** @param {outbox.Entry} entry */
function createRow(entry) {
  const row = /** @type {HTMLElement} */ (panel.querySelector("template")?.content.firstElementChild?.cloneNode(true));
  const failure = failureOf(entry);
  // Notes that were not saved are shown in full, so that they can be copied.
  const lines = [
    entry.label,
    entry.page !== document.title && entry.page,
    failure,
    failure && new URLSearchParams(entry.body).get("notes"),
  ];
  row.firstElementChild?.append(lines.filter(Boolean).join("\n"));
  row.classList.toggle("failed", Boolean(failure));

  const [retry, remove] = row.querySelectorAll("button");
  // A refused edit may succeed later, for example once its hero is restored.
  if (!entry.refusal) retry.remove();
  if (entry.isConflict) retry.textContent = messages.overwrite;
  retry.addEventListener("click", () => {
    outbox.setRefusal(entry);
    clearAlert();
    resend();
  });
  remove.addEventListener("click", () => {
    if (failure) clearAlert();
    (panel.querySelector("li + li") ? panel.querySelector("summary") : document.getElementById("main"))?.focus({ preventScroll: true });
    discard(entry);
  });
  return row;
}

onOutboxChange(() => {
  const waiting = isOffline ? backlog() : [];
  const shown = outbox.entries().filter((entry) => failureOf(entry) || waiting.some(({ id }) => id === entry.id));
  panel.hidden = shown.length === 0;
  panel.open &&= !panel.hidden;

  // Redrawing the same rows would take the focus, or a selection, off them.
  const rows = shown.map((entry) => entry.key + failureOf(entry)).join();
  if (rows === drawn) return;
  drawn = rows;
  const summary = waiting.length > 0 ? messages.waiting : messages.failed;
  panel.querySelector("span")?.replaceChildren(summary.replace("{}", `${waiting.length || shown.length}`));
  panel.querySelector("p")?.toggleAttribute("hidden", waiting.length === 0);
  panel.querySelector("ol")?.replaceChildren(...shown.map(createRow));
});

onRefused((entry, refusal) => {
  panel.open = true;
  showAlert(`${entry.label}: ${refusal}`);
});
