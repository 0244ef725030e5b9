// The form that adds combatants: keys for the roster's suggestions, and folding it away once the fight starts.

import { onQueued, onSend } from "../../net/queue.js";
import { isOffline } from "../../net/sender.js";

const section = /** @type {HTMLDetailsElement} */ (document.getElementById("add-section"));
const nameField = /** @type {HTMLInputElement} */ (document.getElementById("add-name"));

/** Whether the form is being submitted by Enter in the name. */
let wantsBest = false;

section.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target === nameField) {
    wantsBest = true;
    setTimeout(() => (wantsBest = false));
  }
  const stops = [nameField, .../** @type {NodeListOf<HTMLElement>} */ (section.querySelectorAll(".suggestion"))];
  const place = stops.findIndex((it) => it === event.target);
  const next = stops[place + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? NaN)];
  if (place < 0 || !next) return;
  event.preventDefault();
  next.focus();
});

// A lost connection needs no alert for each letter.
onSend((request) => {
  if (request.source === nameField && isOffline()) request.isCancelled = true;
});

onQueued(({ source, body }) => {
  const action = body.get("do") ?? "";
  // The server picks the match, since the suggestions may lag behind the typing.
  if (source.id === "add-combatant-form" && wantsBest) body.set("creature", "best");
  if (source.id === "add-combatant-form") document.getElementById("suggestions")?.replaceChildren();
  if (["next", "roll-initiative", "roll-bands"].includes(action) && document.querySelector(".combatant")) section.open = false;
  if (action === "clear-foes") section.open = true;
});
