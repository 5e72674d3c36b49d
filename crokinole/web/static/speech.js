// Says the scorer's lines aloud, on a screen where that is turned on. The server chooses and words them.

import { POLL_TIMEOUT_MS, request } from "./api.js";
import { button, pause, toast } from "./dom.js";
import { place, placeQuery } from "./place.js";
import { readTabNote, writeTabNote } from "./storage.js";

const NOTE = "crokinole-speaking";
const POLL_MS = 300;
const VOICES_MS = 1500; // some browsers list theirs only a moment after they are first asked
const NO_VOICE = "This browser has no English voice that works offline. Add one in the device’s text-to-speech settings.";

const synthesis = window.speechSynthesis;
let isOn = Boolean(synthesis && readTabNote(NOTE));

// Never one that sends the players' names to a server.
function offlineVoice() {
  const voices = synthesis.getVoices().filter((voice) => voice.localService && /^en\b|^en_/i.test(voice.lang));
  const rank = (voice) => 4 * voice.default + 2 * (voice.lang === navigator.language) + !/eloquence|speech\.synthesis/.test(voice.voiceURI);
  return voices.sort((one, other) => rank(other) - rank(one))[0]; // the last term passes over Apple's joke voices
}

export function say(text) {
  const voice = isOn && offlineVoice();
  if (!voice) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  utterance.onerror = ({ error }) => error === "not-allowed" && toast("Tap the page once, so that it may speak.");
  synthesis.speak(utterance);
}

// Browsers let a page speak only after it has done so within a tap.
const unlock = () => synthesis.speak(new SpeechSynthesisUtterance(""));

async function setSpeaking(wanted) {
  if (wanted && synthesis) unlock();
  if (wanted && synthesis && !offlineVoice()) await pause(VOICES_MS);
  if (wanted && !(synthesis && offlineVoice())) throw new Error(NO_VOICE);
  isOn = wanted;
  writeTabNote(NOTE, wanted ? "on" : null);
  if (wanted) say("I will call the game.");
  else synthesis.cancel();
}

export function speechButton(kind = "") {
  const label = () => (isOn ? "Stop speaking" : "Speak the score");
  const control = button(label(), async () => {
    await setSpeaking(!isOn);
    control.textContent = label();
  }, kind, { "data-key": "speech" });
  return control;
}

// What was already so when a screen began to listen is no news.
export async function followSpeech() {
  let heard = null;
  if (isOn) addEventListener("click", unlock, { once: true });
  for (;; await pause(POLL_MS)) {
    const query = placeQuery();
    if (!isOn || place.all || (heard && heard.query !== query)) heard = null;
    const reply = isOn && !place.all && await request(`/speech${query}`, null, POLL_TIMEOUT_MS).catch(() => null);
    if (!reply) continue;
    if (heard) reply.lines.filter(({ id, text }) => text && !heard.ids.has(id)).forEach(({ text }) => say(text));
    heard = { query, ids: new Set(reply.lines.map(({ id }) => id)) };
  }
}
