// While edits wait for a connection, Undo names the last of them, and takes it back without the server.

import { backlog, discard } from "../net/sender.js";
import { createRows, element, onPending } from "./edits.js";

const showLabel = createRows();
const undoWord = document.getElementById("outbox")?.dataset.undo ?? "";

/** @type {import("../net/outbox.js").Entry | undefined} */
let last;

onPending((edits) => {
  const waiting = new Set(backlog().map(({ key }) => key));
  const [before, button] = [last, /** @type {HTMLElement} */ (document.getElementById("btn-undo"))];
  last = edits.findLast(({ key }) => waiting.has(key));
  const label = last?.label ?? "";
  const create = () => element("span", { class: "undo-text" }, element("b", {}, undoWord), " ", element("span", {}, label));
  showLabel(last ? [{ id: `undo-${last.key}`, parent: button, create }] : []);
  if (!last && !before) return;
  button.querySelector(".undo-text")?.toggleAttribute("hidden", last !== undefined);
  button.ariaDisabled = String(!last && !button.querySelector("b"));
  // The server would have announced it.
  if (last && last.time > (before?.time ?? 0)) document.getElementById("status")?.replaceChildren(element("span", {}, label));
});

document.addEventListener(
  "submit",
  (event) => {
    if (!last || event.submitter?.id !== "btn-undo") return;
    event.preventDefault();
    event.stopPropagation();
    discard(last);
  },
  { capture: true },
);
