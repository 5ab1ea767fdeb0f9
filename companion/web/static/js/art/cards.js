import { h } from "../lib/dom.js";
import { court } from "./courts.js";
import { pip, rankName, SUITS, split, suitMark } from "./suits.js";

/** @import { View } from "../lib/dom.js" */

const BOX = "0 0 250 350";

/** How far down the pips of the two side columns, and of the middle one, lie: from 0 to 1. */
/** @type {Record<string, [sides: number[], middle: number[]]>} */
const PIPS = {
  2: [[], [0, 1]],
  3: [[], [0, 0.5, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  10: [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
};

/** @param {string} code */
function pips(code) {
  const { rank, suit } = split(code);
  if (rank === "A") {
    return [
      h("path.inlay", { d: "M125 62l88 113-88 113-88-113zM125 74l79 101-79 101-79-101z" }),
      pip(suit, 125, 173, 96),
    ];
  }
  const [sides, middle] = PIPS[rank];
  const at = (/** @type {number} */ x) => (/** @type {number} */ down) => pip(suit, x, 76 + 198 * down, 43, down > 0.5);
  return [...sides.map(at(90)), ...middle.map(at(125)), ...sides.map(at(160))];
}

/** @param {string} code */
export function playingCardName(code) {
  const { rank, suit } = split(code);
  return `${rankName(rank)} of ${SUITS[suit].name}`;
}

/** @param {string} code */
export function playingCard(code) {
  const { rank, suit } = split(code);
  const corner = [
    h("text.index", { x: 34, y: 62, ...(rank === "10" && { textLength: 52, lengthAdjust: "spacingAndGlyphs" }) }, rank),
    pip(suit, 34, 94, 36),
    h("path.shape", { d: SUITS[suit].shape, transform: "translate(218 32) scale(.26)" }),
  ];
  return h(
    `svg.card.${SUITS[suit].colour}`,
    { viewBox: BOX, role: "img", "aria-label": playingCardName(code) },
    h("rect.stock", { width: 250, height: 350, rx: 16 }),
    h("g", null, corner),
    h("g", { transform: "rotate(180 125 175)" }, corner),
    court(rank) ?? h("g", null, pips(code)),
  );
}

/**
 * A card small enough for a button or a line of the log: only its rank and suit.
 * @param {string} code
 */
export function playingCardTile(code) {
  const { rank, suit } = split(code);
  return h(
    `span.tile.${SUITS[suit].colour}`,
    { role: "img", "aria-label": playingCardName(code) },
    rank,
    suitMark(suit),
  );
}

/**
 * @param {string} name
 * @param {string} figure
 * @param {string} unit
 */
export function metricsCard(name, figure, unit) {
  const longestWord = Math.max(...name.split(/\s+/).map((word) => word.length));
  return h(
    "div.card.metrics",
    { vars: { letters: Math.max(longestWord, name.length / 3, 7), digits: Math.max(figure.length, 5) } },
    h("div.metrics-name", null, name),
    h("div.metrics-figure", null, figure, h("small", null, unit)),
  );
}

/**
 * @param {string} [mark] shown on a card that was laid but not read
 * @returns {View}
 */
export function cardBack(mark) {
  const fan = [-100, -66, -33, 0, 33, 66, 100].map((x) => `M125 175l${x}-150M125 175l${x} 150`).join("");
  return h(
    "svg.card.back",
    { viewBox: BOX, "aria-hidden": true },
    h("rect.stock", { width: 250, height: 350, rx: 16 }),
    h("rect.ground", { x: 12, y: 12, width: 226, height: 326, rx: 8 }),
    h("path.inlay", { d: `M25 25h200v300H25z${fan}M25 100l200 150M25 250l200-150M25 175h200` }),
    h("path.ground.inlay", { d: "M125 85l70 90-70 90-70-90z" }),
    mark ? h("text.index", { x: 125, y: 203 }, mark) : h("path.arrows", { d: "M125 122l36 47H89zM125 228l36-47H89z" }),
  );
}
