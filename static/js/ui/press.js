// Shows a button as pressed when the finger lands. A phone's `:active` comes later, often as the
// finger lifts, and the tap must then wait for that frame to be drawn.

/** It stays so for this long after the finger has lifted, so that a quick tap shows too. */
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
