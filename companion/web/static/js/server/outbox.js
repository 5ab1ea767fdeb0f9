import { useRef, useState } from "preact/hooks";
import { pause, request, Unreachable } from "./api.js";

const RETRY_MS = 600;
const KEEP_TRYING_MS = 20_000;

/** @param {() => Promise<any>} attempt */
async function keepTrying(attempt) {
  const deadline = Date.now() + KEEP_TRYING_MS;
  for (await pause(RETRY_MS); Date.now() < deadline; await pause(RETRY_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
    }
  }
  throw new Error("The table never answered your tap. When it is back, check the board and tap again.");
}

/** Sends taps, and keeps trying through an outage. Each has an `id`, so that a retry counts once. */
export function useOutbox() {
  const sending = useRef(new Set()).current;
  const [waiting, setWaiting] = useState(0);

  /**
   * @param {string} path
   * @param {object} body
   * @returns {Promise<any>} the answer, or null for the second half of a double tap
   */
  async function post(path, body) {
    const tap = JSON.stringify(body);
    if (sending.has(tap)) return null;
    sending.add(tap);
    // Plain http has no crypto.randomUUID.
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const attempt = () => request(path, { ...body, id });
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      setWaiting((taps) => taps + 1);
      return await keepTrying(attempt).finally(() => setWaiting((taps) => taps - 1));
    } finally {
      sending.delete(tap);
    }
  }
  return { post, tapWaits: waiting > 0 };
}
