// Reads from a form what its edit will change, and has editors start from what is pending.
// The key of an editor's field is the name of that editor (`m::seen`), a dot and the field's own name.

import { discard, fieldsOf, isChanged, seenField, updateSeen } from "../editors/fields.js";
import { onEditorOpened } from "../editors/leaving.js";
import { onQueued } from "../net/queue.js";
import { postedSeen } from "../net/request.js";
import { shownValues } from "./edits.js";

/**
 * @param {Element} form
 * @param {string} name
 */
export function keyOf(form, name) {
  return `${seenField(form)?.id.replace(/-seen$/, "")}.${name}`;
}

/**
 * Reads a whole number, or gives `undefined` for any other text.
 * @param {string | null} text
 */
export function wholeNumber(text) {
  const plain = text?.normalize("NFKC").trim() ?? "";
  return /^\d+$/.test(plain) ? Number(plain) : undefined;
}

onQueued(({ source, submitter, body, changes }) => {
  for (const [key, amount] of new URLSearchParams(submitter?.getAttribute("data-changes") ?? "")) {
    changes.push(amount.startsWith("=") ? { key, to: Number(amount.slice(1)) } : { key, by: amount ? Number(amount) : undefined });
  }
  const seen = postedSeen(body);
  for (const { name, value, type, inputMode } of source.matches(".number-form") ? [] : fieldsOf(source)) {
    const isNumber = type === "number" || inputMode === "numeric";
    if (type !== "checkbox" && value !== seen[name]) changes.push({ key: keyOf(source, name), to: isNumber ? wholeNumber(value) : value });
  }
});

onEditorOpened((editor) => {
  for (const form of editor.querySelectorAll("form:not(.number-form)")) {
    if (isChanged(form)) continue;
    for (const field of fieldsOf(form)) {
      const value = shownValues().changed.get(keyOf(form, field.name));
      // An edit that has since been taken back must leave the field too.
      const text = value ?? ("wasPending" in field.dataset ? field.getAttribute("value") : null);
      if (text !== null) updateSeen(form, { [field.name]: `${text}` });
      field.toggleAttribute("data-was-pending", value !== undefined);
    }
    discard(form);
  }
  if (document.activeElement instanceof HTMLInputElement && editor.contains(document.activeElement)) document.activeElement.select();
});
