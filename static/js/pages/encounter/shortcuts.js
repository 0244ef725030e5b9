// The encounter's keyboard shortcuts. Each uses a control that is on the page. A capital letter stands for Shift and that key.

import { onFinished, onQueued, onReady } from "../../net/queue.js";
import { boxOf, isSelecting, stopSelecting, toggleBox } from "./group.js";
import { useControl } from "./row-editor.js";

const STORAGE_KEY = "harp-shortcuts";
const toggle = /** @type {HTMLElement} */ (document.getElementById("use-shortcuts"));

/** The button that each key presses, or the field that it focuses. @type {Record<string, string>} */
const CONTROLS = {
  n: "#btn-next-turn",
  p: "#btn-previous-turn",
  u: "#btn-undo",
  y: "#btn-redo",
  a: "#add-name",
  w: "#btn-add-party",
  i: "#btn-roll-initiative",
  b: "#btn-roll-bands",
  t: "#btn-type-initiatives",
  r: "#input-dice",
  o: "#notes-area",
  s: "#btn-skip-defeated",
  C: "#btn-clear-foes",
  R: "#btn-reset-encounter",
  V: "#btn-share-view, #btn-stop-sharing",
};
/** The buttons of the chosen row that need its amount. @type {Record<string, string>} */
const AMOUNT_BUTTONS = { d: ".btn-damage, #btn-damage-group", h: ".btn-heal, #btn-heal-group", g: ".btn-temp-hp" };
/** Its other buttons. @type {Record<string, string>} */
const ROW_BUTTONS = { e: "summary", E: ".btn-remove", q: ".successes [aria-pressed=false]", f: ".failures [aria-pressed=false]" };
/** The controls of its editor. @type {Record<string, string>} */
const EDITOR_CONTROLS = { c: "input[name=add]", v: ".btn-hide", J: ".btn-move-down", K: ".btn-move-up", S: ".btn-save-creature" };

/** The button that Enter presses in the focused amount. @type {HTMLElement | null} */
let armed = null;
/** The amount that the player has typed in and not yet used. @type {EventTarget | null} */
let typedIn = null;
/** Whether a shortcut led to the focused amount. A first D then means damage, and not a die. */
let awaitsCommand = false;
/** The latest change of turn, until it is answered. @type {import("../../net/request.js").QueuedRequest | null} */
let lastTurnRequest = null;
/** Keys pressed in the meantime. @type {string[]} */
const typedAhead = [];

/**
 * @param {ParentNode | null | undefined} parent
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function find(parent, selector) {
  return parent?.querySelector(selector) ?? null;
}

/** @param {HTMLElement | null} button */
function arm(button) {
  armed?.classList.remove("armed");
  armed = button;
  armed?.classList.add("armed");
}

/** Returns the focused row, or else the row whose turn it is. A Remove button may have the focus only because its neighbour went. */
function chosenRow() {
  const focused = document.activeElement?.matches(".btn-remove") ? null : document.activeElement?.closest(".combatant");
  return focused ?? document.querySelector(".combatant[aria-current]");
}

/** @param {Element | null | undefined} parent */
function focusAmount(parent) {
  const field = /** @type {HTMLInputElement | null} */ (find(parent, "[name=amount]"));
  field?.focus();
  field?.select();
  awaitsCommand = true;
}

/** @param {Element | null | undefined} row */
function goTo(row) {
  if (isSelecting()) boxOf(row ?? chosenRow(), "combatant")?.focus();
  else focusAmount(row ?? chosenRow());
}

/**
 * Presses a button if an amount was just typed. Otherwise it focuses the amount, and Enter presses the button.
 * @param {string} selector
 */
function useAmount(selector) {
  const parent = isSelecting() ? document.getElementById("group-form") : chosenRow();
  const button = find(parent, selector);
  if (!armed && typedIn === document.activeElement) return button?.click();
  if (!document.activeElement?.matches("[name=amount]")) focusAmount(parent);
  arm(button);
}

/** @param {string} key */
function usePageControl(key) {
  const control = find(document, CONTROLS[key]);
  // So that the next D or H is for whoever then has the turn.
  if (!"uy".includes(key)) leaveField();
  if (!control?.matches("input, textarea")) return control?.click();
  control.closest("details")?.setAttribute("open", "");
  control.focus();
  if (control instanceof HTMLInputElement) control.select();
}

/**
 * Whether a key is text for the focused amount, as the letters of `2d20kh1` are. Only H may follow a typed number.
 * @param {string} key
 */
function isPartOfAmount(key) {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement) || field.name !== "amount" || key.length > 1) return false;
  if (typedIn === field && field.value) return key !== "h" || !/^\d+$/.test(field.value);
  return key.toLowerCase() === "d" && (armed !== null || !awaitsCommand);
}

/**
 * @param {string} key
 * @returns {(() => void) | undefined}
 */
function commandFor(key) {
  if (isPartOfAmount(key)) return undefined;
  if (key === "Enter" && armed) return () => armed?.click();
  if (key === "j") return () => goTo(chosenRow()?.nextElementSibling);
  if (key === "k") return () => goTo(chosenRow()?.previousElementSibling);
  if (key === "x" || key === "X") return () => toggleBox(chosenRow(), key === "x" ? "combatant" : "half");
  if (key in AMOUNT_BUTTONS) return () => useAmount(AMOUNT_BUTTONS[key]);
  if (key in ROW_BUTTONS) return () => find(chosenRow(), ROW_BUTTONS[key])?.click();
  if (key in EDITOR_CONTROLS) return () => useControl(chosenRow(), EDITOR_CONTROLS[key]);
  return key in CONTROLS ? () => usePageControl(key) : undefined;
}

/** Moves the focus out of any row or field, so that every shortcut works. */
function leaveField() {
  if (document.activeElement?.closest(".combatant, #add-section, input, textarea")) {
    document.getElementById("tracker-section")?.focus({ preventScroll: true });
  }
}

/** @param {EventTarget | null} target */
function isTextField(target) {
  return target instanceof Element && target.matches("input:not([name=amount], [type=checkbox]), select, textarea");
}

/** Replays the keys that waited for a change of turn, until one of them changes the turn again. */
function replayTypedAhead() {
  while (!lastTurnRequest && typedAhead.length > 0) {
    const [key = "", field] = [typedAhead.shift(), document.activeElement];
    const command = isTextField(field) ? undefined : commandFor(key);
    if (command) {
      command();
    } else if (key === "Enter" && field instanceof HTMLInputElement) {
      field.form?.querySelector("button")?.click();
    } else if (key.length === 1 && (field instanceof HTMLTextAreaElement || (field instanceof HTMLInputElement && field.type === "text"))) {
      field.setRangeText(key, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}

document.addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Escape" && !document.querySelector("[data-editor][open]")) {
      if (isSelecting()) stopSelecting();
      // Escape would discard the notes, and here it only leaves them.
      if (event.target instanceof HTMLTextAreaElement) event.target.form?.requestSubmit();
      leaveField();
    }
    if (isTextField(event.target) || event.ctrlKey || event.metaKey || event.altKey || toggle.ariaPressed !== "true") return;

    // Caps Lock is not Shift.
    const key = event.key.length === 1 && !event.shiftKey ? event.key.toLowerCase() : event.key;
    // Until the server says whose turn it is, a D would be for the wrong row.
    const mustWait = lastTurnRequest && (commandFor(key) || (typedAhead.length > 0 && (key.length === 1 || key === "Enter")));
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

onFinished((request, { ok, willRetry }) => {
  if (request !== lastTurnRequest) return;
  lastTurnRequest = null;
  if (!ok && !willRetry) typedAhead.length = 0;
  replayTypedAhead();
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.matches("[name=amount]")) typedIn = target;
});

for (const type of ["submit", "focusout"]) {
  document.addEventListener(type, () => {
    arm(null);
    typedIn = null;
    awaitsCommand &&= type === "submit";
  });
}

// Speech input can trigger single-key shortcuts by accident, so they can be turned off.
toggle.addEventListener("click", () => {
  toggle.ariaPressed = String(toggle.ariaPressed !== "true");
  localStorage.setItem(STORAGE_KEY, toggle.ariaPressed);
});
onReady(() => (toggle.ariaPressed = localStorage.getItem(STORAGE_KEY) ?? "true"));
