// The "Keep the screen on" switch. Browsers offer a wake lock only on https and localhost.

import { onReady } from "../net/queue.js";

const STORAGE_KEY = "harp-keep-screen-on";
const button = /** @type {HTMLElement} */ (document.getElementById("keep-screen-on"));

let isOn = false;
/** @type {Promise<WakeLockSentinel | null>} */
let held = Promise.resolve(null);

/**
 * Takes or releases the lock. The browser releases it whenever the page is hidden, so this also runs on each return.
 * @param {Event} [event]
 */
function update(event) {
  held = held.then(async (lock) => {
    await lock?.release();
    const isWanted = isOn && !document.hidden;
    const next = isWanted ? await navigator.wakeLock.request().catch(() => null) : null;
    // Safari refuses until a tap. A refusal after one is final, as from a phone that is saving power, and the switch shows it.
    if (isWanted && !next) {
      if (event?.type === "click") isOn = false;
      else document.addEventListener("click", update, { once: true });
    }
    button.setAttribute("aria-pressed", String(isOn));
    return next;
  });
}

// Reading localStorage can throw. At the top level, that would stop the page's other modules too.
onReady(() => {
  if (!("wakeLock" in navigator)) return;
  button.hidden = false;
  document.addEventListener("visibilitychange", update);
  button.addEventListener("click", (event) => {
    isOn = !isOn;
    update(event);
    localStorage.setItem(STORAGE_KEY, String(isOn));
  });
  isOn = localStorage.getItem(STORAGE_KEY) === "true";
  update();
});
