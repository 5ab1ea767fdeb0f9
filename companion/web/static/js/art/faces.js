// A card's code as a picture or a name, in whichever deck the game uses.

import { h } from "../lib/dom.js";
import { metricsCard, playingCard, playingCardName, playingCardTile } from "./cards.js";

/** @import { Deck, Game } from "../types" */

const GROUP_FROM = 10_000;

/**
 * Writes a deck's figures as its printed cards do: a deck of years has no commas.
 * @param {Deck} deck
 */
export function figures(deck) {
  const useGrouping = deck.cards.some(({ value }) => Math.abs(value) >= GROUP_FROM);
  return new Intl.NumberFormat("en-GB", { useGrouping, maximumFractionDigits: 12 }).format;
}

/**
 * @param {Game} game
 * @param {string} code
 */
const entry = (game, code) => game.deck?.cards.find(({ card }) => card === code);

/**
 * @param {Game} game
 * @param {string} code
 */
export function cardFace(game, code) {
  const card = entry(game, code);
  return card && game.deck ? metricsCard(card.name, figures(game.deck)(card.value), game.deck.unit) : playingCard(code);
}

/**
 * @param {Game} game
 * @param {string} code
 */
export function cardTile(game, code) {
  const card = entry(game, code);
  return card ? h("span.tile.named", null, card.name) : playingCardTile(code);
}

/**
 * @param {Game} game
 * @param {string} code
 */
export const cardName = (game, code) => entry(game, code)?.name ?? playingCardName(code);

/** @param {string} id */
export function cardPicture(id) {
  // Old pictures are pruned, and the line reads well without one.
  const onerror = (/** @type {Event} */ event) => {
    /** @type {HTMLElement} */ (event.target).hidden = true;
  };
  const src = `/api/pictures/${encodeURIComponent(id)}.jpg`;
  return h("img.picture", { key: id, loading: "lazy", src, alt: "The card, as the camera saw it", onerror });
}
