import { split } from "../art/suits.js";
import { h } from "../lib/dom.js";
import { count, number, range } from "../lib/words.js";

/** @import { State } from "../types" */

/** @param {State} state */
export function ranksLeft({ ranks_left: ranks, showing }) {
  return (
    ranks &&
    h(
      "ol.ranks",
      { "aria-label": "Cards left of each rank" },
      ranks.map(({ rank, left, of }) =>
        h(
          "li",
          {
            class: [!left && "gone", showing && rank === split(showing).rank && "here"],
            "aria-label": `${rank}: ${left} left`,
          },
          h("b", null, rank),
          h(
            "span",
            null,
            range(1, of).map((copy) => h("i", { class: copy <= left && "left" })),
          ),
        ),
      ),
    )
  );
}

/** @param {State} state */
export function ladder({ ladder, stake }) {
  if (!ladder) return null;
  const next = Math.min(ladder.step, ladder.steps.length - 1);
  return h(
    "div.ladder",
    null,
    h(
      "ol",
      { "aria-label": "The ladder" },
      ladder.steps.map((times, place) =>
        h(
          "li",
          { class: place < ladder.step && "climbed", "aria-current": stake && place === next ? "step" : null },
          `${times}×`,
        ),
      ),
    ),
    h("p", null, stake > 0 && ["If right: ", h("b", null, number(ladder.next))]),
  );
}

/** @param {State} state */
export function goal({ goal }) {
  return (
    goal &&
    h(
      "div.goal",
      null,
      h("p", null, h("b", null, number(goal.score)), ` of ${number(goal.needed)} to win`),
      h("progress", {
        max: goal.needed,
        value: Math.min(goal.score, goal.needed),
        "aria-label": "Progress to the goal",
      }),
    )
  );
}

/** @param {State} state */
export function numberRange({ low, high, setter, waiting }) {
  const open = (/** @type {number} */ value) => value >= low && value <= high;
  return h(
    "div.number-range",
    null,
    h("p.bounds", null, low === high ? low : [low, h("small", null, " to "), high]),
    h(
      "div.number-line",
      { "aria-hidden": true },
      range(1, 100).map((value) => h("i", { class: open(value) && "open" })),
    ),
    h("p.hint", null, waiting === "guess" && `${count(high - low + 1, "number")} left. ${setter} knows which.`),
  );
}
