// A form that adds to a list is cleared as it is sent, not on the reply, so that
// the next entry can be typed meanwhile. An entry that fails comes back.

/** What each request took out of its form. @type {Map<HtmxContext, string[]>} */
const taken = new Map();
/** Failed entries that wait for their form to be free. @type {{form: Element, values: string[]}[]} */
const returned = [];

/** @param {Element} form */
function fieldsOf(form) {
  return [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input:not([type=hidden])"))];
}

/** @param {Element} form */
function isBlank(form) {
  return fieldsOf(form).every((field) => field.value === "");
}

/** @param {Element} form */
function giveBack(form) {
  const entry = returned.find((it) => it.form === form);
  if (!entry || !isBlank(form)) return;
  returned.splice(returned.indexOf(entry), 1);
  fieldsOf(form).forEach((field, place) => (field.value = entry.values[place]));
}

// The second half of a double tap finds the form already cleared.
document.addEventListener("submit", (event) => {
  const form = /** @type {Element} */ (event.target);
  if ([...taken.keys()].some((ctx) => ctx.sourceElement === form) && isBlank(form)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const form = ctx.sourceElement;
  if (!form.matches("[data-add-form]")) return;
  const fields = fieldsOf(form);
  taken.set(ctx, fields.map((field) => field.value));
  for (const field of fields) field.value = "";
  // After a turn the player reads on, and a phone's keyboard would hide the sheet.
  if (form.matches("[data-no-keyboard]") && matchMedia("(pointer: coarse)").matches) fields[0].blur();
  else fields[0].focus();
  giveBack(form);
});

document.addEventListener("harp:answered", ({ detail: { ctx, ok, waits } }) => {
  const values = taken.get(ctx);
  taken.delete(ctx);
  if (ok || waits || !values?.join("").trim()) return;
  returned.push({ form: ctx.sourceElement, values });
  giveBack(ctx.sourceElement);
});
