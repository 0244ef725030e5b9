// The entry module of the list of learners. It gives a new learner this browser's time zone, which decides when their day starts.

import "./common.js";

const field = /** @type {HTMLInputElement} */ (document.getElementById("time-zone"));
field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
