import { html } from "../ui/html.js";
import { Court } from "./courts.js";
import { Pip, rankName, SUITS, split } from "./suits.js";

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

/** @param {{code: string}} props */
function Middle({ code }) {
  const { rank, suit } = split(code);
  if (rank === "A") {
    return html`
      <path class="inlay" d="M125 62l88 113-88 113-88-113zM125 74l79 101-79 101-79-101z" />
      <${Pip} suit=${suit} x=${125} y=${173} size=${96} />`;
  }
  if (!PIPS[rank]) return html`<${Court} rank=${rank} />`;
  const [sides, middle] = PIPS[rank];
  const at = (/** @type {number} */ x) => (/** @type {number} */ down) =>
    html`<${Pip} suit=${suit} x=${x} y=${76 + 198 * down} size=${43} upsideDown=${down > 0.5} />`;
  return [...sides.map(at(90)), ...middle.map(at(125)), ...sides.map(at(160))];
}

/** @param {string} code */
export function playingCardName(code) {
  const { rank, suit } = split(code);
  return SUITS[suit].name(rankName(rank));
}

/** @param {{code: string}} props */
export function PlayingCard({ code }) {
  const { rank, suit } = split(code);
  const squeezed = rank === "10" && { textLength: 52, lengthAdjust: "spacingAndGlyphs" };
  const corner = () => html`
    <text class="index" x="34" y="62" ...${squeezed}>${rank}</text>
    <${Pip} suit=${suit} x=${34} y=${94} size=${36} />
    <path class="shape" d=${SUITS[suit].shape} transform="translate(218 32) scale(.26)" />`;
  return html`
    <svg class="card ${SUITS[suit].colour}" data-suit=${suit} viewBox=${BOX} role="img" aria-label=${playingCardName(code)}>
      <rect class="stock" width="250" height="350" rx="16" />
      <g>${corner()}</g>
      <g transform="rotate(180 125 175)">${corner()}</g>
      <${Middle} code=${code} />
    </svg>`;
}

/**
 * A card small enough for a button or a line of the log: only its rank and suit.
 * @param {{code: string}} props
 */
export function PlayingCardTile({ code }) {
  const { rank, suit } = split(code);
  return html`
    <span class="tile ${SUITS[suit].colour}" data-suit=${suit} role="img" aria-label=${playingCardName(code)}>
      ${rank}
      <svg class="suit-mark" viewBox="-55 -55 110 110" aria-hidden="true">
        <${Pip} suit=${suit} x=${0} y=${0} size=${100} />
      </svg>
    </span>`;
}

/** @param {{name: string, figure: string, unit: string}} props */
export function MetricsCard({ name, figure, unit }) {
  const longestWord = Math.max(...name.split(/\s+/).map((word) => word.length));
  const style = { "--letters": Math.max(longestWord, name.length / 3, 7), "--digits": Math.max(figure.length, 5) };
  return html`
    <div class="card metrics" style=${style}>
      <div class="metrics-name">${name}</div>
      <div class="metrics-figure">${figure}<small>${unit}</small></div>
    </div>`;
}

/** @param {{mark?: string}} props `mark` is shown on a card that was laid but not read */
export function CardBack({ mark }) {
  const fan = [-100, -66, -33, 0, 33, 66, 100].map((x) => `M125 175l${x}-150M125 175l${x} 150`).join("");
  const arrows = html`<path class="arrows" d="M125 122l36 47H89zM125 228l36-47H89z" />`;
  return html`
    <svg class="card back" viewBox=${BOX} aria-hidden="true">
      <rect class="stock" width="250" height="350" rx="16" />
      <rect class="ground" x="12" y="12" width="226" height="326" rx="8" />
      <path class="inlay" d="M25 25h200v300H25z${fan}M25 100l200 150M25 250l200-150M25 175h200" />
      <path class="ground inlay" d="M125 85l70 90-70 90-70-90z" />
      ${mark ? html`<text class="index" x="125" y="203">${mark}</text>` : arrows}
    </svg>`;
}
