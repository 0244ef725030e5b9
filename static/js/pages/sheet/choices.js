// Shows a choice, such as a skill, as soon as it is made.

import { updateSeen } from "../../editors/fields.js";
import { onEditorOpened } from "../../editors/leaving.js";
import { onQueued } from "../../net/queue.js";

onQueued(({ source, submitter, body, changes }) => {
  if (body.get("do") !== "choose" || !submitter) return;
  // A toggle has already been flipped.
  const picks = submitter.hasAttribute("data-toggle") ? [...source.querySelectorAll("[aria-pressed=true]")] : [submitter];
  changes.push({ key: `@choice-${body.get("choice")}`, to: picks.map((it) => it.textContent).join(", ") || "-" });
});

// A choice of one starts from what is shown, or going back to the saved option would count as no change.
onEditorOpened((editor) => {
  const [form, shown] = [editor.querySelector("form"), editor.querySelector("[data-shows^='@choice']")];
  const options = [.../** @type {NodeListOf<HTMLButtonElement>} */ (editor.querySelectorAll("[name=option]:not([data-toggle])"))];
  if (!form || !shown?.hasAttribute("data-drawn") || options.length === 0) return;
  const picked = options.find(({ textContent }) => textContent === shown.textContent);
  for (const option of options) option.ariaPressed = String(option === picked);
  updateSeen(form, { option: picked?.value ?? "" });
});
