import { pause, request } from "../server/api.js";
import { locale } from "../ui/language.js";

const REMIND_MS = 250;
const DEAF_SECONDS = 0.8;

let unlocked = false;

/** iOS speaks only if its first utterance came from a tap. */
export function unlockSpeech() {
  if (!unlocked) speak("");
  unlocked = true;
}

/** The announcer says "higher" too, so the table must not listen while it speaks. */
async function keepListenerOut() {
  while (speechSynthesis.speaking) {
    request("microphone/announcing", { seconds: DEAF_SECONDS }).catch(() => {});
    await pause(REMIND_MS);
  }
}

/** @param {string} sentence */
export function speak(sentence) {
  if (!("speechSynthesis" in window)) return;
  // Fast dealing must not queue up stale news.
  speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(sentence);
  utterance.lang = locale();
  // A voice that isn't local needs the internet, and would send the players' names there.
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService);
  utterance.voice = voices.find((voice) => voice.lang.startsWith(locale().slice(0, 2))) ?? voices[0] ?? null;
  if (sentence) utterance.onstart = keepListenerOut;
  if (utterance.voice || !speechSynthesis.getVoices().length) speechSynthesis.speak(utterance);
}
