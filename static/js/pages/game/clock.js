// Animates the server's clock between replies, and reports timeouts, pauses and thinking time to the server.
// It writes only to <body> and to `hx-morph-skip` elements, so that replies do not undo its changes.

import { onFinished, onQueued, onReady } from "../../net/queue.js";
import { GAME_TAB } from "./storage.js";

/**
 * The open question's timing when the server rendered the scene. Times are in milliseconds.
 * @typedef {object} Clock
 * @property {number} question
 * @property {string | null} tab The tab that is playing the round.
 * @property {boolean} isCheck
 * @property {number} shown
 * @property {number} shadeSince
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
/** How long this page has shown a question. The server's count includes the network. `since` is set while it runs. */
let stopwatch = { question: 0, total: 0, since: /** @type {number | null} */ (null) };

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
  return ["asking", "revealed", "gap"].includes(game.dataset.phase ?? "");
}

/** Whether another tab is playing. This page must then neither pause its question nor time it out. */
function isOnlooker() {
  return isRunning() && isOtherTabs();
}

/** A round that was started without scripts is nobody's. */
function isOtherTabs() {
  return (clock?.tab ?? GAME_TAB) !== GAME_TAB;
}

/** Whether the player can see a question that waits for their answer. */
export function isAsking() {
  return game.dataset.phase === "asking" && !isCovered() && !isOnlooker();
}

/** Returns the stopwatch's time, and starts or stops it. */
function readStopwatch() {
  const now = performance.now();
  stopwatch.total += now - (stopwatch.since ?? now);
  stopwatch.since = isAsking() ? now : null;
  return stopwatch.total;
}

/** The check takes whatever is in the box when time is up. */
function reportTimeout() {
  hasReportedTimeout = true;
  const answer = /** @type {HTMLInputElement | null} */ (document.getElementById("answer"));
  if (clock?.isCheck && answer?.value) submit("cast-form");
  else submit("timeout-form", typedOn === clock?.question ? document.getElementById("timeout-typed") : null);
}

/** Whether the question is hidden. The page hides it on a pause, without waiting for the reply. */
function isCovered() {
  return body.hasAttribute("data-covered");
}

function pause() {
  if (isRunning() && !isOnlooker()) submit("pause-form", document.getElementById("btn-pause"));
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
  const passed = performance.now() - readAt;
  if (!clock || !isAsking()) {
    const isInSight = isRunning() && !isCovered() && !isOnlooker();
    drawPressure(isInSight ? (clock?.base ?? 0) : 0, 0);
    body.removeAttribute("data-flitter");
    if (!clock?.isCheck || !isInSight || hasReportedTimeout) return;
    // The check's gap has a clock of its own.
    if (passed > clock.readingLeft) reportTimeout();
    frame = requestAnimationFrame(draw);
    return;
  }
  const elapsed = clock.elapsed + Math.max(0, passed - clock.frozen);
  const spent = clock.limit ? Math.min(1, elapsed / clock.limit) : 0;
  const chased = clock.limit && document.getElementById("shade") ? Math.max(0, spent - clock.shadeSince / clock.limit) : 0;
  const pressure = clock.base + (100 - clock.base) * chased;
  drawPressure(pressure, 1 - spent);
  body.toggleAttribute("data-frozen", passed < clock.frozen);
  body.toggleAttribute("data-flitter", passed < clock.flitterLeft && pressure < clock.flitterHidesFrom);

  if (clock.deadline && elapsed > clock.deadline + TIMEOUT_MARGIN_MS && !hasReportedTimeout) reportTimeout();
  frame = requestAnimationFrame(draw);
}

/** @param {boolean} isLoad Whether the page has just opened, so that only the server knows how long the question was seen. */
function readClock(isLoad) {
  clock = serverClock();
  readAt = performance.now();
  hasReportedTimeout = false;
  body.toggleAttribute("data-onlooker", isOnlooker());
  const isFromElsewhere = isLoad || isOtherTabs();
  if (clock && (isFromElsewhere || clock.question !== stopwatch.question)) {
    stopwatch = { question: clock.question, total: isFromElsewhere ? clock.shown : 0, since: null };
  }
}

onQueued(({ source, body: fields }) => {
  if (!source.matches("#game form, #farewell-form")) return;
  fields.set("tab", GAME_TAB);
  const most = clock?.isCheck ? clock.limit : null;
  if (source.id !== "cast-form") return;
  fields.set("took", `${Math.round(Math.min(readStopwatch(), most ?? Infinity))}`);
  // The answer may have to be cast again, and the wait for its reply is not thinking.
  stopwatch.since = null;
});

document.addEventListener("submit", ({ target }) => {
  if (!(target instanceof Element && target.matches("#pause-form, #farewell-form"))) return;
  body.setAttribute("data-covered", "");
  readStopwatch();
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
  readClock(false);
  if (!isRunning() || isOnlooker() || request.submitter?.matches("#btn-resume, #btn-unpause")) body.removeAttribute("data-covered");
  if (isCovered() || document.hidden) pause();
  readStopwatch();
  draw();

  const focusId = game.dataset.phase === "paused" || isCovered() || isOnlooker() ? "btn-resume" : "answer";
  const focused = document.activeElement;
  if (focused === body || focused?.id === "main" || !focused?.checkVisibility({ visibilityProperty: true })) {
    document.getElementById(focusId)?.focus();
  }
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) pause();
});

function leave() {
  if (isRunning() && !isOnlooker()) submit("farewell-form");
}

window.addEventListener("pagehide", leave);
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a[href]:not([href^='#'])")) leave();
});

onReady(() => {
  readClock(true);
  // A question that this tab had open before a reload has been out of sight, so the round starts paused.
  pause();
});
