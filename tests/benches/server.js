// Measures durable taps a second, memory, and the time to start. See docs/performance.md.

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { createCrowd, memory } from "./support/crowd.js";
import { median, quantile, repeat, spread, timed } from "./support/figures.js";
import { tapUnderLoad } from "./support/tapping.js";

/** @typedef {Awaited<ReturnType<typeof createCrowd>>} Crowd */

const ROUNDS = 5;
const SECONDS = 5;
const BARE_ROWS = 15_000;
const STARTS = 11;

/**
 * Returns how many commits a second the `sqlite3` command makes, of one small row each.
 * @param {string} folder
 */
async function bareSqlite(folder) {
  const setUp = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS taps (hp);\n";
  const input = setUp + "INSERT INTO taps VALUES (1);\n".repeat(BARE_ROWS);
  return (1000 * BARE_ROWS) / (await timed(() => execFileSync("sqlite3", [join(folder, "bare.db")], { input })));
}

/**
 * Returns the milliseconds from starting the process to receiving a whole sheet.
 * @param {Crowd} crowd
 */
async function coldStart({ server, players: [{ sheet, cookie }] }) {
  await server.stop("SIGTERM");
  return timed(async () => {
    await server.start();
    const page = await (await fetch(server.url + sheet, { headers: { cookie } })).text();
    if (!page.includes('id="sheet-main"')) throw new Error("The first answer is not a sheet");
  });
}

/**
 * Kills Harp, and fails unless every tap that it answered is in the file.
 * @param {Crowd} crowd
 */
async function checkStored({ server, players }) {
  await server.stop();
  const [stored, answered] = [Number(server.sql("SELECT count(*) FROM steps")), players.reduce((sum, it) => sum + it.step, 0)];
  if (stored !== answered) throw new Error(`${answered} steps were answered, but ${stored} are stored`);
}

const [small, large] = [await createCrowd(1000), await createCrowd(100_000)];
try {
  console.log(`The large database: ${(statSync(large.server.database).size / 1e6).toFixed(0)} MB`);
  for (const [name, it] of Object.entries({ small, large })) {
    const starts = await repeat(STARTS, () => coldStart(it));
    await sleep(2000);
    console.log(`${name}: start to first answer ${spread(starts)} ms; idle ${memory(it, "VmRSS").toFixed(1)} MB`);
  }

  // The three take turns, so that noise on the machine affects them alike.
  const rounds = await repeat(ROUNDS, async () => ({
    bare: await bareSqlite(small.server.folder),
    small: await tapUnderLoad(small.server.port, small.players, SECONDS),
    large: await tapUnderLoad(large.server.port, large.players, SECONDS),
  }));
  console.log(`Bare SQLite: ${spread(rounds.map((it) => it.bare))} commits a second`);
  for (const [name, it] of Object.entries({ small, large })) {
    const [rates, times] = [rounds.map((round) => round[name].rate), rounds.flatMap((round) => round[name].times)];
    const waits = `median ${median(times).toFixed(0)} ms, p99 ${quantile(times, 0.99).toFixed(0)} ms`;
    console.log(`${name}: ${spread(rates)} taps a second; ${waits}; peak ${memory(it, "VmHWM").toFixed(1)} MB`);
    await checkStored(it);
  }
  console.log(
    `small ÷ bare: ${spread(
      rounds.map((it) => it.small.rate / it.bare),
      2,
    )}`,
  );
  console.log(
    `large ÷ small: ${spread(
      rounds.map((it) => it.large.rate / it.small.rate),
      2,
    )}`,
  );
} finally {
  await Promise.all([small.server.discard(), large.server.discard()]);
}
