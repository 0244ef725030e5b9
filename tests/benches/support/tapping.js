// Simulates many players tapping at once. It shares the machine with Harp, so it saves CPU by writing HTTP to bare sockets.

import { once } from "node:events";
import { connect } from "node:net";

/** @typedef {import("./crowd.js").Player} Player */

const CONNECTIONS = 64;

/**
 * Returns a tap's request, as a browser sends it. HP goes down and up in turn, so every tap is a step.
 * @param {Player} player
 * @param {number} port
 */
function tap({ cookie, sheet, step }, port) {
  const body = `do=adjust&stat=hp&by=${step % 2 ? 1 : -1}`;
  return [
    `POST ${sheet}/actions HTTP/1.1`,
    `Host: 127.0.0.1:${port}`,
    `Origin: http://127.0.0.1:${port}`,
    `Cookie: ${cookie}`,
    "Accept-Encoding: gzip, deflate",
    "Accept-Language: en-GB,en;q=0.9",
    "HX-Request: true",
    `Harp-Revision: ${step}`,
    "Harp-Tab: 922230982-263849060-2224110730-541304176",
    `Idempotency-Key: tap-${step}`,
    "Content-Type: application/x-www-form-urlencoded",
    `Content-Length: ${body.length}`,
    "",
    body,
  ].join("\r\n");
}

/** @param {string} reply */
function isComplete(reply) {
  const length = /^content-length: (\d+)/m.exec(reply)?.[1];
  return length ? reply.length >= reply.indexOf("\r\n\r\n") + 4 + Number(length) : reply.endsWith("\r\n0\r\n\r\n");
}

/**
 * Sends taps by random players on one connection until `end`, and returns their times.
 * @param {number} port
 * @param {Player[]} players
 * @param {number} end
 */
async function runConnection(port, players, end) {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true });
  const times = [];
  let [reply, sentAt] = ["", 0];
  const send = () => {
    const player = players[Math.floor(Math.random() * players.length)];
    [reply, sentAt] = ["", performance.now()];
    socket.write(tap(player, port));
    player.step += 1;
  };
  socket.setTimeout(10_000, () => socket.destroy(new Error("A tap got no answer")));
  socket.on("data", (bytes) => {
    reply += bytes.toString("latin1");
    if (!isComplete(reply)) return;
    if (!reply.startsWith("HTTP/1.1 200")) return socket.destroy(new Error(reply.split("\r\n")[0]));
    times.push(performance.now() - sentAt);
    if (performance.now() < end) send();
    else socket.end();
  });
  send();
  await once(socket, "close");
  return times;
}

/**
 * Returns taps a second, and how many milliseconds each took.
 * @param {number} port
 * @param {Player[]} players
 * @param {number} seconds
 */
export async function tapUnderLoad(port, players, seconds) {
  // No two connections share a hero, so each knows which step its heroes are at.
  const shares = Array.from({ length: CONNECTIONS }, () => /** @type {Player[]} */ ([]));
  players.forEach((player, index) => shares[index % CONNECTIONS].push(player));
  const start = performance.now();
  const times = (await Promise.all(shares.map((share) => runConnection(port, share, start + 1000 * seconds)))).flat();
  return { rate: (1000 * times.length) / (performance.now() - start), times };
}
