// The `abc` button, which switches a section's field from the numeric keypad to letters for one entry.

import { onFinished } from "../net/queue.js";

/** @param {Element} button @param {boolean} hasLetters */
function setLetters(button, hasLetters) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById(button.getAttribute("data-letters-for") ?? ""));
  field.dataset.keypad ??= field.inputMode;
  field.inputMode = hasLetters ? "text" : field.dataset.keypad;
  button.ariaPressed = String(hasLetters);
  return field;
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-letters-for]");
  if (!button) return;
  const field = setLetters(button, button.ariaPressed !== "true");
  // A phone reads `inputmode` only when a field gets the focus.
  field.blur();
  field.focus();
});

onFinished(({ source }, { ok }) => {
  const button = source.querySelector("[data-letters-for][aria-pressed=true]");
  if (ok && button?.isConnected) setLetters(button, false);
});
