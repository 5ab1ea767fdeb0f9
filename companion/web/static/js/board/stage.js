import { chipStacks } from "../art/chips.js";
import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { drinks, winning } from "../news.js";
import { cardTable } from "./card-table.js";
import { ladder, numberRange, ranksLeft } from "./gauges.js";
import { question } from "./question.js";
import { outcome } from "./results.js";
import { verdict } from "./verdict.js";

/** @import { App } from "../app.js" */
/** @import { State } from "../types" */

/**
 * What the player who is up must do, to go under their name.
 * @param {State} state
 */
function task(state) {
  const { give, wager } = state.legal;
  if (state.paused) return "Nothing counts until play resumes";
  if (give) return `Hand out ${give.drinks ? drinks(state, give.drinks) : count(give.shots, "shot")}`;
  if (wager && state.legal.call) return `Call for ${wager.repeat}, or change the wager`;
  const named = [`${state.turn}: `, `${state.turn} `].find((start) => state.prompt.startsWith(start));
  return state.prompt.slice(named?.length ?? 0);
}

/**
 * Roughly, against an ordinary letter. Chinese, Japanese, Korean and emoji are the broadest.
 * @param {string} letter
 */
function breadth(letter) {
  if (letter >= "\u2e80" || "MWmw".includes(letter)) return 1.8;
  return letter === letter.toLowerCase() ? 1 : 1.3;
}

/**
 * Words as large as their number allows.
 * @param {string} words
 */
function title(words) {
  const letters = [...words].reduce((sum, letter) => sum + breadth(letter), 0);
  return h("h2.title.clipped", { vars: { letters }, dir: "auto" }, words);
}

/** @param {App} app */
function headline({ state, me }) {
  if (state.read_only) return [title("Read only"), h("p.task", null, state.read_only)];
  if (state.over)
    return [h("p.task", null, "Game over"), title(state.winners.length ? winning(state.winners) : "The house wins")];
  const name = state.turn === me.seat ? "Your turn" : (state.turn ?? "");
  const advice = !state.paused && state.advice && h("p.task.advice", null, icon("idea"), " ", state.advice.text);
  return [title(state.paused ? "Paused" : name), advice || h("p.task", null, task(state))];
}

/** @param {App} app */
function moment({ moment, state }) {
  return (
    moment &&
    h(
      `div.moment.${moment.tone}`,
      { key: moment, class: state.mode === "numbers" && "at-once" },
      title(moment.title),
      h("p.detail", null, moment.chips && chipStacks(moment.chips), h("span", null, moment.detail)),
    )
  );
}

/** @param {App} app */
function play(app) {
  const { state } = app;
  if (state.mode === "numbers") return [numberRange(state), h("div.foot", null, verdict(app))];
  return [
    cardTable(app),
    state.draw ? null : ladder(state),
    h(
      "div.foot",
      null,
      // A quick next flip must not take away the verdict's corrections.
      (state.fixes.length > 0 || !state.question) && verdict(app),
      state.question ? question(app, state.question) : state.table.odds && ranksLeft(state),
    ),
  ];
}

/** @param {App} app */
export function stage(app) {
  const { state } = app;
  return h(
    "section.stage.inlaid",
    { "aria-label": "The game", class: [state.paused && "paused", app.moment?.tone] },
    h("div.headline", null, h("div.turn", null, headline(app)), moment(app)),
    state.over ? outcome(app) : play(app),
  );
}
