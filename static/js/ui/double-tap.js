// Ignores the second half of a double tap when the first removed a row or closed an editor.
// It would otherwise press whatever has taken that place. It is also ignored on a button that adds or does something once.
// Unlike `data-once`, `data-single-tap` lets a later press join the queue while the first still waits.

const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PX = 24;

/** @type {{control: Element | null, event: MouseEvent} | null} */
let last = null;

window.addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element ? event.target.closest("button, summary, a") : null;
    const mayBeSecond = event.detail > 1 || (event.detail === 1 && event.pointerType === "touch");
    if (
      mayBeSecond &&
      last?.control &&
      event.timeStamp - last.event.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < SAME_SPOT_PX &&
      (last.control === control
        ? control.matches("[data-once], [data-single-tap], [data-add-form] > button")
        : // If the first control is still in its place, the player meant to press its neighbour.
          !last.control.contains(document.elementFromPoint(last.event.clientX, last.event.clientY)))
    ) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    last = { control, event };
  },
  { capture: true },
);
document.addEventListener("input", () => (last = null));
