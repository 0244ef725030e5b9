// Builds a database of many players. One plays ten steps through Harp, and SQL copies that player.

import { createHash, randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { Server } from "../../browser/support/server.js";

/** @type {Record<string, string>[]} */
const STEPS = [
  { do: "turn", section: "1" },
  { do: "add-item", name: "Coil of rope" },
  { do: "roll", dice: "2d6" },
  { do: "turn", section: "45" },
  { do: "add-item", name: "Lantern" },
  { do: "check", check: "skill" },
  { do: "adjust", stat: "hp", by: "-5" },
  { do: "turn", section: "212" },
  { do: "add-item", name: "Silver key" },
  { do: "adjust", stat: "bolt", by: "1" },
];

// Rows are interleaved, as in real use. Written hero by hero, every database page would be full, and split at its first tap.
const COPIES = `
  INSERT INTO players (id, created_at, public_ids) SELECT n, created_at, hex(randomblob(8)) FROM crowd, players;
  INSERT INTO devices (token_hash, player_id, uuid, created_at, seen_at)
    SELECT hash, n, randomblob(16), created_at, seen_at FROM crowd, devices;
  INSERT INTO documents (id, uuid, player_id, kind, version, cursor, revision, created_at, played_at, state)
    SELECT n, hero, n, kind, version, cursor, revision, created_at, played_at, state FROM crowd, documents;
  INSERT INTO steps SELECT n, number, created_at, changes, visit, section FROM crowd, steps ORDER BY number, random();
  INSERT INTO request_keys SELECT n, randomblob(32), created_at FROM crowd, request_keys ORDER BY random();
  INSERT INTO titles SELECT n, randomblob(16), n, family, name, folded, is_untitled FROM crowd, titles;
  INSERT INTO attempts SELECT n, n, number, n, reading, randomblob(16) FROM crowd, attempts;
  INSERT INTO visits SELECT n, id, section, came_from, parent, deaths, events FROM crowd CROSS JOIN visits;`;

/** @typedef {{cookie: string, sheet: string, step: number}} Player */

/** @param {Server} server @returns {Promise<Player>} */
async function firstPlayer(server) {
  const cookie = `harp_player=${"a".repeat(43)}`;
  const post = async (/** @type {string} */ path, /** @type {Record<string, string>} */ fields, headers = {}) => {
    const response = await fetch(server.url + path, { method: "POST", body: new URLSearchParams(fields), headers: { cookie, ...headers } });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    return new URL(response.url).pathname;
  };
  const sheet = await post("/import", { text: JSON.stringify({ hpMax: 32, luck: 3, talent: "stealth" }) });
  for (const step of STEPS) await post(`${sheet}/actions`, step, { "Idempotency-Key": randomUUID() });
  return { cookie, sheet, step: STEPS.length };
}

/**
 * Returns a stopped server whose database holds this many players, each with one hero.
 * @param {number} count
 */
export async function createCrowd(count) {
  const server = new Server("release");
  await server.start();
  const players = [await firstPlayer(server)];
  await server.stop("SIGTERM");

  const rows = [];
  for (let number = 2; number <= count; number++) {
    const [token, hero] = [`${number}`.padStart(43, "a"), randomUUID()];
    players.push({ cookie: `harp_player=${token}`, sheet: `/characters/${hero}`, step: STEPS.length });
    rows.push(`(${number}, x'${createHash("sha256").update(token).digest("hex")}', x'${hero.replaceAll("-", "")}')`);
  }
  const script = join(server.folder, "crowd.sql");
  writeFileSync(
    script,
    `PRAGMA cache_size = -500000; BEGIN; CREATE TEMP TABLE crowd (n, hash, hero);
    INSERT INTO crowd VALUES ${rows.join()}; ${COPIES} COMMIT;`,
  );
  server.sql(`.read ${script}`);
  return { server, players };
}

/**
 * Returns the server's current or peak memory in MB.
 * @param {{server: Server}} crowd
 * @param {"VmRSS" | "VmHWM"} figure
 */
export function memory({ server }, figure) {
  const [, kibibytes] = new RegExp(`${figure}:\\s+(\\d+)`).exec(readFileSync(`/proc/${server.process.pid}/status`, "utf8"));
  return (kibibytes * 1024) / 1e6;
}
