// Keeps the player on a page that works: with no connection, a link to one that would not open says so instead.
// It also warns, before anything is lost, if the browser has no room for edits.

import { isKept } from "../net/cache.js";
import { hasRoom } from "../net/outbox.js";
import { onReady } from "../net/queue.js";
import { keptAt, pageAddress } from "../net/request.js";
import { isOffline, isReachable, onOutboxChange } from "../net/sender.js";
import { messages, offlineMessage, showAlert } from "./alert.js";

document.addEventListener("click", async (event) => {
  const link = event.target instanceof Element && event.target.closest("a:not([hx-get], [href^='#'], .btn-cancel)");
  if (!isOffline() || !(link instanceof HTMLAnchorElement) || link.origin !== location.origin || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if ((await isKept(link.pathname)) || (await isReachable())) location.assign(link.href);
  else showAlert(offlineMessage(link));
});

// The service worker shows the shelf in place of a page that it does not have.
if (keptAt && location.pathname !== pageAddress) {
  showAlert(messages.offline);
  onOutboxChange(() => isOffline() || location.reload());
}

navigator.serviceWorker?.addEventListener("message", () => showAlert(messages.noStorage), { once: true });
onReady(() => pageAddress && !hasRoom() && showAlert(messages.noStorage));
