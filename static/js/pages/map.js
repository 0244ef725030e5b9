// The entry module of a map. It zooms by buttons, wheel and pinch, pans by dragging, and loads the panel of a tapped section.

import "./common.js";

const MAX_SCALE = 2.5;
/** Any smaller, and the sections' numbers are hard to read. */
const READABLE_SCALE = 0.75;
const ZOOM_STEP = 1.4;
/** A press that moves further is a drag, not a tap. */
const DRAG_PX = 5;

const view = /** @type {HTMLElement} */ (document.getElementById("map-view"));
const picture = /** @type {SVGSVGElement} */ (view.querySelector("svg"));
const picker = /** @type {HTMLFormElement} */ (document.getElementById("pick-section"));
const panel = /** @type {HTMLElement} */ (document.getElementById("section-panel"));
const size = picture.viewBox.baseVal;

let scale = 1;
/** @type {{x: number, y: number, spread: number} | null} */
let pinch = null;
let dragged = 0;

function applyScale() {
  picture.style.width = `${Math.floor(size.width * scale)}px`;
}

function fittingScale() {
  return Math.min(1, view.offsetWidth / size.width, view.offsetHeight / size.height);
}

/** @param {Element} element */
function centreOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

/**
 * Zooms around `point`, which stays where it is on the screen.
 * @param {number} newScale
 */
function zoom(newScale, point = centreOf(view)) {
  const before = picture.getBoundingClientRect();
  scale = Math.max(fittingScale(), Math.min(MAX_SCALE, newScale));
  applyScale();
  const after = picture.getBoundingClientRect();
  const growth = after.width / before.width;
  view.scrollBy(after.left + (point.x - before.left) * growth - point.x, after.top + (point.y - before.top) * growth - point.y);
}

/** @param {Element | null} node */
function bringIntoView(node) {
  if (node) view.scrollBy(centreOf(node).x - centreOf(view).x, centreOf(node).y - centreOf(view).y);
}

/** @param {string} section */
function highlight(section) {
  const node = picture.querySelector(`[data-section="${CSS.escape(section)}"]`);
  picture.querySelector(".picked")?.classList.remove("picked");
  node?.classList.add("picked");
  return node;
}

/** @param {TouchList} touches */
function pinchOf(touches) {
  if (touches.length !== 2) return null;
  const [a, b] = touches;
  return {
    x: (a.clientX + b.clientX) / 2,
    y: (a.clientY + b.clientY) / 2,
    spread: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY),
  };
}

view.addEventListener("touchstart", ({ touches }) => (pinch = pinchOf(touches)), { passive: true });
view.addEventListener(
  "touchmove",
  (event) => {
    const now = pinchOf(event.touches);
    if (now && pinch) {
      if (event.cancelable) event.preventDefault();
      zoom((scale * now.spread) / pinch.spread, pinch);
      view.scrollBy(pinch.x - now.x, pinch.y - now.y);
    }
    pinch = now;
  },
  { passive: false },
);

// Browsers report a trackpad's pinch as a wheel event with Ctrl held.
view.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(scale * ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 50)), { x: event.clientX, y: event.clientY });
  },
  { passive: false },
);

document.addEventListener("pointerdown", () => (dragged = 0));
picture.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
  if (pointerType !== "mouse" || buttons !== 1) return;
  dragged += Math.hypot(movementX, movementY);
  view.scrollBy(-movementX, -movementY);
});

document.addEventListener("click", (event) => {
  const tapped = event.target instanceof Element ? event.target.closest("[data-section]") : null;
  const section = tapped?.getAttribute("data-section");
  if (!section || dragged > DRAG_PX) return;
  const node = highlight(section);
  // A section outside the part that is drawn needs a new picture, so its link is followed.
  if (!node) return;
  event.preventDefault();
  if (node !== tapped) bringIntoView(node);
  /** @type {HTMLInputElement} */ (picker.firstElementChild).value = section;
  picker.requestSubmit();
});

const TOOLS = {
  in: () => zoom(scale * ZOOM_STEP),
  out: () => zoom(scale / ZOOM_STEP),
  // A large map stops where it can still be read. A second press shows all of it.
  fit: () => {
    zoom(scale === READABLE_SCALE ? 0 : Math.max(READABLE_SCALE, fittingScale()));
    bringIntoView(picture.querySelector(".picked") ?? picture.querySelector(".here"));
  },
  here: () => {
    zoom(Math.max(1, scale));
    bringIntoView(picture.querySelector(".here") ?? picture.querySelector("[data-section]"));
  },
};
for (const [name, handler] of Object.entries(TOOLS)) document.getElementById(`map-${name}`)?.addEventListener("click", handler);
document.getElementById("map-tools")?.removeAttribute("hidden");

// Saving a section redraws the picture, without its zoom and highlight.
document.addEventListener("htmx:after:swap", () => {
  applyScale();
  highlight(panel.dataset.at ?? "");
});

bringIntoView(highlight(panel.dataset.at ?? "") ?? picture.querySelector("[data-section]"));
