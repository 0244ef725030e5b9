// Many heavy requests at once. Any of them may be turned away as busy or cut off, but some must be served, and Harp must go on.

import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import { encounters, heroFile, heroes, ownBooks, playedMaps, playerFile } from "../support/files.js";
import { MIB, joined, json, repeated, text } from "../support/json.js";
import { ACCEPTED, CUT, Player, REFUSED, expect, isBusy } from "../support/player.js";

/**
 * @typedef {import("../support/player.js").Reply} Reply
 * @typedef {{player: Player, sheet: string, encounter: string, map: string}} Owner A player with one of each heavy thing.
 * @typedef {(owner: Owner) => Promise<Reply[]>} Load
 */

/** Shorter than Harp's patience with a silent client. */
const HOLD_MS = 10_000;
const ONCE = { once: true };

/** @param {Player} player @returns {Promise<Owner>} */
async function furnish(player) {
  const sheet = await player.import(playerFile(heroes(1, { noted: 500, bookmarks: 100, notes: text(100_000, "<") })));
  const map = await player.import(playerFile(playedMaps(1, { first: 1, visits: 100_000, sections: 5000 })));
  await player.import(playerFile(encounters(1, { combatants: 200, conditions: 20, blocks: 24 })));
  return { player, sheet, map, encounter: /\/encounters\/[\da-f-]{36}/.exec((await player.get("/encounters")).text)[0] };
}

/** @param {number} count @param {number[]} statuses @param {(owner: Owner) => Promise<Reply>} send @returns {Load} */
function many(count, statuses, send) {
  const checked = (/** @type {Reply} */ reply) => (isBusy(reply) || reply.status === CUT ? reply : expect(reply, statuses, "one of them"));
  return (owner) => Promise.all(Array.from({ length: count }, async () => checked({ ...(await send(owner)), text: "" })));
}

/** Uploads by different players. @returns {Load} */
function uploads(/** @type {number} */ count, file, /** @type {number[]} */ statuses, options = {}) {
  return many(count, statuses, ({ player }) => new Player(player.server).upload(file, { ...ONCE, ...options }));
}

/** Opens connections that each send this and then neither send nor read. @param {(owner: Owner) => string} start @returns {Load} */
function holding(/** @type {number} */ count, start) {
  return async (owner) => {
    const [sockets, bytes] = [[], Buffer.from(start(owner))];
    for (let index = 0; index < count; index++) {
      const socket = connect({ host: "127.0.0.1", port: owner.player.server.port });
      // Harp is free to hang up on them.
      socket.on("error", () => {}).write(bytes);
      sockets.push(socket);
      if (index % 100 === 99) await sleep(10);
    }
    await sleep(HOLD_MS);
    for (const socket of sockets) socket.destroy();
    return [];
  };
}

/** A request's head, without the blank line that ends it. @param {Owner} owner @param {string} request */
const head = ({ player }, request) => `${request} HTTP/1.1\r\nHost: 127.0.0.1:${player.server.port}\r\nCookie: ${player.cookie}\r\n`;

/** @param {number} count @param {(owner: Owner) => string} path */
const readers = (count, path) => many(count, [200], (owner) => owner.player.get(path(owner), ONCE));

/** @param {number} count @param {(owner: Owner) => string} path */
const slowReaders = (count, path) => holding(count, (owner) => `${head(owner, `GET ${path(owner)}`)}\r\n`);

/** Posts whose last byte never comes. @param {number} count @param {string} path @param {number} bytes */
function slowSenders(count, path, bytes) {
  const headers = `Content-Type: application/x-www-form-urlencoded\r\nContent-Length: ${bytes}\r\n\r\n`;
  return holding(count, (owner) => head(owner, `POST ${path}`) + headers + "text=".padEnd(bytes - 1, "x"));
}

const longNotes = json({ hpMax: 32, notes: text(63 * MIB) });
const largeForm = joined("text=", repeated("<", 2 * MIB - 5));

/** @type {Record<string, Load>} */
const LOADS = {
  "16 imports of 30,000 turns": uploads(16, playerFile(heroes(1, { turns: 30_000 })), ACCEPTED),
  "16 foreign files of 63 MiB": uploads(16, longNotes, [...ACCEPTED, ...REFUSED]),
  "16 pasted texts of 63 MiB": uploads(16, longNotes, [...ACCEPTED, ...REFUSED], { as: "text", chunked: true }),
  "16 imports of 20 large rulebooks": uploads(16, playerFile(ownBooks(20, { actions: 100, effects: 30 })), ACCEPTED),
  "320 forms of 2 MiB": many(320, REFUSED, ({ player }) => player.post("/rulebooks", largeForm, ONCE)),
  "80 exports": readers(80, () => "/export"),
  "640 maps": readers(640, ({ map }) => map),
  "640 odds": readers(640, () => "/odds?dice=100d100"),
  "1,000 sheets": readers(1000, ({ sheet }) => sheet),
  "1,000 encounters": readers(1000, ({ encounter }) => encounter),
  "80 exports that are not read": slowReaders(80, () => "/export"),
  "1,000 sheets that are not read": slowReaders(1000, ({ sheet }) => sheet),
  "10,000 streams of events": slowReaders(10_000, () => "/events"),
  "10,000 unfinished heads of 60 KB": holding(10_000, (owner) => `${head(owner, "GET /")}Padding: ${"x".repeat(60_000)}`),
  "10,000 unfinished forms of 16 KiB": slowSenders(10_000, "/rulebooks", 16 * 1024),
  "320 unfinished forms of 2 MiB": slowSenders(320, "/rulebooks", 2 * MIB),
  "80 unfinished imports of 60 MiB": slowSenders(80, "/import", 60 * MIB),
};

/** A mix that leaves connections free, so that each kind of work gets its turn. */
const MIX = [
  ...Object.entries(LOADS).flatMap(([name, load]) => (name.startsWith("10,000") ? [] : [load])),
  slowReaders(3000, () => "/events"),
];

/** @type {import("../inputs.js").Case[]} */
export const CROWDS = [...Object.entries(LOADS).map(([name, load]) => [name, [load]]), ["a mix of them all", MIX]].map(([name, loads]) => ({
  name: `at once: ${name}`,
  async run(player, answered) {
    const owner = await furnish(player);
    const replies = (await Promise.all(loads.map((load) => load(owner)))).flat();
    const served = replies.filter((reply) => reply.status !== CUT && !isBusy(reply)).length;
    if (replies.length > 0) answered(`${served}/${replies.length}`);
    if (replies.length > 0 && served === 0) throw new Error("none was served");
    // Harp needs a moment to notice the connections that have closed.
    await sleep(1000);
    const newcomer = new Player(player.server);
    expect(await newcomer.tap(await newcomer.import(heroFile())), ACCEPTED, "a tap afterwards");
  },
}));
