// The editor of an encounter's row. A long list has no editors in it, so each is fetched when its row opens.

import { onFinished, onQueued } from "../../net/queue.js";
import { discard, isChanged, updateSeen } from "../../editors/fields.js";
import { onEditorOpened } from "../../editors/leaving.js";
import { woundChanges } from "../../pending/combatants.js";
import { keyOf, wholeNumber } from "../../pending/forms.js";

/** The selector of the control to use once the editor has loaded. @type {string | undefined} */
let awaitedControl;
/** What was typed for it while the editor was loading. */
let typedAhead = "";

function openRow() {
  return document.querySelector(".combatant details[open]")?.parentElement;
}

/** @returns {HTMLElement | null} */
function missingEditor() {
  return document.querySelector("[open] > .fetch-editor");
}

/** Focuses that control if it is a field, or presses it if it is a button. */
function useAwaitedControl() {
  const control = awaitedControl && openRow()?.querySelector(awaitedControl);
  awaitedControl = undefined;
  if (control instanceof HTMLButtonElement) control.click();
  if (!(control instanceof HTMLInputElement)) return;
  // On a phone, the keyboard would hide the rest of the row.
  if (control.name !== "add" && matchMedia("(pointer: coarse)").matches) return control.scrollIntoView({ block: "nearest" });
  control.focus();
  if (typedAhead) control.value = typedAhead;
  else control.select();
}

/**
 * Focuses a field of a row's editor, or presses one of its buttons. It opens the row if it has to.
 * @param {Element | null} row
 * @param {string} selector
 */
export function useControl(row, selector) {
  const control = row?.querySelector(selector);
  if (control instanceof HTMLButtonElement) return control.click();
  if (row !== openRow()) row?.querySelector("summary")?.click();
  awaitedControl = selector;
  if (!missingEditor()) useAwaitedControl();
}

onEditorOpened((editor, field) => {
  if (!editor.closest(".combatant")) return;
  typedAhead = "";
  awaitedControl = field && `.combatant-fields [name="${field}"]`;
  if (missingEditor()) missingEditor()?.click();
  else useAwaitedControl();
});

// Collects keys while the editor loads. It captures them on the window, so that none is taken for a shortcut.
window.addEventListener(
  "keydown",
  (event) => {
    if (!awaitedControl || !missingEditor() || event.ctrlKey || event.metaKey || (event.key.length > 1 && event.key !== "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key !== "Enter") typedAhead += event.key;
  },
  { capture: true },
);

onFinished(({ source }, { ok }) => {
  if (!source.matches(".fetch-editor")) return;
  if (!ok) awaitedControl = undefined;
  openRow()?.scrollIntoView({ block: "nearest" });
  useAwaitedControl();
});

// A condition from the list lasts for the rounds that are typed above it.
onQueued(({ source, body }) => {
  const rounds = source.matches(".chips") && source.parentElement?.querySelector("[name=rounds]");
  if (!(rounds instanceof HTMLInputElement) || !body.has("add")) return;
  body.set("rounds", rounds.value);
  if (wholeNumber(rounds.value)) rounds.value = "";
});

// HP is a text field, since it takes dice and signs, so what it will do has to be read from that text.
onQueued(({ source, body, changes }) => {
  for (const [index, { key, to }] of body.has("signed") ? [...changes.entries()] : []) {
    if (key !== keyOf(source, "hp") && key !== keyOf(source, "max_hp")) continue;
    const [, sign, rest] = /^\s*([-+−]?)(.*)/.exec(`${to}`) ?? [];
    const [wound] = woundChanges(sign === "+" ? "heal" : "damage", key, wholeNumber(rest));
    changes[index] = sign && key.endsWith(".hp") ? wound : { key, to: wholeNumber(`${to}`) };
  }
});

// A change that waits for the connection leaves its field, or the same change typed again would count as untouched.
onFinished(({ source, body }, { willRetry }) => {
  for (const name of willRetry && body.has("signed") ? ["hp", "max_hp"] : []) {
    const drawn = source.querySelector(`[name=${name}]`)?.getAttribute("value") ?? "";
    if (wholeNumber(body.get(name)) !== undefined) continue;
    updateSeen(source, { [name]: drawn });
    discard(source);
  }
});

// What is typed in the editor goes first, so that the roster gets it too.
document.addEventListener(
  "submit",
  ({ submitter }) => {
    const form = submitter?.matches(".btn-save-creature") && submitter.closest("details")?.querySelector("form.combatant-fields");
    if (form instanceof HTMLFormElement && isChanged(form)) form.requestSubmit();
  },
  { capture: true },
);
