// Makes a case for inputs.js out of a file.

import { ACCEPTED, CUT, REFUSED, expect } from "./player.js";
import { Tally, readPages, roundTrip } from "./reading.js";

/** Harp may hang up once it has refused a file, and the sender then misses the reply. */
export const TURNED_AWAY = [...REFUSED, CUT];
/** For a file that Harp may trim or refuse. */
export const EITHER = [...ACCEPTED, ...REFUSED];

/**
 * The import must answer one of `statuses`. What is accepted must then be readable, and what is refused must leave nothing.
 * @param {string} name
 * @param {import("./json.js").Source} file
 * @param {number[]} statuses
 * @param {import("./player.js").Options & {whole?: boolean, seconds?: number}} options Whether all of it must be kept; the time allowed.
 * @returns {import("../inputs.js").Case}
 */
export function importing(name, file, statuses, { whole, seconds = Infinity, ...options } = {}) {
  return {
    name,
    async run(player, answered) {
      const start = performance.now();
      const reply = await player.upload(file, options);
      answered(reply.status);
      expect(reply, statuses, "import");
      if (performance.now() - start > 1000 * seconds) throw new Error(`the answer took more than ${seconds} s`);
      if (ACCEPTED.includes(reply.status)) {
        await readPages(player, reply.location);
        return roundTrip(player, whole ? new Tally().addFile(file) : undefined);
      }
      const left = Object.entries(await player.everything()).find(([, it]) => Array.isArray(it) && it.length > 0);
      if (left) throw new Error(`a refused file left ${left[0]}`);
    },
  };
}
