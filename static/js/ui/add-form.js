// Clears a `data-add-form` as soon as it is submitted, so that the next entry can be typed before the reply.
// If the request fails, the entry is put back.

import { onFinished, onQueued } from "../net/queue.js";

/** The values that were cleared for each request. @type {Map<import("../net/request.js").QueuedRequest, string[]>} */
const cleared = new Map();
/** Failed entries that wait for their form to be empty. @type {{form: Element, values: string[]}[]} */
const failed = [];

/**
 * The fields to clear. A slot is one, or else the next item would push this one out of it.
 * @param {Element} form
 */
function fieldsOf(form) {
  const fields = form.querySelectorAll("input:not([type=hidden], [type=checkbox]), select[name=slot]");
  return [.../** @type {NodeListOf<HTMLInputElement>} */ (fields)];
}

/** @param {Element} form */
function isBlank(form) {
  return fieldsOf(form).every((field) => field.value === "");
}

/** @param {Element} form */
function restoreFailed(form) {
  const entry = failed.find((it) => it.form === form);
  if (!entry || !isBlank(form)) return;
  failed.splice(failed.indexOf(entry), 1);
  fieldsOf(form).forEach((field, index) => (field.value = entry.values[index]));
}

// The second half of a double tap finds the form already cleared.
document.addEventListener(
  "submit",
  (event) => {
    const form = /** @type {Element} */ (event.target);
    if ([...cleared].some(([{ source }, values]) => source === form && values.join("")) && isBlank(form)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

onQueued((request) => {
  const form = request.source;
  if (!form.matches("[data-add-form]")) return;
  const fields = fieldsOf(form);
  cleared.set(
    request,
    fields.map((field) => field.value),
  );
  for (const field of fields) field.value = "";
  // After turning to a section, the player goes back to the book, and a phone's keyboard would hide the sheet.
  if (form.matches("[data-no-keyboard]") && matchMedia("(pointer: coarse)").matches) fields[0].blur();
  else if (!form.closest("details:not([open])")) fields[0]?.focus();
  restoreFailed(form);
});

onFinished((request, { ok, willRetry }) => {
  const values = cleared.get(request);
  cleared.delete(request);
  if (ok || willRetry || !values?.join("").trim()) return;
  failed.push({ form: request.source, values });
  restoreFailed(request.source);
});
