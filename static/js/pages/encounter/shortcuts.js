// The encounter's keyboard shortcuts. Each presses a button that is on the page.

import { onFinished, onQueued, onReady } from "../../net/queue.js";

const STORAGE_KEY = "harp-shortcuts";
const toggle = /** @type {HTMLElement} */ (document.getElementById("use-shortcuts"));

/** The id of the button that each key presses. @type {Record<string, string>} */
const BUTTONS = { n: "btn-next-turn", p: "btn-previous-turn", u: "btn-undo" };
/** @type {Record<string, string>} */
const ROW_BUTTONS = { d: ".btn-damage", h: ".btn-heal" };

/** The button that Enter presses in the focused amount. @type {HTMLElement | null} */
let armed = null;
/** The amount that the player has typed in and not yet used. @type {EventTarget | null} */
let typedIn = null;
/** The latest change of turn, until it is answered. @type {import("../../net/request.js").QueuedRequest | null} */
let lastTurnRequest = null;
/** Keys pressed in the meantime. @type {string[]} */
const typedAhead = [];

/** @param {HTMLElement | null} button */
function arm(button) {
  armed?.classList.remove("armed");
  armed = button;
  armed?.classList.add("armed");
}

/** Returns the focused row, or else the row whose turn it is. A Remove button may have the focus only because its neighbour went. */
function chosenRow() {
  return document.querySelector(".combatant:has(:focus:not(.btn-remove))") ?? document.querySelector(".combatant[aria-current]");
}

/** @param {Element | null | undefined} row */
function focusAmount(row) {
  const field = /** @type {HTMLInputElement | null | undefined} */ (row?.querySelector("[name=amount]"));
  field?.focus();
  field?.select();
}

/**
 * Presses a row's button if an amount was just typed. Otherwise it focuses the amount, and Enter presses the button.
 * @param {string} selector
 */
function useAmount(selector) {
  const row = chosenRow();
  const button = /** @type {HTMLElement | null} */ (row?.querySelector(selector) ?? null);
  if (!armed && typedIn === document.activeElement) return button?.click();
  if (!document.activeElement?.matches("[name=amount]")) focusAmount(row);
  arm(button);
}

/**
 * @param {string} key
 * @returns {(() => void) | undefined}
 */
function commandFor(key) {
  if (key === "enter" && armed) return () => armed?.click();
  if (key === "a") return () => document.getElementById("add-name")?.focus();
  if (key === "j") return () => focusAmount(chosenRow()?.nextElementSibling ?? chosenRow());
  if (key === "k") return () => focusAmount(chosenRow()?.previousElementSibling ?? chosenRow());
  // Here "d" is part of dice such as "2d6", which would otherwise become 26.
  if (key === "d" && armed && typedIn === document.activeElement) return undefined;
  if (key in ROW_BUTTONS) return () => useAmount(ROW_BUTTONS[key]);
  if (!(key in BUTTONS)) return undefined;
  return () => {
    // So that the next D or H is for whoever then has the turn.
    if (key !== "u") leaveRow();
    document.getElementById(BUTTONS[key])?.click();
  };
}

/** Moves the focus out of any row or field, so that every shortcut works. */
function leaveRow() {
  if (document.activeElement?.closest(".combatant, #add-section")) {
    document.getElementById("tracker-section")?.focus({ preventScroll: true });
  }
}

/** @param {KeyboardEvent} event */
function isShortcut(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input:not([name=amount]), select");
  return !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey && toggle.ariaPressed === "true";
}

/** Replays the keys that waited for a change of turn, until one of them changes the turn again. */
function replayTypedAhead() {
  while (!lastTurnRequest && typedAhead.length > 0) {
    const key = typedAhead.shift() ?? "";
    const field = document.activeElement;
    if (/^[\dd]$/.test(key) && !commandFor(key) && field instanceof HTMLInputElement) {
      field.setRangeText(key, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
      typedIn = field;
    } else if (key === "enter" && field instanceof HTMLInputElement && !armed) {
      field.form?.querySelector("button")?.click();
    } else {
      commandFor(key)?.();
    }
  }
}

document.addEventListener(
  "keydown",
  (event) => {
    const key = event.key.toLowerCase();
    if (key === "escape" && !document.querySelector("[data-editor][open]")) leaveRow();
    if (!isShortcut(event)) return;

    // Until the server says whose turn it is, a D would be for the wrong row.
    const mustWait = lastTurnRequest && (commandFor(key) || (typedAhead.length > 0 && /^(\d|enter)$/.test(key)));
    const command = mustWait ? () => typedAhead.push(key) : commandFor(key);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) command();
  },
  { capture: true },
);

onQueued((request) => {
  if (request.source.matches("#turn-bar")) lastTurnRequest = request;
});

onFinished((request, { ok }) => {
  if (request !== lastTurnRequest) return;
  lastTurnRequest = null;
  if (!ok) typedAhead.length = 0;
  replayTypedAhead();
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.matches("[name=amount]")) typedIn = target;
});

for (const type of ["submit", "focusout"]) {
  document.addEventListener(type, () => {
    arm(null);
    typedIn = null;
  });
}

// Speech input can trigger single-key shortcuts by accident, so they can be turned off.
toggle.addEventListener("click", () => {
  toggle.ariaPressed = String(toggle.ariaPressed !== "true");
  localStorage.setItem(STORAGE_KEY, toggle.ariaPressed);
});
onReady(() => (toggle.ariaPressed = localStorage.getItem(STORAGE_KEY) ?? "true"));
