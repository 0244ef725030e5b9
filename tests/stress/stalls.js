// Measures the longest tap of one player while another's data is imported, copied, merged and deleted.

import { setTimeout as sleep } from "node:timers/promises";

import { timed } from "../benches/support/figures.js";
import { creature, encounters, heroes, map, notedMaps, playedMaps, playerFile } from "./support/files.js";
import { list } from "./support/json.js";
import { Player, expect } from "./support/player.js";
import { CAP, CappedServer } from "./support/server.js";
import { Table, chosen, faultOf } from "./support/table.js";
import { Tapper } from "./support/tapper.js";

const LONGEST_MS = 250;
const SWEEP_MS = 300_000;

const attempts = list(1000, (index) => ({ number: index + 1 }));

/** What the other player imports. Those near the quota leave room for a duplicate. */
const DATA = Object.entries({
  "1,000 attempts and 30 maps": { maps: list(31, (index) => map(0, index ? {} : { attempts })) },
  "500 items and 100 bookmarks": heroes(1, { noted: 500, letter: "🎲", bookmarks: 100 }),
  "five heroes of 100,000 steps": heroes(5, { steps: 100_000 }),
  "quota of turns": heroes(6, { turns: 100_000 }),
  "quota of bookmarks": heroes(14, { noted: 500, bookmarks: 100 }),
  "quota of attempts": playedMaps(26, { attempts: 24_000 }),
  "quota of visits": playedMaps(2, { visits: 1_000_000 }),
  "quota of section notes": notedMaps(2, { sections: 100_000 }),
  "quota of creatures": { roster: list(6000, (index) => creature(index, 20_000)) },
  "quota of encounters": encounters(190, { combatants: 200, blocks: 24 }),
}).map(([name, parts]) => ({ name, file: playerFile(parts) }));

/** Small heroes in `Book 0` and `Book 1`, so that an import and a merge each have maps to join. */
const SCOUTS = playerFile(heroes(2, { name: "Scout" }));

/** Waits for any work that goes on after its reply. The taps alone take little of a core. @param {CappedServer} server */
async function settle(server) {
  for (let before = -1, tries = 0; tries < 600 && server.busyTime - before > 0.1; tries++) {
    before = server.busyTime;
    await sleep(500);
  }
}

/**
 * Takes one player's data through every long operation.
 * @param {CappedServer} server
 * @param {import("./support/json.js").Source} file
 * @param {(operation: string, work: () => Promise<unknown>) => Promise<void>} measure
 */
async function operate(server, file, measure) {
  const [player, host, absentee] = [new Player(server), new Player(server), new Player(server)];
  await player.import(SCOUTS);
  await measure("import", () => player.import(file));

  const sheets = await player.sheets();
  const hero = sheets["Hero 0"];
  if (hero) {
    await measure("duplicate", () => player.submit(`${hero}/duplicate`));
    const copy = Object.values(await player.sheets()).find((it) => !Object.values(sheets).includes(it));
    await measure("rewind", () => player.submit(`${hero}/rewind`, { visit: 1 }));
    await measure("delete for good", async () => {
      await player.submit(`${copy}/delete`);
      await player.submit(`${copy.replace("characters", "storage")}/delete`);
    });
  }

  await measure("merge titles", async () => {
    const mapOf = async (/** @type {string} */ scout) => {
      const { text } = expect(await player.get(`${sheets[scout]}/map`), [200], "the map");
      return /\/maps\/[\da-f-]{36}/.exec(text)[0];
    };
    await player.submit(`${await mapOf("Scout 1")}/rename`, { name: "Book 0" });
    if ((await mapOf("Scout 0")) !== (await mapOf("Scout 1"))) throw new Error("the maps are still apart");
  });

  await host.import(playerFile(heroes(1, { name: "Host" })));
  const link = /\/link\/[\w-]+/.exec(expect(await host.post("/devices/link"), [200], "a link").text)[0];
  await measure("merge players", async () => {
    await player.submit(link);
    if (!(await host.sheets())["Scout 0"]) throw new Error("the players are still apart");
  });
  await measure("delete all", () => host.submit("/devices/delete-all", { confirm: true }));

  await absentee.import(SCOUTS);
  await absentee.import(file);
  await server.stop("SIGTERM");
  server.sql(`UPDATE request_keys SET created_at = 1;
    UPDATE documents SET deleted_at = 1 WHERE player_id = (SELECT player_id FROM documents ORDER BY id DESC LIMIT 1)`);
  await server.start();
  await measure("sweep", async () => {
    for (const end = Date.now() + SWEEP_MS; Number(server.sql("SELECT count(*) FROM documents WHERE deleted_at = 1")); await sleep(500)) {
      if (Date.now() > end) throw new Error("the trash is still there");
    }
  });
}

console.log(CAP);
const table = new Table({ Data: 30, Operation: 15, Seconds: 7, Taps: 6, "Longest ms": 10, "Peak MB": 7 });
for (const { name, file } of chosen(DATA)) {
  const [server, tapper] = [new CappedServer(), new Tapper()];
  const measure = async (/** @type {string} */ operation, /** @type {() => Promise<unknown>} */ work) => {
    let fault;
    tapper.start();
    const time = await timed(async () => (fault = await faultOf(work)));
    fault ??= await faultOf(() => settle(server));
    const { taps, longest, failed } = await tapper.stop();
    const faults = [fault, longest > LONGEST_MS && `more than ${LONGEST_MS} ms`, failed > 0 && `${failed} taps failed`, server.fault];
    table.add([name, operation, (time / 1000).toFixed(1), taps, longest.toFixed(0), server.peak.toFixed(0)], ...faults);
  };
  const fault = await faultOf(async () => {
    await server.start();
    await tapper.join(server);
    await operate(server, file, measure);
    server.check();
  });
  if (fault) table.add([name, "the rest", "", "", "", ""], fault);
  await Promise.all([tapper.leave(), server.discard()]);
}
table.end();
