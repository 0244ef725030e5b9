// Rolls plain dice in the browser, online too, so that they show at once and a lost reply cannot change them.

import htmx from "../../../vendor/htmx.esm.min.js";
import { onQueued, onReply } from "../../net/queue.js";
import { isHeld } from "../../net/sender.js";
import { createRows, element, onDrawn, onPending, pendingEdits } from "../../pending/edits.js";
import { fill } from "../../ui/alert.js";
import { readDice, rollFor } from "./dice.js";

/** @typedef {NonNullable<import("../../net/outbox.js").Entry["roll"]>} Roll */

const RECENT_ROLLS = 10;
const showRecent = createRows("prepend");

/** The key of the pending roll that is in the tray. @type {string | undefined} */
let shownKey;
/** The tray as the server last drew it, while that roll is in its place. @type {Element | null} */
let drawnTray = null;
/** The amount that a pending roll gives the rows of a fight. @type {string | undefined} */
let offered;

/**
 * What a check was rolled against. Only the server gives the verdict.
 * @param {Element} button
 * @param {number} total
 * @param {string | null} difficulty
 */
function against(button, total, difficulty) {
  const shown = button.querySelector("[data-shows]");
  const [score, doubt] = [Number(shown?.textContent.replace("−", "-")), shown?.matches("[data-pending=unknown]") ? "?" : ""];
  const numbers = { score: score + doubt, total: total + score + doubt, difficulty };
  return fill(button.getAttribute("data-against") ?? "", numbers) || undefined;
}

onQueued((request) => {
  const { source, submitter, body } = request;
  const dice = [submitter?.getAttribute("data-dice") ?? body.get("dice"), body.get("add")?.replace(/^\d/, "+$&")].join("").trim();
  const difficulty = body.get("difficulty")?.trim() ?? null;
  const sum = request.mode === "roll" && /^-?\d+$/.test(difficulty ?? "0") && readDice(dice);
  if (sum && sum.dice.length > 0) {
    const roll = /** @type {Roll} */ (rollFor(request, sum, dice.replace(/ *([+−-]) */g, " $1 ").replaceAll("-", "−")));
    const name = submitter?.hasAttribute("data-dice") && submitter.firstChild?.textContent?.trim();
    if (body.get("do") === "roll-damage") body.set("dice", dice);
    roll.meaning = submitter ? against(submitter, roll.total, difficulty) : undefined;
    request.label = [name, `${roll.dice} = ${roll.total}`, roll.meaning].filter(Boolean).join(" · ");
  }
  // The modifier is cleared after any roll or turn, so that it cannot be forgotten and added to a later one.
  const modifier = document.getElementById("roll-modifier");
  if (modifier instanceof HTMLSelectElement && source.closest("#dice-buttons, #trail-section")) modifier.value = "";
});

/**
 * Draws a roll as `dice/tray.html` does, so that the reply can be morphed into it without the dice tumbling again.
 * @param {Roll} roll
 */
function createTray({ dice, faces, pips, total, meaning }) {
  const createDie = (/** @type {number} */ face, /** @type {number} */ index) => {
    const icon = /** @type {Element} */ (document.querySelector(".icon")?.cloneNode(true));
    icon.setAttribute("class", `icon icon-pips-${face}`);
    icon.firstElementChild?.setAttribute("href", icon.firstElementChild.getAttribute("href")?.replace(/#.*/, `#pips-${face}`) ?? "");
    return element("span", { class: "die", role: "img", "aria-label": `${face}` }, pips[index] ? icon : `${face}`);
  };
  return element(
    "div",
    { id: "dice-tray", "data-pending": "" },
    element("span", { class: faces.length > 3 ? "faces many" : "faces" }, ...faces.map(createDie)),
    element("span", { id: "dice-result", class: "number dice-animate", "data-pending": "" }, `${total}`),
    // Its id keeps it from being morphed into the verdict, which would make it slide.
    element("span", { id: "pending-meaning", class: "roll-meaning hint" }, meaning ?? element("span", { id: "dice-echo" }, dice)),
  );
}

onPending((edits) => {
  const rolled = edits.flatMap((edit) => (edit.roll ? [{ key: edit.key, hasWaited: !isHeld(edit), ...edit.roll }] : []));
  const parent = document.getElementById("dice-history");
  const create = (/** @type {Roll} */ { dice, total }) =>
    element("li", { class: "dice-history-entry", "data-pending": "" }, element("span", {}, dice), " ", element("b", {}, `${total}`));
  const recent = rolled.filter(({ hasWaited }) => hasWaited).slice(-RECENT_ROLLS);
  showRecent(recent.map((roll) => ({ id: `roll-${roll.key}`, parent, create: () => create(roll) })));

  const plain = edits.findLast(({ roll, fields }) => roll && fields.get("do")?.startsWith("roll"))?.roll;
  // Once that roll is taken back, its total must go too.
  offered = plain ? `${Math.max(plain.total, 0)}` : offered && drawnTray ? "" : undefined;

  const [tray, last] = [document.getElementById("dice-tray"), rolled.at(-1)];
  if (last?.key === shownKey) return;
  drawnTray ??= tray;
  tray?.replaceWith(last ? createTray(last) : (drawnTray ?? tray));
  if (!last && drawnTray) htmx.process(drawnTray);
  if (!last) drawnTray = null;
  shownKey = last?.key;
});

// As the server does, this offers the latest roll as each row's amount. What has been typed there stays.
onDrawn(() => {
  if (offered === undefined) return;
  for (const field of document.querySelectorAll(".combatant [name=amount]")) field.setAttribute("value", offered);
});

onReply((_request, _status, tasks) => {
  const task = tasks.find(({ target }) => target?.id === "dice-tray");
  if (!task || !shownKey) return;
  // The reply names the last edit that it includes, but is not on the page yet.
  const reply = tasks.find(({ target }) => target?.id === "undo-bar")?.fragment;
  if (pendingEdits(undefined, reply).some(({ key }) => key === shownKey)) {
    drawnTray = task.fragment.firstElementChild;
    tasks.splice(tasks.indexOf(task), 1);
  } else {
    task.swapSpec.style = "outerMorph";
    [shownKey, drawnTray] = [undefined, null];
  }
});
