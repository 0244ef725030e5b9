// Shows who has been added to an encounter, and whose turn it is, before the server has answered.

import { onQueued } from "../../net/queue.js";
import { newRows, showRows } from "../../pending/combatants.js";
import { onDrawn, onPending, shownValues } from "../../pending/edits.js";

onPending((edits) => showRows(newRows(edits).map((row) => ({ ...row, parent: document.getElementById("combatants") }))));

onQueued(({ source, body, changes }) => {
  const rows = [...document.querySelectorAll(".combatant:not(.removed)")];
  const place = rows.findIndex(({ ariaCurrent }) => ariaCurrent) + (body.get("do") === "next" ? 1 : -1);
  const [row, rounds] = [rows.at(place % rows.length), Math.floor(place / rows.length)];
  if (source.id !== "turn-bar" || !row || shownValues().number("round") + rounds < 1) return;
  const name = row.querySelector(".combatant-name")?.textContent;
  changes.push({ key: "turn", to: row.id }, { key: "turn-holder", to: name }, { key: "round", by: rounds });
});

onDrawn(() => {
  const current = document.getElementById(`${shownValues().changed.get("turn")}`) ?? document.getElementById("current-turn")?.parentElement;
  for (const row of document.querySelectorAll(".combatant[aria-current]")) if (row !== current) row.ariaCurrent = null;
  if (current && !current.ariaCurrent) current.ariaCurrent = "true";
});
