// Updates the chance on each button of a check as its Difficulty is typed.

import { onFinished } from "../../net/queue.js";

function update() {
  for (const form of document.querySelectorAll("form[data-chances]")) {
    /** Each result of the dice, with the chance to roll at least that. @type {[number, string][]} */
    const chances = JSON.parse(form.getAttribute("data-chances") ?? "[]");
    const typed = /** @type {HTMLInputElement} */ (form.querySelector("[name=difficulty]"));
    const difficulty = Number(typed.value.trim() || NaN);
    for (const button of form.querySelectorAll("[data-score]")) {
      const needed = difficulty - Number(button.getAttribute("data-score"));
      const chance = chances.find(([result]) => result > needed)?.[1] ?? "?";
      const label = /** @type {HTMLElement} */ (button.querySelector("small"));
      label.textContent = label.textContent.replace(/·.*/, `· ${chance}`);
    }
  }
}

document.addEventListener("input", update);
onFinished(update);
