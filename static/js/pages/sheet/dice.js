// Plain dice: a sum of numbers and of dice such as `2d6`, `d%`, `d66` and `R`. Only the server reads anything richer.

/** @typedef {{low: number, high: number, worth: number}} Die `worth` is what each pip adds. */
/** @typedef {{dice: Die[], plus: number}} Sum */

/** The server's limits. */
const [MOST_DICE, MOST_SIDES, LARGEST_NUMBER, LONGEST_TEXT] = [100, 1000, 999_999, 200];

/**
 * @param {string} text
 * @returns {Sum | undefined}
 */
export function readDice(text) {
  const sum = { dice: /** @type {Die[]} */ ([]), plus: 0 };
  for (const term of text
    .toLowerCase()
    .replaceAll("−", "-")
    .trim()
    .split(/(?=[+-])/)) {
    const [, sign, number, name, count, sides] = /^([+-]?) *(?:(\d+)|(r|d66)|([1-9]\d*)?[dw]([1-9]\d*|%)) *$/.exec(term) ?? [];
    const [worth, high] = [sign === "-" ? -1 : 1, sides === "%" ? 100 : Number(sides)];
    if (sign === undefined || Number(count) > MOST_DICE || high > MOST_SIDES || term.match(/^\W*w66/)) return;
    if (Number(number) > LARGEST_NUMBER || text.length > LONGEST_TEXT) return;
    if (number) sum.plus += worth * Number(number);
    else if (name === "r") sum.dice.push({ low: 0, high: 9, worth });
    else if (name) sum.dice.push({ low: 1, high: 6, worth: 10 * worth }, { low: 1, high: 6, worth });
    else sum.dice.push(...Array(Number(count ?? 1)).fill({ low: 1, high, worth }));
  }
  return sum;
}

/**
 * @param {Sum} sum
 * @param {number[]} faces
 */
function totalOf({ dice, plus }, faces) {
  return dice.reduce((total, { worth }, index) => total + worth * faces[index], plus);
}

/**
 * Returns the lowest and the highest total.
 * @param {Sum} sum
 */
export function rangeOf(sum) {
  const faces = (/** @type {number} */ sign) => sum.dice.map(({ low, high, worth }) => (worth * sign > 0 ? high : low));
  return [totalOf(sum, faces(-1)), totalOf(sum, faces(1))];
}

/**
 * Rolls one die. A random number from the last, incomplete run of its sides is drawn again, or low faces would be likelier.
 * @param {Die} die
 * @returns {number}
 */
function rollDie(die) {
  const [sides, [random]] = [die.high - die.low + 1, crypto.getRandomValues(new Uint32Array(1))];
  return random < 2 ** 32 - (2 ** 32 % sides) ? die.low + (random % sides) : rollDie(die);
}

/**
 * Rolls some dice for a request, which then carries their faces, and so can wait like any edit.
 * @param {import("../../net/request.js").QueuedRequest} request
 * @param {Sum} sum
 * @param {string} name What the tray calls them.
 */
export function rollFor(request, sum, name) {
  const faces = sum.dice.map(rollDie);
  request.mode = "edit";
  request.body.set("faces", faces.join(" "));
  return (request.roll = { dice: name, faces, pips: sum.dice.map(({ high }) => high === 6), total: totalOf(sum, faces) });
}
