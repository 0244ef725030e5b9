// Comforts for editors that already work without a script: they open on their
// field, mark a refused value, and close when done.

const FIELD = "input:not([type=hidden])";

function openEditor() {
  return /** @type {HTMLDetailsElement | null} */ (document.querySelector("[data-editor][open]"));
}

/**
 * What can be used without closing an editor.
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
 * A lone field keeps its text. One of several would be saved unnoticed with the next edit.
 * @param {HTMLDetailsElement} editor
 */
function abandon(editor) {
  const unsaved = unsavedIn(editor);
  if (editor.dataset.editor === "several" && !unsaved) close(editor);
  else editor.open = false;
  unsaved?.requestSubmit();
}

/**
 * A form that is saved on being left, if anything in it has been typed.
 * @param {Element} editor
 */
function unsavedIn(editor) {
  const form = /** @type {HTMLFormElement | null} */ (editor.querySelector("[data-save-on-leave]"));
  const fields = /** @type {NodeListOf<HTMLInputElement> | undefined} */ (form?.querySelectorAll(FIELD));
  return [...(fields ?? [])].some((field) => field.value !== field.defaultValue) ? form : null;
}

// Enter in another field leaves an editor with neither a tap nor a Tab.
document.addEventListener("submit", ({ target }) => {
  const editor = openEditor();
  if (editor && unsavedIn(editor) && !editor.contains(/** @type {Node} */ (target))) abandon(editor);
}, { capture: true });

// In the tap itself, because a phone raises its keyboard for no later focus.
document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const current = openEditor();
  if (current && !scopeOf(current).contains(event.target) && !event.target.closest("#alert-bar")) abandon(current);

  const editor = event.target.closest("[data-editor] > summary")?.parentElement;
  if (!(editor instanceof HTMLDetailsElement) || editor.open) return;
  event.preventDefault();
  editor.open = true;
  // An editor of several things raises the keyboard only for the one that was tapped.
  const name = event.target.closest("[data-field]")?.getAttribute("data-field");
  const field = editor.querySelector(editor.dataset.editor === "several" ? `input:is([name="${name}"], [id="${name}"])` : FIELD);
  if (field instanceof HTMLInputElement) {
    field.focus({ preventScroll: true });
    field.select();
  }
  (editor.closest("[data-editor-scope]") ?? editor.lastElementChild)?.scrollIntoView({ block: "nearest" });
});

// An editor that the keyboard has left must not cover what has the focus now.
document.addEventListener("keyup", (event) => {
  const editor = openEditor();
  if (event.key === "Tab" && editor && !scopeOf(editor).contains(document.activeElement)) abandon(editor);
});

document.addEventListener("keydown", (event) => {
  const editor = openEditor();
  if (event.key === "Escape" && editor) close(editor);
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element) target.removeAttribute("aria-invalid");
});

document.addEventListener("harp:answered", ({ detail: { ctx, ok, status, waits } }) => {
  const form = ctx.sourceElement;
  if (ok || waits) {
    const fold = form.closest("[data-editor], [data-close-on-success]");
    if (fold instanceof HTMLDetailsElement && !form.matches("[data-stay-open]") && !hasNewerText(ctx)) close(fold);
    return;
  }
  if (status === 422 && form.matches("[data-save-on-leave]")) form.closest("details")?.setAttribute("open", "");
  const fields = form.querySelectorAll(FIELD);
  if (status === 422 && fields.length === 1) fields[0].setAttribute("aria-invalid", "true");
});

/**
 * Whether the player has typed on in the form since it was sent.
 * @param {HtmxContext} ctx
 */
function hasNewerText(ctx) {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement) || field.form !== ctx.sourceElement) return false;
  return field.value !== ctx.request.body?.get(field.name);
}
