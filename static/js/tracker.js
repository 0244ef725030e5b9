// Keeps each row's amount ready to be used again or typed over, and the turn in sight.
// In a long list, fetches a row's editor as the row is opened.

/** The value that was tapped to open a row. @type {string | null | undefined} */
let tappedField = null;

function openRow() {
  return document.querySelector(".combatant:has([open])");
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || !target.closest("summary.combatant-face")) return;
  tappedField = target.closest("[data-field]")?.getAttribute("data-field");
  /** @type {HTMLElement | null | undefined} */ (openRow()?.querySelector(".fetch-editor"))?.click();
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const row = openRow();
  if (row) ctx.request.headers["Harp-Editing"] = row.id.replace("combatant-", "");
});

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
  if (ok && ctx.sourceElement.closest("#dice-buttons")) {
    for (const field of document.querySelectorAll("[name=amount]:not(:focus)")) {
      if (isAmount(field)) field.value = field.defaultValue;
    }
  }
  if (ok && ctx.sourceElement.matches(".fetch-editor")) {
    const field = openRow()?.querySelector(`.combatant-editor input[name="${tappedField}"]`);
    if (field instanceof HTMLInputElement) {
      field.focus();
      field.select();
    }
    openRow()?.scrollIntoView({ block: "nearest" });
  }
  if (ok && ctx.sourceElement.matches("#turn-bar")) {
    document.querySelector(".combatant[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
});
