// The entry module of the rulebook editor. It selects the line of a mistake, and asks before unsaved text is left behind.

import "./common.js";
import { onFinished } from "../net/queue.js";

const editor = /** @type {HTMLTextAreaElement} */ (document.getElementById("rulebook-text"));
/** The stored text. It is unknown on a page that opens with a mistake or a trial. @type {string | null} */
let saved = document.querySelector("#mistake[data-line], #trial.card") ? null : editor.value;

function showMistake() {
  const line = Number(document.getElementById("mistake")?.dataset.line);
  if (!line) return;
  const lines = editor.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  editor.scrollTop = (line - 3) * parseFloat(getComputedStyle(editor).lineHeight);
}

// `onFinished` would be too late, because the reply to a new rulebook leaves the page.
document.addEventListener("htmx:before:response", ({ detail: { ctx } }) => {
  const isSave = ctx.sourceElement === editor.form && !ctx.request.body?.has("try");
  if (isSave && ctx.response?.status === 200) saved = ctx.request.body?.get("text") ?? null;
});
onFinished(showMistake);
window.addEventListener("beforeunload", (event) => {
  if (editor.value !== saved) event.preventDefault();
});
showMistake();
