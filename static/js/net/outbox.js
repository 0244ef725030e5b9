// The outbox: the edits that the server has not answered, stored in localStorage so that they outlive the tab.
// An entry can wait through an upgrade of Harp, so its format may only gain optional fields.

import { isSignedIn, pagePlayer } from "./player.js";
import { postedSeen } from "./request.js";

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
 * @property {string} [draftId] The `id` that it had as a draft, before it was refused.
 * @property {boolean} [isConflict] Whether sending it again would replace the values that the refusal named.
 * @property {import("../pending/values.js").Change[]} [changes] What it is expected to do to the page's values.
 * @property {{dice: string, faces: number[], pips: boolean[], total: number, meaning?: string}} [roll] Dice that the browser rolled.
 * @property {string} [undoUrl] Where it can be taken back, if it was made on a page with a journal.
 * @property {boolean} [isTakeBack] Whether it only takes back another entry, which may have been sent.
 * @property {number} [savedAt] When Harp confirmed it. It stays until its page is redrawn, which would otherwise lose it.
 */

/** @typedef {{url: string, body: URLSearchParams, headers: Record<string, string>}} Post */

/** The server remembers an idempotency key for this long. An older edit could be applied twice. */
const LIFETIME_MS = 30 * 24 * 60 * 60 * 1000;
/** The path of Harp's home page. */
export const ROOT = document.getElementById("outbox")?.dataset.root;
/** It holds that path, since two Harps on one host share their localStorage. */
const PREFIX = `harp-outbox ${ROOT} `;

/** A cache of the entries, until another tab writes one. Hundreds can wait, and a tap reads them all. @type {Entry[] | undefined} */
let cached;

for (const entry of allEntries()) {
  // An older Harp did not record the player. Its entries go to the first adult player who opens a page.
  if (!entry.player && pagePlayer() && isSignedIn("")) write({ ...entry, player: pagePlayer() });
  if (entry.savedAt && (!isOwn(entry) || Date.now() - entry.savedAt > LIFETIME_MS)) remove(entry);
}

// A page that was frozen, or kept for Back, may have missed a `storage` event. The focus of a mere field keeps the cache.
for (const type of ["storage", "pageshow", "focus", "online", "visibilitychange"]) {
  window.addEventListener(type, ({ target }) => target instanceof Element || (cached = undefined), { capture: true });
}

/** @returns {Entry[]} */
function allEntries() {
  try {
    return (cached ??= read(Object.keys(localStorage).filter((id) => id.startsWith(PREFIX))));
  } catch {
    return [];
  }
}

/**
 * Reads some entries from storage, and returns them among some others, oldest first.
 * @param {string[]} ids
 * @param {Entry[]} [others]
 */
function read(ids, others = []) {
  const found = ids.flatMap((id) => /** @type {Entry[]} */ (JSON.parse(localStorage.getItem(id) ?? "[]")));
  return [...others, ...found].sort((a, b) => a.time - b.time);
}

/** @param {string} id That of an entry which this tab has just written or removed. */
function reread(id) {
  const others = cached?.filter((entry) => entry.id !== id);
  cached &&= read([id], others);
}

/** Returns the entries of the player who is signed in, oldest first. */
export function entries() {
  return allEntries().filter(isOwn);
}

/** Whether there is room to store the edits of a long session. */
export function hasRoom() {
  try {
    localStorage.setItem("harp-room", " ".repeat(100_000));
    localStorage.removeItem("harp-room");
    return true;
  } catch {
    return false;
  }
}

/** @param {Entry} entry */
export function isOwn({ player }) {
  return player !== undefined && isSignedIn(player);
}

/**
 * Whether an entry is still to be sent: it is not saved, refused or too old.
 * @param {Entry} entry
 */
export function isWaiting(entry) {
  return !entry.savedAt && entry.refusal === undefined && Date.now() - entry.time <= LIFETIME_MS;
}

/**
 * Whether a newer text may replace this entry. Any other entry is named after its own key.
 * @param {Entry} entry
 */
export function isDraft(entry) {
  return entry.id !== PREFIX + entry.key;
}

/**
 * Makes an entry that comes after all others.
 * @param {Post} request
 * @param {Partial<Entry> & {label: string, name?: string}} details An entry of the same name is replaced.
 * @returns {Entry}
 */
export function create({ url, body, headers }, { name, ...details }) {
  const key = headers["Idempotency-Key"];
  const time = Math.max(Date.now(), (allEntries().at(-1)?.time ?? 0) + 1);
  const origin = { page: document.title, player: pagePlayer(), tab: headers["Harp-Tab"] };
  return { id: PREFIX + (name ?? key), time, url, body: String(new URLSearchParams(body)), key, ...origin, ...details };
}

/**
 * Stores a request. Returns `undefined` if storage is full or denied.
 * @param {Parameters<typeof create>} args
 */
export function add(...args) {
  return write(create(...args));
}

/**
 * Removes an entry. Returns false if it has already gone, or a newer draft has replaced it.
 * @param {Entry} entry
 */
export function remove(entry) {
  const isStored = localStorage.getItem(entry.id)?.includes(entry.key) ?? false;
  if (isStored) localStorage.removeItem(entry.id);
  reread(entry.id);
  return isStored;
}

/**
 * Like `remove`, for an entry that Harp has answered. A draft takes with it the earlier texts of its field that were refused.
 * @param {Entry} entry
 */
export function removeAnswered(entry) {
  const wasStored = remove(entry);
  if (wasStored) for (const older of entries()) if (older.draftId === entry.id) remove(older);
  return wasStored;
}

/**
 * Stores an entry as saved, if it is of a page that shows pending edits.
 * @param {Entry} entry
 */
export function keepSaved(entry) {
  if (entry.undoUrl) write({ ...entry, savedAt: Date.now() });
}

/**
 * Marks an entry as refused or, with no reason, as waiting again.
 * @param {Entry} entry
 * @param {string} [refusal]
 * @param {string} [theirs] After a conflict, the JSON of the stored values, which then count as seen.
 */
export function setRefusal(entry, refusal, theirs) {
  const body = new URLSearchParams(entry.body);
  if (theirs) body.set("seen", JSON.stringify({ ...postedSeen(body), ...JSON.parse(theirs) }));
  const draftId = isDraft(entry) ? entry.id : entry.draftId;
  write({ ...entry, id: PREFIX + entry.key, draftId, body: String(body), refusal, isConflict: Boolean(theirs) });
}

/**
 * Stores an entry. Returns `undefined` if storage is full or denied.
 * @param {Entry} entry
 */
export function write(entry) {
  try {
    localStorage.setItem(entry.id, JSON.stringify(entry));
    reread(entry.id);
    return entry;
  } catch {
    return undefined;
  }
}
