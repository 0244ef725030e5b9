// Moves the focus after a swap, if the focused control was removed or the reply revealed a next step (`data-reveal`).
// In every other case, morphing keeps the focus where it is.

/** Where the focus goes if its element is removed, best first. @type {Element[]} */
let fallbacks = [];
/** @type {Element | null} */
let focused = null;
/** @type {Set<Element>} */
let revealed = new Set();

/**
 * Returns the same control in the next and the previous row, then the enclosing sections.
 * @param {Element} element
 */
function fallbacksFor(element) {
  const row = element.closest("li");
  const buttonClass = [...element.classList].find((name) => name.startsWith("btn-"));
  const rows = buttonClass ? [row?.nextElementSibling, row?.previousElementSibling] : [];
  const found = rows.flatMap((other) => other?.querySelector(`.${buttonClass}`) ?? []);
  for (let parent = element.parentElement; parent; parent = parent.parentElement) {
    if (parent.matches("[tabindex]")) found.push(parent);
  }
  return found;
}

document.addEventListener("htmx:before:swap", () => {
  focused = document.activeElement;
  fallbacks = focused ? fallbacksFor(focused) : [];
  revealed = new Set(document.querySelectorAll("[data-reveal]"));
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const isRefresh = ctx.sourceEvent.type === "refresh";
  const step = isRefresh ? undefined : [...document.querySelectorAll("[data-reveal]")].find((it) => !revealed.has(it));
  // Some browsers also drop the focus when its row moves.
  const isLost = document.activeElement === document.body && focused !== document.body;
  const next = step ?? (isLost ? [focused, ...fallbacks].find((it) => it?.isConnected) : null);
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });

  // A long step is not scrolled to if its start is visible, so that the dice above it stay in view.
  if (step && (step.matches("[data-reveal=whole]") || step.getBoundingClientRect().top > innerHeight - 80)) {
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    step.scrollIntoView({ block: "nearest", behavior: reducedMotion ? "instant" : "smooth" });
  }
});
