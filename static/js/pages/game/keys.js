// Turns the keypad and the keyboard into digits and button presses.

import { editAnswer } from "./answer.js";
import { noteTyping } from "./clock.js";

const game = /** @type {HTMLElement} */ (document.getElementById("game"));

const DOUBLE_TAP_MS = 350;
/** @type {Record<string, string>} */
const EDITS = { backspace: "erase", c: "clear", escape: "clear" };

/** The key that a finger has already typed, and whose click is still to come. @type {Element | null} */
let pressed = null;

/** The tap that made the keypad appear. The second half of a double tap must not type a digit. @type {MouseEvent | null} */
let openingTap = null;

/** @param {MouseEvent} event */
function repeatsOpeningTap({ timeStamp, clientX, clientY }) {
  return (
    openingTap &&
    timeStamp - openingTap.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(clientX - openingTap.clientX, clientY - openingTap.clientY) < 24
  );
}

/** @param {string} key */
function type(key) {
  noteTyping();
  editAnswer(key);
}

/** @param {Element | null} element */
function isShown(element) {
  return element?.checkVisibility({ visibilityProperty: true }) ?? false;
}

/**
 * Returns a key's digit, by its character or else its position: a French keyboard's digits need Shift, and a numpad's Num Lock.
 * @param {KeyboardEvent} event
 */
function digitOf({ key, code }) {
  return /^\d$/.test(key) ? key : /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function commandFor(event) {
  const key = event.key.toLowerCase();
  const edit = digitOf(event) ?? EDITS[key];
  if (edit && isShown(document.getElementById("keypad"))) return () => type(edit);
  // After tabbing to a control, Enter presses that control.
  if (key === "enter" && document.activeElement?.matches(":is(a, button, summary, [name=table]):focus-visible")) return undefined;
  if (!/^([a-z]|enter)$/.test(key)) return undefined;
  const button = [...game.querySelectorAll(`[aria-keyshortcuts~="${key}" i]`)].find(isShown);
  return button instanceof HTMLElement ? () => button.click() : undefined;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const command = commandFor(event);
  if (command || (event.repeat && event.key === "Enter")) event.preventDefault();
  if (!event.repeat) command?.();
});

// Types on `pointerdown`, which comes sooner than a click, and also comes when two thumbs overlap.
game.addEventListener("pointerdown", (event) => {
  pressed = event.target instanceof Element && event.button === 0 ? event.target.closest("[data-key]") : null;
  if (pressed instanceof HTMLElement && !repeatsOpeningTap(event)) type(pressed.dataset.key ?? "");
});

// The focus stays in the answer, so that Enter still means CAST.
game.addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest("#cast-form button, #charms, #snitch, #btn-give-up, #btn-sound"))
    event.preventDefault();
});

game.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  if (event.target.closest("#cover, #lobby, #summary")) openingTap = event;
  if (event.target.closest("#charms [aria-disabled=true]")) event.preventDefault();
  // A keyboard or a screen reader clicks with no pointer.
  const key = event.target.closest("[data-key]");
  if (key instanceof HTMLElement && (event.detail === 0 || !pressed)) type(key.dataset.key ?? "");
});
