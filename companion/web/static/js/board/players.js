import { chipStacks } from "../art/chips.js";
import { icon } from "../art/icons.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count, number, range } from "../lib/words.js";
import { AWAY } from "../news.js";
import { playerSheet } from "../sheets/people.js";

/** @import { App } from "../app.js" */
/** @import { Player, State } from "../types" */

const CROWD = 6;

/**
 * @param {State} state
 * @param {Player} player
 */
function drinker(state, { name, drinks, owed, shots, finishes, status, throughout }) {
  // Says why a lower total has not won.
  const partTime = state.over && status === "playing" && !throughout && !state.winners.includes(name);
  const facts = [
    AWAY[status],
    partTime && "Played only part",
    state.over ? owed > 0 && `${owed} owed` : `${drinks} in all`,
    shots && count(shots, "shot"),
    finishes && count(finishes, "finish", "finishes"),
  ];
  return { total: state.over ? drinks : owed, details: h("span.clipped", null, facts.filter(Boolean).join(" · ")) };
}

/**
 * @param {State} state
 * @param {Player} player
 */
function gambler(state, { bankroll, chips, insurance, swaps, out, status, score, wager, unbanked }) {
  if (out) return { total: 0, details: AWAY[status] ?? "Out" };
  const tokens = h(
    "span.tokens",
    { role: "img", "aria-label": `${insurance} insurance, ${count(swaps, "swap")}` },
    range(1, insurance).map(() => icon("shield")),
    range(1, swaps).map(() => icon("swap")),
  );
  const riding = wager > 0 && h("span.riding", null, `${number(wager + unbanked)} in play`);
  return { total: state.over ? (score ?? bankroll) : bankroll, details: [chipStacks(chips), tokens, riding] };
}

/**
 * @param {App} app
 * @param {Player} player
 */
function row(app, player) {
  const { state } = app;
  const { name } = player;
  const { total, details } = "bankroll" in player ? gambler(state, player) : drinker(state, player);
  const mine = name === app.me.seat;
  const classes = [
    name === state.turn && "up",
    (player.out || player.status !== "playing") && "away",
    state.winners.includes(name) && "winner",
    !state.over && player.owed > 0 && "owing",
    mine && "mine",
  ];
  return h(
    "li",
    { class: classes, "aria-current": name === state.turn ? "true" : null },
    h(
      app.host || mine ? "button.player" : "div.player",
      { onclick: (app.host || mine) && (() => app.open(playerSheet(app, name))) },
      h(
        "span.who",
        null,
        name === state.turn && icon("play"),
        state.winners.includes(name) && icon("crown"),
        h("bdi.name.clipped", null, name),
        name === state.dealer && h("span.dealer", { role: "img", "aria-label": "dealer" }, "D"),
        state.table.alcohol_free.includes(name) &&
          h("span.mark", { role: "img", "aria-label": "alcohol-free" }, icon("water")),
        state.seats.includes(name) && h("span.mark", { role: "img", "aria-label": "on a phone" }, icon("phone")),
      ),
      h("span.details", null, details),
      h("span.total", null, number(total)),
    ),
  );
}

/** @param {App} app */
export function players(app) {
  const { state } = app;
  // A leaver stays on the board only while they owe something.
  const shown = state.players.filter((player) => state.over || player.status !== "left" || player.owed !== 0);
  const heading =
    "ladder" in state ? (state.over ? "Scores" : "Chips") : `${state.table.drinks} ${state.over ? "in all" : "owed"}`;
  return h(
    "section.players",
    { class: shown.length > CROWD && "crowd", "aria-label": "Players" },
    h(
      "header",
      null,
      h("h2.label.clipped", null, heading),
      app.host && state.legal.settle && button([icon("right"), "Settle up"], () => app.act({ do: "settle" })),
    ),
    h(
      "ol",
      null,
      shown.map((player) => row(app, player)),
    ),
  );
}
