// Shows the server's clock between its replies, and tells it of timeouts and pauses.
// What it derives goes on the <body>, or on elements that a morph skips.

/** So that the server's clock, too, is surely past the deadline. */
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

/** @param {string} id @param {HTMLElement | null} [button] */
function submit(id, button) {
  /** @type {HTMLFormElement | null} */ (document.getElementById(id))?.requestSubmit(button);
}

/** As far as the server knows. */
function isRunning() {
  return game.dataset.phase === "asking" || game.dataset.phase === "revealed";
}

/** The page covers the question itself, without waiting to hear from the server. */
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
  clock = JSON.parse(game.dataset.clock ?? "null");
  readAt = performance.now();
  hasReportedTimeout = false;
}

document.addEventListener("harp:key", () => (typedOn = clock?.question));

document.addEventListener("submit", ({ target }) => {
  if (!(target instanceof Element && target.matches("#pause-form, #farewell-form"))) return;
  body.setAttribute("data-covered", "");
  draw();
  document.getElementById("btn-resume")?.focus();
});

document.addEventListener("harp:answered", ({ detail: { ctx, status } }) => {
  // With no answer, the child must not play on against a clock that cannot be stopped.
  if (status === undefined || status >= 500) {
    if (!isCovered()) pause();
    return;
  }
  if (status === 404) return;
  readClock();
  if (!isRunning() || ctx.request.body?.get("do") === "resume") body.removeAttribute("data-covered");
  if (isCovered() || document.hidden) pause();
  draw();

  const wanted = game.dataset.phase === "paused" || isCovered() ? "btn-resume" : "answer";
  const focused = document.activeElement;
  if (focused === body || focused?.id === "main" || !focused?.checkVisibility({ visibilityProperty: true })) {
    document.getElementById(wanted)?.focus();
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

// htmx starts up in a timer, which may not have fired yet.
htmx.process(body);
readClock();
// A question found open on loading has been out of sight.
pause();
