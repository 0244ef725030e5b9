// The outbox: the edits that the server has not answered, stored in localStorage so that they outlive the tab.
// An entry can wait through an upgrade of Harp, so its format may only gain optional fields.

import { isSignedIn, pagePlayer } from "./player.js";

/**
 * @typedef {object} Entry
 * @property {string} id Its key in localStorage.
 * @property {number} time When it was made, which also gives the order.
 * @property {string} url
 * @property {string} body
 * @property {string} key Its idempotency key.
 * @property {string} label
 * @property {string} page The title of the page that it was made on.
 * @property {string} [player] Who made it. While anyone else is signed in, it is neither shown nor sent.
 * @property {string} [tab] The tab that made it.
 * @property {string} [refusal] Why the server refused it. It stays in the list, so that what was typed is not lost.
 * @property {boolean} [isConflict] Whether sending it again would replace the values that the refusal named.
 */

/** The server remembers an idempotency key for this long. An older edit could be applied twice. */
const LIFETIME_MS = 30 * 24 * 60 * 60 * 1000;
/** It holds Harp's root path, since two Harps on one host share their localStorage. */
const PREFIX = `harp-outbox ${document.getElementById("outbox")?.dataset.root} `;

// An older Harp did not record the player. Its entries go to the first adult player who opens a page.
for (const entry of allEntries()) if (!entry.player && pagePlayer && isSignedIn("")) write({ ...entry, player: pagePlayer });

/** @returns {Entry[]} */
function allEntries() {
  try {
    const ids = Object.keys(localStorage).filter((id) => id.startsWith(PREFIX));
    return ids.map((id) => JSON.parse(localStorage[id])).sort((a, b) => a.time - b.time);
  } catch {
    return [];
  }
}

/** Returns the entries of the player who is signed in, oldest first. */
export function entries() {
  return allEntries().filter(isOwn);
}

/** @param {Entry} entry */
export function isOwn({ player }) {
  return player !== undefined && isSignedIn(player);
}

/**
 * Whether an entry is still to be sent: it is neither refused nor too old.
 * @param {Entry} entry
 */
export function isWaiting(entry) {
  return entry.refusal === undefined && Date.now() - entry.time <= LIFETIME_MS;
}

/**
 * Whether a newer text may replace this entry. Any other entry is named after its own key.
 * @param {Entry} entry
 */
export function isDraft(entry) {
  return entry.id !== PREFIX + entry.key;
}

/**
 * Stores a request after all others. Returns `undefined` if storage is full or denied.
 * @param {{url: string, body: URLSearchParams, headers: Record<string, string>}} request
 * @param {{label: string, name?: string}} description An entry of the same name is replaced.
 */
export function add({ url, body, headers }, { label, name }) {
  const key = headers["Idempotency-Key"];
  const time = Math.max(Date.now(), (allEntries().at(-1)?.time ?? 0) + 1);
  const origin = { page: document.title, player: pagePlayer, tab: headers["Harp-Tab"] };
  return write({ id: PREFIX + (name ?? key), time, url, body: String(new URLSearchParams(body)), key, label, ...origin });
}

/**
 * Removes an entry. Returns false if it has already gone, or a newer draft has replaced it.
 * @param {Entry} entry
 */
export function remove(entry) {
  const isStored = localStorage.getItem(entry.id)?.includes(entry.key) ?? false;
  if (isStored) localStorage.removeItem(entry.id);
  return isStored;
}

/**
 * Marks an entry as refused or, with no reason, as waiting again. No draft replaces it after this.
 * @param {Entry} entry
 * @param {string} [refusal]
 * @param {string} [theirs] After a conflict, the JSON of the stored values, which then count as seen.
 */
export function setRefusal(entry, refusal, theirs) {
  const body = new URLSearchParams(entry.body);
  if (theirs) body.set("seen", JSON.stringify({ ...JSON.parse(body.get("seen") ?? "{}"), ...JSON.parse(theirs) }));
  write({ ...entry, id: PREFIX + entry.key, body: String(body), refusal, isConflict: Boolean(theirs) });
}

/** @param {Entry} entry */
function write(entry) {
  try {
    localStorage.setItem(entry.id, JSON.stringify(entry));
    return entry;
  } catch {
    return undefined;
  }
}
