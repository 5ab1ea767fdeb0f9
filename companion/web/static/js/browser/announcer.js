import { locale } from "../ui/language.js";

let unlocked = false;

/** iOS speaks only if its first utterance came from a tap. */
export function unlockSpeech() {
  if (!unlocked) speak("");
  unlocked = true;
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
  if (utterance.voice || !speechSynthesis.getVoices().length) speechSynthesis.speak(utterance);
}
