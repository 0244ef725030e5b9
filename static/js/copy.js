// A button with `data-copy` copies the text of the element with that id.

const COPIED_LABEL_MS = 1500;

/** Plain http has no clipboard API. @param {HTMLElement} source */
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

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-copy]"))) {
  const label = /** @type {HTMLElement} */ (button.lastElementChild);
  const [usual, copied] = [label.textContent, button.dataset.copied ?? ""];
  button.hidden = false;
  button.addEventListener("click", async () => {
    if (!(await copy(/** @type {HTMLElement} */ (document.getElementById(button.dataset.copy ?? ""))))) return;
    label.textContent = copied;
    document.getElementById("status")?.replaceChildren(copied);
    setTimeout(() => (label.textContent = usual), COPIED_LABEL_MS);
  });
}
