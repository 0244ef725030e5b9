// Shows wounds at once, and gives a combatant that waits to be added a row that can be wounded. The browser tags each new
// combatant, and the server takes that tag for its id.

import { onQueued } from "../net/queue.js";
import { isHeld } from "../net/sender.js";
import { createRows, element, onPending, shownValues } from "./edits.js";
import { wholeNumber } from "./forms.js";

/** The server refuses more. */
const MOST_COMBATANTS = 200;

/**
 * Returns the names of those that a form adds. Only the server can read a printed line, so each is taken for one foe.
 * @param {URLSearchParams} fields
 */
function namesIn(fields) {
  const name = fields.get("name")?.trim() || (document.getElementById("fight-by-hand")?.dataset.unnamed ?? "");
  const count = Math.min(wholeNumber(fields.get("count")) ?? 1, MOST_COMBATANTS);
  if (count > 1) return Array.from({ length: count }, (_, index) => `${name} ${index + 1}`);
  return fields.has("max_hp") || fields.get("hp") ? [name] : name.split(";").filter((line) => line.trim());
}

/**
 * @param {string} name
 * @param {string} id What its form calls it.
 * @param {string} key What scripts call its HP.
 */
export function createRow(name, id, key) {
  const template = document.createElement("template");
  template.innerHTML = document.querySelector("[data-row]")?.getAttribute("data-row") ?? "";
  const row = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
  for (const control of row.querySelectorAll("[aria-label]")) {
    control.ariaLabel = control.ariaLabel?.replace("{}", () => name) ?? "";
    if (control.hasAttribute("title")) control.setAttribute("title", control.ariaLabel);
  }
  row.querySelector(".combatant-name")?.append(name);
  row.querySelector(".combatant-hp")?.setAttribute("data-shows", key);
  row.querySelector("form")?.setAttribute("data-number", key);
  row.querySelector("[name=combatant]")?.setAttribute("value", id);
  return row;
}

/**
 * @param {string} name
 * @param {string} tag
 * @param {URLSearchParams} fields
 */
function createNewRow(name, tag, fields) {
  const row = createRow(name, tag, `edit-${tag}.hp`);
  row.toggleAttribute("data-pending");
  row.querySelector(".combatant-name")?.classList.add("pending-name");
  const max = wholeNumber(fields.get("max_hp") || fields.get("hp"));
  const hp = wholeNumber(fields.get("hp")) ?? max;
  // Where its HP is not known, the row counts its wounds.
  const bounds = hp === undefined ? { blank: "−0", min: "-Infinity", max: 0 } : { drawn: hp, max: max ?? Infinity, label: name };
  Object.assign(/** @type {HTMLElement} */ (row.querySelector(".combatant-hp")).dataset, bounds);
  if (max !== undefined) row.querySelector(".max")?.append(`/${max}`);
  for (const [field, text] of fields) {
    const label = document.querySelector(`label:has([name="${field}"])`)?.textContent;
    if (text && /^(stat-|armour|initiative)/.test(field)) row.querySelector(".traits")?.append(element("span", {}, `${label} ${text}`));
  }
  return row;
}

/**
 * Returns the rows of those that some edits add. On a good connection there are none, since the real ones are a moment away.
 * @param {import("./edits.js").Edit[]} edits
 */
export function newRows(edits) {
  const added = edits.filter((edit) => edit.fields.get("tags") && !isHeld(edit));
  return added.flatMap(({ fields }) => {
    const tags = fields.get("tags")?.split(" ") ?? [];
    return namesIn(fields).map((name, index) => ({ id: tags[index], create: () => createNewRow(name, tags[index], fields) }));
  });
}

export const showRows = createRows();

/**
 * What an action does to the HP that has this key. An amount that only the server can roll is `undefined`.
 * @param {string | null} action
 * @param {string} key
 * @param {number} [amount]
 * @returns {import("./values.js").Change[]}
 */
export function woundChanges(action, key, amount) {
  const temporary = key.replace(/\.hp$/, "") + ".temp_hp";
  if (action === "damage") return [{ key, by: amount && -amount, first: temporary }];
  if (action === "heal") return [{ key, by: amount }];
  return action === "grant-temp-hp" ? [{ key: temporary, to: amount && Math.max(amount, shownValues().number(temporary)) }] : [];
}

onQueued(({ form, body, changes }) => {
  const [action, key, amount] = [body.get("do"), form?.dataset.number, wholeNumber(body.get("amount"))];
  const tag = () => `t${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
  if (action === "add") body.set("tags", namesIn(body).map(tag).join(" "));
  if (!key || !body.get("amount")) return;
  if (body.get("combatant") === "hero") body.set("stat", key);
  changes.push(...woundChanges(action, key, amount));
});

onPending((edits) => {
  const removed = edits.flatMap(({ fields }) => (fields.get("do") === "remove" ? `combatant-${fields.get("combatant")}` : []));
  const isCleared = edits.some(({ fields }) => fields.get("do") === "clear-foes");
  for (const row of document.querySelectorAll(".combatant")) {
    row.classList.toggle("removed", removed.includes(row.id) || (isCleared && row.matches("[data-side=foes]")));
  }
});
