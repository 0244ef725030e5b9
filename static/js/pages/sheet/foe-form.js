// Lets a foe be typed on a numeric keypad, which may have no Enter or space: any separator leads to the next number.

/** @param {EventTarget | null} target */
function fieldsAround(target) {
  const form = target instanceof HTMLInputElement && target.closest(".foe-form");
  if (!form) return null;
  const needed = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[data-needed]"))];
  return { field: target, needed, name: /** @type {HTMLInputElement} */ (form.querySelector("[name=name]")) };
}

// This reads the text, since a phone's keyboard does not say which key was pressed.
document.addEventListener("input", ({ target }) => {
  const { field, needed, name } = fieldsAround(target) ?? {};
  if (!field || !name || !needed?.includes(field)) return;
  const number = /^(\d*)[.,\s]$/.exec(field.value)?.[1];
  if (number !== undefined) {
    field.value = number;
    const next = number && needed[needed.indexOf(field) + 1];
    if (next) next.focus();
    if (next) next.select();
  } else if (/^\p{L}/u.test(field.value) && !name.value) {
    [name.value, field.value] = [field.value, ""];
    name.focus();
  }
});

document.addEventListener("keydown", (event) => {
  const { field, needed, name } = fieldsAround(event.target) ?? {};
  if (event.key !== "Enter" || !field || !needed) return;
  const isLine = field === name ? /\d/.test(field.value) : !/^\d*$/.test(field.value);
  const next = !isLine && needed.slice(needed.indexOf(field) + 1).find((it) => !it.value);
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// A field of one line would drop the line breaks. The server reads a semicolon as one.
document.addEventListener("paste", (event) => {
  const lines =
    event.clipboardData
      ?.getData("text")
      .trim()
      .split(/\s*[\r\n]\s*/) ?? [];
  const { field, name } = fieldsAround(event.target) ?? {};
  if (!field || !name || lines.length < 2) return;
  event.preventDefault();
  const into = name.value ? field : name;
  into.focus();
  into.setRangeText(lines.join("; "), into.selectionStart ?? 0, into.selectionEnd ?? 0, "end");
});
