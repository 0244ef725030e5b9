// Runs Harp under a cap on its memory, and reads what it uses.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { memory } from "../../benches/support/crowd.js";
import { Server } from "../../browser/support/server.js";

const CAP_BYTES = 512e6;
const MOST_MB = 256;

const USER = process.getuid() === 0 ? [] : ["--user"];
const CGROUP = ["systemd-run", ...USER, "--scope", "--quiet", "-p", `MemoryMax=${CAP_BYTES}`, "-p", "MemorySwapMax=0"];
const hasCgroup = spawnSync(CGROUP[0], [...CGROUP.slice(1), "true"]).status === 0;

/** How memory is capped on this machine. */
export const CAP = `Harp is capped at ${CAP_BYTES / 1e6} MB by ${hasCgroup ? "a cgroup" : "prlimit --data"}.`;

export class CappedServer extends Server {
  launcher = hasCgroup ? [...CGROUP] : ["prlimit", `--data=${CAP_BYTES}`, "--core=0"];

  constructor() {
    super("release");
    this.binary = process.env.HARP || this.binary;
  }

  /** Starts on a new port, since something else may have taken the last one. */
  start() {
    this.port = 0;
    return super.start();
  }

  /** How it ended, or `null` while it runs. */
  get ending() {
    return this.process.signalCode ?? this.process.exitCode;
  }

  /** Its peak memory in MB, or NaN once it has ended. */
  get peak() {
    try {
      return memory({ server: this }, "VmHWM");
    } catch {
      return NaN;
    }
  }

  /** The processor time that it has used, in seconds. */
  get busyTime() {
    const [user, system] = readFileSync(`/proc/${this.process.pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11);
    return (Number(user) + Number(system)) / 100;
  }

  /** Says so if it has crashed or has used too much memory. */
  get fault() {
    const { peak } = this;
    if (Number.isNaN(peak)) return `Harp crashed${this.ending ? ` (${this.ending})` : ""}`;
    return peak > MOST_MB ? `more than ${MOST_MB} MB` : undefined;
  }

  /** Runs one of Harp's other commands. @param {string[]} words */
  command(...words) {
    const { status, stdout, stderr } = spawnSync(this.binary, words, { encoding: "utf8" });
    return { ok: status === 0, output: (stdout + stderr).trim() };
  }

  /** Fails unless `harp check` passes. */
  check() {
    const { ok, output } = this.command("check", "--db", this.database);
    if (!ok) throw new Error(`harp check: ${output}`);
  }
}
