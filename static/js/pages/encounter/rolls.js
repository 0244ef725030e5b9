// Puts a damage roll in every amount, so that dealing it takes one more tap.

import { onFinished } from "../../net/queue.js";

onFinished(({ body }, { ok }) => {
  const total = ok && body.get("do") === "roll" && document.querySelector("#dice-result[data-amount]")?.textContent;
  if (!total) return;
  for (const field of document.querySelectorAll("input")) {
    if (field.name === "amount" && field !== document.activeElement) field.value = `${Math.max(0, Number(total))}`;
  }
});
