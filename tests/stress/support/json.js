// Writes JSON of any size, a little at a time. In a value, a function stands for a part that is made only as it is sent.

/** @typedef {() => Iterable<string | Buffer>} Source The pieces of a file or of a part. It can be read more than once. */

export const MIB = 2 ** 20;

const PIECE = 64 * 1024;
const HOLE = "<a part made later>";

/** @param {unknown} value */
function* pieces(value) {
  const later = [];
  const text = JSON.stringify(value, (_, it) => (typeof it === "function" ? later.push(it) && HOLE : it));
  for (const [index, part] of text.split(`"${HOLE}"`).entries()) {
    yield part;
    if (later[index]) yield* later[index]();
  }
}

/** A value as a file, in pieces that are worth a write each. @param {unknown} value @returns {Source} */
export function json(value) {
  return function* () {
    let text = "";
    for (const piece of pieces(value)) {
      text += piece;
      if (text.length < PIECE) continue;
      yield text;
      text = "";
    }
    yield text;
  };
}

/** Texts and sources, one after another. @param {(string | Source)[]} parts @returns {Source} */
export function joined(...parts) {
  return function* () {
    for (const part of parts) yield* typeof part === "string" ? [part] : part();
  };
}

/** @param {string} text @param {number} count @returns {Source} */
export function repeated(text, count) {
  return function* () {
    const each = Math.ceil(PIECE / text.length);
    for (let left = Math.floor(count); left > 0; left -= each) yield text.repeat(Math.min(left, each));
  };
}

/** A JSON string of this many characters. @param {number} length */
export function text(length, character = "x") {
  return joined('"', repeated(character, length), '"');
}

/** @param {number} count @param {(index: number) => unknown} element @returns {Source} */
export function list(count, element) {
  return function* () {
    yield "[";
    for (let index = 0; index < count; index++) {
      if (index) yield ",";
      yield* pieces(element(index));
    }
    yield "]";
  };
}

/** An object with the same value under every key. @param {number} count @param {(index: number) => string} key @returns {Source} */
export function keyed(count, key, value) {
  return function* () {
    const written = [...pieces(value)].join("");
    yield "{";
    for (let index = 0; index < count; index++) yield `${index ? "," : ""}"${key(index)}":${written}`;
    yield "}";
  };
}

/** @param {Source} source */
export function sizeOf(source) {
  let bytes = 0;
  for (const piece of source()) bytes += Buffer.byteLength(piece);
  return bytes;
}
