// The list of combatants: selects a row's amount so that it can be reused or typed over, and scrolls to whose turn it is.

import { onFinished } from "../net/queue.js";

/** @param {EventTarget | null} element @returns {element is HTMLInputElement} */
export function isAmount(element) {
  return element instanceof HTMLInputElement && element.name === "amount";
}

document.addEventListener("focusin", ({ target }) => {
  if (isAmount(target)) target.select();
});

// This cannot wait for the reply, by which time the next amount may be half typed.
document.addEventListener("submit", () => {
  if (isAmount(document.activeElement)) document.activeElement.select();
});

onFinished(({ source }, { ok, willRetry }) => {
  // A new roll replaces what was typed, even if its total equals the last roll's.
  if (ok && source.closest("#dice-buttons, #roll-form")) {
    for (const field of document.querySelectorAll("[name=amount]:not(:focus)")) {
      if (isAmount(field)) field.value = field.defaultValue;
    }
  }
  if ((ok || willRetry) && source.matches("#turn-bar")) {
    document.querySelector(".combatant[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
});
