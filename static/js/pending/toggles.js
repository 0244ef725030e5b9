// Keeps each `data-toggle` button as the pending edits leave it. A tap flips it at once (`editors/edits.js`), but a reload, another
// tab or an edit that is taken back does not.

import { toggle } from "../editors/fields.js";
import { onQueued, onReply } from "../net/queue.js";
import { isHeld } from "../net/sender.js";
import { onPending } from "./edits.js";

/** Hidden fields that say what a page showed, rather than what a form is for. */
const CONCURRENCY_FIELDS = ["seen", "shown", "revision"];

/** The state that each toggle is to have, by its key. @type {Map<string, boolean>} */
let wanted = new Map();
/** How the server drew those whose edits have had to wait. @type {Map<string, boolean>} */
const drawn = new Map();

/**
 * Names a toggle by what it posts, since one button serves section after section.
 * @param {HTMLButtonElement} button
 */
function keyOf({ form, id, value }) {
  const hidden = [...(form?.querySelectorAll("input") ?? [])].filter((it) => it.type === "hidden" && !CONCURRENCY_FIELDS.includes(it.name));
  return ["@toggle", ...hidden.map((it) => it.value), id || value].join(" ");
}

/**
 * Sets the toggles in a part of the page, and returns those that a pending edit has pressed.
 * @param {ParentNode} root
 */
export function showToggles(root) {
  const buttons = /** @type {Iterable<HTMLButtonElement>} */ (wanted.size + drawn.size > 0 ? root.querySelectorAll("[data-toggle]") : []);
  return [...buttons].filter((button) => {
    const key = keyOf(button);
    const isPressed = wanted.get(key) ?? drawn.get(key);
    if (isPressed !== undefined && String(isPressed) !== button.ariaPressed) toggle(button);
    return wanted.get(key);
  });
}

onQueued(({ submitter, changes }) => {
  if (submitter instanceof HTMLButtonElement && submitter.matches("[data-toggle]")) {
    changes.push({ key: keyOf(submitter), to: `${submitter.ariaPressed}` });
  }
});

onPending((edits) => {
  wanted = new Map();
  for (const edit of edits) {
    for (const { key, to } of edit.changes?.filter((it) => it.key.startsWith("@toggle")) ?? []) {
      if (!isHeld(edit) && !drawn.has(key)) drawn.set(key, to !== "true");
      wanted.set(key, to === "true");
    }
  }
  showToggles(document);
});

onReply((_request, _status, tasks) => tasks.some(({ target }) => target?.id === "undo-bar") && drawn.clear());
