// Clears the modifier after any roll or turn, so that it cannot be forgotten and added to a later one.

import { onFinished } from "../../net/queue.js";

onFinished(({ source }, { ok }) => {
  const select = /** @type {HTMLSelectElement | null} */ (document.getElementById("roll-modifier"));
  if (ok && select && source.closest("#dice-buttons, #trail-section")) select.value = "";
});
