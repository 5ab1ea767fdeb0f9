import { useRef, useState } from "preact/hooks";
import { t } from "../ui/language.js";
import { pause, request, Unreachable } from "./api.js";

const RETRY_MS = 600;
const KEEP_TRYING_MS = 20_000;

/** Plain http has no crypto.randomUUID. */
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Sends taps one at a time, in order, and keeps trying through an outage. An `id` makes a retry count once. */
export function useOutbox() {
  const unanswered = useRef(new Set()).current;
  const last = useRef(Promise.resolve());
  const [tapWaits, setTapWaits] = useState(false);

  /** @type {(path: string, body: object, deadline: number) => Promise<any>} */
  async function deliver(path, body, deadline) {
    while (Date.now() < deadline) {
      try {
        return await request(path, body);
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
      }
      setTapWaits(true);
      await pause(RETRY_MS);
    }
    throw new Error(t("The table never answered your tap. When it is back, check the board and tap again."));
  }

  /** @type {(path: string, body: object) => Promise<any>} the answer, or null if the same tap is already on its way */
  async function post(path, body) {
    const [tap, deadline] = [JSON.stringify(body), Date.now() + KEEP_TRYING_MS];
    if (unanswered.has(tap)) return null;
    unanswered.add(tap);
    const answer = last.current.then(() => deliver(path, { id: newId(), ...body }, deadline));
    last.current = answer.catch(() => {});
    return answer.finally(() => {
      unanswered.delete(tap);
      setTapWaits(false);
    });
  }
  return { post, tapWaits };
}
