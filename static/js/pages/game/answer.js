// The answer field. Replies never change it, so a digit shows at once, and a correction typed during a request stays.

import { onFinished, onQueued } from "../../net/queue.js";
import { serverClock } from "./clock.js";

const MAX_DIGITS = 3;
/** Nobody reads and answers a question this quickly, so a digit that comes sooner may be the end of a repeated answer. */
const ECHO_MS = 500;
const SHAKE = [0, -12, 10, -8, 5, 0].map((x) => ({ translate: `${x}px` }));

const game = /** @type {HTMLElement} */ (document.getElementById("game"));

/** The answer on its way to the server. @type {{text: string, question: number} | null} */
let sent = null;
let readAt = performance.now();
/** The question that the field's text was typed, or filled in, for. */
let meantFor = serverClock()?.question;
/** The digits still to come of an answer that was being typed a second time when its question went. */
let echo = "";

function field() {
  return /** @type {HTMLInputElement | null} */ (document.getElementById("answer"));
}

/** Whether the field cannot be edited: it shows a revealed answer, or the check is between questions. */
function isLocked() {
  return game.dataset.phase === "gap" || (Boolean(serverClock()?.revealed) && !sent);
}

function reducesMotion() {
  return game.hasAttribute("data-calm") || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {string} key A digit, `erase` or `clear`. */
export function editAnswer(key) {
  const answer = field();
  if (!answer || isLocked()) return;
  const isEcho = echo.startsWith(key) && performance.now() - readAt < ECHO_MS;
  echo = isEcho ? echo.slice(1) : "";
  if (isEcho) return;
  if (key === "clear") answer.value = "";
  else if (key === "erase") answer.value = answer.value.slice(0, -1);
  else answer.value = (answer.value + key).slice(0, MAX_DIGITS);
  answer.focus({ preventScroll: true });
}

// Pasting and dictation change the field without a key press.
document.addEventListener("input", ({ target }) => {
  const answer = field();
  if (target !== answer || !answer) return;
  answer.value = isLocked() ? `${serverClock()?.revealed ?? ""}` : answer.value.replace(/\D/g, "").slice(0, MAX_DIGITS);
});

// Ignores CAST while an answer is on its way, for an empty or repeated answer, and until a revealed one could be read.
document.addEventListener(
  "submit",
  (event) => {
    const [answer, clock] = [field(), serverClock()];
    if (!answer || !clock || event.target !== answer.form) return;
    const isRepeat = !clock.revealed && answer.value !== "" && Number(answer.value) === clock.lastMiss;
    if (sent || answer.value === "" || isRepeat || performance.now() - readAt < clock.readingLeft) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (isRepeat && !sent) answer.value = "";
  },
  { capture: true },
);

onQueued(({ source }) => {
  const answer = field();
  if (!answer || source !== answer.form) return;
  sent = { text: answer.value, question: serverClock()?.question ?? 0 };
  answer.value = "";
});

onFinished(({ source }, { ok }) => {
  const [answer, clock, cast] = [field(), serverClock(), source.id === "cast-form" ? sent : null];
  if (cast) sent = null;
  if (ok) readAt = performance.now();
  if (!answer || !clock) return;

  // A revealed answer was not typed, so nothing is lost when another device moves on from it.
  answer.readOnly = Boolean(clock.revealed);
  const effect = ok ? game.dataset.effect : "none";
  if (clock.revealed) {
    if (!sent) answer.value = `${clock.revealed}`;
  } else if (isLocked()) {
    answer.value = "";
  } else if (cast?.question === clock.question && effect === "none" && Number(cast.text) !== clock.lastMiss) {
    // The server did not take the answer, so it is put back.
    answer.value ||= cast.text;
  } else if (clock.question !== meantFor) {
    // What was typed before this question could be seen was meant for the last one.
    echo = answer.value && cast?.text.startsWith(answer.value) ? cast.text.slice(answer.value.length) : "";
    answer.value = "";
  } else if (cast?.text === answer.value) {
    // The miss was typed a second time while it was on its way.
    answer.value = "";
  }
  meantFor = clock.question;
  if (effect === "miss" && !reducesMotion()) document.getElementById("prompt")?.animate(SHAKE, 350);
});
