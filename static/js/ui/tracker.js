// Keeps each row's amount ready to be used again or typed over, and the turn in sight.

/** @param {EventTarget | null} element @returns {element is HTMLInputElement} */
function isAmount(element) {
  return element instanceof HTMLInputElement && element.name === "amount";
}

document.addEventListener("focusin", ({ target }) => {
  if (isAmount(target)) target.select();
});

// At once, not on the reply, by which time the next amount may be half typed.
document.addEventListener("submit", () => {
  if (isAmount(document.activeElement)) document.activeElement.select();
});

document.addEventListener("harp:answered", ({ detail: { ctx, ok } }) => {
  // A new roll replaces what was typed, even if it repeats the last one's number.
  if (ok && ctx.sourceElement.closest("#dice-buttons, #roll-form")) {
    for (const field of document.querySelectorAll("[name=amount]:not(:focus)")) {
      if (isAmount(field)) field.value = field.defaultValue;
    }
  }
  if (ok && ctx.sourceElement.matches("#turn-bar")) {
    document.querySelector(".combatant[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
});
