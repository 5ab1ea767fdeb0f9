// Turns the table's events into what a screen shows, sounds and says.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { cardName } from "./art/faces.js";
import { say } from "./browser/announcer.js";
import { usePreferences } from "./browser/preferences.js";
import { playSound } from "./browser/sounds.js";
import { useTable } from "./server/table.js";
import { count, list, number } from "./ui/words.js";

/** @import { Chips, GameEvent, State } from "./types" */
/** @typedef {{tone: "bad" | "good", title: string, detail: string, chips?: Chips | null}} Moment */

const MOMENT_MS = 3500;

/** The first kind here that happened gives the sound. */
const CUES = Object.entries({
  win: "win",
  miss: "miss",
  hit: "miss",
  lost: "miss",
  bank: "bank",
  bonus: "bank",
  right: "right",
  tie: "level",
  saved: "level",
  pass: "pass",
});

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

/** @param {GameEvent[]} events */
const cueFor = (events) => CUES.find(([kind]) => events.some((event) => event.kind === kind))?.[1];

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
 * @param {GameEvent[]} events
 * @returns {Moment | null}
 */
function momentOf(state, events) {
  const all = (/** @type {string[]} */ ...kinds) => events.filter((event) => kinds.includes(event.kind));
  const [main] = ["miss", "hit", "tie", "bonus", "bank", "saved", "wrong_colour", "give", "give_shot"].flatMap((kind) =>
    all(kind),
  );
  if (!main) return null;
  const [name, amount] = [main.player ?? "", main.amount ?? 0];
  const next = state.turn && state.turn !== name ? `${state.turn} is up` : "";
  const costs = all("miss", "wrong_colour").reduce((sum, event) => sum + (event.amount ?? 0), 0);
  const outs = all("out").map((event) => event.text);
  // An event's last sentence names the chips to hand over.
  const transfer = (/** @type {GameEvent} */ { text }) => text.slice(text.lastIndexOf(". ") + 1).trim();
  const paid = [main, ...all("paid")].map(transfer).concat(outs);
  const casino = { detail: paid.join(" "), chips: main.chips };
  switch (main.kind) {
    case "miss":
      if ("ladder" in state) return { tone: "bad", title: `${name} loses ${number(amount)}`, ...casino };
      return { tone: "bad", title: owes(state, [name], costs), detail: state.mode === "numbers" ? main.text : next };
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
      return { tone: "bad", title: `${name} gets ${count(amount, "shot")}`, detail: "" };
    case "saved":
      return { tone: "good", title: "Insured", detail: main.text };
    default:
      return state.over ? null : { tone: "good", title: `${name} wins ${number(amount)}`, ...casino };
  }
}

/**
 * What the announcer and screen readers say.
 * @param {State} state
 * @param {GameEvent[]} events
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
