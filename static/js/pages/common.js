// What every page runs. It is the entry module of pages that have none of their own, and the others import it.

import "../net/cache.js";
import "../net/live.js";
import "../ui/add-form.js";
import "../ui/alert.js";
import "../ui/copy.js";
import "../ui/dialog.js";
import "../ui/double-tap.js";
import "../editors/leaving.js";
import "../editors/swaps.js";
import "../ui/focus.js";
import "../ui/letters.js";
import "../ui/offline.js";
import "../ui/outbox-panel.js";
import "../ui/pending-bar.js";
import "../ui/press.js";
import "../ui/wake-lock.js";
