// Hooks let a module tell others of an event without importing them.

/**
 * Returns a pair of functions: one adds a listener, and the other calls all the listeners.
 * @template {unknown[]} Args
 * @returns {Hook<Args>}
 */
export function createHook() {
  /** @type {((...args: Args) => void)[]} */
  const listeners = [];
  return [(listener) => listeners.push(listener), (...args) => listeners.forEach((listener) => listener(...args))];
}

/**
 * @template {unknown[]} Args
 * @typedef {[on: (listener: (...args: Args) => void) => void, emit: (...args: Args) => void]} Hook
 */
