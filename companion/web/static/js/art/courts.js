// The upper half of each court card, drawn about x = 0. The card turns a copy round for the lower half.

import { html } from "../ui/html.js";

/** @typedef {[paint: string, outline: string][]} Strokes */

/** @type {Strokes} */
const BACKDROP = [
  ["wash", "M-62 38H62v137H-62z"],
  ["ray", "M0 150-62 118M0 150-62 82M0 150-56 38M0 150-26 38M0 150 26 38M0 150 56 38M0 150 62 82M0 150 62 118"],
];

/** @type {Strokes} */
const FACE = [
  ["skin", "M-7 116h14v20H-7z"],
  ["skin", "M-18 84h36v18C18 116 8 124 0 124s-18-8-18-22z"],
  ["line", "M-13 98q4.5 4 9 0M4 98q4.5 4 9 0M0 100v8h3"],
];

/** @type {Record<string, Strokes>} */
const FIGURES = {
  K: [
    ["robe", "M-62 175v-26l40-22h44l40 22v26z"],
    ["gold", "M-22 127 0 160l22-33 14 7.5L9 175H-9l-27-40.5z"],
    ["trim", "M-52 146v29M-42 141v34M42 141v34M52 146v29"],
    ["dark", "M-26 82h52l3 44h-58z"],
    ...FACE,
    ["paper", "M-18 105l8 7L0 110l10 2 8-7v17L0 146l-18-24z"],
    ["line", "M-5 118H5M0 125v13M-8 123v6M8 123v6"],
    ["gold", "M-24 86l-7-34 18 15L0 44l13 23 18-15-7 34z"],
    ["robe", "M-25 79h50l-1.5 9h-47zM0 60l4.5 7L0 74l-4.5-7z"],
  ],
  Q: [
    ["gold", "M-22 88-40 68l17 1-2-20 15 10L0 42l10 17 15-10-2 20 17-1-18 20z"],
    ["dark", "M0 70c20 0 28 16 28 34 0 10 4 16 2 22H-30c-2-6 2-12 2-22 0-18 8-34 28-34z"],
    ["robe", "M-58 175c2-26 16-36 40-42h36c24 6 38 16 40 42z"],
    ["skin", "M-22 134l15-4H7l15 4L0 166z"],
    ["trim", "M-31 139-5 175M31 139 5 175M-41 145l21 30M41 145l-21 30"],
    ...FACE,
    ["dark", "M-19 96V82h38v14C10 94 4 90 0 85c-4 5-10 9-19 11z"],
    ["gold", "M-25 84Q0 72 25 84l-2-7Q0 65-23 77zM0 141l5 7-5 7-5-7zM-21 108l3 7-3 7-3-7zM21 108l3 7-3 7-3-7z"],
    ["lips", "M-6 114q3-3 6-1 3-2 6 1-6 7-12 0z"],
  ],
  J: [
    ["gold", "M10 74C16 52 34 44 54 44 50 62 36 76 14 80z"],
    ["line", "M14 76 44 52"],
    ["robe", "M-58 175l6-32 36-12h32l36 12 6 32z"],
    ["trim", "M-53 153l30 22M53 153l-30 22M-44 143l31 23M44 143l-31 23"],
    ["dark", "M-23 84h46v28h-46z"],
    ...FACE,
    ["gold", "M-9 146H9v29H-9z"],
    ["paper", "M-9 126 0 137l9-11 14 8-11 17L0 139l-12 12-11-17z"],
    ["line", "M-5 114q5 3 10 0M0 156v2M0 166v2"],
    ["robe", "M-34 82c0-16 20-22 38-20 14 2 22 8 22 20z"],
    ["gold", "M-25 80h50v8h-50z"],
  ],
};

/** @param {{rank: string}} props */
export function Court({ rank }) {
  const half = () => [...BACKDROP, ...FIGURES[rank]].map(([paint, d]) => html`<path class=${paint} d=${d} />`);
  return html`
    <g class="court" transform="translate(125 0)">
      <g>${half()}</g>
      <g transform="rotate(180 0 175)">${half()}</g>
      <path class="gold" d="M-62 170H62v10H-62z" />
      <path class="frame" d="M-62 38H62v274H-62z" />
    </g>`;
}
