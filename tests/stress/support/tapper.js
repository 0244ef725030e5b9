// A player who taps steadily. It has a thread to itself, so that making a large file does not delay its clock.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker, isMainThread, parentPort } from "node:worker_threads";

import { heroFile } from "./files.js";
import { Player } from "./player.js";

const PAUSE_MS = 20;

export class Tapper {
  #worker = new Worker(new URL(import.meta.url));

  /** @param {{url: string}} server */
  async join(server) {
    this.player = new Player(server);
    this.sheet = await this.player.import(heroFile());
  }

  start() {
    this.#worker.postMessage({ url: this.player.server.url, cookie: this.player.cookie, sheet: this.sheet });
  }

  /** @returns {Promise<{taps: number, longest: number, failed: number}>} */
  async stop() {
    this.#worker.postMessage(null);
    return (await once(this.#worker, "message"))[0];
  }

  leave() {
    return this.#worker.terminate();
  }
}

if (!isMainThread) {
  let isTapping = false;
  parentPort.on("message", async (order) => {
    isTapping = order !== null;
    if (!isTapping) return;
    const player = Object.assign(new Player(order), { cookie: order.cookie });
    const result = { taps: 0, longest: 0, failed: 0 };
    for (; isTapping; await sleep(PAUSE_MS)) {
      const start = performance.now();
      // A tap that finds Harp busy is sent again, and the whole wait counts.
      const { status } = await player.tap(order.sheet, { key: randomUUID() });
      result.longest = Math.max(result.longest, performance.now() - start);
      result.taps += 1;
      if (status !== 303) result.failed += 1;
    }
    parentPort.postMessage(result);
  });
}
