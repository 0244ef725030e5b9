// Clears a roll's modifier once it is used, since the next section will not want it.

import { onFinished } from "../../net/queue.js";

onFinished(({ source, body }, { ok }) => {
  const select = /** @type {HTMLSelectElement | null} */ (source.querySelector("#roll-modifier"));
  if (ok && select?.value === body.get("modifier")) select.value = "";
});
