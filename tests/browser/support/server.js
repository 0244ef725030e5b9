// Starts and stops Harp itself.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { startSlowProxy } from "./latency.js";

/** The milliseconds to add to each round trip. */
const LATENCY = Number(process.env.LATENCY ?? 0);

/** The real binary, on a free port and a new database. */
export class Server {
  folder = mkdtempSync(join(tmpdir(), "harp-"));
  port = 0;
  /** A command that Harp is started through, such as one that limits its memory. @type {string[]} */
  launcher = [];

  constructor(profile = "debug") {
    this.binary = join(process.env.CARGO_TARGET_DIR ?? "target", profile, "harp");
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  get database() {
    return join(this.folder, "harp.db");
  }

  /** @param {string[]} flags */
  async start(flags = []) {
    const options = ["--listen", `127.0.0.1:${LATENCY ? 0 : this.port}`, "--db", this.database, "--rate-limit", "0", ...flags];
    const [command, ...words] = [...this.launcher, this.binary, ...options];
    this.process = spawn(command, words, { stdio: ["ignore", "pipe", "inherit"] });
    const output = createInterface(this.process.stdout);
    const [line] = await Promise.race([once(output, "line"), once(output, "close")]);
    if (!line) throw new Error(`${this.binary} stopped before it was ready`);
    const port = Number(new URL(line.split(" ").at(-1)).port);
    if (LATENCY) this.proxy = await startSlowProxy(LATENCY, this.port, port);
    this.port = this.proxy?.address().port ?? port;
  }

  /** Runs it on the database, behind Harp's back. */
  sql(command) {
    return execFileSync("sqlite3", ["-bail", "-cmd", ".timeout 5000", this.database, command], { encoding: "utf8" });
  }

  /** Merges this into every learner's stored state, to skip hours of play or seconds of waiting. */
  patchLearners(patch) {
    this.sql(`UPDATE documents SET state = json_patch(state, '${JSON.stringify(patch)}') WHERE kind = 'learner'`);
  }

  async stop(signal = "SIGKILL") {
    this.proxy?.close();
    if (this.process.kill(signal)) await once(this.process, "exit");
  }

  async discard() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}
