// Kills Harp at random moments while several players write. Nothing acknowledged may be lost, done twice, or done in part.

import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { CAP, CappedServer } from "./support/server.js";
import { Table, faultOf } from "./support/table.js";
import { Mover, Reader } from "./support/writers.js";

const KILLS = Number(process.env.KILLS || 1000);
const SEED = Number(process.env.SEED || 1);
const KILLS_PER_CHECK = 50;

/** Returns a source of numbers between 0 and 1. @param {number} stream Tells apart those of one seed. */
function seeded(stream) {
  let state = (SEED * 7919 + stream * 104729) % 2147483647;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

const counts = {};
/** @type {import("./support/writers.js").Count} */
function count(write, outcome) {
  (counts[write] ??= { acknowledged: 0, whole: 0, absent: 0 })[outcome] += 1;
}

const [server, random] = [new CappedServer(), seeded(0)];
const [smallMover, largeMover] = [400, 4000].map((turns) => new Mover(server, turns, count));
const writers = [...[1, 2, 3].map((stream) => new Reader(server, seeded(stream), count)), smallMover, largeMover];

async function kill() {
  if (server.fault) throw new Error(server.fault);
  await server.stop("SIGKILL");
}

/** Most lives are short. Some go on until the longest write is over, so that those after it get their share of kills. */
async function live() {
  const [{ stage }, isLong, share] = [largeMover, random() < 0.2, random()];
  for (const end = Date.now() + 5000; isLong && largeMover.stage === stage && Date.now() < end;) await sleep(5);
  await sleep(share * (isLong ? 150 : 400));
}

async function playAndKill() {
  await Promise.all([...writers.map((it) => it.play()), live().then(kill)]);
  await server.start();
  // Some restarts are killed too, while they may be clearing up after the last kill.
  if (random() < 0.1) {
    await sleep(30 * random());
    await kill();
    await server.start();
  }
  await Promise.all(writers.map((it) => it.verify()));
}

console.log(`${CAP} The seed is ${SEED}.`);
let kills = 0;
const fault = await faultOf(async () => {
  await server.start();
  for (const writer of writers) await writer.begin();
  while (kills < KILLS) {
    kills += 1;
    await playAndKill();
    if (kills % KILLS_PER_CHECK === 0 || kills === KILLS) server.check();
    if (kills % 100 === 0) console.log(`${kills} kills; the database is ${(statSync(server.database).size / 1e6).toFixed(0)} MB`);
  }
});

const table = new Table({ Write: 28, Acknowledged: 12, "Cut off, whole": 15, "Cut off, absent": 16 });
for (const write of Object.keys(counts).sort()) table.add([write, ...Object.values(counts[write])]);
table.add([`${kills} kills`, "", "", ""], fault);
table.end();
if (fault) {
  await server.stop();
  console.log(`The database is kept in ${server.folder}`);
} else {
  await server.discard();
}
