// Cues are synthesised, so there is nothing to download.

/** @typedef {[hertz: number, start: number, length: number]} Note in seconds */

/** @type {Record<string, {wave: OscillatorType, notes: Note[]}>} */
const CUES = {
  right: { wave: "sine", notes: run([659, 988], 0.09, 0.25) },
  miss: { wave: "sawtooth", notes: run([196, 156, 117], 0.17, 0.4) },
  bust: { wave: "sawtooth", notes: run([233, 196, 156, 117], 0.15, 0.4) },
  saved: { wave: "sine", notes: run([330, 440], 0.14, 0.2) },
  tie: { wave: "triangle", notes: run([440, 440], 0.14, 0.15) },
  pass: { wave: "triangle", notes: run([587, 440], 0.1, 0.2) },
  bank: { wave: "triangle", notes: run([1319, 1568, 1319, 2093], 0.06, 0.18) },
  ask: { wave: "sine", notes: run([523, 523, 784], 0.13, 0.16) },
  win: { wave: "triangle", notes: run([523, 659, 784, 1047, 784, 1047], 0.13, 0.45) },
};

/**
 * @param {number[]} pitches
 * @param {number} gap
 * @param {number} length
 * @returns {Note[]}
 */
function run(pitches, gap, length) {
  return pitches.map((hertz, place) => [hertz, place * gap, length]);
}

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only once this has been called inside a tap. */
export function unlockSounds() {
  audio ??= new AudioContext();
  audio.resume();
}

/** @param {string} [name] */
export function playSound(name = "") {
  const cue = CUES[name];
  if (audio?.state !== "running" || !cue) return;
  for (const [frequency, start, length] of cue.notes) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: cue.wave, frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(0.25, at + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
