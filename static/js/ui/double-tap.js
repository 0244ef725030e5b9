// A tap can remove a row or close an editor. The second half of a double tap
// must not then press whatever has taken its place.

const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PX = 24;

/** @type {{control: Element | null, event: MouseEvent} | null} */
let last = null;

window.addEventListener("click", (event) => {
  const control = event.target instanceof Element ? event.target.closest("button, summary, a") : null;
  const mayBeSecond = event.detail > 1 || (event.detail === 1 && event.pointerType === "touch");
  if (
    mayBeSecond &&
    last?.control &&
    last.control !== control &&
    event.timeStamp - last.event.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < SAME_SPOT_PX &&
    // A neighbour of a control that is still in its place is pressed on purpose.
    !last.control.contains(document.elementFromPoint(last.event.clientX, last.event.clientY))
  ) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  last = { control, event };
}, { capture: true });
