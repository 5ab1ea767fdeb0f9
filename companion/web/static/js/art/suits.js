import { html } from "../ui/html.js";
import { t } from "../ui/language.js";

/** Each outline fills a box from -50 to 50. `shape` tells the suits apart for people who can't by colour. */
export const SUITS = {
  S: {
    name: (/** @type {string} */ rank) => t("{rank} of spades", { rank }),
    colour: "black",
    pip: "M0-50C12-28 44-12 44 12c0 23-28 29-40 10 1 13 5 22 13 28h-34c8-6 12-15 13-28-12 19-40 13-40-10 0-24 32-40 44-62z",
    shape: "M-40-40h80v80h-80z",
  },
  H: {
    name: (/** @type {string} */ rank) => t("{rank} of hearts", { rank }),
    colour: "red",
    pip: "M0 48C-12 26-47 6-47-21c0-30 39-35 47-5 8-30 47-25 47 5C47 6 12 26 0 48z",
    shape: "M-44 0a44 44 0 1 0 88 0 44 44 0 1 0-88 0z",
  },
  D: {
    name: (/** @type {string} */ rank) => t("{rank} of diamonds", { rank }),
    colour: "red",
    pip: "M0-52Q17-23 40 0 17 23 0 52-17 23-40 0-17-23 0-52z",
    shape: "M0-50 50 0 0 50-50 0z",
  },
  C: {
    name: (/** @type {string} */ rank) => t("{rank} of clubs", { rank }),
    colour: "black",
    pip: "M-14-8a23 23 0 1 1 28 0A23 23 0 1 1 4 20c1 14 5 24 13 30h-34c8-6 12-16 13-30A23 23 0 1 1-14-8z",
    shape: "M0-44 48 40h-96z",
  },
};

/** @typedef {keyof typeof SUITS} Suit */

export const SUIT_ORDER = /** @type {Suit[]} */ (Object.keys(SUITS));
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** @type {Record<string, string>} */
const RANK_NAMES = { A: t("Ace"), J: t("Jack"), Q: t("Queen"), K: t("King") };

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/** @param {string} code as in `10H` */
export const split = (code) => ({ rank: code.slice(0, -1), suit: /** @type {Suit} */ (code.slice(-1)) });

/**
 * A pip, centred on a point of a drawing.
 * @param {{suit: Suit, x: number, y: number, size: number, upsideDown?: boolean}} props
 */
export function Pip({ suit, x, y, size, upsideDown }) {
  const scale = (upsideDown ? -size : size) / 100;
  return html`<path class="pip" d=${SUITS[suit].pip} transform="translate(${x} ${y}) scale(${scale})" />`;
}
