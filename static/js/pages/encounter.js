// The entry module of an encounter.

import "./common.js";
import "../pending/lists.js";
import "../pending/toggles.js";
import "../pending/undo.js";
import "../ui/tracker.js";
import "./encounter/adding.js";
import "./encounter/amounts.js";
import "./encounter/group.js";
import "./encounter/initiatives.js";
import "./encounter/row-editor.js";
import "./encounter/shortcuts.js";
import "./encounter/turns.js";
