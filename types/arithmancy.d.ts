/** The open question's clocks when the server wrote the page, in milliseconds. */
interface Clock {
  question: number;
  /** How long the bar takes to drain; `null` if untimed. */
  limit: number | null;
  /** Past this, the question has timed out. */
  deadline: number | null;
  elapsed: number;
  frozen: number;
  base: number;
  /** The answer, once the question has failed. */
  revealed: number | null;
  readingLeft: number;
  lastMiss: number | null;
  flitterLeft: number;
  flitterHidesFrom: number;
  brightFrom: number;
  opacityPerPressure: number;
}

interface GlobalEventHandlersEventMap {
  /** From `keys.js`: a digit, `erase` or `clear`, from the keypad or the keyboard. */
  "harp:key": CustomEvent<string>;
}
