// The entry module of the import page. An upload is a plain post, so this shows the pending bar and ignores a second tap.

import "./common.js";

const page = document.documentElement;

document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.enctype !== "multipart/form-data") return;
  if (page.hasAttribute("data-slow")) event.preventDefault();
  page.setAttribute("data-slow", "");
});
window.addEventListener("pageshow", () => page.removeAttribute("data-slow"));
