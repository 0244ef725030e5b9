// Opens, closes and leaves editors. A <details data-editor> opens over the page, and also works without a script.
// Leaving any editor saves it, whether by a tap elsewhere, by Tab or by closing the page. Only Escape or Cancel discards.

import { createHook } from "../net/hook.js";
import * as outbox from "../net/outbox.js";
import { onFinished, onQueued, onSend } from "../net/queue.js";
import { describe, randomId } from "../net/request.js";
import { keepRefused, readRefusal } from "../net/sender.js";
import { clearAlert, showAlert } from "../ui/alert.js";
import { catchUp, typedIn } from "./edits.js";
import { changedEditors, changesIn, discard, foldOf, isChanged, scopeOf, seenField } from "./fields.js";

/** @typedef {import("../net/request.js").QueuedRequest} Request */

/** Called when a tap opens an editor, with the `data-field` that was tapped. @type {import("../net/hook.js").Hook<[Element, string?]>} */
const [onEditorOpened, emitEditorOpened] = createHook();
export { onEditorOpened };

const UNDO_FORM = "[data-undo]";
const FIELD = "input:not([type=hidden])";

/** The last refused request of each editor, until it is typed in. @type {WeakMap<Element, Request>} */
const refusals = new WeakMap();
/** The entries that hold typed text while the tab is hidden. @type {outbox.Entry[]} */
const copies = [];
/** When an editor was last opened. A reply to an earlier request does not close it. */
let openedAt = 0;

function currentEditor() {
  return /** @type {HTMLDetailsElement | null} */ (document.querySelector("[data-editor][open]"));
}

/** @param {HTMLDetailsElement | null} fold */
function close(fold) {
  if (fold?.contains(document.activeElement)) fold.querySelector("summary")?.focus({ preventScroll: true });
  if (fold) fold.open = false;
  catchUp();
}

/**
 * Saves a form that is left. If its text was just refused, it moves to the list of unsaved changes when it must close.
 * @param {HTMLFormElement} form
 */
function save(form, mustClose = foldOf(form)?.matches("[data-editor]")) {
  const refusal = refusals.get(form);
  if (!refusal) form.requestSubmit(form.querySelector("[data-on-leave]"));
  else if (mustClose && keepRefused(refusal)) forget(form);
}

/** @param {HTMLFormElement} form */
function forget(form) {
  if (seenField(form)) discard(form);
  else form.reset();
  refusals.delete(form);
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
}

/**
 * Saves and closes an editor. Its last form goes first, since a maximum must be raised before the value.
 * @param {HTMLDetailsElement} fold
 */
export function leave(fold) {
  for (const form of [...fold.querySelectorAll("form")].reverse()) {
    if (isChanged(form) || (form.matches("[data-add-form][data-stay-open]") && hasText(form))) save(form);
  }
  close(fold);
}

/** @param {(editor: Element) => boolean} isLeft */
function leaveIf(isLeft) {
  const editor = currentEditor();
  if (editor && isLeft(editor)) leave(editor);
  for (const form of changedEditors().filter(isLeft)) save(form);
}

/** @param {Element} form */
function hasText(form) {
  return [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(FIELD))].some((field) => field.value.trim());
}

/** @param {HTMLFormElement | HTMLDetailsElement} editor */
function cancel(editor) {
  const fold = foldOf(editor);
  for (const form of fold?.querySelectorAll("form") ?? [/** @type {HTMLFormElement} */ (editor)]) {
    if (refusals.has(form) || form.querySelector("[aria-invalid]")) clearAlert();
    forget(form);
  }
  close(fold);
}

// Submitting another form leaves an editor first, so that they reach the server in the order that they were made.
let isSubmitting = false;
document.addEventListener(
  "submit",
  (event) => {
    const submitted = /** @type {Element} */ (event.target);
    if (isSubmitting) return;
    // An undo or a redo goes first, or it would act on the editor's change instead of the step on its button.
    if (submitted.matches(UNDO_FORM)) return void setTimeout(leaveIf, 0, () => true);
    isSubmitting = true;
    for (const form of changedEditors().filter((it) => it !== submitted)) {
      const fold = foldOf(form);
      if (!fold?.contains(submitted)) {
        if (fold?.matches("[data-editor]")) leave(fold);
        else save(form);
      } else if (submitted.compareDocumentPosition(form) & Node.DOCUMENT_POSITION_FOLLOWING) {
        save(form, false);
      }
    }
    isSubmitting = false;
  },
  { capture: true },
);

// The field is focused during the click, because a phone shows its keyboard only then.
document.addEventListener("click", (event) => {
  const { target } = event;
  if (!(target instanceof Element) || target.closest(`#alert-bar, #outbox, ${UNDO_FORM} button`)) return;
  const cancelled = target.closest(".btn-cancel")?.closest("form");
  if (cancelled) {
    event.preventDefault();
    return cancel(cancelled);
  }
  const toggled = target.closest("summary")?.parentElement;
  const editor = toggled instanceof HTMLDetailsElement && toggled.matches("[data-editor]") ? toggled : null;
  const wasOpen = editor?.open;
  leaveIf((it) => !scopeOf(it).contains(target) || foldOf(it) === toggled);
  if (!editor) return;
  event.preventDefault();
  if (wasOpen) return;

  editor.open = true;
  openedAt = event.timeStamp;
  for (const form of editor.querySelectorAll("form")) typedIn.delete(form);
  const name = target.closest("[data-field]")?.getAttribute("data-field") ?? undefined;
  // An editor of several fields focuses only the one whose value was tapped.
  const field = editor.querySelector(editor.dataset.editor === "several" ? `input:is([name="${name}"], [id="${name}"])` : FIELD);
  // On a phone, the keyboard would hide what a `data-no-keyboard` editor was opened for.
  if (field instanceof HTMLInputElement && !(editor.matches("[data-no-keyboard]") && matchMedia("(pointer: coarse)").matches)) {
    field.focus({ preventScroll: true });
    field.select();
  }
  (editor.closest("[data-editor-scope]") ?? editor.lastElementChild)?.scrollIntoView({ block: "nearest" });
  emitEditorOpened(editor, name);
});

document.addEventListener("keyup", ({ key }) => {
  if (key === "Tab") leaveIf((it) => !scopeOf(it).contains(document.activeElement));
});

document.addEventListener("keydown", ({ key }) => {
  const focused = document.activeElement?.closest("form");
  const editor = currentEditor() ?? (focused && seenField(focused) ? focused : null);
  if (key === "Escape" && editor) cancel(editor);
});

/** Lists what is typed as unsaved while the tab is hidden, since a phone may then end it without a `pagehide`. */
function updateCopies() {
  for (const entry of copies.splice(0)) outbox.remove(entry);
  for (const form of document.hidden ? changedEditors() : []) {
    const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    const request = { url: form.getAttribute("hx-post") ?? "", body, headers: { "Idempotency-Key": randomId() } };
    const entry = outbox.add(request, { label: describe(form, body) });
    if (entry) outbox.setRefusal(entry, document.getElementById("outbox")?.dataset.unsent);
    if (entry) copies.push(entry);
  }
}

document.addEventListener("visibilitychange", updateCopies);
window.addEventListener("pagehide", () => {
  for (const form of changedEditors().reverse()) save(form, true);
  updateCopies();
});

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof Element)) return;
  target.removeAttribute("aria-invalid");
  refusals.delete(target.closest("form") ?? target);
});

onQueued(({ source }) => refusals.delete(source) && clearAlert());

onSend((request) => {
  // Names the open row or item, so that the reply includes its whole editor even in a long list.
  const row = /^(combatant|item)-(\d+)$/.exec((currentEditor() ?? foldOf(request.source))?.closest("li")?.id ?? "");
  if (row) request.headers["Harp-Editing"] = row[2];

  // A form with `data-after` depends on that editor, and so is not sent if that was refused.
  const refusal = refusals.get(document.getElementById(request.form?.dataset.after ?? "") ?? document.body);
  if (!refusal) return;
  request.isCancelled = true;
  showAlert(readRefusal(refusal.reply ?? "").message ?? "");
});

// A row whose removal has to wait closes its editor, since a refresh never removes a row with an open one (`swaps.js`).
onFinished(({ source }, { willRetry }) => {
  const editor = currentEditor();
  if (!willRetry || !editor || !source.closest(".removed")?.contains(editor)) return;
  editor.querySelector("summary")?.focus({ preventScroll: true });
  leave(editor);
});

onFinished((request, { ok, status, willRetry }) => {
  const form = request.source;
  if (!(form instanceof HTMLFormElement)) return;
  const fold = foldOf(form);
  if (ok || willRetry) {
    const hasNewerText = isChanged(form) || (form.matches("[data-add-form]") && hasText(form));
    if (fold?.open && !form.matches("[data-stay-open]") && !hasNewerText && request.trigger.timeStamp > openedAt) leave(fold);
    return;
  }
  const changed = Object.keys(changesIn(form));
  const fields = [...form.querySelectorAll(FIELD)].filter((it) => !seenField(form) || changed.includes(it.getAttribute("name") ?? ""));
  if (status === 422 && fields.length === 1) fields[0].setAttribute("aria-invalid", "true");
  if (changed.length === 0) return;

  // A refused editor opens again, unless that would close another.
  refusals.set(form, request);
  if (fold?.matches("[data-editor]") && (currentEditor() ?? fold) !== fold) save(form);
  else if (fold) fold.open = true;
});
