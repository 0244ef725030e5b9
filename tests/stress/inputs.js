// Gives each heavy input to a new server, and reports its answer, the time and the peak memory. The inputs are in cases/.

import { timed } from "../benches/support/figures.js";
import { CROWDS } from "./cases/crowds.js";
import { FOREIGN_FILES } from "./cases/foreign-files.js";
import { OWN_FILES } from "./cases/own-files.js";
import { PLAY } from "./cases/play.js";
import { QUOTA } from "./cases/quota.js";
import { CUT, Player, expect } from "./support/player.js";
import { CAP, CappedServer } from "./support/server.js";
import { Table, chosen, faultOf } from "./support/table.js";

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {(player: Player, answered: (status: number | string) => void) => Promise<unknown>} run Fails on a wrong answer.
 * @property {string[]} [environment] Variables to start Harp with, as `NAME=value`
 */

console.log(CAP);
const table = new Table({ Input: 68, Status: 9, Seconds: 7, "Peak MB": 7 });
for (const { name, run, environment = [] } of chosen([...OWN_FILES, ...FOREIGN_FILES, ...PLAY, ...QUOTA, ...CROWDS])) {
  const server = new CappedServer();
  server.launcher.push("env", ...environment);
  let [status, fault] = ["", undefined];
  const time = await timed(async () => {
    fault = await faultOf(async () => {
      await server.start();
      await run(new Player(server), (it) => (status = it === CUT ? "cut" : it));
      expect(await new Player(server).get("/healthz"), [200], "/healthz");
    });
  });
  table.add([name, status, (time / 1000).toFixed(1), server.peak.toFixed(0)], server.fault, fault);
  await server.discard();
}
table.end();
