// A button with `data-copy` copies the text of the element with that id.

const COPIED_LABEL_MS = 1500;

/**
 * Returns whether the text was copied. Plain http has no clipboard API, hence `execCommand`.
 * @param {HTMLElement} source
 */
async function copy(source) {
  const isField = source instanceof HTMLTextAreaElement;
  try {
    await navigator.clipboard.writeText(isField ? source.value : source.textContent);
    return true;
  } catch {
    if (isField) source.select();
    else getSelection()?.selectAllChildren(source);
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy]");
  const source = button && document.getElementById(button.getAttribute("data-copy") ?? "");
  if (!button || !source || !(await copy(source))) return;
  const label = /** @type {HTMLElement} */ (button.lastElementChild);
  const [usual, copied] = [label.textContent, button.getAttribute("data-copied") ?? ""];
  if (usual === copied) return;
  label.textContent = copied;
  setTimeout(() => (label.textContent = usual), COPIED_LABEL_MS);
});
