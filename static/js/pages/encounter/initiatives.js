// In the form for typed initiatives, Enter moves to the next field, and saves after the last.

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement) || event.target.form?.id !== "initiatives-form") return;
  const next = event.target.closest("label")?.nextElementSibling?.querySelector("input");
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
});
