// Improves the tabs, which are plain links: Back leaves the sheet instead of walking through them, a screen reader
// knows the current one, and a refused editor is shown even if its tab was left.

const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("#tabs a"))];
const hasTabs = matchMedia("(width < 48rem)");

function markCurrent() {
  const current = document.querySelector(":target")?.closest(".tab-panel") ?? document.querySelector(".tab-panel.default");
  for (const link of links) link.ariaCurrent = hasTabs.matches && link.hash === `#${current?.id}` ? "true" : null;
}

for (const link of links) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    location.replace(link.hash);
  });
}

document.addEventListener(
  "toggle",
  ({ target }) => {
    const panel = target instanceof Element && target.matches("[data-editor][open]") && target.closest(".tab-panel");
    if (panel && panel.getClientRects().length === 0) location.replace(`#${panel.id}`);
  },
  { capture: true },
);

hasTabs.addEventListener("change", markCurrent);
window.addEventListener("hashchange", markCurrent);
window.addEventListener("load", markCurrent);
markCurrent();
