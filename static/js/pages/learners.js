// A new learner's days turn in the time zone of the browser that made them.

const field = /** @type {HTMLInputElement} */ (document.getElementById("time-zone"));
field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
