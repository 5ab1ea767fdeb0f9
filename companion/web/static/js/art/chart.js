import { html } from "../ui/html.js";
import { number, t } from "../ui/language.js";
import { range } from "../ui/words.js";

/** @import { Review } from "../shapes" */

const COLOURS = ["#ecc973", "#7fd3ff", "#ff9a94", "#9df0b4", "#d7b3ff", "#fdf8ea"];
const [RIGHT, TOP, BOTTOM] = [470, 14, 226];
const DIGIT_WIDTH = 11;
const LABEL_HEIGHT = 18;
const LONGEST_LABEL = 11;

/**
 * A round number, about a quarter of `most`.
 * @param {number} most
 */
function tickFor(most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, most / 4)));
  return power * ([1, 2, 5].find((times) => times * power * 4 >= most) ?? 10);
}

/**
 * Each player's total through the game. Lines are named at their ends, so colour needn't tell them apart.
 * @param {{review: Review}} props
 */
export function CourseChart({ review: { course } }) {
  if (course.length < 2) return null;
  const last = course[course.length - 1];
  const most = course.reduce((high, { totals }) => Math.max(high, ...Object.values(totals)), 1);
  const tick = tickFor(most);
  const ticks = Math.ceil(most / tick);
  const left = 12 + DIGIT_WIDTH * number(ticks * tick).length;
  const x = (/** @type {number} */ place) => left + ((RIGHT - left) * place) / (course.length - 1);
  const y = (/** @type {number} */ total) => BOTTOM - ((BOTTOM - TOP) * total) / (ticks * tick);
  const names = Object.keys(last.totals).sort((one, other) => last.totals[one] - last.totals[other]);
  let below = Infinity;
  const line = (/** @type {string} */ name, /** @type {number} */ rank) => {
    const points = course.flatMap(({ totals }, place) => (name in totals ? [`${x(place)},${y(totals[name])}`] : []));
    const roomAbove = TOP + (names.length - 1 - rank) * LABEL_HEIGHT;
    below = Math.max(roomAbove, Math.min(y(last.totals[name]), below - LABEL_HEIGHT));
    const letters = [...name];
    const label = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
    return html`
      <g color=${COLOURS[rank % COLOURS.length]}>
        <polyline points=${points.join(" ")} stroke-dasharray=${rank >= COLOURS.length && "7 6"} />
        <path class="leader" d="M${RIGHT} ${y(last.totals[name])}L${RIGHT + 14} ${below}" />
        <text x=${RIGHT + 18} y=${below + 5}>${label}</text>
      </g>`;
  };
  const rule = (/** @type {number} */ place) => html`
    <g class="axis">
      <path d="M${left} ${y(place * tick)}H${RIGHT}" />
      <text x=${left - 8} y=${y(place * tick) + 5}>${number(place * tick)}</text>
    </g>`;
  return html`
    <svg class="chart" viewBox="0 0 600 240" role="img" aria-label=${t("Each player's total through the game")}>
      ${range(0, ticks).map(rule)}${names.map(line)}
    </svg>`;
}
