// What the game keeps in this browser. Storage can be blocked, and the game then plays on without it.

import { TAB } from "../../net/request.js";

/**
 * Stores `value` if there is one, and returns what is stored.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @param {string} [value]
 */
export function stored(area, key, value) {
  try {
    if (value !== undefined) window[area].setItem(key, value);
    return window[area].getItem(key);
  } catch {
    return value ?? null;
  }
}

/** Names this tab to the round that it plays. Unlike `TAB`, it outlasts a reload. */
export const GAME_TAB = stored("sessionStorage", "harp-game-tab") ?? stored("sessionStorage", "harp-game-tab", TAB) ?? TAB;
