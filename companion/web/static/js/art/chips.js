import { html } from "../ui/html.js";
import { t } from "../ui/language.js";
import { range } from "../ui/words.js";

/** @import { Chips } from "../shapes" */

const METALS = /** @type {const} */ (["platinum", "gold", "silver", "bronze"]);
const TALLEST = 5;
const THICKNESS = 4;

/** @param {Chips} chips */
export function chipWords(chips) {
  return METALS.filter((metal) => chips[metal])
    .map((metal) => `${chips[metal]} ${t(metal)}`)
    .join(", ");
}

/** @param {{metal: string, count: number}} props */
function Stack({ metal, count }) {
  const high = Math.min(count, TALLEST);
  const edges = range(0, high - 1).map(
    (level) => html`
      <g transform="translate(0 ${level * THICKNESS})">
        <path d="M0 8v5a18 8 0 0 0 36 0V8z" />
        <path class="spots" d="M1.5 13.5a18 8 0 0 0 33 0" stroke-dashoffset=${level * 3} />
      </g>`,
  );
  return html`
    <span class="stack ${metal}">
      <svg viewBox="0 0 36 ${16 + high * THICKNESS}">
        ${edges.reverse()}
        <ellipse cx="18" cy="8" rx="18" ry="8" />
        <ellipse class="ring" cx="18" cy="8" rx="12" ry="4.6" />
      </svg>
      ${count}
    </span>`;
}

/** @param {{chips: Chips}} props */
export const ChipStacks = ({ chips }) => html`
  <span class="chips" role="img" aria-label=${chipWords(chips) || t("no chips")}>
    ${METALS.map((metal) => chips[metal] > 0 && html`<${Stack} metal=${metal} count=${chips[metal]} />`)}
  </span>`;
