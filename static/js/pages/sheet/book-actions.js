// Warns at once of an action that would be wasted, so that it can be confirmed offline too. A second press confirms it.
// It also refuses one whose supply the pending edits have used up.

import { onQueued } from "../../net/queue.js";
import { shownValues } from "../../pending/edits.js";
import { clearAlert, showAlert } from "../../ui/alert.js";

/** The id of the button that was last warned of. @type {string | undefined} */
let warned;

document.addEventListener(
  "submit",
  (event) => {
    const isSpent = event.submitter?.querySelector(".count[data-pending]")?.textContent === "×0";
    // The server's warning is out of date if a stat that the action restores has been lowered since.
    const keys = [...new URLSearchParams(event.submitter?.dataset.changes)].flatMap(([key, by]) => (by.startsWith("-") ? [] : key));
    const isCurrent = keys.every((key) => !(shownValues().number(key) < shownValues().drawn(key)));
    const warning = isSpent ? document.getElementById("deeds")?.dataset.noneLeft : isCurrent && event.submitter?.dataset.warning;
    const isShown = !isSpent && document.getElementById("alert")?.textContent.trim() === warning;
    if (!warning || (isShown && (warned ?? event.submitter?.id) === event.submitter?.id)) return;
    warned = event.submitter?.id;
    event.preventDefault();
    event.stopPropagation();
    showAlert(warning);
  },
  { capture: true },
);

onQueued((request) => {
  const { source, submitter, body } = request;
  if (!source.closest("#deeds")) return;
  request.label = submitter?.firstChild?.textContent?.trim();
  // This guards against a double tap without scripts. Here it would refuse a second meal that waited behind the first.
  body.delete("left");
  if (!submitter?.hasAttribute("data-warning")) return;
  body.delete("warn");
  warned = undefined;
  clearAlert();
});
