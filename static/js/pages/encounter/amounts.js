// The amounts of the rows: a damage roll fills them in, and a sign says whether Enter heals or damages.

import { onFinished, onQueued } from "../../net/queue.js";
import { isAmount } from "../../ui/tracker.js";

/** The amounts that the player has typed and not yet used. @type {WeakSet<EventTarget>} */
const typed = new WeakSet();
/** Those that hold a roll, until the turn changes. @type {HTMLInputElement[]} */
let filled = [];

/** @param {string} total */
function fill(total) {
  for (const field of filled) if (!typed.has(field) && field !== document.activeElement) field.value = total;
}

document.addEventListener("input", ({ target }) => isAmount(target) && (target.value ? typed.add(target) : typed.delete(target)));

onQueued(({ source }) => {
  const amount = source.querySelector("[name=amount]");
  if (amount) typed.delete(amount);
  if (source.id !== "turn-bar") return;
  fill("");
  filled = [];
});

onFinished(({ body }, { ok }) => {
  const total = ok && body.get("do") === "roll" && document.querySelector("#dice-result[data-amount]")?.textContent;
  if (!total) return;
  filled = [...document.querySelectorAll("[name=amount]")].filter(isAmount);
  fill(`${Math.max(0, Number(total))}`);
});

// A shortcut that has chosen a button takes Enter first.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || event.defaultPrevented || !isAmount(field)) return;
  const [, sign, amount] = /^\s*([-+−])(.*)/.exec(field.value) ?? [];
  if (!sign) return;
  event.preventDefault();
  field.value = amount;
  field.form?.requestSubmit(field.form.querySelector(`[value=${sign === "+" ? "heal" : "damage"}]`));
  field.value = sign + amount;
  field.select();
});

// A phone's digit pad is quickest, but has no letters for dice. An open row's amount gets the whole keyboard.
document.addEventListener("focusin", ({ target }) => {
  if (isAmount(target) && target.matches(".combatant *")) target.inputMode = target.matches("[open] + form *") ? "text" : "numeric";
});
