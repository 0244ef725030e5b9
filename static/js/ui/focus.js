// Morphing keeps the focus where it is. This covers the two cases where it must
// move: its control has gone, or a reply has revealed the next step.

/** Where focus may go if its element goes, best first. @type {Element[]} */
let fallbacks = [];
/** @type {Element | null} */
let focused = null;
/** @type {Set<Element>} */
let revealed = new Set();

/**
 * The same control in the next row, or the previous; then the enclosing sections.
 * @param {Element} element
 */
function neighboursOf(element) {
  const row = element.closest("li");
  const hook = [...element.classList].find((name) => name.startsWith("btn-"));
  const rows = hook ? [row?.nextElementSibling, row?.previousElementSibling] : [];
  const found = rows.flatMap((other) => other?.querySelector(`.${hook}`) ?? []);
  for (let parent = element.parentElement; parent; parent = parent.parentElement) {
    if (parent.matches("[tabindex]")) found.push(parent);
  }
  return found;
}

document.addEventListener("htmx:before:swap", () => {
  focused = document.activeElement;
  fallbacks = focused ? neighboursOf(focused) : [];
  revealed = new Set(document.querySelectorAll("[data-reveal]"));
});

document.addEventListener("htmx:after:swap", () => {
  const step = [...document.querySelectorAll("[data-reveal]")].find((it) => !revealed.has(it));
  const next = step ?? (focused?.isConnected ? null : fallbacks.find((it) => it.isConnected));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });

  // A long step stays put if its start is in sight, so that the dice just rolled are too.
  if (step && (step.matches("[data-reveal=whole]") || step.getBoundingClientRect().top > innerHeight - 80)) {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    step.scrollIntoView({ block: "nearest", behavior: calm ? "instant" : "smooth" });
  }
});
