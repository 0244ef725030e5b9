// Shows what is being added to or removed from a list whose rows only the server can draw, such as bookmarks. A form names
// its list's id in `data-list`. A row gives the value that removes it in `data-key`.

import { onQueued } from "../net/queue.js";
import { randomId } from "../net/request.js";
import { createRows, element, onDrawn, shownValues } from "./edits.js";

const [showLast, showFirst] = [createRows(), createRows("prepend")];
/** @type {Element[]} */
let struck = [];

/**
 * Returns the change that gives a row of a list some text, or removes it if that is empty.
 * @param {string} list
 * @param {string | undefined} text
 * @param {string} [key]
 */
export function listChange(list, text, key = randomId()) {
  return { key: `#${list} ${key.toLowerCase()}`, to: text };
}

onQueued(({ form, submitter, body, changes }) => {
  const list = form?.dataset.list;
  if (!list) return;
  const [removed, added] = [body.get("remove") ?? body.get("extra"), body.get("add")?.trim()];
  const text = submitter?.hasAttribute("data-toggle") ? submitter.textContent : (added ?? body.get("name")?.trim());
  changes.push(removed === null ? listChange(list, text || form.dataset.unnamed, added) : listChange(list, "", removed));
});

onDrawn(() => {
  for (const row of struck) row.classList.remove("removed");
  struck = [];
  const added = [...shownValues().changed].flatMap(([change, text]) => {
    const [, id, key] = /^#(\S+) (.*)/.exec(change) ?? [];
    const parent = id && document.getElementById(id);
    if (!parent) return [];
    const drawn = [...parent.querySelectorAll("[data-key]")].find((row) => row.getAttribute("data-key")?.toLowerCase() === key);
    if (drawn && text === "") struck.push(drawn);
    const tag = parent.matches("ul") ? "li" : "span";
    const create = () => element(tag, { class: "unsaved", "data-pending": "" }, element("bdi", { class: "pending-name" }, `${text}`));
    return text && !drawn ? [{ id: encodeURIComponent(change), parent, create }] : [];
  });
  for (const row of struck) row.classList.add("removed");
  showFirst(added.filter(({ parent }) => parent.matches("[data-newest-first]")));
  showLast(added.filter(({ parent }) => !parent.matches("[data-newest-first]")));
});
