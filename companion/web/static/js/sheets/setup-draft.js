import { numberFrom } from "./dialogues.js";

/** @import { Mode, Setting, State, TableOptions } from "../types" */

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

/** A set-up being filled in, starting from the last table. */
export class SetupDraft {
  /**
   * @param {Mode[]} modes
   * @param {State} state
   */
  constructor(modes, { last_setup: last, players, deck, table }) {
    this.mode = modes.find(({ mode }) => mode === last?.mode) ?? modes[0];
    /** Everyone, even where this mode seats fewer, so that trying a mode forgets nobody. */
    this.names = (players ?? []).filter(({ status }) => status !== "left").map(({ name }) => name);
    /** By mode. @type {Record<string, Record<string, unknown>>} */
    this.chosen = last ? { [last.mode]: { ...last.rules } } : {};
    this.table = { ...FIRST_TABLE, ...(table ?? last?.table) };
    this.lastDeck = deck ?? null;
    /** A deck's id, or nothing for playing cards. */
    this.deck = deck ? SAME_DECK : "";
  }

  get seats() {
    while (this.names.length < this.mode.min_players) this.names.push("");
    return this.names.slice(0, this.mode.max_players);
  }

  get settings() {
    return this.mode.settings.filter(({ metrics }) => metrics || !this.deck);
  }

  /** @param {Setting} setting */
  value(setting) {
    return this.chosen[this.mode.mode]?.[setting.name] ?? setting.suggested;
  }

  /**
   * @param {Setting} setting
   * @param {unknown} value
   */
  set(setting, value) {
    this.chosen[this.mode.mode] = { ...this.chosen[this.mode.mode], [setting.name]: value };
  }

  #deck() {
    if (!this.mode.cards || !this.deck) return {};
    if (this.deck !== SAME_DECK || !this.lastDeck) return { deck: this.deck };
    const { title, unit, cards } = this.lastDeck;
    return { deck: cards.map(({ name, value }) => ({ name, value })), ...(title && { title }), ...(unit && { unit }) };
  }

  setup() {
    const players = this.seats.map((name) => name.trim()).filter(Boolean);
    const rules = this.settings.map((setting) => {
      const value = this.value(setting);
      return [setting.name, setting.type === "number" ? numberFrom(String(value)) : value];
    });
    return { mode: this.mode.mode, players, rules: Object.fromEntries(rules), table: this.table, ...this.#deck() };
  }
}
