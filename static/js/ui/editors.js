// Improves the <details data-editor> elements, which also work without a script.
// An editor focuses its field when it opens, marks a refused value, and closes when it is saved or left.

import { createHook } from "../net/hook.js";
import { onFinished } from "../net/queue.js";

/** Called when a tap opens an editor, with the `data-field` that was tapped. @type {import("../net/hook.js").Hook<[Element, string?]>} */
const [onEditorOpened, emitEditorOpened] = createHook();
export { onEditorOpened };

const FIELD = "input:not([type=hidden])";

function currentEditor() {
  return /** @type {HTMLDetailsElement | null} */ (document.querySelector("[data-editor][open]"));
}

/**
 * Returns the part of the page that can be used without closing this editor.
 * @param {Element} editor
 */
function scopeOf(editor) {
  return editor.closest("[data-editor-scope]") ?? editor;
}

/** @param {HTMLDetailsElement} fold */
function close(fold) {
  if (fold.contains(document.activeElement)) fold.querySelector("summary")?.focus({ preventScroll: true });
  fold.open = false;
  for (const form of fold.querySelectorAll("form")) form.reset();
}

/**
 * Closes an editor that the player has left. A lone field keeps its text. An editor of several fields is reset,
 * or its text would be saved unnoticed with the next edit.
 * @param {HTMLDetailsElement} editor
 */
function leave(editor) {
  const unsaved = unsavedForm(editor);
  if (editor.dataset.editor === "several" && !unsaved) close(editor);
  else editor.open = false;
  unsaved?.requestSubmit();
}

/**
 * Returns the editor's `data-save-on-leave` form, if anything in it has changed.
 * @param {Element} editor
 */
function unsavedForm(editor) {
  const form = /** @type {HTMLFormElement | null} */ (editor.querySelector("[data-save-on-leave]"));
  const fields = /** @type {NodeListOf<HTMLInputElement> | undefined} */ (form?.querySelectorAll(FIELD));
  return [...(fields ?? [])].some((field) => field.value !== field.defaultValue) ? form : null;
}

// Submitting another form also counts as leaving the editor.
document.addEventListener(
  "submit",
  ({ target }) => {
    const editor = currentEditor();
    if (editor && unsavedForm(editor) && !editor.contains(/** @type {Node} */ (target))) leave(editor);
  },
  { capture: true },
);

// The field is focused during the click, because a phone shows its keyboard only then.
document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const current = currentEditor();
  if (current && !scopeOf(current).contains(event.target) && !event.target.closest("#alert-bar")) leave(current);

  const editor = event.target.closest("[data-editor] > summary")?.parentElement;
  if (!(editor instanceof HTMLDetailsElement) || editor.open) return;
  event.preventDefault();
  editor.open = true;
  // An editor of several fields focuses only the one whose value was tapped.
  const name = event.target.closest("[data-field]")?.getAttribute("data-field") ?? undefined;
  const field = editor.querySelector(editor.dataset.editor === "several" ? `input:is([name="${name}"], [id="${name}"])` : FIELD);
  if (field instanceof HTMLInputElement) {
    field.focus({ preventScroll: true });
    field.select();
  }
  (editor.closest("[data-editor-scope]") ?? editor.lastElementChild)?.scrollIntoView({ block: "nearest" });
  emitEditorOpened(editor, name);
});

// Tabbing out closes the editor, which could cover the control that has the focus.
document.addEventListener("keyup", (event) => {
  const editor = currentEditor();
  if (event.key === "Tab" && editor && !scopeOf(editor).contains(document.activeElement)) leave(editor);
});

document.addEventListener("keydown", (event) => {
  const editor = currentEditor();
  if (event.key === "Escape" && editor) close(editor);
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element) target.removeAttribute("aria-invalid");
});

onFinished((request, { ok, status, willRetry }) => {
  const form = request.source;
  if (ok || willRetry) {
    const fold = form.closest("[data-editor], [data-close-on-success]");
    if (fold instanceof HTMLDetailsElement && !form.matches("[data-stay-open]") && !hasNewerText(request)) close(fold);
    return;
  }
  if (status === 422 && form.matches("[data-save-on-leave]")) form.closest("details")?.setAttribute("open", "");
  const fields = form.querySelectorAll(FIELD);
  if (status === 422 && fields.length === 1) fields[0].setAttribute("aria-invalid", "true");
});

/**
 * Whether the player has typed more in the form since it was submitted.
 * @param {import("../net/request.js").QueuedRequest} request
 */
function hasNewerText(request) {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement) || field.form !== request.source) return false;
  return field.value !== request.body.get(field.name);
}
