// Shows a choice, such as a talent, as soon as it is made.

import { onEditorOpened } from "../../editors/leaving.js";
import { onQueued } from "../../net/queue.js";

onQueued(({ source, submitter, body, changes }) => {
  if (body.get("do") !== "choose" || !submitter) return;
  // A toggle has already been flipped.
  const picks = submitter.hasAttribute("data-toggle") ? [...source.querySelectorAll("[aria-pressed=true]")] : [submitter];
  changes.push({ key: `@choice-${body.get("choice")}`, to: picks.map((it) => it.textContent).join(", ") || "-" });
});

onEditorOpened((editor) => {
  const picked = editor.querySelector("[data-shows^='@choice']")?.textContent;
  for (const button of editor.querySelectorAll("[name=option]:not([data-toggle])")) {
    if (picked) button.ariaPressed = String(button.textContent === picked);
  }
});
