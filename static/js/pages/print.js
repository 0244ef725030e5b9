const button = /** @type {HTMLElement} */ (document.getElementById("btn-print"));
button.hidden = false;
button.addEventListener("click", () => print());
