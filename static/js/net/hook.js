// Hooks let a module tell others of an event without importing them.

/**
 * A pair of functions: the first adds a listener, and the second calls all the listeners.
 * @template {unknown[]} Args
 * @typedef {[on: (listener: (...args: Args) => void) => void, emit: (...args: Args) => void]} Hook
 */

/**
 * Makes a hook. As with a DOM event, a listener that throws does not stop the others.
 * @template {unknown[]} Args
 * @returns {Hook<Args>}
 */
export function createHook() {
  const target = new EventTarget();
  return [
    (listener) => target.addEventListener("emit", (event) => listener(.../** @type {CustomEvent<Args>} */ (event).detail)),
    (...args) => target.dispatchEvent(new CustomEvent("emit", { detail: args })),
  ];
}
