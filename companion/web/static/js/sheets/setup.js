import { icon } from "../art/icons.js";
import { button, field, input, section, segments, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { stepper } from "./dialogues.js";
import { callingOptions, tableOptions } from "./options.js";
import { SAME_DECK, SetupDraft } from "./setup-draft.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { Icon } from "../art/icons.js" */
/** @import { DeckEntry, Mode, Setting, TableOptions } from "../types" */
/** @typedef {(change: () => unknown) => void} Edit makes a change to the draft, and shows it */

/** @type {Record<string, Icon>} */
const EMBLEMS = { party: "glass", numbers: "idea", tournament: "crown", gauntlet: "flag", duel: "swap" };

/**
 * @param {Mode[]} modes
 * @param {SetupDraft} draft
 * @param {Edit} edit
 */
function games(modes, draft, edit) {
  const game = (/** @type {Mode} */ mode) =>
    button(
      [icon(EMBLEMS[mode.mode] ?? "card"), h("b", null, mode.title)],
      () => edit(() => Object.assign(draft, { mode })),
      {
        class: "option game",
        "aria-pressed": mode === draft.mode,
      },
    );
  return [
    h("div.options", { role: "group", "aria-label": "Game" }, modes.map(game)),
    h("p.hint.centre", null, draft.mode.help),
  ];
}

/**
 * @param {SetupDraft} draft
 * @param {Edit} edit
 */
function names(draft, edit) {
  const { seats, names: all, mode } = draft;
  const room = seats.length < mode.max_players;
  const first = mode.mode === "tournament" ? "the dealer, who plays last" : "whoever starts";
  function goTo(/** @type {number} */ seat) {
    if (seat === seats.length && room) edit(() => all.push(""));
    /** @type {HTMLElement | undefined} */ (document.querySelectorAll(".seat input")[seat])?.focus();
  }
  const row = (/** @type {string} */ name, /** @type {number} */ seat) =>
    h(
      "li.seat",
      null,
      input(`Player ${seat + 1}`, name, (typed) => edit(() => all.splice(seat, 1, typed)), {
        placeholder: `Player ${seat + 1}`,
        autocapitalize: "words",
        enterkeyhint: "next",
        dir: "auto",
        onkeydown: (/** @type {KeyboardEvent} */ event) => {
          if (event.key === "Enter" && !event.isComposing) goTo(seat + 1);
        },
      }),
      button(icon("higher"), () => edit(() => all.splice(seat - 1, 0, ...all.splice(seat, 1))), {
        "aria-label": `Move seat ${seat + 1} up`,
        disabled: seat === 0,
      }),
      button(icon("wrong"), () => edit(() => all.splice(seat, 1)), { "aria-label": `Remove seat ${seat + 1}` }),
    );
  return section(
    "Players",
    h("ol.column", null, seats.map(row)),
    room && button([icon("plus"), "Add a player"], () => goTo(seats.length)),
    h("p.hint", null, `Clockwise from ${first}. A name has up to 24 characters.`),
  );
}

/**
 * @param {SetupDraft} draft
 * @param {Setting} setting
 * @param {Edit} edit
 */
function houseRule(draft, setting, edit) {
  const { title, help, type, choices, why } = setting;
  const value = draft.value(setting);
  const set = (/** @type {unknown} */ chosen) => edit(() => draft.set(setting, chosen));
  if (type === "switch") return toggle(title, help, value === true, set);
  if (type === "number") return field(title, help, stepper(title, setting, String(value), set));
  const explained = choices.find((choice) => choice.value === value)?.help;
  /** @type {[unknown, string][]} */
  const options = choices.map((choice) => [choice.value, choice.title]);
  return field(title, [help, explained, why].filter(Boolean).join(" "), segments(title, options, value, set));
}

/**
 * @param {SetupDraft} draft
 * @param {DeckEntry[]} decks
 * @param {Edit} edit
 */
function deckChoice(draft, decks, edit) {
  const onchange = (/** @type {Event} */ event) =>
    edit(() => Object.assign(draft, { deck: /** @type {HTMLSelectElement} */ (event.target).value }));
  return field(
    "Deck",
    "Ordinary cards, or a printed deck of names and figures.",
    h(
      "select",
      { "aria-label": "Deck", value: draft.deck, onchange },
      h("option", { value: "" }, "Playing cards"),
      draft.lastDeck && h("option", { value: SAME_DECK }, "The last game's deck"),
      decks.map(({ id, title }) => h("option", { value: id }, title)),
    ),
  );
}

/**
 * @param {App} app
 * @returns {Sheet}
 */
export function setupSheet(app) {
  const draft = new SetupDraft(app.modes, app.state);
  const decks = app.load("decks");
  /** @type {Edit} */
  function edit(change) {
    change();
    app.redraw();
  }
  const change = (/** @type {Partial<TableOptions>} */ options) => edit(() => Object.assign(draft.table, options));
  const start = async () => (await app.send("game", draft.setup())) && app.closeAll();
  return {
    title: "New game",
    wide: true,
    view: () => [
      ...games(app.modes, draft, edit),
      h(
        "div.columns",
        null,
        names(draft, edit),
        h(
          "div.column",
          { key: draft.mode },
          draft.mode.cards &&
            section(
              "Calls and cards",
              callingOptions(draft.table, change),
              deckChoice(draft, decks.value?.decks ?? [], edit),
            ),
          draft.settings.length > 0 &&
            section(
              "House rules",
              draft.settings.map((setting) => houseRule(draft, setting, edit)),
            ),
          section("The table", tableOptions(draft.mode, draft.table, change)),
        ),
      ),
    ],
    footer: () => [
      app.state.mode && !app.state.over && h("p.hint", null, "The game in play goes to the history."),
      button("Start the game", start, { class: "gold large" }),
    ],
  };
}
