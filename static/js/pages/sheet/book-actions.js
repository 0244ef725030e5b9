// Warns at once of an action that would be wasted, so that it can be confirmed offline too. A second press confirms it.
// It does the same if pending edits have used up its supply.

import { onQueued } from "../../net/queue.js";
import { shownValues } from "../../pending/edits.js";
import { clearAlert, showAlert } from "../../ui/alert.js";

/** The id of the button that was last warned of. @type {string | undefined} */
let warned;

document.addEventListener(
  "submit",
  (event) => {
    const count = event.submitter?.querySelector(".count");
    const item = /^edit-(item-\d+)/.exec(count?.getAttribute("data-shows") ?? "")?.[1];
    const isSpent = (count?.hasAttribute("data-pending") && count.textContent === "×0") || document.querySelector(`#${item}.removed`);
    // The server's warning is out of date if a stat that the action restores has been lowered since.
    const keys = [...new URLSearchParams(event.submitter?.dataset.changes)].flatMap(([key, by]) => (by.startsWith("-") ? [] : key));
    const isCurrent = keys.every((key) => !(shownValues().number(key) < shownValues().drawn(key)));
    const warning = isSpent ? document.getElementById("deeds")?.dataset.noneLeft : isCurrent && event.submitter?.dataset.warning;
    const isShown = document.getElementById("alert")?.textContent.trim() === warning;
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
  if (!submitter?.hasAttribute("data-warning") && warned !== submitter?.id) return;
  body.delete("warn");
  warned = undefined;
  clearAlert();
});
