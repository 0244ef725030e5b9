// Sections are typed on a numeric keypad. Its `abc` button brings the letters, for one entry.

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
  // A phone reads the mode only as a field takes the focus.
  field.blur();
  field.focus();
});

document.addEventListener("harp:answered", ({ detail: { ctx, ok } }) => {
  const button = ctx.sourceElement.querySelector("[data-letters-for][aria-pressed=true]");
  if (ok && button?.isConnected) setLetters(button, false);
});
