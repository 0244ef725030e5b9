// Shows a button as pressed as soon as it is touched. A phone applies `:active` later, often when the finger lifts,
// and the tap then has to wait for that frame to be drawn.

/** How long it looks pressed after the finger lifts, so that a quick tap is visible too. */
const LINGER_MS = 120;

/** @type {Element | null} */
let pressed = null;
let timer = 0;

function release() {
  clearTimeout(timer);
  pressed?.removeAttribute("data-pressed");
}

document.addEventListener("pointerdown", ({ target }) => {
  release();
  pressed = target instanceof Element ? target.closest("button, .button") : null;
  pressed?.setAttribute("data-pressed", "");
});
document.addEventListener("pointerup", () => (timer = setTimeout(release, LINGER_MS)));
document.addEventListener("pointercancel", release);
