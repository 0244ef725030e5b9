// Heroes of the built-in books.

import { openAfter } from "./fixtures.js";

export const KAI = ["hunting", "healing", "weaponskill", "mindblast", "tracking"];

function creationSteps(options) {
  return [["#btn-roll-stats"], ...options.map((option) => [`.option[value=${option}]`])];
}

/** Opens the last step of creation, with these options picked. */
export function pick(page, book, options) {
  return openAfter(page, `/characters/new?book=${book}`, creationSteps(options));
}

/** Opens the sheet of a new hero, after any further steps: see `openAfter`. */
export function heroOf(page, book, options = [], steps = []) {
  return openAfter(page, `/characters/new?book=${book}`, [...creationSteps(options), ["#btn-start-adventure"], ...steps]);
}
