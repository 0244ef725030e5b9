// The editor of a stat: its − and + buttons, and the result shown before it is sent. `rules/input/entry.rs` reads the entry.

import { queuedEdits, typedIn } from "../../editors/edits.js";
import { discard, foldOf, isChanged, seenIn, updateSeen } from "../../editors/fields.js";
import { leave, onEditorOpened } from "../../editors/leaving.js";
import { onFinished } from "../../net/queue.js";

/** @param {HTMLFormElement} form */
function fieldOf(form) {
  return /** @type {HTMLInputElement} */ (form.querySelector("[name=value]"));
}

/** @param {string} text */
function plain(text) {
  return text
    .normalize("NFKC")
    .replace(/[−‐-—]/g, "-")
    .trim()
    .replace(/\.+$/, "");
}

/** @param {HTMLFormElement} form */
function isTyped(form) {
  return typedIn.has(form) || isChanged(form);
}

/**
 * Returns the lowest and highest totals of a sum of numbers and plain dice, or nothing for any other text.
 * @param {string} sum
 */
function totals(sum) {
  const terms = sum.split(/(?=[+-])/).map((term) => /^([+-]?) *(?:(\d+)|(\d*)d([1-9]\d*)) *$/i.exec(term));
  let [low, high] = [0, 0];
  for (const term of terms) {
    if (!term) return;
    const [, sign, number, count, sides] = term;
    // A d66 is two dice, read as tens and units.
    const least = Number(number ?? (count || 1));
    const ends = sides === "66" ? [11, 66] : [least, least * Number(sides ?? 1)];
    low += sign === "-" ? -ends[1] : ends[0];
    high += sign === "-" ? -ends[0] : ends[1];
  }
  return [low, high];
}

/** @param {HTMLFormElement} form */
function preview(form) {
  const output = /** @type {HTMLElement} */ (form.querySelector("[aria-live]"));
  const [text, shown] = [plain(fieldOf(form).value), seenIn(form).value.trim()];
  const change = [text, text.startsWith(shown) ? text.slice(shown.length).trim() : ""].find((it) => /^[+-]/.test(it));
  const [now, min, max] = [form.dataset.value?.replace("=", ""), form.dataset.min, form.dataset.max].map(Number);
  const sum = change ?? text.replace(/^= */, "");
  const ends = isTyped(form) && totals(sum)?.map((total) => total + (change ? now : 0));
  let words = "";
  if (ends) {
    const result = [...new Set(ends)].join(` ${output.dataset.to} `);
    words = change ? `${now}${change.replace(/ *([+-]) */g, " $1 ")} = ${result}` : `${now} → ${result}`;
    const stop = ends[0] < min ? min : ends[1] > max ? max : undefined;
    // A new value that is out of range is refused instead.
    if (stop !== undefined && (change || ends[0] !== ends[1])) words += `, ${output.dataset.stop} ${stop}`;
  }
  output.textContent = words.replaceAll("-", "−");
  // Beside a plain number, each sign shows what it would make of it.
  for (const button of form.querySelectorAll("[name=sign]")) {
    const total = Math.min(Math.max(now + Number(button.getAttribute("value") + text), min), max);
    button.setAttribute("data-result", ends && /^\d+$/.test(text) ? String(total).replace("-", "−") : "");
  }
}

/**
 * Shows the stored number again in place of an entry that was sent, so that the next entry counts, even if it is the same.
 * A plain number that waits to be sent stays, as in any editor.
 * @param {HTMLFormElement} form
 */
function reset(form) {
  const isSending = queuedEdits().some(({ request }) => request.source === form);
  if (!isChanged(form) && !/^\d+$/.test(fieldOf(form).value) && !(isSending && isTyped(form))) {
    updateSeen(form, { value: form.dataset.value ?? "" });
    discard(form);
  }
  if (!isTyped(form) && fieldOf(form) === document.activeElement) fieldOf(form).select();
  preview(form);
}

/** @param {EventTarget | null} target */
function signButton(target) {
  return /** @type {HTMLButtonElement | null} */ (target instanceof Element ? target.closest(".number-form [name=sign]") : null);
}

// The focus stays in the field, or a phone would close its keypad.
document.addEventListener("mousedown", (event) => signButton(event.target) && event.preventDefault());

document.addEventListener("click", (event) => {
  const button = signButton(event.target);
  if (!button?.form) return;
  event.preventDefault();
  const { form, value: sign } = button;
  const field = fieldOf(form);
  const amount = isTyped(form) ? plain(field.value).replace(/^[+\- ]+/, "") : "";
  field.value = sign + (/[+-]/.test(amount) ? `(${amount})` : amount);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  if (!amount) {
    field.focus();
    return field.setSelectionRange(1, 1);
  }
  form.requestSubmit();
  // It closes at once, so that a second tap cannot send it again.
  const fold = foldOf(form);
  if (fold) leave(fold);
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.form?.matches(".number-form")) preview(target.form);
});

onEditorOpened((editor) => {
  for (const form of editor.querySelectorAll("form")) if (form.matches(".number-form")) reset(form);
});

onFinished(({ source, body }, { ok, willRetry }) => {
  if (source instanceof HTMLFormElement && source.matches(".number-form")) {
    if (ok || willRetry) reset(source);
    else if (!isChanged(source)) fieldOf(source).value = body.get("value") ?? "";
  }
  // A reply empties the previews that it redraws.
  for (const form of document.querySelectorAll("[open] .number-form")) preview(/** @type {HTMLFormElement} */ (form));
});
