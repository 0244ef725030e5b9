// Measures what idle streams of events cost, and how soon a change shows on another device. See docs/performance.md.

import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "@playwright/test";

import { launchOptions } from "../browser/support/browsers.js";
import { createCrowd, memory } from "./support/crowd.js";
import { repeat, spread, timed } from "./support/figures.js";

/** @typedef {import("./support/crowd.js").Player} Player */

const STREAMS = 2000;
const CHANGES = 21;
/** Long enough for each stream to be pinged once. */
const IDLE_MS = 25_000;

/**
 * Opens a player's stream, with the headers that a browser sends.
 * @param {number} port
 * @param {Player} player
 */
async function openStream(port, { cookie, sheet }) {
  const socket = connect({ port, host: "127.0.0.1" });
  const head = [
    `GET /events?document=${sheet.split("/").at(-1)}&tab=922230982-263849060-2224110730-541304176 HTTP/1.1`,
    `Host: 127.0.0.1:${port}`,
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Mobile Safari/537.36",
    "Accept: text/event-stream",
    "Accept-Encoding: gzip, deflate",
    "Accept-Language: en-GB,en;q=0.9",
    `Cookie: ${cookie}`,
  ];
  socket.write(`${head.join("\r\n")}\r\n\r\n`);
  const [reply] = await once(socket, "data");
  if (!String(reply).startsWith("HTTP/1.1 200")) throw new Error(String(reply));
  return socket.resume();
}

/**
 * Returns how many milliseconds each change took from being posted to being on an open sheet.
 * @param {string} url
 * @param {Player} player
 */
async function timeChanges(url, { cookie, sheet }) {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
  const [name, value] = cookie.split("=");
  await page.context().addCookies([{ name, value, url }]);
  await page.goto(url + sheet, { waitUntil: "networkidle" });
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const times = await repeat(CHANGES, (run) =>
    timed(async () => {
      const body = new URLSearchParams({ do: "set", stat: "bolt", value: String(100 + run) });
      await fetch(`${url}${sheet}/actions`, { method: "POST", body, headers: { cookie }, redirect: "manual" });
      await page.waitForFunction((text) => document.getElementById("purse-amount").textContent === text, body.get("value"));
    }),
  );
  await browser.close();
  return times;
}

const crowd = await createCrowd(STREAMS);
const { server, players } = crowd;
try {
  await server.start();
  await (await fetch(server.url + players[0].sheet, { headers: { cookie: players[0].cookie } })).text();
  await sleep(2000);
  const before = memory(crowd, "VmRSS");
  const sockets = await repeat(STREAMS, (index) => openStream(server.port, players[index]));
  await sleep(IDLE_MS);
  if (sockets.some((socket) => socket.closed)) throw new Error("An idle stream was closed");
  const after = memory(crowd, "VmRSS");
  console.log(`${STREAMS} idle streams: ${(after - before).toFixed(1)} MB, from ${before.toFixed(1)} to ${after.toFixed(1)} MB`);
  console.log(`A change shows on another device in ${spread(await timeChanges(server.url, players[0]))} ms`);
  console.log(`Stopping with them open takes ${(await timed(() => server.stop("SIGTERM"))).toFixed(0)} ms`);
} finally {
  await server.discard();
}
