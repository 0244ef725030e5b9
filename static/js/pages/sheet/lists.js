// The lists of items: shows what is being added or removed, and unfolds a list when something lands in it.

import { onFinished, onReply } from "../../net/queue.js";
import { discard, isHeld } from "../../net/sender.js";
import { createRows, element, onPending } from "../../pending/edits.js";

/** @typedef {import("../../pending/edits.js").Edit} Edit */

const [showItems, showCarried] = [createRows(), createRows()];
/** Each folded list, with its count before the latest reply. A morph leaves a <details> as it was. @type {[Element, number][]} */
let folded = [];

/**
 * An entry as it was typed, since only the server can read it. Removing it takes the edit back.
 * @param {Edit} edit
 */
function createItem(edit) {
  const name = edit.fields.get("name") ?? "";
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector("#outbox template"));
  const button = /** @type {Element} */ (template.content.querySelector("[aria-label]")?.cloneNode(true));
  button.ariaLabel += ` ${name}`;
  button.addEventListener("click", () => {
    if (isHeld(edit)) return;
    document.getElementById("inventory-section")?.focus({ preventScroll: true });
    discard(edit);
  });
  return element("li", { "data-pending": "" }, element("span", { class: "item-name pending-name", dir: "auto" }, name), button);
}

onPending((edits) => {
  const added = edits.filter(({ fields }) => fields.get("do") === "add-item" && fields.get("name")?.trim());
  const listOf = (/** @type {Edit} */ { fields }) => document.getElementById(["item-list", ...fields.getAll("list")].join("-"));
  showItems(added.map((edit) => ({ id: `item-${edit.key}`, parent: listOf(edit), create: () => createItem(edit) })));
  const create = (/** @type {Edit} */ { fields }) => element("bdi", { "data-pending": "" }, fields.get("name") ?? "");
  showCarried(added.map((edit) => ({ id: `carried-${edit.key}`, parent: document.getElementById("carried"), create: () => create(edit) })));
  // As a `:has([data-pending])`, this would have every tap restyle the whole sheet.
  document.querySelector("#carried > .nothing")?.toggleAttribute("hidden", added.length > 0);

  const removed = edits.flatMap(({ fields }) => (fields.get("do") === "remove-item" ? fields.getAll("item") : []));
  for (const item of document.querySelectorAll("[data-item]")) {
    item.classList.toggle("removed", removed.includes(item.getAttribute("data-item") ?? ""));
  }
});

/** @param {Element} list */
function countOf(list) {
  return parseInt(list.querySelector(".count")?.textContent ?? "");
}

onReply(() => (folded = [...document.querySelectorAll("details.list:not([open])")].map((list) => [list, countOf(list)])));
onFinished(() => folded.splice(0).forEach(([list, count]) => countOf(list) > count && list.setAttribute("open", "")));
