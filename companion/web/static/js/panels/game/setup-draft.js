import { numberFrom } from "../dialogues.js";

/** @import { Mode, Setting, State, TableOptions } from "../../types" */

/** The deck of the game before, which may be in no list any more. */
export const SAME_DECK = "*";

/** @type {TableOptions} */
const FIRST_TABLE = {
  calls: "ask",
  odds: true,
  advice: false,
  settle_on_miss: false,
  drink: "sip",
  drinks: "sips",
  alcohol_free: [],
};

/**
 * A set-up being filled in, starting from the last table.
 * @param {Mode[]} modes
 * @param {State} state
 */
export const firstDraft = (modes, { last_setup: last, players, deck, table }) => ({
  mode: modes.find(({ mode }) => mode === last?.mode) ?? modes[0],
  /** Everyone, even where this mode seats fewer, so that trying a mode forgets nobody. */
  names: (players ?? []).filter(({ status }) => status !== "left").map(({ name }) => name),
  /** By mode. @type {Record<string, Record<string, unknown>>} */
  rules: last ? { [last.mode]: { ...last.rules } } : {},
  table: { ...FIRST_TABLE, ...(table ?? last?.table) },
  lastDeck: deck ?? null,
  /** A deck's id, or nothing for playing cards. */
  deck: deck ? SAME_DECK : "",
});

/** @typedef {ReturnType<typeof firstDraft>} Draft */

/** @param {Draft} draft */
export const seatsOf = ({ mode, names }) =>
  Array.from(
    { length: Math.min(Math.max(names.length, mode.min_players), mode.max_players) },
    (_, seat) => names[seat] ?? "",
  );

/** @param {Draft} draft */
export const settingsOf = ({ mode, deck }) => mode.settings.filter(({ metrics }) => metrics || !deck);

/** @type {(draft: Draft, setting: Setting) => unknown} */
export const ruleIn = ({ mode, rules }, setting) => rules[mode.mode]?.[setting.name] ?? setting.suggested;

/** @param {Draft} draft */
function deckOf({ mode, deck, lastDeck }) {
  if (!mode.cards || !deck) return {};
  if (deck !== SAME_DECK || !lastDeck) return { deck };
  const { title, unit, cards } = lastDeck;
  return { deck: cards.map(({ name, value }) => ({ name, value })), ...(title && { title }), ...(unit && { unit }) };
}

/** @param {Draft} draft */
export function setupOf(draft) {
  const players = seatsOf(draft).flatMap((name) => name.trim() || []);
  const rules = settingsOf(draft).map((setting) => {
    const value = ruleIn(draft, setting);
    return [setting.name, setting.type === "number" ? numberFrom(String(value)) : value];
  });
  return { mode: draft.mode.mode, players, rules: Object.fromEntries(rules), table: draft.table, ...deckOf(draft) };
}
