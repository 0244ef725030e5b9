// The editor of an encounter's row. In a long list it is fetched as the row opens.

/** The value that was tapped to open a row. @type {string | null | undefined} */
let tappedField = null;
/** What was typed for it while its editor was on the way. */
let typedAhead = "";

function openRow() {
  return document.querySelector(".combatant:has([open])");
}

/** @returns {HTMLElement | null} */
function missingEditor() {
  return document.querySelector("[open] > .fetch-editor");
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || !target.closest("summary.combatant-face")) return;
  tappedField = target.closest("[data-field]")?.getAttribute("data-field");
  typedAhead = "";
  missingEditor()?.click();
});

// On the window, so that no letter is taken for a shortcut.
window.addEventListener("keydown", (event) => {
  if (!missingEditor() || event.ctrlKey || event.metaKey || (event.key.length > 1 && event.key !== "Enter")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.key !== "Enter") typedAhead += event.key;
}, { capture: true });

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const row = openRow();
  if (row) ctx.request.headers["Harp-Editing"] = row.id.replace("combatant-", "");
});

document.addEventListener("harp:answered", ({ detail: { ctx, ok } }) => {
  if (!ok || !ctx.sourceElement.matches(".fetch-editor")) return;
  const field = openRow()?.querySelector(`.combatant-editor input[name="${tappedField}"]`);
  if (field instanceof HTMLInputElement) {
    field.focus();
    if (typedAhead) field.value = typedAhead;
    else field.select();
  }
  openRow()?.scrollIntoView({ block: "nearest" });
});

// Set closes the editor, so it takes a condition that was typed along.
document.addEventListener("submit", ({ submitter }) => {
  const condition = submitter?.matches(".btn-edit") && openRow()?.querySelector("input[name=add]");
  if (condition instanceof HTMLInputElement && condition.value.trim()) condition.form?.requestSubmit();
});
