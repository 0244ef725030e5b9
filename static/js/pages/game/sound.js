// The game's sounds, made with Web Audio, and the switch for them. Everything that they say is also on the screen.

import { onFinished, onReady } from "../../net/queue.js";
import { stored } from "./storage.js";

/**
 * A few notes in a row.
 * @typedef {object} Tune
 * @property {number[]} notes In semitones from the A of 440 Hz.
 * @property {number} step The seconds from one note to the next.
 * @property {number} ring The seconds that a note takes to fade.
 * @property {number} volume
 * @property {OscillatorType} wave
 */

/** @type {Record<string, Tune>} */
const TUNES = {
  right: { notes: [3, 10], step: 0.08, ring: 0.3, volume: 0.16, wave: "triangle" },
  // One low, soft note: a falling pair, or a buzz, would sound like a telling-off.
  miss: { notes: [-5], step: 0.2, ring: 0.35, volume: 0.07, wave: "sine" },
  coins: { notes: [26, 31], step: 0.05, ring: 0.18, volume: 0.05, wave: "sine" },
  flitter: { notes: [22, 27, 24, 29, 27, 31], step: 0.045, ring: 0.12, volume: 0.05, wave: "sine" },
  round: { notes: [3, 7, 10, 15], step: 0.14, ring: 0.5, volume: 0.14, wave: "triangle" },
  level: { notes: [-2, 3, 7, 10, 7, 10, 15], step: 0.12, ring: 0.6, volume: 0.16, wave: "triangle" },
};
const ATTACK_SECONDS = 0.015;
const STORAGE_KEY = "harp-sound";

const game = /** @type {HTMLElement} */ (document.getElementById("game"));

let isOn = stored("localStorage", STORAGE_KEY) !== "false";
/** @type {AudioContext | undefined} */
let audio;
let phase = game.dataset.phase;
let flitter = flitterVisit();

export function isSoundOn() {
  return isOn;
}

/** @param {boolean} value */
export function setSound(value) {
  isOn = value;
  stored("localStorage", STORAGE_KEY, String(isOn));
  showSwitch();
}

function showSwitch() {
  document.getElementById("btn-sound")?.setAttribute("aria-pressed", String(isOn));
}

function flitterVisit() {
  return document.querySelector("#catch-form [name=question]")?.getAttribute("value");
}

/** A browser lets audio start only during a tap or a key press. */
function wake() {
  if (!isOn || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {string[]} names The tunes to play, one after another. */
function play(names) {
  if (!audio || !isOn) return;
  let time = audio.currentTime;
  for (const { notes, step, ring, volume, wave } of names.flatMap((name) => TUNES[name] ?? [])) {
    for (const note of notes) {
      const [tone, envelope] = [audio.createOscillator(), audio.createGain()];
      tone.type = wave;
      tone.frequency.value = 440 * 2 ** (note / 12);
      envelope.gain.setValueAtTime(0, time).linearRampToValueAtTime(volume, time + ATTACK_SECONDS);
      envelope.gain.exponentialRampToValueAtTime(0.0001, time + ring);
      tone.connect(envelope).connect(audio.destination);
      tone.start(time);
      tone.stop(time + ring);
      time += step;
    }
  }
}

for (const type of ["click", "keydown"]) document.addEventListener(type, wake, { capture: true });

game.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("#btn-sound"))) return;
  setSound(!isOn);
  wake();
  play(["coins"]);
});

onFinished(({ isPost }, { ok }) => {
  const names = game.dataset.sounds?.split(" ") ?? [];
  if (flitterVisit() && flitterVisit() !== flitter) names.push("flitter");
  if (game.dataset.phase === "summary" && phase !== "summary" && !names.includes("level")) {
    names.push(game.querySelector(".medal") ? "level" : "round");
  }
  [phase, flitter] = [game.dataset.phase, flitterVisit()];
  // A refresh brings what another device did.
  if (isPost && ok) play(names);
  showSwitch();
});

onReady(showSwitch);
