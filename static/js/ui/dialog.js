// Turns a link to a <dialog> into a modal that holds the focus and closes on Escape.

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!(target instanceof Element)) return;

  const link = target.closest("a[data-dialog]");
  const dialog = link instanceof HTMLAnchorElement && document.querySelector(link.hash);
  if (dialog instanceof HTMLDialogElement) {
    event.preventDefault();
    /** @type {HTMLElement | null} */ (link?.closest(":popover-open"))?.hidePopover();
    dialog.showModal();
    return;
  }

  // A click on the dialog itself, outside all its content, is on the backdrop.
  const open = target.closest("dialog");
  if (open?.open && (target === open || target.closest("[data-close-dialog]"))) {
    event.preventDefault();
    open.close();
  }
});
