// Reads each question aloud. It uses only a voice of the device's own, since any other would send the text to a server.

import { onFinished, onReady } from "../../net/queue.js";
import { isAsking, serverClock } from "./clock.js";
import { isSoundOn, setSound } from "./sound.js";
import { stored } from "./storage.js";

const STORAGE_KEY = "harp-read-aloud";

let isOn = stored("localStorage", STORAGE_KEY) === "true";
/** The question that has been read since it came into sight. @type {number | undefined} */
let spoken;

function localVoice() {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const usable = voices.filter(({ localService, lang }) => localService && lang.startsWith(document.documentElement.lang));
  return usable.find((voice) => voice.default) ?? usable.find(({ lang }) => lang === navigator.language) ?? usable[0];
}

/** @param {string | null | undefined} text */
function say(text) {
  const voice = localVoice();
  if (!voice) return;
  speechSynthesis.cancel();
  if (text && isOn && isSoundOn()) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

function showSwitch() {
  const button = document.getElementById("btn-read-aloud");
  button?.toggleAttribute("hidden", !localVoice());
  button?.setAttribute("aria-pressed", String(isOn));
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("#btn-sound")) say(null);
  const button = target.closest("#btn-read-aloud");
  if (!button) return;
  isOn = !isOn;
  stored("localStorage", STORAGE_KEY, String(isOn));
  if (isOn) setSound(true);
  showSwitch();
  say(button.textContent);
});

onFinished(() => {
  showSwitch();
  const question = isAsking() ? serverClock()?.question : undefined;
  if (question !== spoken) say(question ? document.getElementById("question")?.dataset.spoken : null);
  spoken = question;
});

onReady(() => {
  showSwitch();
  // Voices are listed some time after the page loads.
  window.speechSynthesis?.addEventListener("voiceschanged", showSwitch);
});
