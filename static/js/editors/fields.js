// Reads and writes the fields of an editor: any form with a hidden `seen` field, which lists its fields as drawn.
// A field is changed if it differs from `seen`.

/** @typedef {Record<string, string>} Values */

/** The editors that the player has been in. Only these can hold changes. @type {Set<HTMLFormElement>} */
const used = new Set();

/**
 * @param {Element} form
 * @returns {HTMLInputElement | null}
 */
export function seenField(form) {
  return form.querySelector(":scope > [type=hidden][name=seen]");
}

/**
 * @param {Element} form
 * @returns {Values}
 */
export function seenIn(form) {
  return JSON.parse(seenField(form)?.value ?? "{}");
}

/**
 * @param {Element} form
 * @param {Values} values
 */
export function updateSeen(form, values) {
  seenField(form)?.setAttribute("value", JSON.stringify({ ...seenIn(form), ...values }));
}

/**
 * @param {Element} form
 * @returns {HTMLInputElement[]}
 */
export function fieldsOf(form) {
  const seen = seenIn(form);
  const all = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input:not([type=hidden]), select, textarea"));
  return [...all].filter(({ name }) => Object.hasOwn(seen, name));
}

/**
 * Returns the <details> around an element, if it is one that closes once its form is saved.
 * @param {Element} element
 */
export function foldOf(element) {
  return /** @type {HTMLDetailsElement | null} */ (element.closest("[data-editor], [data-close-on-success]"));
}

/**
 * Returns the part of the page that can be used without leaving this editor.
 * @param {Element} editor
 */
export function scopeOf(editor) {
  return editor.closest("[data-editor-scope]") ?? foldOf(editor) ?? editor;
}

/** @param {Element} field */
export function isBox(field) {
  return field.matches("[type=checkbox], [type=radio]");
}

/**
 * Returns the changed fields. Boxes that share a name are one list, such as `2,7`.
 * @param {Element} form
 * @returns {Values}
 */
export function changesIn(form) {
  const [fields, seen] = [fieldsOf(form), seenIn(form)];
  const sent = fields.filter((field) => !isBox(field) || field.checked);
  const values = fields.map(({ name }) => [name, sent.flatMap((it) => (it.name === name ? it.value : [])).join()]);
  return Object.fromEntries(values.filter(([name, value]) => value !== seen[name]));
}

/** @param {Element} form */
export function isChanged(form) {
  return Object.keys(changesIn(form)).length > 0;
}

export function usedEditors() {
  for (const form of used) if (!form.isConnected) used.delete(form);
  for (const form of document.querySelectorAll("[data-editor][open] form")) use(form);
  return [...used];
}

export function changedEditors() {
  return usedEditors().filter(isChanged);
}

/**
 * Puts the values of `seen` back in the fields.
 * @param {Element} form
 */
export function discard(form) {
  const seen = seenIn(form);
  for (const field of fieldsOf(form).filter((it) => !it.hasAttribute("hx-morph-skip"))) {
    if (isBox(field)) field.checked = seen[field.name].split(",").includes(field.value);
    else if (field.value !== seen[field.name]) field.value = seen[field.name];
  }
}

/**
 * Flips a `data-toggle` button at once, so that a second tap reverses the first even before that is answered.
 * The attribute holds the `name=value` that it posts in its other state, if that differs.
 * @param {HTMLButtonElement} button
 */
export function toggle(button) {
  button.ariaPressed = String(button.ariaPressed !== "true");
  noteToggle(button);
  const other = button.dataset.toggle?.match(/(.*?)=(.*)/);
  if (!other) return;
  button.dataset.toggle = `${button.name}=${button.value}`;
  [, button.name, button.value] = other;
}

/**
 * Copies a toggle's state to `seen`, if that lists it.
 * @param {HTMLButtonElement} button
 */
export function noteToggle({ form, value, ariaPressed }) {
  if (form && Object.hasOwn(seenIn(form), value)) updateSeen(form, { [value]: ariaPressed === "true" ? "true" : "" });
}

/** @param {EventTarget | null} element */
function use(element) {
  const form = element instanceof Element && element.closest("form");
  if (form && seenField(form)) used.add(form);
}

for (const type of ["focusin", "input"]) document.addEventListener(type, ({ target }) => use(target), { capture: true });
// Something may have been typed before this script arrived.
for (const form of document.forms) if (isChanged(form)) use(form);
