import { pause, request, Unreachable } from "./api.js";

const RETRY_MS = 600;
const KEEP_TRYING_MS = 20_000;

/**
 * Sends taps, and keeps trying through an outage. Each has an `id`, so that a retry counts once, and the `seq` that
 * was on the screen, so that it can't land on a later turn.
 */
export class Outbox {
  /** @type {Set<string>} */
  #sending = new Set();
  /** How many taps have failed once, and are being tried again. */
  waiting = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /**
   * @param {string} path
   * @param {object} body
   * @returns {Promise<any>} the answer, or null for the second half of a double tap
   */
  async send(path, body) {
    const tap = JSON.stringify(body);
    if (this.#sending.has(tap)) return null;
    this.#sending.add(tap);
    // Plain http has no crypto.randomUUID.
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const attempt = () => request(path, { ...body, id });
    try {
      return await attempt().catch((error) => this.#retry(attempt, error));
    } finally {
      this.#sending.delete(tap);
    }
  }

  /**
   * @param {() => Promise<any>} attempt
   * @param {unknown} error
   */
  async #retry(attempt, error) {
    if (!(error instanceof Unreachable)) throw error;
    const deadline = Date.now() + KEEP_TRYING_MS;
    this.waiting += 1;
    this.onChange();
    try {
      for (await pause(RETRY_MS); Date.now() < deadline; await pause(RETRY_MS)) {
        try {
          return await attempt();
        } catch (again) {
          if (!(again instanceof Unreachable)) throw again;
        }
      }
      throw new Error("The table never answered your tap. When it is back, check the board and tap again.");
    } finally {
      this.waiting -= 1;
      this.onChange();
    }
  }
}
