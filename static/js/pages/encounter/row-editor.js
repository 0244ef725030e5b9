// The editor of an encounter's row. A long list has no editors in it, so each is fetched when its row opens.

import { onFinished } from "../../net/queue.js";
import { onEditorOpened } from "../../editors/leaving.js";

/** The name of the field whose value was tapped to open a row. @type {string | undefined} */
let tappedField;
/** What was typed for it while the editor was loading. */
let typedAhead = "";

function openRow() {
  return document.querySelector(".combatant:has([open])");
}

/** @returns {HTMLElement | null} */
function missingEditor() {
  return document.querySelector("[open] > .fetch-editor");
}

onEditorOpened((editor, field) => {
  if (!editor.closest(".combatant")) return;
  tappedField = field;
  typedAhead = "";
  missingEditor()?.click();
});

// Collects keys while the editor loads. It captures them on the window, so that none is taken for a shortcut.
window.addEventListener(
  "keydown",
  (event) => {
    if (!missingEditor() || event.ctrlKey || event.metaKey || (event.key.length > 1 && event.key !== "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key !== "Enter") typedAhead += event.key;
  },
  { capture: true },
);

onFinished(({ source }, { ok }) => {
  if (!ok || !source.matches(".fetch-editor")) return;
  const field = openRow()?.querySelector(`.combatant-editor input[name="${tappedField}"]`);
  if (field instanceof HTMLInputElement) {
    field.focus();
    if (typedAhead) field.value = typedAhead;
    else field.select();
  }
  openRow()?.scrollIntoView({ block: "nearest" });
});
