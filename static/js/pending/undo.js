// While edits wait for a connection, Undo names the last of them, and takes it back without the server.

import { onFinished } from "../net/queue.js";
import { backlog, discard } from "../net/sender.js";
import { clearAlert } from "../ui/alert.js";
import { createRows, element, onPending, pendingEdits } from "./edits.js";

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

// An Undo that was tapped while an edit was still on its way finds only now that there is no connection.
onFinished(({ submitter, trigger, hasLeft }, { status }) => {
  if (submitter?.id !== "btn-undo" || hasLeft || status) return;
  const tappedAt = Date.now() - (performance.now() - trigger.timeStamp);
  const edit = pendingEdits().findLast(({ time, savedAt }) => time <= tappedAt && !savedAt);
  if (!edit) return;
  clearAlert();
  discard(edit);
});
