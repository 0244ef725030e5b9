// The players of kills.js. Each writes until Harp dies, and then checks what Harp has kept against what it acknowledged.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { heroFile, heroes, playerFile } from "./files.js";
import { ACCEPTED, CUT, Player, expect } from "./player.js";

/** @typedef {(write: string, outcome: "acknowledged" | "whole" | "absent") => void} Count */

/** A player is replaced after this many writes, which keeps the database small. */
const WRITES_EACH = 500;
const PAUSE_MS = 5;

/** Returns whether a write was acknowledged, and not cut off. @param {import("./player.js").Reply} reply @param {string} what */
function isAcknowledged(reply, what) {
  return expect(reply, [...ACCEPTED, CUT], what).status !== CUT;
}

/** Returns whether a write that was cut off took effect. Fails on anything but all or nothing. @param {string} what */
function tookEffect(found, before, after, what) {
  if (isDeepStrictEqual(found, before)) return false;
  if (isDeepStrictEqual(found, after)) return true;
  throw new Error(`${what}: found ${JSON.stringify(found)}, not ${JSON.stringify(before)} or ${JSON.stringify(after)}`);
}

/** Taps, turns and saves notes, with a stream of events open. */
export class Reader {
  /** @param {{url: string}} server @param {() => number} random @param {Count} count */
  constructor(server, random, count) {
    Object.assign(this, { server, random, count });
  }

  async begin() {
    this.player = new Player(this.server);
    this.sheet = await this.player.import(heroFile());
    this.tab = randomUUID();
    this.state = { bolts: 0, steps: 0, visits: 0, section: undefined, notes: "" };
    [this.writes, this.last] = [0, undefined];
  }

  /** Chooses a write, and works out the state that it leads to. */
  #next() {
    const [{ bolts, steps, visits }, number, dice] = [this.state, ++this.writes, this.random()];
    const [section, notes] = [`${number}`, `Note ${number} `.repeat(50).trim()];
    const write = (name, path, fields, change) => ({ name, path, fields, key: randomUUID(), after: { ...this.state, ...change } });
    if (dice < 0.6) return write("tap", "actions", { do: "adjust", stat: "bolt", by: 1 }, { bolts: bolts + 1, steps: steps + 1 });
    if (dice < 0.8) return write("turn", "actions", { do: "turn", section }, { section, steps: steps + 1, visits: visits + 1 });
    return write("notes", "notes", { notes, tab: this.tab, serial: number }, { notes });
  }

  #send({ path, fields, key }) {
    return this.player.post(`${this.sheet}/${path}`, fields, { key });
  }

  async #stored() {
    const { characters, maps } = await this.player.everything();
    const [{ character, journal, notes }] = characters;
    const visits = maps.flatMap((it) => it.attempts).flatMap((it) => it.visits).length;
    return {
      bolts: character.stats.bolt.value,
      steps: journal.steps.length,
      visits,
      section: character.place.visit?.section,
      notes: notes ?? "",
    };
  }

  async play() {
    const stream = this.player.get("/events");
    for (; ; await sleep(PAUSE_MS)) {
      this.pending = this.#next();
      if (!isAcknowledged(await this.#send(this.pending), this.pending.name)) break;
      this.count(this.pending.name, "acknowledged");
      [this.state, this.last] = [this.pending.after, this.pending];
    }
    expect(await stream, [CUT], "the stream");
  }

  async verify() {
    const { name, after } = this.pending;
    this.count(name, tookEffect(await this.#stored(), this.state, after, name) ? "whole" : "absent");
    // The last acknowledged write goes again too, as it would if its reply had been lost.
    for (const write of [this.pending, this.last].filter(Boolean)) expect(await this.#send(write), ACCEPTED, `${write.name} again`);
    tookEffect(await this.#stored(), after, after, `${name}, sent again`);
    this.state = after;
    if (this.writes < WRITES_EACH) return;
    await this.player.submit("/devices/delete-all", { confirm: true });
    await this.begin();
  }
}

/** Goes round long writes, each time as a new player. A first round with no kills shows what each of them must lead to. */
export class Mover {
  /** @param {{url: string}} server @param {number} turns How long the journeys of its three heroes are. @param {Count} count */
  constructor(server, turns, count) {
    Object.assign(this, { server, count });
    const [small, large] = [heroes(1, { name: "Scout" }), heroes(3, { turns, noted: 20, bookmarks: 5, notes: "Avoid 87." })].map(
      (parts) => {
        const bytes = Buffer.from([...playerFile(parts)()].join(""));
        return () => [bytes];
      },
    );
    /** @type {[string, (key: string) => Promise<import("./player.js").Reply>][]} */
    this.stages = [
      ["first import", (key) => this.player.upload(small, { key })],
      [`import of 3 × ${turns} turns`, (key) => this.player.upload(large, { key })],
      [`duplicate of ${turns} turns`, (key) => this.#duplicate(key)],
      [`delete all, ${4 * turns} turns`, () => this.player.post("/devices/delete-all", { confirm: true })],
    ];
  }

  /** @param {string} key */
  async #duplicate(key) {
    if (!this.hero) {
      const shelf = await this.player.get("/characters");
      if (shelf.status === CUT) return shelf;
      this.hero = /href="([^"]+)"><bdi>Hero 0</.exec(shelf.text)[1];
    }
    return this.player.post(`${this.hero}/duplicate`, {}, { key });
  }

  /** @param {number} stage */
  #enter(stage) {
    [this.stage, this.key] = [stage % this.stages.length, randomUUID()];
    if (this.stage === 0) [this.player, this.hero] = [new Player(this.server), undefined];
  }

  async #stored() {
    const { characters, maps } = await this.player.everything();
    return [
      ...characters.map((it) => `${it.character.name}: ${it.journal.steps.length} steps, ${it.bookmarks.length} bookmarks, ${it.notes}`),
      ...maps.map((it) => `${it.title}: ${it.attempts.map((attempt) => attempt.visits.length).sort()} visits`),
    ].sort();
  }

  async begin() {
    this.states = [[]];
    this.#enter(0);
    for (const [name, send] of this.stages) {
      expect(await send(this.key), ACCEPTED, name);
      this.states.push(await this.#stored());
      if (isDeepStrictEqual(...this.states.slice(-2))) throw new Error(`${name} changed nothing`);
      this.#enter(this.stage + 1);
    }
  }

  async play() {
    for (; ; this.#enter(this.stage + 1)) {
      const [name, send] = this.stages[this.stage];
      if (!isAcknowledged(await send(this.key), name)) return;
      this.count(name, "acknowledged");
    }
  }

  /** A write that is absent goes again in `play`, with the same key. */
  async verify() {
    const [[name, send], [before, after]] = [this.stages[this.stage], this.states.slice(this.stage)];
    const isWhole = tookEffect(await this.#stored(), before, after, name);
    this.count(name, isWhole ? "whole" : "absent");
    if (!isWhole) return;
    if (after.length > 0) {
      expect(await send(this.key), ACCEPTED, `${name} again`);
      tookEffect(await this.#stored(), after, after, `${name}, sent again`);
    }
    this.#enter(this.stage + 1);
  }
}
