// A fight by hand, for when foes are added or a fight is ended with no connection, and the server cannot draw its card.

import { onQueued } from "../../net/queue.js";
import { isHeld } from "../../net/sender.js";
import { createRow, newRows, showRows } from "../../pending/combatants.js";
import { createRows, element, onPending, shownValues } from "../../pending/edits.js";

const panel = /** @type {HTMLElement} */ (document.getElementById("fight-by-hand"));
const showEnd = createRows();

/**
 * The row of whoever fights the foes that these fields add.
 * @param {URLSearchParams} fields
 */
function heroRows(fields) {
  const forms = [.../** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll(".foe-form"))];
  const key = forms.find((form) => new FormData(form).get("fight") === fields.get("fight"))?.dataset.health;
  const create = () => {
    const row = createRow(document.getElementById("character-name")?.textContent ?? "", "hero", key ?? "");
    row.querySelector(".combatant-hp")?.append(`${shownValues().drawn(key ?? "")}`);
    row.querySelector(".traits")?.append(shownValues().sources.get(key)?.dataset.label ?? "");
    return row;
  };
  return key ? [{ id: `hero-${key}-${shownValues().drawn(key)}`, create }] : [];
}

/** @param {string} tag That of the newest foe. */
function createEnd(tag) {
  const end = element("div", {});
  end.innerHTML = panel.dataset.end ?? "";
  end.querySelector("[name=foe]")?.setAttribute("value", tag);
  return end;
}

/** Whether the fight on the page has been won or fled, or has no foe with any HP left. */
function isOver() {
  const foes = [...document.querySelectorAll(".fighting .combatant:not(.removed):not(:has([value=hero])) .combatant-hp")];
  const result = document.querySelector(".fighting #fight-result")?.getAttribute("data-result");
  return result === "victory" || result === "escape" || (foes.length > 0 && foes.every(({ textContent }) => textContent === "0"));
}

onQueued(({ body, changes }) => {
  const action = body.get("do");
  if (action === "end-fight" || (action === "turn" && isOver())) changes.push({ key: "@fight", to: "ended" });
});

onPending((edits) => {
  const end = edits.findLastIndex((edit) => edit.changes?.some(({ key }) => key === "@fight") && !isHeld(edit));
  const [card, drawnList] = [document.getElementById("fight-section"), document.getElementById("combatants")];
  const isCardOpen = drawnList !== null && end < 0;
  card?.classList.toggle("fighting", isCardOpen);
  card?.classList.toggle("idle", !isCardOpen);

  const added = edits.slice(end + 1).filter(({ fields }) => fields.get("tags"));
  const foes = newRows(added);
  const newest = isCardOpen ? undefined : foes.at(-1)?.id;
  card?.classList.toggle("by-hand", newest !== undefined);
  if (panel.hidden !== !newest) [panel.hidden, panel.className] = [!newest, newest ? "fighting" : ""];
  const rows = newest ? [...heroRows(added[0].fields), ...foes] : foes;
  showRows(rows.map((row) => ({ ...row, parent: isCardOpen ? drawnList : panel.firstElementChild })));
  showEnd(newest ? [{ id: `end-${newest}`, parent: panel, create: () => createEnd(newest) }] : []);
});
