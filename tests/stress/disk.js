// Runs Harp on a small file system, fills it, and frees it. It needs the right to mount, which scripts/stress arranges.

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { heroFile, heroes, playerFile } from "./support/files.js";
import { ACCEPTED, Player, expect } from "./support/player.js";
import { readPages } from "./support/reading.js";
import { CappedServer } from "./support/server.js";
import { Table, chosen, faultOf } from "./support/table.js";

const TAPS = 5000;
const RECOVERY_MS = 15_000;

/** A server on a tmpfs, with a player who taps and counts, and a hoarder. */
class Trial {
  server = new CappedServer();
  player = new Player(this.server);
  hoarder = new Player(this.server);
  taps = 0;
  imports = 0;

  get freeBytes() {
    const { bavail, bsize } = statfsSync(this.server.folder);
    return bavail * bsize;
  }

  /** @param {number} megabytes */
  async start(megabytes) {
    execFileSync("mount", ["-t", "tmpfs", "-o", `size=${megabytes * 1e6}`, "tmpfs", this.server.folder]);
    await this.server.start();
    this.sheet = await this.player.import(heroFile());
  }

  async end() {
    await this.server.stop();
    execFileSync("umount", [this.server.folder]);
    await this.server.discard();
  }

  async tap() {
    const reply = await this.player.tap(this.sheet, { key: randomUUID() });
    if (reply.status === 303) this.taps += 1;
    return reply;
  }

  /** Imports a new hero. @param {number} bookmarks Each takes about 32 KB. */
  hoard(bookmarks) {
    return this.hoarder.upload(playerFile(heroes(1, { first: this.imports++, noted: 100, bookmarks })));
  }

  /** Writes less and less, until even a tap finds no room. */
  async writeUntilRefused() {
    for (const write of [() => this.hoard(40), () => this.hoard(4), () => this.tap()]) {
      let tries = 0;
      while (expect(await write(), [...ACCEPTED, 503], "a write").status !== 503) {
        if (++tries > 10 * TAPS) throw new Error("no write was refused");
      }
    }
  }

  /** @param {boolean} isFull */
  async expectHealth(isFull) {
    const { text } = expect(await this.player.get("/healthz", { once: true }), [isFull ? 503 : 200], "/healthz");
    const { ok, output } = this.server.command("health", "--listen", `127.0.0.1:${this.server.port}`);
    if (ok === isFull || (isFull && !/full/i.test(output))) throw new Error(`harp health says: ${output}`);
    if (isFull && !/full/i.test(text)) throw new Error(`/healthz says: ${text.slice(0, 100)}`);
  }

  /** Fails unless the pages and the export work, and hold exactly the taps that were acknowledged. */
  async expectReadable() {
    await readPages(this.player);
    const stored = (await this.player.everything()).characters[0].character.stats.bolt.value;
    if (stored !== this.taps) throw new Error(`${this.taps} taps were acknowledged, and ${stored} are stored`);
  }

  /** Health must come back by itself, since a host may send no player to a server that is unwell. */
  async expectRecovery() {
    for (const end = Date.now() + RECOVERY_MS; Date.now() < end && (await faultOf(() => this.expectHealth(false)));) await sleep(250);
    await this.expectHealth(false);
  }

  /** @param {number} count */
  async expectTaps(count) {
    for (let tap = 0; tap < count; tap++) expect(await this.tap(), ACCEPTED, `tap ${tap + 1}`);
  }

  /** @param {number} count */
  async purge(count) {
    for (const sheet of Object.values(await this.hoarder.sheets()).slice(-count)) {
      await this.hoarder.submit(`${sheet}/delete`);
      await this.hoarder.submit(`${sheet.replace("characters", "storage")}/delete`);
    }
  }

  get filler() {
    return join(this.server.folder, "filler");
  }

  /** Takes every byte that is free, as another program would. */
  fill() {
    writeFileSync(this.filler, Buffer.alloc(this.freeBytes), { flag: "a" });
  }
}

/** @typedef {Record<string, (trial: Trial) => unknown>} Stages */

/** @type {Stages} */
const FULL = {
  "writes answer 503": (it) => it.writeUntilRefused(),
  "health says full": (it) => it.expectHealth(true),
  "reading goes on": (it) => it.expectReadable(),
};

/** @type {Stages} */
const SOUND = { "nothing is lost": (it) => it.expectReadable(), "harp check": (it) => it.server.check() };

/** @type {Stages} */
const FREED = {
  "health recovers": (it) => it.expectRecovery(),
  "taps work": (it) => it.expectTaps(500),
  "an import works": async (it) => expect(await it.hoard(4), ACCEPTED, "import"),
  ...SOUND,
};

/** @type {{name: string, megabytes: number, stages: Stages}[]} */
const CASES = [
  { name: "little room", megabytes: 6, stages: { [`${TAPS} taps`]: (it) => it.expectTaps(TAPS), ...SOUND } },
  {
    name: "filled by another file",
    megabytes: 32,
    stages: {
      "it fills": async (it) => {
        expect(await it.hoard(40), ACCEPTED, "import");
        it.fill();
      },
      ...FULL,
      "deleting goes on": (it) => it.purge(1),
      "the file is removed": (it) => rmSync(it.filler),
      ...FREED,
    },
  },
  { name: "a player deletes heroes", megabytes: 32, stages: { ...FULL, "deleting goes on": (it) => it.purge(12), ...FREED } },
  {
    name: "a player deletes all",
    megabytes: 32,
    stages: {
      ...FULL,
      "deleting goes on": async (it) => {
        await it.hoarder.submit("/devices/delete-all", { confirm: true });
        it.hoarder = new Player(it.server);
      },
      ...FREED,
    },
  },
];

const table = new Table({ Disk: 24, Stage: 20, Taps: 6, "Free MB": 7 });
for (const { name, megabytes, stages } of chosen(CASES)) {
  const trial = new Trial();
  await trial.start(megabytes);
  for (const [stage, work] of Object.entries(stages)) {
    const fault = await faultOf(() => work(trial));
    table.add([name, stage, trial.taps, (trial.freeBytes / 1e6).toFixed(1)], fault, trial.server.fault);
  }
  await trial.end();
}
table.end();
