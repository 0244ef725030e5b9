// "Keep the screen on". Browsers offer it only on https and localhost.

const STORAGE_KEY = "harp-keep-screen-on";
const button = /** @type {HTMLElement} */ (document.getElementById("keep-screen-on"));

let wanted = false;
/** @type {Promise<WakeLockSentinel | null>} */
let held = Promise.resolve(null);

/** The browser lets go whenever the page is hidden, so this runs on each return. */
function update() {
  held = held.then(async (lock) => {
    await lock?.release();
    const next = wanted && !document.hidden ? await navigator.wakeLock.request().catch(() => null) : null;
    // The switch shows what is so: a phone that is saving power may refuse.
    if (!document.hidden) wanted = next !== null;
    button.setAttribute("aria-pressed", String(wanted));
    return next;
  });
}

if ("wakeLock" in navigator) {
  button.hidden = false;
  document.addEventListener("visibilitychange", update);
  button.addEventListener("click", () => {
    wanted = !wanted;
    update();
    localStorage.setItem(STORAGE_KEY, String(wanted));
  });
  wanted = localStorage.getItem(STORAGE_KEY) === "true";
  update();
}
