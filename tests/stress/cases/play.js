// Heavy inputs that come through forms, or that take more than one request to do their harm.

import { randomUUID } from "node:crypto";

import { repeat, timed } from "../../benches/support/figures.js";
import { heroFile, map, ownBooks, playerFile, rulebook } from "../support/files.js";
import { EITHER, TURNED_AWAY } from "../support/importing.js";
import { MIB, joined, list, repeated } from "../support/json.js";
import { ACCEPTED, CUT, REFUSED, TOO_LARGE, expect } from "../support/player.js";
import { readPages, roundTrip } from "../support/reading.js";

/** @typedef {import("../inputs.js").Case} Case */

const EMPTY_VARIABLES = ["PUBLIC_URL", "BACKUP_DIR", "TRUSTED_PROXY", "PLAYER_QUOTA", "NO_ARITHMANCY", "RATE_LIMIT", "LISTEN", "DB"];

/** A book that Harp may refuse. If it does not, a hero of it acts ten times, and all must be readable. @returns {Case} */
function playing(/** @type {string} */ name, /** @type {string} */ text, statuses = EITHER) {
  return {
    name: `play: ${name}`,
    async run(player, answered) {
      const reply = await player.upload(() => [text], {}, "/rulebooks/upload");
      answered(reply.status);
      if (expect(reply, statuses, "the rulebook").status !== 303) return;
      const book = /[\da-f-]{36}/.exec(reply.location)[0];
      const sheet = await player.submit(`/characters/new/start?book=${book}`, { draft: randomUUID(), quick: true });
      await repeat(10, () => player.submit(`${sheet}/actions`, { do: "perform", action: "act_number_0" }));
      await readPages(player);
      await roundTrip(player);
    },
  };
}

/** @param {number} attempts @returns {Case} */
function playingOnceMore(attempts) {
  return {
    name: `play: a map of ${attempts.toLocaleString("en")} attempts, once more`,
    async run(player, answered) {
      await player.import(playerFile({ maps: [map(0, { attempts: list(attempts, (index) => ({ number: index + 1 })) })] }));
      const reply = await player.post("/characters/new/start", { draft: randomUUID(), quick: true, title: "Book 0" });
      answered(reply.status);
      if (expect(reply, attempts < 50_000 ? ACCEPTED : EITHER, "a new hero").status === 303) {
        await player.submit(`${reply.location}/actions`, { do: "turn", section: 1 });
      }
      await readPages(player);
      await roundTrip(player);
    },
  };
}

/** One more rulebook must not make the shelf much slower, as it would by emptying a cache. @returns {Case} */
function oneMoreBook(/** @type {string} */ size, /** @type {object} */ shape) {
  return {
    name: `play: the shelf with a 33rd ${size} rulebook`,
    async run(player, answered) {
      const shelfTime = async () => Math.min(...(await repeat(3, () => timed(() => player.sheets()))));
      await player.import(playerFile(ownBooks(32, shape)));
      const before = await shelfTime();
      await player.import(playerFile(ownBooks(1, { first: 32, ...shape })));
      const after = await shelfTime();
      answered(`${after.toFixed(0)} ms`);
      if (after > 2 * before + 20) throw new Error(`it took ${before.toFixed(0)} ms with 32`);
    },
  };
}

/** Posts a form, to a hero's sheet unless its path is whole. @returns {Case} */
function posting(/** @type {string} */ name, /** @type {string} */ path, form, /** @type {number[]} */ statuses) {
  return {
    name: `form: ${name}`,
    async run(player, answered) {
      const sheet = await player.import(heroFile());
      const reply = await player.post(path.startsWith("/") ? path : `${sheet}/${path}`, form, { chunked: true });
      answered(reply.status);
      expect(reply, statuses, path);
      await readPages(player);
      await roundTrip(player);
    },
  };
}

/** What is counted, its limit, a path, a form of that many, and the answers at the limit and at ten times it. */
const FORMS = [
  ["characters of notes", 100_000, "notes", (n) => joined("notes=", repeated("%F0%9F%8E%B2", n)), ACCEPTED],
  ["characters of a section's note", 1000, "section", (n) => ({ section: 1, note: "n".repeat(n) }), ACCEPTED],
  ["things in an entry", 30, "actions", (n) => ({ do: "add-item", interpret: true, name: names(n, "", ", ") }), ACCEPTED],
  ["printed foes", 200, "fight", (n) => ({ do: "add", name: names(n, " DEX 6 HP 9", "\n") }), ACCEPTED],
  ["bytes of empty fields", 2 * MIB, "actions", (n) => repeated("a=&", n / 3), [400, ...REFUSED], TOO_LARGE],
  ["bytes to be shown again", 2 * MIB, "/rulebooks", (n) => joined("text=", repeated("<", n - 5)), REFUSED, TOO_LARGE],
  ["bytes of nested TOML", 256 * 1024, "/rulebooks", (n) => joined("text=a%3D", repeated("[", n - 2)), REFUSED],
  ["bytes of TOML tables", 256 * 1024, "/rulebooks", (n) => joined("text=a%3D[", repeated("{a%3D1},", n / 6 - 1), "]"), REFUSED],
];

/** @param {number} count @param {string} suffix @param {string} separator */
function names(count, suffix, separator) {
  return Array.from({ length: count }, (_, index) => `Rat${index.toString(26).replace(/\d/g, (it) => "qrstuvwxyz"[it])}${suffix}`).join(
    separator,
  );
}

const NAMELESS_ITEM = '[items.blank]\nname=""\n';

/** @type {Case[]} */
export const PLAY = [
  playing("a stat's name of 200,000 characters, in 100 effects", rulebook({ statName: "n".repeat(200_000), effects: 100 })),
  playing("a stat's name of 2,000,000 characters", rulebook({ statName: "n".repeat(2_000_000), effects: 100 }), TURNED_AWAY),
  playing("100 actions of 50 effects", rulebook({ actions: 100, effects: 50 })),
  playing("100 actions of 100 effects", rulebook({ actions: 100, effects: 100 })),
  playing("100 actions of 100 effects ×10", rulebook({ actions: 1000, effects: 100 }), TURNED_AWAY),
  playing("an item with no name", `start=[{give="blank"}]\n${rulebook({ more: NAMELESS_ITEM })}`),
  playingOnceMore(10_000),
  playingOnceMore(50_000),
  oneMoreBook("small", { actions: 20, effects: 10 }),
  oneMoreBook("large", { actions: 100, effects: 30 }),
  ...FORMS.flatMap(([what, limit, path, form, within, beyond = TURNED_AWAY]) => [
    posting(`${limit.toLocaleString("en")} ${what}`, path, form(limit), within),
    posting(`${limit.toLocaleString("en")} ${what} ×10`, path, form(10 * limit), beyond),
  ]),
  {
    name: "form: a head of 64 KiB ×10",
    run: async (player, answered) => answered(expect(await player.get(`/books?q=${"a".repeat(640 * 1024)}`), [414, 431, CUT], "it").status),
  },
  {
    name: "start: empty variables",
    environment: EMPTY_VARIABLES.map((name) => `HARP_${name}=`),
    run: (player) => player.import(heroFile()),
  },
];
