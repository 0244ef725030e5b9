// The entry module of a hero's sheet.

import "./common.js";
import "../pending/lists.js";
import "../pending/toggles.js";
import "../pending/undo.js";
import "../ui/tracker.js";
import "./sheet/book-actions.js";
import "./sheet/choices.js";
import "./sheet/difficulty.js";
import "./sheet/effects.js";
import "./sheet/fight.js";
import "./sheet/foe-form.js";
import "./sheet/lists.js";
import "./sheet/notes.js";
import "./sheet/number-form.js";
import "./sheet/rolls.js";
import "./sheet/section.js";
import "./sheet/tabs.js";
import "./sheet/words.js";
