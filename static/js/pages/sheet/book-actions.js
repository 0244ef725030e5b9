// Warns at once of an action that would be wasted, so that it can be confirmed offline too. A second press confirms it.

import { onQueued } from "../../net/queue.js";
import { clearAlert, showAlert } from "../../ui/alert.js";

document.addEventListener(
  "submit",
  (event) => {
    const warning = event.submitter?.dataset.warning;
    if (!warning || document.getElementById("alert")?.textContent.trim() === warning) return;
    event.preventDefault();
    event.stopPropagation();
    showAlert(warning);
  },
  { capture: true },
);

onQueued(({ source, submitter, body }) => {
  if (!source.closest("#deeds")) return;
  // This guards against a double tap without scripts. Here it would refuse a second meal that waited behind the first.
  body.delete("left");
  if (!submitter?.hasAttribute("data-warning")) return;
  body.delete("warn");
  clearAlert();
});
