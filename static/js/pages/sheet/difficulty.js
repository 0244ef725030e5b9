// Updates the chance on each button of a check as its Difficulty is typed.

import { onFinished } from "../../net/queue.js";

function update() {
  for (const field of document.querySelectorAll(".difficulty input")) {
    const { form, value } = /** @type {HTMLInputElement} */ (field);
    const difficulty = Number(value.trim() || NaN);
    for (const button of form?.querySelectorAll(".check-button") ?? []) {
      /** The lowest difficulty that matters, and the chance at each from there up. @type {[number, string[]]} */
      const [lowest, chances] = JSON.parse(button.getAttribute("data-chances") ?? "[0, []]");
      const chance = chances[Math.min(Math.max(difficulty - lowest, 0), chances.length - 1)] ?? "?";
      button.querySelector(".chance")?.replaceChildren(`· ${chance}`);
    }
  }
}

document.addEventListener("input", update);
onFinished(update);
