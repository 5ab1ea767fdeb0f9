// The table as this screen knows it, and the requests that components make of it.

import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLatest } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { pause, Refusal, request } from "./api.js";
import { useOutbox } from "./outbox.js";
import { useStream } from "./stream.js";

/** @import { Children } from "../ui/html.js" */
/** @import { Action, Me, Mode, State } from "../types" */
/** @typedef {(refusal: Refusal) => boolean} Handle true if it has dealt with the refusal itself */

const NOTICE_MS = 8000;
const RETRY_MS = 700;

/** @param {boolean} online */
function useNotice(online) {
  const [notice, notify] = useState("");
  useEffect(() => {
    // Word of a lost tap stays up for as long as the outage does.
    const timer = online ? setTimeout(() => notify(""), NOTICE_MS) : 0;
    return () => clearTimeout(timer);
  }, [notice]);
  return { notice, notify };
}

/** @param {ReturnType<typeof useStream>} stream */
function useRequests({ state, online, take }) {
  const { notice, notify } = useNotice(online);
  const { post, tapWaits } = useOutbox();
  const shown = useLatest(state);

  /**
   * Posts to a route that answers with the state, and shows a refusal.
   * @type {(path: string, body: object, handle?: Handle) => Promise<boolean>} whether it was accepted
   */
  async function send(path, body, handle) {
    notify("");
    try {
      const answer = await post(path, body);
      if (answer) take(answer);
      return answer !== null;
    } catch (error) {
      if (!(error instanceof Refusal && handle?.(error))) notify(/** @type {Error} */ (error).message);
      return false;
    }
  }

  /**
   * Sends an action with the `seq` that is on the screen, so that it can't land on a later turn.
   * @type {(action: Action, handle?: Handle) => Promise<boolean>}
   */
  function act(action, handle) {
    // A pause is wanted whatever has just been dealt.
    const timeless = action.do === "pause" || action.do === "options";
    return send("actions", timeless ? action : { seq: shown.current?.seq, ...action }, handle);
  }

  /**
   * Makes a request, and shows why if it fails.
   * @type {(...what: Parameters<typeof request>) => Promise<any>} the answer, or null
   */
  const ask = (...what) =>
    request(...what).catch(({ message }) => {
      notify(message);
      return null;
    });

  return { notice, notify, tapWaits, send, act, ask };
}

/**
 * An answer that the page can't do without, so it is asked for until it comes, and again when `version` changes.
 * @template T
 * @param {string} path
 * @param {string} [version]
 */
function useNeeded(path, version) {
  const answer = useState(/** @type {T | null} */ (null));
  useLayoutEffect(() => {
    let wanted = true;
    const attempt = () =>
      request(path).then(
        (value) => wanted && answer[1](value),
        () => setTimeout(() => wanted && attempt(), RETRY_MS),
      );
    attempt();
    return () => {
      wanted = false;
    };
  }, [version]);
  return answer;
}

/** If the code has been reset, the server has a page on which to type the new one. */
const reloadIfShutOut = () =>
  request("me").catch((error) => error instanceof Refusal && error.status === 403 && location.reload());

function useConnection() {
  const stream = useStream(reloadIfShutOut);
  const requests = useRequests(stream);
  const { state, online, caughtUp } = stream;
  const [me, setMe] = /** @type {typeof useNeeded<Me>} */ (useNeeded)("me", String(state?.seats ?? []));
  const [described] = /** @type {typeof useNeeded<{modes: Mode[]}>} */ (useNeeded)("modes");
  /** Whether a guest has chosen to go without a seat. */
  const [watching, setWatching] = useState(false);
  /** Goes into the address of each QR code, so that a reset code is fetched again. */
  const [codeResets, setCodeResets] = useState(0);
  /** Parts that have worked since the page opened, whose loss is therefore news. */
  const partsSeen = useRef(new Set()).current;
  for (const { part, working } of state?.health ?? []) if (working) partsSeen.add(part);
  if (!state || !me || !described) return { online, table: null };

  const { modes } = described;
  const host = me.role === "host";
  const mode = modes.find((candidate) => candidate.mode === state.mode) ?? modes[0];
  async function sit(/** @type {string | null} */ seat) {
    setMe((await requests.ask("seat", { seat })) ?? me);
    setWatching(false);
  }
  const seating = { me, host, sit, watching, watch: () => setWatching(true), codeResets, setCodeResets };
  return { online, table: { state, online, caughtUp, mode, modes, partsSeen, ...seating, ...requests } };
}

/** @type {import("preact").Context<NonNullable<ReturnType<typeof useConnection>["table"]>>} */
const Context = createContext(/** @type {any} */ (null));

export const useTable = () => useContext(Context);

/** @param {{children: Children, unreached: Children}} props `unreached` is shown if the table has never answered */
export function TableProvider({ children, unreached }) {
  const { table, online } = useConnection();
  return table ? html`<${Context.Provider} value=${table}>${children}<//>` : !online && unreached;
}

/**
 * Fetches from a route, and again when `version` changes or `refresh` is called.
 * @param {string} path
 * @param {unknown} [version]
 * @returns {[answer: any, refresh: () => Promise<void>]} the answer is null until it comes
 */
export function useFetched(path, version) {
  const { ask } = useTable();
  const [answer, setAnswer] = useState(null);
  const asked = useRef(0);
  async function refresh() {
    const mine = ++asked.current;
    const fetched = await ask(path);
    if (fetched && mine === asked.current) setAnswer(fetched);
  }
  useLayoutEffect(() => void refresh(), [path, version]);
  return [answer, refresh];
}

/**
 * Follows a route by asking again and again.
 * @param {string | null} path null asks nothing
 * @param {number} everyMs
 * @returns {[answer: any, post: (path: string, body: object) => Promise<any>]} what `post` gets is the new answer
 */
export function usePolled(path, everyMs) {
  const { ask } = useTable();
  const [answer, setAnswer] = useState(null);
  useLayoutEffect(() => {
    let wanted = true;
    (async () => {
      while (wanted && path) {
        // An outage is announced by the stream, and the next round tries again.
        const polled = document.hidden ? null : await request(path).catch(() => null);
        if (polled) setAnswer(polled);
        await pause(everyMs);
      }
    })();
    return () => {
      wanted = false;
    };
  }, [path]);
  async function post(/** @type {string} */ to, /** @type {object} */ body) {
    const changed = await ask(to, body);
    if (changed) setAnswer(changed);
    return changed;
  }
  return [answer, post];
}

/**
 * What has been chosen on this screen for the coming action. It lapses with the turn, but not when someone drinks.
 * @template T
 * @param {T} blank
 * @returns {[T, (choice: T) => void]}
 */
export function useChoice(blank) {
  const { state } = useTable();
  const turn = JSON.stringify([state.game, state.turn, state.verdict?.id, state.waiting === "secret"]);
  const [chosen, choose] = useState({ turn, choice: blank });
  return [chosen.turn === turn ? chosen.choice : blank, (choice) => choose({ turn, choice })];
}
