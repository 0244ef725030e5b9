// The editor of a stat: its − and + buttons, and the result shown before it is sent. `rules/input/entry.rs` reads the entry.

import { queuedEdits, typedIn } from "../../editors/edits.js";
import { discard, foldOf, isChanged, seenIn, updateSeen } from "../../editors/fields.js";
import { leave, onEditorOpened } from "../../editors/leaving.js";
import { onFinished, onQueued } from "../../net/queue.js";
import { postedSeen } from "../../net/request.js";
import { onDrawn, shownValues } from "../../pending/edits.js";
import { rangeOf, readDice, rollFor } from "./dice.js";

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
 * Reads an entry: its text if it is a change, and its sum if that is plain.
 * @param {string} typed
 * @param {string} shown What the field held before.
 */
function readEntry(typed, shown) {
  const text = plain(typed);
  const change = [text, text.startsWith(shown.trim()) ? text.slice(shown.trim().length).trim() : ""].find((it) => /^[+-]/.test(it));
  return { text, change, sum: readDice(change ?? text.replace(/^= */, "")) };
}

/** @param {HTMLFormElement} form */
function preview(form) {
  const output = /** @type {HTMLElement} */ (form.querySelector("[aria-live]"));
  const { text, change, sum } = readEntry(fieldOf(form).value, seenIn(form).value);
  const key = form.dataset.number ?? "";
  const [now, [min, max]] = [shownValues().number(key), shownValues().reach(key)];
  const ends = isTyped(form) && sum && rangeOf(sum).map((total) => total + (change ? now : 0));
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
 * Shows the number as it now is in place of an entry that was sent, so that the next entry counts, even if it is the same.
 * @param {HTMLFormElement} form
 */
function reset(form) {
  const isSending = queuedEdits().some(({ request }) => request.source === form);
  const now = shownValues().number(form.dataset.number ?? "");
  if (!isChanged(form) && !(isSending && isTyped(form))) {
    updateSeen(form, { value: now < 0 ? `=${now}` : `${now}` });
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

onQueued((request) => {
  const { form, body, changes } = request;
  const [key, typed, shown] = [form?.dataset.number, body.get("value") ?? "", postedSeen(body).value];
  if (!key || !form?.matches(".number-form") || typed === shown) return;
  const { text, change, sum } = readEntry(typed, shown);
  const roll = sum?.dice.length ? rollFor(request, sum, (change ?? text).replace(/^[+=]/, "").replaceAll("-", "−")) : undefined;
  const total = roll?.total ?? sum?.plus;
  const name = shownValues().sources.get(key)?.dataset.label;
  request.label = change ? `${change.replaceAll("-", "−")} ${name}` : `${name} → ${text.replace(/^= */, "")}`;
  const [low, high] = [Number(form.dataset.floor), shownValues().number(`${key}.max`) || Infinity];
  const to = total === undefined ? undefined : Math.min(Math.max(total, low), high);
  // A new value that is out of range is refused, unless it was rolled.
  changes.push(change ? { key, by: total } : { key, to: roll || to === total ? to : undefined });
});

onEditorOpened((editor) => {
  for (const form of editor.querySelectorAll("form")) if (form.matches(".number-form")) reset(form);
});

onFinished(({ source, body }, { ok, willRetry }) => {
  if (source instanceof HTMLFormElement && source.matches(".number-form")) {
    if (ok || willRetry) reset(source);
    else if (!isChanged(source)) fieldOf(source).value = body.get("value") ?? "";
  }
});

// A reply empties the previews that it redraws.
onDrawn(() => {
  for (const form of document.forms) if (form.matches(".number-form") && foldOf(form)?.open) preview(form);
});
