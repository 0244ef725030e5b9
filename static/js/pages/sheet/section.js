// Points the section's editor at a section that the player has turned to, while that turn waits for its answer.
// A note or a tick would otherwise go to the section that they have left. It also opens that editor on its choices.

import htmx from "../../../vendor/htmx.esm.min.js";
import { onFinished, onQueued, onReply } from "../../net/queue.js";
import { backlog, isOffline, onDiscarded, onOutboxChange } from "../../net/sender.js";
import { onEditorOpened } from "../../editors/leaving.js";
import { discard, seenField, toggle, updateSeen } from "../../editors/fields.js";

/** The latest turn, while it is in the queue. @type {import("../../net/request.js").QueuedRequest | null} */
let turn = null;

/** The parts of the page that `showTurn` changes, as the server drew them. @type {Element[] | undefined} */
let drawn;

/** Returns the section of this hero's latest turn that has not been answered. */
function pendingSection() {
  const url = document.getElementById("turn-form")?.getAttribute("hx-post");
  const waiting = backlog().flatMap((entry) => (entry.url === url ? [new URLSearchParams(entry.body)] : []));
  return (turn?.body ?? waiting.findLast((body) => body.get("do") === "turn"))?.get("section")?.trim();
}

function showTurn() {
  const section = pendingSection();
  const form = document.getElementById("section-form");
  const all = (/** @type {string} */ selector) => /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll(selector));
  if (!section || !form || document.getElementById("edited-section")?.textContent === section) return;

  drawn ??= [...all("#trail-here, #trail-known, #section-link")].map((part) => /** @type {Element} */ (part.cloneNode(true)));
  for (const label of all("#current-section, #edited-section, #section-link bdi")) label.textContent = section;
  for (const field of all("#section-editor [name=section]")) field.value = section;
  seenField(form)?.setAttribute("id", `section-${all("#section-form [name=reading]")[0].value}-${section}-seen`);
  // What is noted there is not known yet. Whatever is typed now is added to it.
  updateSeen(form, { note: "", choices: "" });
  discard(form);
  for (const box of all("#ticks button:not(#tick-1)")) box.remove();
  all("#section-editor [aria-pressed=true][data-toggle]").forEach(toggle);
  document.getElementById("trail-known")?.replaceChildren();
}

onQueued((request) => {
  if (request.body.get("do") === "turn") turn = request;
  // The boxes include the taps that wait, and this one.
  if (request.body.has("shown")) {
    const ticked = request.source.querySelectorAll("[aria-pressed=true]").length;
    request.body.set("shown", String(ticked - Number(request.body.get("by"))));
  }
});

onEditorOpened((editor) => {
  if (editor.id === "section-editor") showTurn();
});

// The field is focused during the click, because a phone shows its keypad only then.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("#btn-note-choices"))) return;
  /** @type {HTMLElement | null} */ (document.querySelector("#section-editor:not([open]) summary"))?.click();
  const field = /** @type {HTMLInputElement} */ (document.getElementById("section-choices"));
  // A further choice must not run into the last one.
  field.value = field.value.replace(/[^\s,]$/, "$&, ");
  field.focus();
  field.selectionStart = field.value.length;
});

onFinished((request) => {
  if (request === turn) turn = null;
});

// This also covers a turn that has waited since before the page was loaded.
onOutboxChange(() => {
  if (isOffline && !document.querySelector("#section-editor[open]")) showTurn();
});

onReply(() => (drawn = undefined));

onDiscarded(({ body }) => {
  if (!drawn || new URLSearchParams(body).get("do") !== "turn") return;
  for (const part of drawn) {
    part.querySelector("details")?.removeAttribute("open");
    document.getElementById(part.id)?.replaceWith(part);
    htmx.process(part);
  }
  drawn = undefined;
  showTurn();
});
