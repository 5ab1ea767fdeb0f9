// Turns the table's events into what a screen shows, sounds and says.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { cardName } from "./art/faces.js";
import { say } from "./browser/announcer.js";
import { usePreferences } from "./browser/preferences.js";
import { playSound } from "./browser/sounds.js";
import { useTable } from "./server/table.js";
import { count, list, number } from "./ui/words.js";

/** @import { Chips, EventJson, State } from "./shapes" */
/** @typedef {{tone: "bad" | "good" | "plain", title: string, detail: string, chips?: Chips | null}} Moment */

const MOMENT_MS = 3500;

/** Of the cues of one action, the first here is played. */
const CUES = ["win", "bust", "miss", "bank", "right", "tie", "saved", "pass"];
/** Of the events of one action, the first here is shown. */
const NEWSWORTHY = ["correct", "miss", "hit", "tie", "bonus", "bank", "saved", "wrong_colour", "give", "give_shot"];

/** @type {Record<string, string>} */
const SPOKEN = {
  A: "Ace",
  J: "Jack",
  Q: "Queen",
  K: "King",
  "♠": "spades",
  "♥": "hearts",
  "♦": "diamonds",
  "♣": "clubs",
};

/** By a player's status. @type {Record<string, string | undefined>} */
export const AWAY = { sitting_out: "Sitting out", left: "Left" };

/** @param {EventJson[]} events */
const cueFor = (events) => CUES.find((cue) => events.some((event) => event.cue === cue));

/**
 * @param {State} state
 * @param {number} amount
 */
export const drinks = (state, amount) => count(amount, state.table.drink, state.table.drinks);

/**
 * Whether these players may be told to drink: not if one doesn't, or if the table counts something else.
 * @param {State} state
 * @param {string[]} names
 */
const drinking = ({ table }, names) =>
  /^(sip|drink)$/i.test(table.drink) && !names.some((name) => table.alcohol_free.includes(name));

/**
 * Shots, which are only forfeits to a player who doesn't drink.
 * @type {(state: State, name: string, amount: number) => string}
 */
export const shots = ({ table }, name, amount) => count(amount, table.alcohol_free.includes(name) ? "forfeit" : "shot");

/**
 * The chips that these events say must change hands.
 * @type {(events: EventJson[]) => string[]}
 */
export const transfers = (events) => events.flatMap(({ params }) => params.transfer?.text ?? []);

/**
 * An event in words, with a miss as the story of why someone drinks.
 * @type {(state: State, event: EventJson) => string}
 */
export function tell(state, { code, params: { player, call, on, card, amount }, text }) {
  if (code !== "miss") return text;
  const cost = drinking(state, [player])
    ? `Drink ${amount}`
    : `Take ${drinking(state, []) ? amount : drinks(state, amount)}`;
  return `${player} said ${call}. ${on} → ${card}. ${cost}`;
}

/**
 * "Ben drinks 7", or as near to that as suits the table.
 * @param {State} state
 * @param {string[]} names
 * @param {number} amount
 */
function owes(state, names, amount) {
  const who = names.length === 1 ? names[0] : "Everyone";
  if (drinking(state, names)) return `${who} drinks ${amount}`;
  return `${who} takes ${drinking(state, []) ? amount : drinks(state, amount)}`;
}

/**
 * The one thing in these events that the whole table should look up for.
 * @param {State} state
 * @param {EventJson[]} events
 * @returns {Moment | null}
 */
function momentOf(state, events) {
  const all = (/** @type {string[]} */ ...kinds) => events.filter((event) => kinds.includes(event.kind));
  const [main] = NEWSWORTHY.flatMap((kind) => all(kind));
  if (!main) return null;
  const [name, amount] = [main.player ?? "", main.amount ?? 0];
  const next = state.turn && state.turn !== name ? `${state.turn} is up` : "";
  const costs = all("miss", "wrong_colour").reduce((sum, event) => sum + (event.amount ?? 0), 0);
  const outs = all("out").map((event) => event.text);
  const casino = { detail: [...transfers(events), ...outs].join(" "), chips: main.chips };
  switch (main.kind) {
    case "correct": {
      const [, ...changes] = /** @type {{text: string}[]} */ (main.params.sentences);
      return { tone: "plain", title: "Corrected", detail: changes.map(({ text }) => text).join(" ") };
    }
    case "miss":
      if (main.cue === "bust") return { tone: "bad", title: `${name} loses ${number(amount)}`, ...casino };
      return { tone: "bad", title: owes(state, [name], costs), detail: state.gauge === "range" ? main.text : next };
    case "wrong_colour":
      return { tone: "bad", title: owes(state, [name], costs), detail: "Wrong colour" };
    case "tie": {
      const everyone = state.players.map((player) => player.name);
      return { tone: "bad", title: owes(state, everyone, amount), detail: all("wrong_colour")[0]?.text ?? "A tie" };
    }
    case "hit": {
      const forfeit = drinking(state, [name]) ? "Finishes their drink" : "Takes a finish";
      return { tone: "bad", title: `${name} hit ${amount}`, detail: `${forfeit}, and sets the next number` };
    }
    case "give":
      return { tone: "bad", title: owes(state, [name], amount), detail: main.text };
    case "give_shot":
      return { tone: "bad", title: `${name} gets ${shots(state, name, amount)}`, detail: "" };
    case "saved":
      return { tone: "good", title: "Insured", detail: main.text };
    default:
      return state.over ? null : { tone: "good", title: `${name} wins ${number(amount)}`, ...casino };
  }
}

/**
 * What the announcer and screen readers say.
 * @param {State} state
 * @param {EventJson[]} events
 */
function announcement(state, events) {
  const moment = momentOf(state, events);
  const card = events.find((event) => event.card)?.card;
  const sentences = moment
    ? [card && cardName(state, card), moment.title, moment.detail, state.winners.length > 0 && winning(state.winners)]
    : events.map((event) => event.text);
  return sentences
    .flatMap((sentence) => (sentence ? [sentence.replace(/\.$/, "")] : []))
    .join(". ")
    .replace(/(10|[2-9AJQK])([♠♥♦♣])/g, (_, rank, suit) => `${SPOKEN[rank] ?? rank} of ${SPOKEN[suit]}`);
}

/** @param {string[]} winners */
export function winning(winners) {
  if (winners.length > 3) return `${winners.length} share the win`;
  return `${list(winners)} ${winners.length === 1 ? "wins" : "win"}`;
}

/** Sounds and says each piece of news once. Gives the moment to show, and the sentence for screen readers. */
export function useNews() {
  const { state, caughtUp } = useTable();
  const { sounds, announcer } = usePreferences();
  const [moment, setMoment] = useState(/** @type {Moment | null} */ (null));
  const [announced, setAnnounced] = useState("");

  useLayoutEffect(() => {
    const events = caughtUp ? [] : (state.happened?.events ?? []);
    const next = momentOf(state, events);
    // A quick next call must not snatch the news of a miss away.
    if (!next && events.length && events.every(({ kind }) => ["call", "wager", "target"].includes(kind))) return;
    const sentence = announcement(state, events);
    setMoment(next);
    setAnnounced(sentence);
    if (sounds) playSound(cueFor(events));
    if (announcer && sentence) say(sentence);
  }, [state.happened?.id]);

  useEffect(() => {
    if (sounds && state.question) playSound("ask");
  }, [state.question?.held]);

  useEffect(() => {
    const timer = setTimeout(() => setMoment(null), MOMENT_MS);
    return () => clearTimeout(timer);
  }, [moment]);

  return { moment, announced };
}
