// @ts-nocheck: TypeScript has no names for the audio thread.
registerProcessor(
  "tap",
  class extends AudioWorkletProcessor {
    process([[samples]]) {
      if (samples) this.port.postMessage(samples);
      return true;
    }
  },
);
