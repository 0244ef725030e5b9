// Shows who has been added to an encounter, whose turn it is, and a reset, before the server has answered.

import { onQueued } from "../../net/queue.js";
import { newRows, showRows } from "../../pending/combatants.js";
import { onDrawn, onPending, shownValues } from "../../pending/edits.js";

/**
 * The changes that give a row the turn.
 * @param {Element | null} row
 */
function turnOf(row) {
  return [
    { key: "turn", to: row?.id },
    { key: "turn-holder", to: row?.querySelector(".combatant-name")?.textContent },
  ];
}

onPending((edits) => showRows(newRows(edits).map((row) => ({ ...row, parent: document.getElementById("combatants") }))));

/** @param {Element} row */
function isDefeated(row) {
  return row.matches("[data-side=foes][data-status]") && parseInt(row.querySelector(".combatant-hp")?.textContent ?? "") <= 0;
}

onQueued(({ source, body, changes }) => {
  if (source.id !== "turn-bar") return;
  const rows = [...document.querySelectorAll(".combatant:not(.removed)")];
  const skips = document.getElementById("btn-skip-defeated")?.ariaPressed === "true" && !rows.every(isDefeated);
  const step = body.get("do") === "next" ? 1 : -1;
  let place = rows.findIndex(({ ariaCurrent }) => ariaCurrent) + step;
  while (skips && isDefeated(rows[(place + 2 * rows.length) % rows.length])) place += step;
  const [row, rounds] = [rows.at(place % rows.length), Math.floor(place / rows.length)];
  if (row && shownValues().number("round") + rounds >= 1) changes.push(...turnOf(row), { key: "round", by: rounds });
});

onQueued(({ body, changes }) => {
  if (body.get("do") !== "reset") return;
  for (const form of document.querySelectorAll(".combatant:has(.max:not(:empty)) [data-number]")) {
    const key = form.getAttribute("data-number") ?? "";
    changes.push({ key, to: parseInt(form.parentElement?.querySelector(".max")?.textContent.slice(1) ?? "") });
    if (shownValues().number(key.replace(/hp$/, "temp_hp"))) changes.push({ key: key.replace(/hp$/, "temp_hp"), to: 0 });
  }
  changes.push(...turnOf(document.querySelector(".combatant:not(.removed)")), { key: "round", to: 1 });
});

onQueued(({ body, changes }) => {
  if (body.get("do") === "clear-foes") changes.push(...turnOf(document.querySelector("[data-side=party]")), { key: "round", to: 1 });
});

onDrawn(() => {
  const current = document.getElementById(`${shownValues().changed.get("turn")}`) ?? document.getElementById("current-turn")?.parentElement;
  for (const row of document.querySelectorAll(".combatant[aria-current]")) if (row !== current) row.ariaCurrent = null;
  if (current && !current.ariaCurrent) current.ariaCurrent = "true";
});
