// Narrows a list of words to those that contain what is typed in its field.

import { onFinished } from "../../net/queue.js";

function update() {
  for (const list of document.querySelectorAll(".list:has(.words)")) {
    const typed = list.querySelector("input:not([type=hidden])");
    const wanted = /** @type {HTMLInputElement} */ (typed).value.trim().toLowerCase();
    for (const word of list.querySelectorAll(".words button")) {
      word.toggleAttribute("hidden", !word.textContent.toLowerCase().includes(wanted));
    }
  }
}

document.addEventListener("input", update);
onFinished(update);
