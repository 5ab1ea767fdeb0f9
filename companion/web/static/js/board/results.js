import { courseChart } from "../art/chart.js";
import { cardTile } from "../art/faces.js";
import { section, table } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { number, signed } from "../lib/words.js";
import { question } from "./question.js";
import { verdict } from "./verdict.js";

/** @import { App } from "../app.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Game, Review } from "../types" */

/** @type {Record<string, string>} */
const DECIDED_BY = {
  streak: "Level on points, and won by the longer streak.",
  tokens: "Level on points and streak, and won by unused tokens.",
  draw: "Level on everything, and won by the draw.",
  shared: "Level on everything, and shared.",
};

/** @param {Game} game */
function breakdown({ players, decided_by: decidedBy, goal }) {
  const rows = players
    .flatMap(({ name, breakdown: parts }) => (parts ? [{ name, ...parts }] : []))
    .sort((one, other) => other.total - one.total)
    .map(({ name, bankroll, tokens, streak_award: award, total }) => [
      name,
      ...[bankroll, tokens, award].map(number),
      h("b", null, number(total)),
    ]);
  const note = goal ? `The goal was ${number(goal.needed)}, at the last card.` : DECIDED_BY[decidedBy ?? ""];
  return (
    rows.length > 0 &&
    h(
      "div.breakdown",
      null,
      table(["Player", "Chips", "Tokens", "Streak", "Score"], rows),
      note && h("p.hint", null, note),
    )
  );
}

/**
 * @param {Game} game
 * @param {Review} review
 */
function highlights(game, { biggest_pile: pile, longest_streak: streak, cruellest_card: cruel }) {
  const highlight = (/** @type {string} */ label, /** @type {Child} */ what, /** @type {string} */ who) =>
    h("li", null, h("span.label", null, label), h("b", null, what), h("bdi.clipped", null, who));
  return h(
    "ul.highlights",
    null,
    pile && highlight("Biggest pile", pile.cards, pile.player),
    streak && highlight("Longest streak", streak.streak, streak.player),
    cruel && highlight("Cruellest card", cardTile(game, cruel.card), cruel.player),
  );
}

/**
 * The stage, once the game is over.
 * @param {App} app
 */
export function outcome(app) {
  const { state } = app;
  const { review } = state;
  // The card that ended the game may still need putting right.
  const endedByCard = state.verdict && state.verdict.step === state.log.at(-1)?.step;
  return [
    h("div.outcome", null, breakdown(state), review && courseChart(review), review && highlights(state, review)),
    state.question
      ? h("div.foot", null, question(app, state.question))
      : endedByCard && h("div.foot", null, verdict(app)),
  ];
}

/**
 * All that can be said of a game.
 * @param {Game} game
 * @param {Review | null} review
 * @param {string} [drinks] what the table calls them
 */
export function fullReview(game, review, drinks = "drinks") {
  if (!review) return [breakdown(game)];
  const unit = review.unit === "drinks" ? drinks : review.unit;
  const callers = review.players.filter(({ calls }) => calls > 0);
  const rows = callers.map(({ name, right, calls, expected, actual, safe, luck, skill }) => [
    name,
    `${right}/${calls}`,
    ...[expected, actual, safe].map(number),
    ...[luck, skill].map((amount) => h("b", null, signed(amount))),
  ]);
  const chart = courseChart(review);
  return [
    breakdown(game),
    chart && section(`${unit} as it went`, chart),
    highlights(game, review),
    review.cruellest_card && h("p.hint.centre", null, review.cruellest_card.text),
    rows.length > 0 &&
      section(
        "Luck and skill",
        table(["Player", "Right", "Should cost", "Did cost", "Safe calls", "Luck", "Skill"], rows),
        h(
          "p.hint",
          null,
          `In ${unit}. Luck is how much less the calls cost than the odds said. Skill is how much less they should have cost than the safe calls. Above zero is good.`,
        ),
      ),
  ];
}
