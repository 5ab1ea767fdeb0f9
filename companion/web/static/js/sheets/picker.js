import { playingCardTile } from "../art/cards.js";
import { cardPicture, figures } from "../art/faces.js";
import { RANKS, SUIT_ORDER } from "../art/suits.js";
import { button, form, input } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { Props } from "../lib/dom.js" */
/** @import { Deck, State } from "../types" */

/**
 * All 52 cards, each always in the same place.
 * @param {(code: string) => unknown} pick
 * @param {(code: string) => Props} propsOf
 */
export function cardGrid(pick, propsOf) {
  const codes = SUIT_ORDER.flatMap((suit) => RANKS.map((rank) => rank + suit));
  return h(
    "div.card-grid",
    null,
    codes.map((code) => button(playingCardTile(code), () => pick(code), propsOf(code))),
  );
}

/**
 * Without accents or capitals, so that "cote" finds Côte d'Ivoire.
 * @param {string} words
 */
const plain = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * @param {App} app
 * @param {Deck} deck
 * @param {string[]} offered
 * @param {(code: string) => unknown} pick
 */
function search(app, deck, offered, pick) {
  const figure = figures(deck);
  const cards = deck.cards
    .filter(({ card }) => offered.includes(card))
    .sort((one, other) => one.name.localeCompare(other.name));
  let sought = "";
  const seek = (/** @type {string} */ typed) => {
    sought = typed;
    app.redraw();
  };
  return () => {
    const found = cards.filter(({ name }) => plain(name).includes(plain(sought)));
    const box = input("Search by name", sought, seek, {
      type: "search",
      class: "grow",
      placeholder: "Search by name",
      onmount: (/** @type {HTMLElement} */ element) => element.focus(),
    });
    return [
      form(() => found.length === 1 && pick(found[0].card), box),
      h(
        "div.named-cards",
        null,
        found.map(({ card, name, value }) =>
          button([h("b", null, name), h("small", null, " ", figure(value))], () => pick(card), { key: card }),
        ),
      ),
      !found.length && h("p.hint", null, "No card left in the deck has that name."),
    ];
  };
}

/**
 * @param {App} app
 * @param {string[]} offered
 * @param {(code: string) => unknown} pick
 * @param {string | null} [picture]
 * @returns {Sheet}
 */
export function pickerSheet(app, offered, pick, picture) {
  const { deck } = app.state;
  const choices = deck
    ? search(app, deck, offered, pick)
    : () => [cardGrid(pick, (code) => ({ disabled: !offered.includes(code) }))];
  const view = () =>
    h("div.picker", null, picture ? cardPicture(picture) : null, h("div.column.grow", null, choices()));
  return { title: "Which card?", wide: true, view };
}

/**
 * Changes once the card that was wanted has come some other way.
 * @param {State} state
 */
const wanted = (state) =>
  JSON.stringify([state.game, state.cards_left, state.question?.held, Boolean(state.legal.flip)]);

/**
 * Enters the card that is due, or names the one that the table asks about.
 * @param {App} app
 */
export function enterCard(app) {
  const { legal, question } = app.state;
  const asked = question?.about === "card" ? question : null;
  const opened = wanted(app.state);
  const pick = (/** @type {string} */ card) => {
    app.closeAll();
    app.act({ do: "flip", card, ...(asked?.held && { held: asked.held }) });
  };
  app.open({
    ...pickerSheet(app, legal.flip?.cards ?? [], pick, asked?.picture),
    stale: () => wanted(app.state) !== opened,
  });
}
