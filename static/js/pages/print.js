// The entry module of the printable sheet. It shows the Print button, which needs a script.

import "./common.js";

const button = /** @type {HTMLElement} */ (document.getElementById("btn-print"));
button.hidden = false;
button.addEventListener("click", () => print());
