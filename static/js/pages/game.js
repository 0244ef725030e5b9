// The entry module of Arithmancy's game.

import "./common.js";
import "./game/answer.js";
import "./game/clock.js";
import "./game/keys.js";
import "./game/sound.js";
import "./game/speech.js";
