// Raises the alert when Harp does not answer, and decides when any alert has had its day.
// Harp's own refusals put their words there by themselves.

/** Time to notice a lost tap among quick ones that worked. */
const NOTICE_MS = 3000;

const alertText = /** @type {HTMLElement} */ (document.getElementById("alert"));
const dismiss = /** @type {HTMLElement} */ (document.getElementById("dismiss-alert"));

let raisedAt = 0;
let staysUntil = 0;
/** Whether it is about something that the player did, rather than a refresh or an autosave. */
let isAboutTap = alertText.textContent !== "";
let timer = 0;

function clear() {
  alertText.textContent = "";
  isAboutTap = false;
}

document.addEventListener("harp:answered", ({ detail: { ctx, status, ok, tap, waits } }) => {
  if (waits && status === undefined) return;
  if (!ok) {
    if (status === undefined) alertText.textContent = alertText.dataset.unanswered ?? "";
    clearTimeout(timer);
    raisedAt = performance.now();
    staysUntil = status === 422 ? 0 : raisedAt + NOTICE_MS;
    isAboutTap ||= tap && !waits;
  } else if (ctx.sourceEvent.timeStamp > raisedAt && (tap || !isAboutTap)) {
    clearTimeout(timer);
    timer = setTimeout(clear, staysUntil - performance.now());
  }
});

document.addEventListener("harp:alert", ({ detail }) => {
  alertText.textContent = detail;
  clearTimeout(timer);
  [raisedAt, staysUntil, isAboutTap] = [performance.now(), performance.now() + NOTICE_MS, true];
});

// Giving up on a refused value takes its message along.
document.addEventListener("reset", ({ target }) => {
  const refused = target instanceof Element && target.querySelector("[aria-invalid]");
  if (!refused) return;
  refused.removeAttribute("aria-invalid");
  clear();
});

dismiss.hidden = false;
dismiss.addEventListener("click", clear);
