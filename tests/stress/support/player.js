// A player's browser, reduced to a cookie. It streams both ways, and keeps only the start of a reply.

import { randomBytes } from "node:crypto";
import { request } from "node:http";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

import { sizeOf } from "./json.js";

/**
 * @typedef {import("./json.js").Source} Source
 * @typedef {{status: number, location?: string, bytes: number, text: string, alert: string}} Reply
 * @typedef {object} Options
 * @property {string} [key] An `Idempotency-Key`
 * @property {boolean} [once] Whether to take "busy" for an answer, instead of asking again
 * @property {boolean} [chunked] Whether to keep the body's length from Harp
 * @property {"file" | "text" | "encoded"} [as] How a file goes: chosen, pasted, or pasted in a URL-encoded form
 * @property {(piece: Buffer) => void} [onData] Is given all of a successful reply
 */

/** The status of a request whose connection ended before the reply did. */
export const CUT = 0;
export const ACCEPTED = [303];
export const REFUSED = [413, 422];
/** Harp may hang up on a body that is far too large, and its sender then misses the reply. */
export const TOO_LARGE = [413, CUT];

const KEPT_BYTES = 256 * 1024;
const SILENCE_MS = 300_000;
const PATIENCE_MS = 60_000;
const BOUNDARY = "harp-stress-boundary";
const FORM = "application/x-www-form-urlencoded";

/** Whether Harp is overloaded, and not failing. @param {Reply} reply */
export function isBusy({ status, alert }) {
  return status === 503 && !/disk|database/i.test(alert);
}

/** Returns the reply, or fails if it has none of these statuses. @param {Reply} reply @param {number[]} statuses @param {string} what */
export function expect(reply, statuses, what) {
  if (statuses.includes(reply.status)) return reply;
  throw new Error(`${what}: ${reply.status || "cut off"}, not ${statuses.join(" or ")}. ${reply.alert.slice(0, 160)}`.trim());
}

export class Player {
  cookie = `harp_player=${randomBytes(32).toString("base64url")}`;

  /** @param {{url: string}} server */
  constructor(server) {
    this.server = server;
  }

  /** @param {string} path @param {Options & {type?: string, body?: Source}} options @returns {Promise<Reply>} */
  #exchange(path, { type, body, key, chunked, onData }) {
    const headers = { cookie: this.cookie, ...(key && { "idempotency-key": key }), ...(type && { "content-type": type }) };
    if (body && !chunked) headers["content-length"] = sizeOf(body);
    return new Promise((resolve) => {
      const outgoing = request(this.server.url + path, { method: body ? "POST" : "GET", headers, agent: false, timeout: SILENCE_MS });
      const upload = Readable.from(body?.() ?? [], { objectMode: false });
      const kept = [];
      let [incoming, bytes] = [undefined, 0];
      const finish = () => {
        upload.destroy();
        outgoing.destroy();
        const text = Buffer.concat(kept).toString();
        const status = incoming?.complete ? incoming.statusCode : CUT;
        resolve({
          status,
          location: incoming?.headers.location,
          bytes,
          text,
          alert: /id="alert"[^>]*>([^<]*)/.exec(text)?.[1].trim() ?? "",
        });
      };
      outgoing.on("timeout", finish).on("error", () => incoming || finish());
      outgoing.on("response", (response) => {
        incoming = response.on("close", finish);
        this.cookie = response.headers["set-cookie"]?.find((it) => it.startsWith("harp_player="))?.split(";")[0] ?? this.cookie;
        response.on("data", (piece) => {
          if (bytes < KEPT_BYTES) kept.push(piece);
          bytes += piece.length;
          if (response.statusCode === 200) onData?.(piece);
        });
      });
      upload.pipe(outgoing);
    });
  }

  /** @param {string} path @param {Options & {type?: string, body?: Source}} options */
  async #send(path, options) {
    for (const end = Date.now() + PATIENCE_MS; ; await sleep(50)) {
      const reply = await this.#exchange(path, options);
      if (options.once || !isBusy(reply) || Date.now() > end) return reply;
    }
  }

  /** Follows redirects. @param {string} path @param {Options} options @returns {Promise<Reply>} */
  async get(path, options = {}) {
    const reply = await this.#send(path, options);
    return reply.status === 303 ? this.get(reply.location, options) : reply;
  }

  /** @param {string} path @param {Record<string, unknown> | Source} fields Or the encoded form. @param {Options} options */
  post(path, fields = {}, options = {}) {
    const body = typeof fields === "function" ? fields : () => [String(new URLSearchParams(fields))];
    return this.#send(path, { ...options, type: FORM, body });
  }

  /** Posts what must be accepted, and returns the path that it leads to. @param {string} path @param {Record<string, unknown>} [fields] */
  async submit(path, fields) {
    return expect(await this.post(path, fields), ACCEPTED, path.split("/").at(-1)).location.split(/[?#]/)[0];
  }

  /** @param {Source} file @param {Options} options */
  upload(file, { as = "file", ...options } = {}, path = "/import") {
    function* encoded() {
      yield "text=";
      for (const piece of file()) yield encodeURIComponent(piece);
    }
    function* body() {
      yield `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${as}"${as === "file" ? '; filename="file.json"' : ""}\r\n\r\n`;
      yield* file();
      yield `\r\n--${BOUNDARY}--\r\n`;
    }
    if (as === "encoded") return this.post(path, encoded, options);
    return this.#send(path, { ...options, type: `multipart/form-data; boundary=${BOUNDARY}`, body });
  }

  /** Imports what must be accepted, and returns the path that it leads to. @param {Source} file */
  async import(file) {
    return expect(await this.upload(file), ACCEPTED, "import").location.split(/[?#]/)[0];
  }

  /** Adds a bolt to a hero's purse. @param {string} sheet @param {Options} [options] */
  tap(sheet, options) {
    return this.post(`${sheet}/actions`, { do: "adjust", stat: "bolt", by: 1 }, options);
  }

  /** Returns the paths of the heroes on the shelf, by name. @returns {Promise<Record<string, string>>} */
  async sheets() {
    const { text } = expect(await this.get("/characters"), [200], "the shelf");
    return Object.fromEntries(
      [...text.matchAll(/href="(\/characters\/[\da-f-]{36})"><bdi>([^<]*)/g)].map(([, path, name]) => [name, path]),
    );
  }

  /** Returns all that a player with little data has, as it is exported. */
  async everything() {
    const pieces = [];
    const reply = expect(await this.get("/export", { onData: (piece) => pieces.push(piece) }), [200, 404], "export");
    return { characters: [], maps: [], ...(reply.status === 200 && JSON.parse(Buffer.concat(pieces))) };
  }
}
