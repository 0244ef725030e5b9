// Other tools' files, grown from the samples in tests/data, and the ways in which a file can be encoded and sent.

import { createCipheriv } from "node:crypto";
import { readFileSync } from "node:fs";

import { heroFile, heroes, playerFile } from "../support/files.js";
import { EITHER, TURNED_AWAY, importing } from "../support/importing.js";
import { MIB, joined, json, keyed, list, repeated, text } from "../support/json.js";
import { ACCEPTED, TOO_LARGE } from "../support/player.js";

/** @typedef {import("../support/json.js").Source} Source */

/** Room for the rest of a sample. */
const MARGIN = 32 * 1024;
const LIMIT = 64 * MIB - MARGIN;

/** By sample, the paths of the lists, objects and strings to grow. */
const PARTS = {
  "original-sheet": "items diceHistory notes talent items/0",
  "kai-chronicles": `currentState/actionChart/backpackItems currentState/actionChart/kaiMonasterySafekeeping
    currentState/actionChart/kaiDisciplines/disciplines currentState/actionChart/beltPouch currentState/actionChart/annotations
    currentState/sectionStates/sectionStates currentState/sectionStates/sectionStates/sect77/combats previousBooksState`,
  "gamebook-tracker": `books books/0/notebook books/0/state/graph books/0/state/graph/1/choices books/0/state/playthroughs
    books/0/state/playthroughs/0/path books/0/state/playthroughs/0/charSheet/fields`,
  "ff-companion": "enemies log decisionLog notes/equipment book map/image",
  dagda: "snapshot/notes snapshot/saveSlots snapshot/party/character/inventory/items snapshot/party/character/name",
  "dagda-compagnon": "aventure/armes aventure/effets aventure/combats aventure/plans aventure/plans/0/cases aventure/notes",
  "improved-initiative": "Creatures.c1/Traits Creatures.c1/Traits/0/Content Creatures.c1/Name SavedEncounters.e1/Combatants",
  "5e-database": "0/actions 0/actions/0/desc 0/speed 0/proficiencies",
};

const sample = (/** @type {string} */ tool) => readFileSync(`tests/data/${tool}.json`, "utf8");

/** Returns a value like this one, of this size. Half of a list is its own first element, and the rest is the smallest element. */
function grown(value, /** @type {number} */ bytes) {
  if (typeof value !== "object" || value === null) return joined('"', repeated("ab, c\\n", bytes / 7), '"');
  const first = Object.values(value)[0] ?? null;
  const size = Buffer.byteLength(JSON.stringify(first)) + 1;
  if (!Array.isArray(value)) {
    const prefix = Object.keys(value).includes("sect1") ? "sect" : "";
    return keyed(Math.floor(bytes / (size + prefix.length + 11)), (index) => `${prefix}${1e7 + index}`, first);
  }
  return joined("[", repeated(`${JSON.stringify(first)},`, bytes / 2 / size), repeated("0,", bytes / 4), "0]");
}

/** @param {string} tool @param {string} path @param {number} bytes */
function grownSample(tool, path, bytes) {
  const [file, keys] = [JSON.parse(sample(tool)), path.split("/")];
  const parent = keys.slice(0, -1).reduce((it, key) => it[key], file);
  parent[keys.at(-1)] = grown(parent[keys.at(-1)], bytes);
  return json(file);
}

/** @param {Source} file @param {BufferEncoding} encoding @returns {Source} */
function encoded(file, encoding) {
  return function* () {
    for (const piece of file()) yield Buffer.from(piece, encoding);
  };
}

/** The same random bytes each time. @param {number} bytes @returns {Source} */
function noise(bytes) {
  return function* () {
    const cipher = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16));
    for (let left = bytes; left > 0; left -= MIB) yield cipher.update(Buffer.alloc(Math.min(left, MIB)));
  };
}

const withNotes = (/** @type {number} */ length, character = "x") => json({ hpMax: 32, notes: text(length, character) });
const withMark = (/** @type {Source} */ file) => encoded(joined("\ufeff", file), "utf16le");
const monster = (/** @type {number} */ index) => ({ ...JSON.parse(MONSTER), name: `Monster ${index}` });
const MONSTER = JSON.stringify(JSON.parse(sample("5e-database"))[0]);

/** A file of this many bytes, the answer at the limit, and how it is sent. */
const FORMS = {
  ...Object.fromEntries(
    Object.keys(PARTS).map((tool) => [`${tool} and spaces`, [(bytes) => joined(sample(tool), repeated(" ", bytes)), ACCEPTED]]),
  ),
  "random bytes": [noise, TURNED_AWAY, { seconds: 3 }],
  "a ZIP": [(bytes) => joined("PK\x03\x04", noise(bytes)), TURNED_AWAY, { seconds: 3 }],
  "unknown JSON": [(bytes) => joined("[", repeated("{},", bytes / 3), "{}]"), TURNED_AWAY],
  "open brackets": [(bytes) => repeated("[", bytes), TURNED_AWAY],
  "nested lists": [(bytes) => joined('{"hpMax":32,"items":', repeated("[", bytes / 2), repeated("]", bytes / 2), "}"), EITHER],
  "nested save slots": [(bytes) => joined(repeated('{"snapshot":{"saveSlots":[', bytes / 29), repeated("]}}", bytes / 29)), EITHER],
  "unknown keys": [(bytes) => json({ hpMax: 32, unknown: keyed(Math.floor(bytes / 13), (index) => `${1e7 + index}`, 0) }), EITHER],
  "a string in a string": [
    (bytes) => joined('{"harp-of-four-seasons":"{\\"hpMax\\":32,\\"notes\\":\\"', repeated("x", bytes), '\\"}"}'),
    EITHER,
  ],
  "UTF-16": [(bytes) => withMark(withNotes(bytes / 2, "語")), EITHER],
  "Windows-1252": [(bytes) => encoded(withNotes(bytes, "\x80"), "latin1"), EITHER],
  "pasted text": [withNotes, EITHER, { as: "text" }],
  "pasted text to be shown again": [(bytes) => repeated("<", bytes), TURNED_AWAY, { as: "text" }],
  "URL-encoded text": [withNotes, EITHER, { as: "encoded" }],
};

/** @param {string} what @param {(bytes: number) => Source} file @param {number[]} statuses @param {object} [options] */
function atThreeSizes(what, file, statuses, options) {
  return [
    // A smaller file may pass a count that a larger one is refused for, and so cost more.
    importing(`foreign: 4 MiB of ${what}`, file(4 * MIB - MARGIN), statuses, options),
    importing(`foreign: 64 MiB of ${what}`, file(LIMIT), statuses, options),
    importing(`foreign: 64 MiB of ${what} ×10`, file(10 * LIMIT), statuses === TURNED_AWAY ? statuses : TOO_LARGE, {
      ...options,
      chunked: true,
    }),
  ];
}

const journey = playerFile(heroes(1, { name: "Maëlle", turns: 100_000 }));
const history = json({ hpMax: 32, diceHistory: list(350_000, () => "1d6") });

export const FOREIGN_FILES = [
  ...Object.entries(PARTS).flatMap(([tool, paths]) =>
    paths.split(/\s+/).flatMap((path) => {
      const what = `${tool} ${path.split("/").slice(-2).join("/")}`;
      return atThreeSizes(what, (bytes) => grownSample(tool, path, bytes), EITHER);
    }),
  ),
  ...Object.entries(FORMS).flatMap(([what, form]) => atThreeSizes(what, ...form)),
  importing("foreign: 350,000 history entries", history, ACCEPTED),
  importing("foreign: 10,000 monsters", list(10_000, monster), ACCEPTED),
  importing("foreign: 10,000 monsters ×10", list(100_000, monster), [...EITHER, ...TOO_LARGE], { chunked: true }),
  importing("foreign: 640 MiB, with its length given", withNotes(10 * LIMIT), TOO_LARGE),
  importing("sent: 100,000 turns in UTF-16", withMark(journey), ACCEPTED),
  importing("sent: 100,000 turns in Windows-1252", encoded(journey, "latin1"), ACCEPTED),
  importing("sent: 100,000 turns, pasted", journey, ACCEPTED, { as: "text", whole: true }),
  importing("sent: 100,000 turns, URL-encoded", journey, ACCEPTED, { as: "encoded", whole: true }),
  importing("sent: 400 MiB of notes in UTF-16", withMark(heroFile({}, { notes: text(200 * MIB, "語") })), TURNED_AWAY),
];
