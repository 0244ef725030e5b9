// Harp's own files, at each limit of docs/reference.md and at ten times it.

import {
  character,
  creature,
  encounters,
  heroFile,
  heroes,
  items,
  map,
  notedMaps,
  ownBooks,
  playedMaps,
  playerFile,
  rulebook,
  visit,
} from "../support/files.js";
import { EITHER, TURNED_AWAY, importing } from "../support/importing.js";
import { MIB, joined, keyed, list, repeated, text } from "../support/json.js";
import { ACCEPTED, TOO_LARGE } from "../support/player.js";

/** Room for what surrounds the filling of a file or a part. */
const MARGIN = 4096;
const TAP = { type: "stat", stat: "bolt", before: { value: 1 }, after: { value: 0 } };
const FOUND = { type: "item", id: 1, name: "n".repeat(60), by: 1 };

const oneMap = (/** @type {object} */ parts) => playerFile({ maps: [map(0, parts)] });
const nested = (/** @type {number} */ depth) => joined(repeated("[", depth), repeated("]", depth));
const padded = (/** @type {number} */ bytes) =>
  joined('{"format":"harp-character",', repeated(" ", bytes - MARGIN), `"character":${JSON.stringify(character({}))}}`);

/** What is counted, its limit, a file of that many, and the answer to ten times as many if that is not a plain refusal. */
const LIMITS = [
  ["heroes", 500, (n) => playerFile(heroes(n))],
  ["heroes with full notes", 500, (n) => playerFile(heroes(n, { notes: text(100_000, "語") }))],
  ["characters of notes", 100_000, (n) => heroFile({}, { notes: text(n, "🎲") })],
  ["characters of a name", 80, (n) => heroFile({ name: text(n) })],
  ["items", 500, (n) => heroFile({ items: items(n) })],
  ["counters", 50, (n) => heroFile({ extras: list(n, (i) => ({ id: i + 1, name: `Counter ${i}`, kind: "counter" })) })],
  ["ticked sections", 2000, (n) => heroFile({ ticks: list(n, (i) => ({ section: `${1e5 + i}`, count: 12 })) })],
  ["bookmarks of 500 items", 100, (n) => playerFile(heroes(1, { noted: 500, bookmarks: n }))],
  ["steps", 100_000, (n) => playerFile(heroes(1, { steps: n })), EITHER],
  ["steps with 500 items", 100_000, (n) => playerFile(heroes(1, { steps: n, noted: 500 })), EITHER],
  ["turns", 100_000, (n) => playerFile(heroes(1, { turns: n })), [...EITHER, ...TURNED_AWAY]],
  ["titles", 1000, (n) => playerFile(playedMaps(n, {}))],
  ["attempts", 50_000, (n) => playerFile(playedMaps(1, { attempts: n }))],
  ["visits", 2_000_000, (n) => playerFile(playedMaps(1, { visits: n }))],
  ["visits to different sections", 2_000_000, (n) => playerFile(playedMaps(1, { visits: n, sections: n }))],
  ["events in 1,000 visits", 500, (n) => oneMap({ attempts: [{ number: 1, visits: list(1000, (i) => withEvents(i, n)) }] })],
  ["characters of a section's note", 1000, (n) => playerFile(notedMaps(1, { length: n }))],
  ["notes on each of 50 sections", 1000, (n) => playerFile(notedMaps(1, { sections: 50, notes: n }))],
  ["noted sections", 150_000, (n) => playerFile(notedMaps(1, { sections: n }))],
  ["learners", 50, (n) => playerFile({ learners: list(n, (i) => ({ name: `Learner ${i}` })) })],
  ["creatures", 10_000, (n) => playerFile({ roster: list(n, (i) => creature(i, 1000)) })],
  ["characters of 100 creatures' traits", 20_000, (n) => playerFile({ roster: list(100, (i) => creature(i, n)) })],
  ["encounters", 500, (n) => playerFile(encounters(n, { combatants: 20 }))],
  ["combatants", 200, (n) => playerFile(encounters(1, { combatants: n, conditions: 20, blocks: 24 }))],
  ["conditions", 20, (n) => playerFile(encounters(1, { combatants: 200, conditions: n }))],
  ["stat blocks of 40 KB", 24, (n) => playerFile(encounters(1, { combatants: 200, blocks: n }))],
  ["large rulebooks with heroes", 100, (n) => playerFile(ownBooks(n, { actions: 100, effects: 50 }))],
  ["bytes of a rulebook", 256 * 1024, (n) => playerFile({ rulebooks: [{ text: rulebook({ more: "#" }).padEnd(n, "x") }] })],
  ["bytes of a state", 4 * MIB, (n) => heroFile({ unknown: text(n - MARGIN) })],
  ["bytes of a bookmark", 4 * MIB, (n) => heroFile({}, { bookmarks: [{ character: character({ unknown: text(n - MARGIN) }) }] })],
  ["bytes of a step", 4 * MIB, (n) => heroFile({}, { journal: { steps: [{ changes: [{ ...TAP, unknown: text(n - MARGIN) }] }] } }), EITHER],
  ["bytes of a file", 1024 * MIB, padded, TOO_LARGE],
];

/** @param {number} index @param {number} count */
function withEvents(index, count) {
  return { ...visit(index), events: list(count, () => FOUND) };
}

/** A list of the smallest elements that there can be, which cost the most memory for their size. */
const dust = (/** @type {number} */ bytes, element = "{}") =>
  joined("[", repeated(`${element},`, bytes / (element.length + 1)), `${element}]`);

/** Files that no play would make. Harp may take or refuse each, at the size of a part, and at ten and a hundred times that. */
const ODD_SHAPES = {
  "nested lists": (bytes) => heroFile({}, { unknown: nested(bytes / 2) }),
  "nested lists in a state": (bytes) => heroFile({ unknown: nested(bytes / 2) }),
  "nested lists in a step": (bytes) => heroFile({}, { journal: { steps: [{ changes: nested(bytes / 2) }] } }),
  "unknown keys": (bytes) => heroFile({}, { unknown: keyed(bytes / 12, String, 0) }),
  stats: (bytes) => heroFile({ stats: keyed(bytes / 24, (i) => `s${i}`, { value: 1 }) }),
  "one key": (bytes) => joined('{"format":"harp-player",', text(bytes), ":0}"),
  notes: (bytes) => heroFile({}, { notes: text(bytes) }),
  "a title": (bytes) => oneMap({ title: text(bytes) }),
  "tiny items": (bytes) => heroFile({ items: dust(bytes, '{"id":1,"name":"a"}') }),
  "tiny combatants": (bytes) => heroFile({ fight: { combatants: dust(bytes, '{"id":1,"name":"a"}') } }),
  "empty steps": (bytes) => heroFile({}, { journal: { steps: dust(bytes, '{"changes":[]}') } }),
  "changes in one step": (bytes) => heroFile({}, { journal: { steps: [{ changes: dust(bytes, '{"type":"fight-started"}') }] } }),
  "numbers in one change": (bytes) => heroFile({}, { journal: { steps: [{ changes: [{ unknown: dust(bytes, "0"), ...TAP }] }] } }),
  "empty sections": (bytes) => oneMap({ sections: keyed(bytes / 12, String, {}) }),
  "maps of one title": (bytes) => playerFile({ maps: dust(bytes, '{"book":"harp"}') }),
};

const learners = playerFile({ learners: dust(24 * MIB, '{"name":"a"}') });

export const OWN_FILES = [
  ...LIMITS.flatMap(([what, limit, file, beyond = TURNED_AWAY]) => [
    importing(`own: ${limit.toLocaleString("en")} ${what}`, file(limit), ACCEPTED, { whole: true }),
    importing(`own: ${limit.toLocaleString("en")} ${what} ×10`, file(10 * limit), beyond, { chunked: true }),
  ]),
  ...Object.entries(ODD_SHAPES).flatMap(([what, file]) =>
    [4, 40, 400].map((size) =>
      importing(`odd: ${size} MiB of ${what}`, file(size * MIB - MARGIN), [...EITHER, ...TURNED_AWAY], { chunked: true }),
    ),
  ),
  importing("own: 1,900,000 learners", learners, TURNED_AWAY),
  importing("own: 10 GiB, with its length given", padded(10_240 * MIB), TOO_LARGE),
  importing("own: three heroes of 500 items and 100 bookmarks", playerFile(heroes(3, { noted: 500, bookmarks: 100 })), ACCEPTED, {
    whole: true,
  }),
  importing("own: five heroes of 100,000 steps", playerFile(heroes(5, { steps: 100_000 })), ACCEPTED, { whole: true }),
];
