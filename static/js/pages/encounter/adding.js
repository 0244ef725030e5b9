// The form that adds combatants: keys for the roster's suggestions, and folding it away once the fight starts.

import { onFinished, onQueued, onSend } from "../../net/queue.js";
import { isOffline } from "../../net/sender.js";

const section = /** @type {HTMLDetailsElement} */ (document.getElementById("add-section"));
const nameField = /** @type {HTMLInputElement} */ (document.getElementById("add-name"));
const sideField = /** @type {HTMLSelectElement} */ (document.getElementById("add-side"));
const hiddenBox = /** @type {HTMLInputElement} */ (document.getElementById("add-hidden"));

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
  if (["next", "roll-initiative", "roll-bands"].includes(action) && document.querySelector(".combatant")) section.open = false;
  if (action === "clear-foes") section.open = true;
  if (source.id !== "add-combatant-form") return;
  // The server picks the match, since the suggestions may lag behind the typing.
  if (wantsBest) body.set("creature", "best");
  document.getElementById("suggestions")?.replaceChildren();
  // Left as they are, these would show the next foe's HP to the players, or hide one of the players.
  [sideField.value, hiddenBox.checked] = ["foes", false];
});

onFinished(({ source, body }, { ok, willRetry }) => {
  if (source.id !== "add-combatant-form" || ok || willRetry) return;
  [sideField.value, hiddenBox.checked] = [body.get("side") ?? "foes", body.has("hidden")];
});
