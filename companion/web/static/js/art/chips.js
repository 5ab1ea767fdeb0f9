import { h } from "../lib/dom.js";
import { range } from "../lib/words.js";

/** @import { Chips } from "../types" */

const METALS = /** @type {const} */ (["platinum", "gold", "silver", "bronze"]);
const TALLEST = 5;
const THICKNESS = 4;

/** @param {Chips} chips */
export function chipWords(chips) {
  return METALS.filter((metal) => chips[metal])
    .map((metal) => `${chips[metal]} ${metal}`)
    .join(", ");
}

/**
 * @param {string} metal
 * @param {number} count
 */
function stack(metal, count) {
  const high = Math.min(count, TALLEST);
  const edge = (/** @type {number} */ level) =>
    h(
      "g",
      { transform: `translate(0 ${level * THICKNESS})` },
      h("path", { d: "M0 8v5a18 8 0 0 0 36 0V8z" }),
      h("path.spots", { d: "M1.5 13.5a18 8 0 0 0 33 0", "stroke-dashoffset": level * 3 }),
    );
  return h(
    `span.stack.${metal}`,
    null,
    h(
      "svg",
      { viewBox: `0 0 36 ${16 + high * THICKNESS}` },
      range(0, high - 1)
        .reverse()
        .map(edge),
      h("ellipse", { cx: 18, cy: 8, rx: 18, ry: 8 }),
      h("ellipse.ring", { cx: 18, cy: 8, rx: 12, ry: 4.6 }),
    ),
    count,
  );
}

/** @param {Chips} chips */
export function chipStacks(chips) {
  return h(
    "span.chips",
    { role: "img", "aria-label": chipWords(chips) || "no chips" },
    METALS.filter((metal) => chips[metal]).map((metal) => stack(metal, chips[metal])),
  );
}
