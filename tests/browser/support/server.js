import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** The real binary, on a free port and a new database. */
export class Server {
  folder = mkdtempSync(join(tmpdir(), "harp-"));
  port = 0;

  constructor(profile = "debug") {
    this.binary = join(process.env.CARGO_TARGET_DIR ?? "target", profile, "harp");
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** @param {string[]} flags */
  async start(flags = []) {
    const options = ["--listen", `127.0.0.1:${this.port}`, "--db", join(this.folder, "harp.db"), "--rate-limit", "0", ...flags];
    this.process = spawn(this.binary, options, { stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(createInterface(this.process.stdout), "line");
    this.port = Number(new URL(line.split(" ").at(-1)).port);
  }

  /** Merges this into every learner's stored state, to skip hours of play or seconds of waiting. */
  patchLearners(patch) {
    const sql = `UPDATE documents SET state = json_patch(state, '${JSON.stringify(patch)}') WHERE kind = 'learner'`;
    execFileSync("sqlite3", ["-cmd", ".timeout 5000", join(this.folder, "harp.db"), sql]);
  }

  async stop() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  async discard() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}
