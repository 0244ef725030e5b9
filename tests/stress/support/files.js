// Builds the parts of Harp's own files, at any size. docs/transfer.md describes them.

import { json, keyed, list, text } from "./json.js";

/** @param {object} parts */
export function playerFile(parts) {
  return json({ format: "harp-player", version: 1, ...parts });
}

/** A file of one hero. @param {object} state What differs from a new hero. @param {object} [parts] */
export function heroFile(state = {}, parts = {}) {
  return json({ format: "harp-character", version: 1, character: character(state), ...parts });
}

/** @param {object} state What differs from a new hero. */
export function character(state) {
  return { book: "harp", name: "Wren", stats: { hp: { value: 20, max: 20 }, bolt: { value: 0 } }, ...state };
}

/** A UUID that is the same on each reading of a file. @param {number} group @param {number} index */
export function uuid(group, index) {
  return `${String(group).padStart(8, "0")}-0000-4000-8000-${String(index).padStart(12, "0")}`;
}

/** One of a chain of visits that goes round this many sections. @param {number} index */
export function visit(index, sections = 400) {
  const section = (/** @type {number} */ at) => `${(at * 151) % sections}`;
  return { id: index + 1, section: section(index), ...(index > 0 && { from: section(index - 1), parent: index }) };
}

/** Items with the longest names and notes. @param {number} count */
export function items(count, letter = "n") {
  return list(count, (index) => ({ id: index + 1e6, name: `${index}`.padEnd(60, "i"), list: "bag", note: letter.repeat(200) }));
}

/**
 * Heroes, each with a map: `Hero 0` is in `Book 0`. The first `turns` of their steps are turns, and the rest are taps.
 * @param {number} count
 * @param {object} shape
 * @param {number} [shape.noted] How many items each has
 * @param {string} [shape.letter] What the items' notes are written in
 */
export function heroes(count, { name = "Hero", first = 0, turns = 3, steps = turns, noted = 0, letter, bookmarks = 0, notes } = {}) {
  const change = (/** @type {number} */ index) =>
    index < turns
      ? { type: "turned", before: { visit: index ? visit(index - 1) : undefined }, after: { visit: visit(index) } }
      : { type: "stat", stat: "bolt", before: { value: (steps - index) % 2 }, after: { value: (steps - index - 1) % 2 } };
  const state = (/** @type {number} */ index) =>
    character({ name: `${name} ${first + index}`, items: items(noted, letter), place: { visit: visit(turns - 1) } });
  return {
    characters: list(count, (index) => ({
      character: state(index),
      notes,
      bookmarks: list(bookmarks, (number) => ({ name: `Bookmark ${number}`, character: state(index) })),
      journal: { steps: list(steps, (number) => ({ changes: [change(number)] })) },
    })),
    maps: list(count, (index) => map(first + index, { attempts: [{ number: 1, character: index, visits: list(turns, visit) }] })),
  };
}

/** The map of `Book N`. @param {number} number @param {object} parts */
export function map(number, parts) {
  return { book: "harp", title: `Book ${number}`, ...parts };
}

/** Maps of attempts that have no hero. @param {number} count */
export function playedMaps(count, { first = 0, attempts = 1, visits = 1, sections = 400 }) {
  const attempt = (/** @type {number} */ title, /** @type {number} */ index) => ({
    id: uuid(title, index),
    number: index + 1,
    visits: list(visits, (number) => visit(number, sections)),
  });
  return { maps: list(count, (index) => map(first + index, { attempts: list(attempts, (number) => attempt(first + index, number)) })) };
}

/** Maps of section notes alone. @param {number} count */
export function notedMaps(count, { first = 0, sections = 1, notes = 1, length = 1000 }) {
  const written = { notes: list(notes, (index) => ({ attempt: 1, text: `${index}`.padEnd(length, "n") })) };
  return { maps: list(count, (index) => map(first + index, { sections: keyed(sections, String, written) })) };
}

/** @param {number} index @param {number} length That of its traits, and of its actions. */
export function creature(index, length) {
  return { name: `Creature ${index}`, hp: 10, traits: text(length, "t"), actions: text(length, "a") };
}

/** Encounters whose stat blocks are 40 KB each. @param {number} count */
export function encounters(count, { first = 0, combatants = 1, conditions = 0, blocks = 0 }) {
  const combatant = (/** @type {number} */ index) => ({
    id: index + 1000,
    name: `Foe ${index}`,
    hp: 10,
    note: "n".repeat(1000),
    conditions: list(conditions, (number) => `${number}`.padEnd(60, "c")),
    ...(index < blocks && { stat_block: index + 1 }),
  });
  const encounter = (/** @type {number} */ index) => ({
    name: `Encounter ${first + index}`,
    tracker: { combatants: list(combatants, combatant) },
    stat_blocks: keyed(blocks, (number) => `${number + 1}`, creature(0, 20_000)),
  });
  return { encounters: list(count, (index) => ({ encounter: encounter(index) })) };
}

/** The TOML of a book with a stat `a`, and actions that each add to it many times. */
export function rulebook({ title = "Stress", statName = "A", actions = 1, effects = 1, more = "" }) {
  const all = Array(effects).fill('{stat="a",add=1}').join();
  const tables = Array.from({ length: actions }, (_, index) => `[actions.act_number_${index}]\nname="Act"\neffects=[${all}]\n`);
  const stats = `[stats]\nhp={name="HP",role="health",max=20}\na={name="${statName}",start=0}\n`;
  return `format=1\ntitle="${title}"\n${stats}${tables.join("")}${more}`;
}

/** Rulebooks, each with a hero. @param {number} count @param {Parameters<typeof rulebook>[0] & {first?: number}} shape */
export function ownBooks(count, { first = 0, ...shape }) {
  const book = (/** @type {number} */ index) => ({
    id: uuid(0, first + index),
    text: rulebook({ title: `Rules ${first + index}`, ...shape }),
  });
  const hero = (/** @type {{id: string, text: string}} */ { id, text }) => ({ character: { book: id, name: "Wren" }, rulebook: text });
  return { rulebooks: list(count, book), characters: list(count, (index) => hero(book(index))) };
}
