import { spawn } from "node:child_process";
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

  async start() {
    const options = ["--listen", `127.0.0.1:${this.port}`, "--db", join(this.folder, "harp.db")];
    this.process = spawn(this.binary, options, { stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(createInterface(this.process.stdout), "line");
    this.port = Number(line.split(":").at(-1));
  }

  async stop() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  async discard() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}
