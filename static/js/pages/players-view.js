// Keeps the players' view up to date. It has no player, forms or outbox, so it runs none of the common modules.

import "../../vendor/htmx.esm.min.js";

const RETRY_MS = 2000;
/** The server pings every 20 seconds. A stream that is silent for longer has died unnoticed, as after sleep. */
const SILENCE_MS = 45_000;

const refresher = /** @type {HTMLElement} */ (document.getElementById("refresher"));
const warning = /** @type {HTMLElement} */ (document.getElementById("reconnecting"));

/** @type {EventSource | undefined} */
let stream;
let timer = 0;
/** Whether the last refresh went unanswered. */
let isBehind = false;

function refresh() {
  refresher.dispatchEvent(new Event("refresh"));
}

/** @param {number} milliseconds */
function connectIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(connect, milliseconds);
}

/** The URL says when the page was drawn, so a new stream at once reports any change that was missed. */
function connect() {
  stream?.close();
  if (document.hidden || !document.getElementById("combatants")) return;
  connectIn(SILENCE_MS);
  stream = new EventSource(refresher.dataset.events ?? "");
  stream.addEventListener("change", refresh);
  stream.addEventListener("ping", () => {
    connectIn(SILENCE_MS);
    if (isBehind) refresh();
  });
  // The refresh finds out whether the sharing has stopped, or the connection is lost.
  stream.addEventListener("error", () => {
    stream?.close();
    refresh();
    connectIn(RETRY_MS);
  });
}

function showTurn() {
  document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  isBehind = ![200, 404].includes(ctx.response?.status ?? 0);
  warning.textContent = isBehind ? (warning.dataset.text ?? "") : "";
  showTurn();
});
document.addEventListener("visibilitychange", connect);
// htmx starts in a timer, and must be listening before the first event.
window.addEventListener("load", () => connectIn(0));
showTurn();
