// Checks that what Harp has accepted can be shown, exported, and imported again.

import { appendFileSync, closeSync, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { MIB } from "./json.js";
import { ACCEPTED, Player, expect } from "./player.js";

/** @typedef {import("./json.js").Source} Source */

const LARGEST_PAGE = 32e6;

/** Each list, and the pages of its first entry. */
const PAGES = {
  "/": [],
  "/characters": ["", "/journal", "/map", "/share", "/print", "/title", "/export"],
  "/encounters": ["", "/journal"],
  "/roster": [""],
  "/rulebooks": ["", "/download"],
  "/arithmancy": ["", "/progress"],
  "/arithmancy/progress": [],
  "/devices": [],
};

/** Opens each kind of page. @param {Player} player @param {string} [landing] Where an import led. */
export async function readPages(player, landing) {
  const open = async (/** @type {string} */ path) => {
    const name = path.replace(/[\da-f-]{36}/, "ID");
    const reply = expect(await player.get(path), [200], name);
    if (reply.bytes > LARGEST_PAGE && !path.endsWith("/export")) throw new Error(`${name} is ${(reply.bytes / 1e6).toFixed(0)} MB`);
    return reply.text;
  };
  if (landing) await open(landing);
  for (const [list, pages] of Object.entries(PAGES)) {
    const first = new RegExp(`href="(${list}/[\\da-f-]{36})"`).exec(await open(list))?.[1];
    for (const page of first ? pages : []) await open(first + page);
  }
}

/** Counts a file's steps, attempts, visits, names and notes by their keys, without parsing it. */
export class Tally {
  counts = { changes: 0, number: 0, section: 0, name: 0, note: 0, text: 0 };
  #rest = "";

  /** @param {string | Buffer} piece */
  add(piece) {
    const text = this.#rest + piece.toString("latin1");
    for (const { 0: whole, 1: key, index } of text.matchAll(/"(changes|number|section|name|note|text)":/g)) {
      if (index + whole.length > this.#rest.length) this.counts[key] += 1;
    }
    this.#rest = text.slice(-16);
  }

  /** @param {Source} file */
  addFile(file) {
    for (const piece of file()) this.add(piece);
    return this;
  }

  /** @param {Tally} other @param {string} what */
  mustCover(other, what) {
    for (const [key, count] of Object.entries(other.counts)) {
      if (this.counts[key] < count) throw new Error(`${what} has "${key}" ${this.counts[key]} times, not ${count}`);
    }
  }
}

/** @param {string} path @returns {Source} */
function fromDisk(path) {
  return function* () {
    const file = openSync(path);
    try {
      for (let piece, size; (size = readSync(file, (piece = Buffer.allocUnsafe(MIB))));) yield piece.subarray(0, size);
    } finally {
      closeSync(file);
    }
  };
}

/**
 * Exports everything, imports it for a new player, and exports that. Fails if anything is lost on the way.
 * @param {Player} player
 * @param {Tally} [given] What the player imported, if Harp must have kept it all.
 */
export async function roundTrip(player, given) {
  const [path, first, second] = [join(player.server.folder, "export.json"), new Tally(), new Tally()];
  writeFileSync(path, "");
  const save = (/** @type {Buffer} */ piece) => {
    first.add(piece);
    appendFileSync(path, piece);
  };
  expect(await player.get("/export", { onData: save }), [200], "export");
  if (given) first.mustCover(given, "the export");

  const other = new Player(player.server);
  expect(await other.upload(fromDisk(path)), ACCEPTED, "importing the export");
  expect(await other.get("/export", { onData: (piece) => second.add(piece) }), [200], "the second export");
  second.mustCover(first, "the second export");
  first.mustCover(second, "the first export");
}
