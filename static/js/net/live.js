// Keeps a page up to date: a server-sent event says that something has changed, and the page fetches its regions.
// Only a visible tab holds a stream, since a browser allows six connections to a host.

import { isSignedIn, pagePlayer } from "./player.js";
import { onFinished, onReady } from "./queue.js";
import { TAB } from "./request.js";
import { backlog, isFinal, refreshPage, resend } from "./sender.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
/** The server pings every 20 seconds. A stream that is silent for longer has died unnoticed, as after sleep. */
const SILENCE_MS = 45_000;

const url = document.getElementById("refresher")?.dataset.events;

/** @type {EventSource | undefined} */
let stream;
let timer = 0;
let retryMs = FIRST_RETRY_MS;
/** Whether a request went unanswered, so that the page may have missed a change of its own. */
let isBehind = false;

/** @param {number} [milliseconds] When to connect again. */
function disconnect(milliseconds) {
  stream?.close();
  stream = undefined;
  clearTimeout(timer);
  timer = milliseconds ? setTimeout(connect, milliseconds) : 0;
}

/** The URL says when the page was drawn, so a new stream at once reports any change that was missed. */
function connect() {
  disconnect();
  if (!url || document.hidden || !pagePlayer() || !isSignedIn(pagePlayer())) return;
  timer = setTimeout(connect, SILENCE_MS);
  stream = new EventSource(`${url}&tab=${TAB}`);
  stream.addEventListener("change", refreshPage);
  stream.addEventListener("ping", () => {
    clearTimeout(timer);
    timer = setTimeout(connect, SILENCE_MS);
    retryMs = FIRST_RETRY_MS;
    if (isBehind) refreshPage();
  });
  // `EventSource` would give up after a proxy's error, so this does the retrying. A refresh finds out about a sign-out.
  stream.addEventListener("error", () => {
    if (stream?.readyState === EventSource.CLOSED && retryMs < LAST_RETRY_MS) refreshPage();
    disconnect(retryMs);
    retryMs = Math.min(LAST_RETRY_MS, 2 * retryMs);
  });
}

onFinished(({ isRefresh }, { status, ok }) => {
  if (!isFinal(status)) {
    isBehind = true;
    if (stream) disconnect(LAST_RETRY_MS);
  } else if (isRefresh) {
    isBehind = false;
    // The player may only just have signed in.
    if (ok && !timer) connect();
    if (ok && backlog().length > 0) resend();
  }
});

onReady(connect);
document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
window.addEventListener("pagehide", () => disconnect());
window.addEventListener("pageshow", ({ persisted }) => persisted && connect());
