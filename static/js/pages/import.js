// A file goes by a plain form, and may take a while. A second tap must not import it twice.

const page = document.documentElement;

document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.enctype !== "multipart/form-data") return;
  if (page.hasAttribute("data-slow")) event.preventDefault();
  page.setAttribute("data-slow", "");
});
window.addEventListener("pageshow", () => page.removeAttribute("data-slow"));
