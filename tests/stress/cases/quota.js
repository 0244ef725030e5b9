// A player who is filled to the default quota, in each of several ways.

import { creature, encounters, heroes, notedMaps, playedMaps, playerFile } from "../support/files.js";
import { MIB, list, sizeOf } from "../support/json.js";
import { ACCEPTED, expect } from "../support/player.js";
import { Tally, readPages, roundTrip } from "../support/reading.js";

/** @typedef {import("../inputs.js").Case} Case */

/** Once this much has been accepted, there is plainly no quota. */
const TOO_MUCH = 1.5 * 256 * MIB;

/** The parts of the file with this number. With a `share` of 1, they take 10 to 35 MB. */
const SHAPES = {
  steps: (first, share) => heroes(1, { first, steps: 100_000 * share }),
  turns: (first, share) => heroes(1, { first, turns: 100_000 * share }),
  bookmarks: (first, share) => heroes(1, { first, noted: 500, bookmarks: 100 * share }),
  attempts: (first, share) => playedMaps(1, { first, attempts: 50_000 * share }),
  visits: (first, share) => playedMaps(1, { first, visits: 200_000 * share }),
  "section notes": (first, share) => notedMaps(1, { first, sections: 20_000 * share }),
  creatures: (first, share) => ({ roster: list(500 * share, (index) => creature(500 * first + index, 20_000)) }),
  encounters: (first, share) => encounters(20 * share, { first: 20 * first, combatants: 200, blocks: 24 }),
};

/** @param {import("../support/player.js").Reply} reply */
function expectQuota(reply) {
  if (!/quota|256/i.test(expect(reply, [413], "past the quota").alert)) throw new Error(`the quota is not named: ${reply.alert}`);
}

/** Imports until Harp refuses, and then tops up with smaller files. @returns {Case} */
function filling([what, shape]) {
  return {
    name: `quota: full of ${what}`,
    async run(player, answered) {
      const given = new Tally();
      let [number, bytes, landing] = [0, 0, undefined];
      for (const share of [1, 0.05]) {
        for (;;) {
          const file = playerFile(shape(number++, share));
          const reply = await player.upload(file);
          answered(reply.status);
          if (!ACCEPTED.includes(reply.status)) {
            expectQuota(reply);
            break;
          }
          given.addFile(file);
          landing ??= reply.location;
          if ((bytes += sizeOf(file)) > TOO_MUCH) throw new Error("no quota stopped it");
        }
      }
      if (bytes < TOO_MUCH / 10) throw new Error(`only ${(bytes / MIB).toFixed(0)} MiB fitted`);
      await readPages(player, landing);
      await roundTrip(player, given);
    },
  };
}

/** @type {Case[]} */
export const QUOTA = [
  ...Object.entries(SHAPES).map(filling),
  {
    name: "quota: duplicating and deleting, again and again",
    async run(player, answered) {
      const file = playerFile(SHAPES.bookmarks(0, 1));
      const sheet = await player.import(file);
      let copy;
      for (let copies = 0; copies < TOO_MUCH / sizeOf(file); copies++) {
        const reply = await player.post(`${sheet}/duplicate`);
        answered(reply.status);
        if (!ACCEPTED.includes(reply.status)) {
          expectQuota(reply);
          await player.submit(`${copy.replace("characters", "storage")}/delete`);
          return player.submit(`${sheet}/duplicate`);
        }
        copy = Object.values(await player.sheets()).find((it) => it !== sheet);
        await player.submit(`${copy}/delete`);
      }
      throw new Error("no quota stopped it");
    },
  },
];
