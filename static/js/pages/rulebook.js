// Shows the line of a mistake, and warns before unsaved text is left behind.

const editor = /** @type {HTMLTextAreaElement} */ (document.getElementById("rulebook-text"));
/** A page that opens on a mistake holds text that was never stored. @type {string | null} */
let saved = document.querySelector("#mistake[data-line]") ? null : editor.value;

function showMistake() {
  const line = Number(document.getElementById("mistake")?.dataset.line);
  if (!line) return;
  const lines = editor.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  editor.scrollTop = (line - 3) * parseFloat(getComputedStyle(editor).lineHeight);
}

document.addEventListener("htmx:before:response", ({ detail: { ctx } }) => {
  if (ctx.sourceElement === editor.form && ctx.response?.status === 200) saved = ctx.request.body?.get("text") ?? null;
});
document.addEventListener("harp:answered", showMistake);
window.addEventListener("beforeunload", (event) => {
  if (editor.value !== saved) event.preventDefault();
});
showMistake();
