// The entry module of an encounter.

import "./common.js";
import "../ui/tracker.js";
import "./encounter/row-editor.js";
import "./encounter/shortcuts.js";
