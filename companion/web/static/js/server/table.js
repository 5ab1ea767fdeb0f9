// The table as this screen knows it, and the requests that components make of it.

import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLatest } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { Recovering } from "../ui/recovery.js";
import { pause, Refusal, request, Unreachable } from "./api.js";
import { useOutbox } from "./outbox.js";
import { useStream } from "./stream.js";

/** @import { Children } from "../ui/html.js" */
/** @import { Action, Me, ModeJson, State } from "../shapes" */
/** @typedef {(refusal: Refusal) => boolean} Handle true if it has dealt with the refusal itself */

const NOTICE_MS = 8000;
const RETRY_MS = 700;
/** The health of a part that was switched off on purpose. */
export const UNUSED = ["no_camera", "microphone_off"];
/** Parts that are in use whenever they are listed. */
export const ASKED_FOR = ["storage", "strip", "wled", "mqtt"];
/** These are wanted whatever has happened since the tap. */
const ANY_TIME = ["pause", "options"];
/** These must not land on a later turn, but outlast someone marking a drink. */
const THIS_TURN = ["call", "next_call", "pass", "bank", "swap", "wager", "target", "give", "secret", "guess", "flip"];

/**
 * Adds what was on the screen at the tap, so that one that arrives late never lands on something else.
 * @type {(action: Action, shown: State) => Action}
 */
function aimed(action, { seq, turn_seq, question, players }) {
  if (ANY_TIME.includes(action.do) || action.held) return action;
  if (action.do === "drank") return { of_total: players.find(({ name }) => name === action.player)?.drinks, ...action };
  const answers = question?.choices.some((choice) => choice.action.do === action.do && choice.action.held);
  if (answers && !["flip", "discard"].includes(action.do)) return { ...action, held: question?.held };
  return { ...(THIS_TURN.includes(action.do) ? { turn_seq } : { seq }), ...action };
}

/** @param {boolean} online */
function useNotice(online) {
  const [notice, notify] = useState(/** @type {Error | null} */ (null));
  useLayoutEffect(() => {
    if (online && notice instanceof Unreachable) notify(null);
  }, [online]);
  useEffect(() => {
    // Word of a lost tap stays up for as long as the outage does.
    const timer = online ? setTimeout(() => notify(null), NOTICE_MS) : 0;
    return () => clearTimeout(timer);
  }, [notice, online]);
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
    notify(null);
    try {
      const answer = await post(path, body);
      if (answer) take(answer);
      return answer !== null;
    } catch (error) {
      if (!(error instanceof Refusal && handle?.(error))) notify(/** @type {Error} */ (error));
      return false;
    }
  }

  /** @type {(action: Action, handle?: Handle) => Promise<boolean>} */
  function act(action, handle) {
    return send("actions", shown.current ? aimed(action, shown.current) : action, handle);
  }

  /**
   * Makes a request, and shows why if it fails.
   * @type {(...what: Parameters<typeof request>) => Promise<any>} the answer, or null
   */
  const ask = (...what) =>
    request(...what).catch((error) => {
      notify(error);
      return null;
    });

  return { notice, notify, tapWaits, send, act, ask };
}

/**
 * A route's answer, asked for until it comes, and again when `version` changes.
 * @type {(path: string, version: unknown, onRefusal?: (refusal: Refusal) => unknown) => [any, (answer: any) => void]}
 */
function useAnswer(path, version, onRefusal) {
  const [answer, setAnswer] = useState(null);
  useLayoutEffect(() => {
    let wanted = true;
    const attempt = () =>
      request(path).then(
        (value) => wanted && setAnswer(value),
        (error) =>
          wanted &&
          !(error instanceof Refusal && onRefusal?.(error)) &&
          setTimeout(() => wanted && attempt(), RETRY_MS),
      );
    attempt();
    return () => {
      wanted = false;
    };
  }, [path, version]);
  return [answer, setAnswer];
}

/**
 * If the code has been reset, the server has a page on which to type the new one.
 * @param {Refusal} refusal
 */
const reloadIfShutOut = ({ status }) => status === 403 && location.reload();

function useConnection() {
  const stream = useStream();
  const requests = useRequests(stream);
  const { state, online, caughtUp, attempts } = stream;
  // A seat or a code may have been taken away while this screen was out of touch.
  /** @type {[Me | null, (me: Me) => void]} */
  const [me, setMe] = useAnswer("me", JSON.stringify([attempts, state?.people_version]), reloadIfShutOut);
  /** @type {ModeJson[] | undefined} */
  const modes = useAnswer("modes", null)[0]?.modes;
  /** Whether a guest has chosen to go without a seat. */
  const [watching, setWatching] = useState(false);
  /** Parts that have worked since the page opened, whose loss is therefore news. */
  const partsSeen = useRef(new Set()).current;
  for (const { part, working, code } of state?.health ?? []) {
    if (UNUSED.includes(code)) partsSeen.delete(part);
    else if (working) partsSeen.add(part);
  }
  if (!state || !me || !modes) return { online, table: null };

  const host = me.role === "host";
  // Having no camera by choice is healthy, but reads no cards.
  const cameraWorks = state.health.some(
    ({ part, working, code }) => part === "camera" && working && code !== "no_camera",
  );
  const mode = modes.find((candidate) => candidate.mode === state.mode) ?? modes[0];
  const askingOf = (/** @type {string} */ path) => async (/** @type {object} */ wish) => {
    setMe((await requests.ask(path, wish)) ?? me);
    setWatching(false);
  };
  const join = (/** @type {string} */ name, play = true) => askingOf("lobby")({ name, play });
  const seating = { me, host, sit: askingOf("seat"), join, watching, watch: () => setWatching(true) };
  return { online, table: { state, online, caughtUp, mode, modes, partsSeen, cameraWorks, ...seating, ...requests } };
}

/** @type {import("preact").Context<NonNullable<ReturnType<typeof useConnection>["table"]>>} */
const Context = createContext(/** @type {any} */ (null));

export const useTable = () => useContext(Context);

/** @param {{children: Children, unreached: Children}} props `unreached` is shown if the table has never answered */
export function TableProvider({ children, unreached }) {
  const { table, online } = useConnection();
  if (!table) return !online && unreached;
  return html`<${Context.Provider} value=${table}><${Recovering}>${children}<//><//>`;
}

/**
 * Fetches from a route, and again when `version` changes or `refresh` is called.
 * @param {string} path
 * @param {unknown} [version]
 * @param {() => boolean} [expected] whether a refusal needs no telling
 * @returns {[answer: any, refresh: () => void]} the answer is null until it comes
 */
export function useFetched(path, version, expected) {
  const { notify } = useTable();
  const [refreshes, setRefreshes] = useState(0);
  const [answer] = useAnswer(path, `${version} ${refreshes}`, (refusal) => {
    if (!expected?.()) notify(refusal);
    return true;
  });
  return [answer, () => setRefreshes((before) => before + 1)];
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
