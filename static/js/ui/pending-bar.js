// Sets `data-pending` on <html> while a tap is in the queue, and `data-slow`, which shows a bar, if that takes a while.
// `data-pending` on <html> changes no style, so a quick tap costs the browser no extra frame.

import { onQueueChange } from "../net/queue.js";

const SLOW_MS = 300;

const page = document.documentElement;
let slowTimer = 0;

onQueueChange((hasTaps) => {
  if (hasTaps === page.hasAttribute("data-pending")) return;
  page.toggleAttribute("data-pending", hasTaps);
  page.removeAttribute("data-slow");
  clearTimeout(slowTimer);
  if (hasTaps) slowTimer = setTimeout(() => page.setAttribute("data-slow", ""), SLOW_MS);
});
