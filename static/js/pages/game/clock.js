// Animates the server's clock between replies, and reports timeouts and pauses to the server.
// It writes only to <body> and to `hx-morph-skip` elements, so that replies do not undo its changes.

import { onFinished, onReady } from "../../net/queue.js";

/**
 * The open question's timing when the server rendered the scene. Times are in milliseconds.
 * @typedef {object} Clock
 * @property {number} question
 * @property {number | null} limit How long the bar takes to drain, or `null` if the question is untimed.
 * @property {number | null} deadline When the question times out.
 * @property {number} elapsed
 * @property {number} frozen
 * @property {number} base
 * @property {number | null} revealed The answer, once the question has failed.
 * @property {number} readingLeft
 * @property {number | null} lastMiss
 * @property {number} flitterLeft
 * @property {number} flitterHidesFrom
 * @property {number} brightFrom
 * @property {number} opacityPerPressure
 */

/** A timeout is reported this late, so that the server's clock is past the deadline too. */
const TIMEOUT_MARGIN_MS = 100;

const game = /** @type {HTMLElement} */ (document.getElementById("game"));
const { body } = document;

/** @type {Clock | null} */
let clock = null;
let readAt = 0;
let hasReportedTimeout = false;
/** The latest question on which a digit was typed. @type {number | undefined} */
let typedOn;
let frame = 0;

/** @returns {Clock | null} */
export function serverClock() {
  return JSON.parse(game.dataset.clock ?? "null");
}

/** Records that the player has typed on this question. The report of a timeout says so. */
export function noteTyping() {
  typedOn = clock?.question;
}

/** @param {string} id @param {HTMLElement | null} [button] */
function submit(id, button) {
  /** @type {HTMLFormElement | null} */ (document.getElementById(id))?.requestSubmit(button);
}

/** Whether a question is open, as far as the server knows. */
function isRunning() {
  return game.dataset.phase === "asking" || game.dataset.phase === "revealed";
}

/** Whether the question is hidden. The page hides it on a pause, without waiting for the reply. */
function isCovered() {
  return body.hasAttribute("data-covered");
}

function pause() {
  if (isRunning()) submit("pause-form", document.getElementById("btn-pause"));
}

/** @param {number} pressure @param {number} share How much of the bar is left. */
function drawPressure(pressure, share) {
  document.getElementById("dementor")?.style.setProperty("opacity", `${pressure * (clock?.opacityPerPressure ?? 0)}`);
  document.getElementById("shade")?.style.setProperty("--nearness", `${pressure / 100}`);
  document.getElementById("cast-bar")?.style.setProperty("width", `${share * 100}%`);

  const brightFrom = clock?.brightFrom ?? Infinity;
  const gloom = pressure < brightFrom ? "none" : pressure < (brightFrom + 100) / 2 ? "dusk" : "night";
  if (body.dataset.gloom !== gloom) body.dataset.gloom = gloom;
}

function draw() {
  cancelAnimationFrame(frame);
  if (!clock || game.dataset.phase !== "asking" || isCovered()) {
    drawPressure(isRunning() && !isCovered() ? (clock?.base ?? 0) : 0, 0);
    body.removeAttribute("data-flitter");
    return;
  }
  const passed = performance.now() - readAt;
  const elapsed = clock.elapsed + Math.max(0, passed - clock.frozen);
  const spent = clock.limit ? Math.min(1, elapsed / clock.limit) : 0;
  const pressure = clock.base + (100 - clock.base) * spent;
  drawPressure(pressure, 1 - spent);
  body.toggleAttribute("data-frozen", passed < clock.frozen);
  body.toggleAttribute("data-flitter", passed < clock.flitterLeft && pressure < clock.flitterHidesFrom);

  if (clock.deadline && elapsed > clock.deadline + TIMEOUT_MARGIN_MS && !hasReportedTimeout) {
    hasReportedTimeout = true;
    submit("timeout-form", typedOn === clock.question ? document.getElementById("timeout-typed") : null);
  }
  frame = requestAnimationFrame(draw);
}

function readClock() {
  clock = serverClock();
  readAt = performance.now();
  hasReportedTimeout = false;
}

document.addEventListener("submit", ({ target }) => {
  if (!(target instanceof Element && target.matches("#pause-form, #farewell-form"))) return;
  body.setAttribute("data-covered", "");
  draw();
  document.getElementById("btn-resume")?.focus();
});

onFinished((request, { status }) => {
  // Pauses when the server does not answer, so that the child does not play on while answers are lost.
  if (status === undefined || status >= 500) {
    if (!isCovered()) pause();
    return;
  }
  if (status === 404) return;
  readClock();
  if (!isRunning() || request.submitter?.matches("#btn-resume, #btn-unpause")) body.removeAttribute("data-covered");
  if (isCovered() || document.hidden) pause();
  draw();

  const focusId = game.dataset.phase === "paused" || isCovered() ? "btn-resume" : "answer";
  const focused = document.activeElement;
  if (focused === body || focused?.id === "main" || !focused?.checkVisibility({ visibilityProperty: true })) {
    document.getElementById(focusId)?.focus();
  }
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) pause();
});

function leave() {
  if (isRunning()) submit("farewell-form");
}

window.addEventListener("pagehide", leave);
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a[href]:not([href^='#'])")) leave();
});

onReady(() => {
  readClock();
  // A question that is open when the page loads has been out of sight, so the round starts paused.
  pause();
});
