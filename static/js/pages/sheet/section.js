// Points the section's editor at a section that the player has turned to, while that turn waits for its answer.
// A note or a tick would otherwise go to the section that they have left.

import { onFinished, onQueued } from "../../net/queue.js";
import { onEditorOpened } from "../../ui/editors.js";
import { discard, seenField, toggle, updateSeen } from "../../ui/edits.js";

/** The latest turn, while it is in the queue. @type {import("../../net/request.js").QueuedRequest | null} */
let turn = null;

function showTurn() {
  const section = turn?.body.get("section")?.trim();
  const form = document.getElementById("section-form");
  const all = (/** @type {string} */ selector) => /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll(selector));
  if (!section || !form || document.getElementById("edited-section")?.textContent === section) return;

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
});

onEditorOpened((editor) => {
  if (editor.id === "section-editor") showTurn();
});

onFinished((request, { willRetry }) => {
  if (request !== turn) return;
  if (willRetry) showTurn();
  turn = null;
});
