// The answer field. It belongs to the page, not to the server: a digit shows at
// once, and what is typed while a reply is on its way stays.

const MOST_DIGITS = 3;
const SHAKE = [0, -12, 10, -8, 5, 0].map((x) => ({ translate: `${x}px` }));

const game = /** @type {HTMLElement} */ (document.getElementById("game"));

/** The answer on its way to the server. @type {{text: string, question: number} | null} */
let sent = null;
let readAt = performance.now();
/** The question that the field's text was typed, or filled in, for. */
let meantFor = clock()?.question;

function field() {
  return /** @type {HTMLInputElement | null} */ (document.getElementById("answer"));
}

/** @returns {Clock | null} */
function clock() {
  return JSON.parse(game.dataset.clock ?? "null");
}

/** A revealed answer is only there to be read, until CAST sends it away. */
function isLocked() {
  return Boolean(clock()?.revealed) && !sent;
}

function isCalm() {
  return game.hasAttribute("data-calm") || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

document.addEventListener("harp:key", ({ detail: key }) => {
  const answer = field();
  if (!answer || isLocked()) return;
  if (key === "clear") answer.value = "";
  else if (key === "erase") answer.value = answer.value.slice(0, -1);
  else answer.value = (answer.value + key).slice(0, MOST_DIGITS);
  answer.focus({ preventScroll: true });
});

// Pasting and dictation come in without a key.
document.addEventListener("input", ({ target }) => {
  const answer = field();
  if (target !== answer || !answer) return;
  answer.value = isLocked() ? `${clock()?.revealed}` : answer.value.replace(/\D/g, "").slice(0, MOST_DIGITS);
});

// CAST does nothing for a question that is not yet on the screen, or an answer not yet read.
document.addEventListener("submit", (event) => {
  const [answer, now] = [field(), clock()];
  if (!answer || !now || event.target !== answer.form) return;
  const isRepeat = !now.revealed && answer.value !== "" && Number(answer.value) === now.lastMiss;
  if (sent || answer.value === "" || isRepeat || performance.now() - readAt < now.readingLeft) {
    event.preventDefault();
    event.stopPropagation();
  }
  if (isRepeat && !sent) answer.value = "";
}, { capture: true });

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const answer = field();
  if (!answer || ctx.sourceElement !== answer.form) return;
  sent = { text: answer.value, question: clock()?.question ?? 0 };
  answer.value = "";
});

document.addEventListener("harp:answered", ({ detail: { ctx, ok } }) => {
  const [answer, now, cast] = [field(), clock(), ctx.sourceElement.id === "cast-form" ? sent : null];
  if (cast) sent = null;
  if (ok) readAt = performance.now();
  if (!answer || !now) return;

  const effect = ok ? game.dataset.effect : "none";
  if (now.revealed) {
    if (!sent) answer.value = `${now.revealed}`;
  } else if (cast?.question === now.question && effect === "none" && Number(cast.text) !== now.lastMiss) {
    // It was not taken, so it is still the player's to send.
    answer.value ||= cast.text;
  } else if (now.question !== meantFor && !cast && !sent) {
    // Another tab has moved on, or the question was void.
    answer.value = "";
  }
  meantFor = now.question;
  if (effect === "miss" && !isCalm()) document.getElementById("prompt")?.animate(SHAKE, 350);
});
