// Shows what is being added to or removed from a list whose rows only the server can draw, such as bookmarks. A form names
// its list's id in `data-list`. A row gives the value that removes it in `data-key`.

import { onQueued } from "../net/queue.js";
import { randomId } from "../net/request.js";
import { createRows, element, onDrawn, shownValues } from "./edits.js";

const showRows = createRows();
/** @type {Element[]} */
let struck = [];

// The change's key is `#LIST ROW`, and its value is the row's text, or nothing if it is removed.
onQueued(({ form, submitter, body, changes }) => {
  const list = form?.dataset.list;
  if (!list) return;
  const [removed, added] = [body.get("remove") ?? body.get("extra"), body.get("add")?.trim()];
  const typed = added ?? `${body.get("name")} ${body.get("by")?.replace("-", "−") ?? ""}`.trim();
  const text = submitter?.hasAttribute("data-toggle") ? submitter.textContent : typed || form.dataset.unnamed;
  changes.push({ key: `#${list} ${removed ?? added ?? randomId()}`, to: removed === null ? text : "" });
});

onDrawn(() => {
  for (const row of struck) row.classList.remove("removed");
  struck = [];
  const added = [...shownValues().changed].flatMap(([change, text]) => {
    const [, id, key] = /^#(\S+) (.*)/.exec(change) ?? [];
    const parent = id && document.getElementById(id);
    if (!parent) return [];
    const drawn = parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (drawn && !text) struck.push(drawn);
    const create = () =>
      element(parent.matches("ul") ? "li" : "span", { class: "unsaved", "data-pending": "" }, element("bdi", {}, `${text}`));
    return text && !drawn ? [{ id: encodeURIComponent(change), parent, create }] : [];
  });
  for (const row of struck) row.classList.add("removed");
  showRows(added);
});
