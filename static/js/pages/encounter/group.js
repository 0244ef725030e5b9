// Selecting several rows, to damage or heal them in one step. The boxes belong to #group-form, and CSS shows them while it is open.

import { onFinished, onQueued } from "../../net/queue.js";
import { woundChanges } from "../../pending/combatants.js";
import { wholeNumber } from "../../pending/forms.js";

const group = /** @type {HTMLDetailsElement} */ (document.getElementById("group"));

export function isSelecting() {
  return group.open;
}

export function stopSelecting() {
  if (document.activeElement?.closest("#group, .pick")) group.querySelector("summary")?.focus({ preventScroll: true });
  group.open = false;
}

/**
 * @param {Element | null | undefined} row
 * @param {"combatant" | "half"} name
 * @returns {HTMLInputElement | null}
 */
export function boxOf(row, name) {
  return row?.querySelector(`.pick [name=${name}]`) ?? null;
}

/**
 * @param {Element | null} row
 * @param {"combatant" | "half"} name
 */
export function toggleBox(row, name) {
  group.open = true;
  boxOf(row, "combatant")?.focus();
  boxOf(row, name)?.click();
}

// While rows are being selected, a tap anywhere on one ticks it, in place of opening it.
window.addEventListener(
  "click",
  (event) => {
    const face = event.target instanceof Element && event.target.closest(".combatant-face");
    if (!face || !group.open) return;
    event.preventDefault();
    event.stopPropagation();
    toggleBox(face.closest(".combatant"), "combatant");
  },
  { capture: true },
);

// Only a selected row can take half.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.closest(".pick")) return;
  const other = boxOf(target.closest(".combatant"), target.name === "half" ? "combatant" : "half");
  if (other && target.checked === (target.name === "half")) other.checked = target.checked;
});

document.getElementById("btn-cancel-group")?.addEventListener("click", stopSelecting);

group.addEventListener("toggle", () => {
  if (!group.open) for (const box of document.querySelectorAll(".pick :checked")) Object.assign(box, { checked: false });
});

onQueued(({ source, body, changes }) => {
  if (source.id !== "group-form") return;
  const amount = wholeNumber(body.get("amount"));
  for (const id of body.getAll("combatant")) {
    const key = document.querySelector(`#combatant-${id} [data-number]`)?.getAttribute("data-number");
    const own = amount !== undefined && body.getAll("half").includes(id) ? Math.floor(amount / 2) : amount;
    if (key) changes.push(...woundChanges(body.get("do"), key, own));
  }
});

onFinished(({ source }, { ok, willRetry }) => {
  if (source.id === "group-form" && (ok || willRetry)) stopSelecting();
});
