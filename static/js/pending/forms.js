// Reads from a form what its edit will change, and has editors and toggles start from what is pending.
// The key of an editor's field is the name of that editor (`m::seen`), a dot and the field's own name.

import { discard, fieldsOf, isChanged, seenField, toggle, updateSeen } from "../editors/fields.js";
import { onEditorOpened } from "../editors/leaving.js";
import { onQueued, onReady } from "../net/queue.js";
import { pendingEdits, shownValues } from "./edits.js";

/** Hidden fields that say what a page showed, rather than what a form is for. */
const CONCURRENCY_FIELDS = ["seen", "shown", "revision"];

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
    changes.push(amount.startsWith("=") ? { key, to: Number(amount.slice(1)) } : { key, by: Number(amount) });
  }
  const by = body.get("by")?.normalize("NFKC").replace("−", "-").replaceAll(" ", "");
  if (body.get("do") === "add-effect") changes.push({ key: `${body.get("stat")}.bonus`, by: Number(by) || 0 });
  const seen = JSON.parse(body.get("seen") ?? "{}");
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

// A toggle flips when it is tapped, so only a load has to do that again.
onReady(() => {
  const toggles = [.../** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("[data-toggle]"))];
  for (const { fields } of pendingEdits()) {
    const isPosted = (/** @type {{name: string, value: string}} */ { name, value }) => fields.get(name) === value;
    const isOfForm = (/** @type {HTMLButtonElement} */ { form }) =>
      [...(form?.querySelectorAll("input") ?? [])].every(
        (it) => it.type !== "hidden" || CONCURRENCY_FIELDS.includes(it.name) || isPosted(it),
      );
    const button = toggles.find((it) => isPosted(it) && isOfForm(it));
    if (button) toggle(button);
  }
});
