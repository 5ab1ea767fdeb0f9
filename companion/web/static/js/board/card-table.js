// The middle of the stage: what is at stake, the card showing, and the place of the next card.

import { cardBack } from "../art/cards.js";
import { cardFace, cardName, cardPicture } from "../art/faces.js";
import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { capital, number, range } from "../lib/words.js";
import { renameCard } from "../sheets/correct.js";

/** @import { App } from "../app.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { State } from "../types" */

const DEEPEST_PILE_DRAWN = 7;

/**
 * @param {string} label
 * @param {number} amount
 * @param {...Child} notes
 */
function figure(label, amount, ...notes) {
  const digits = number(amount);
  return h(
    "div.figure",
    null,
    h("p.label", null, label),
    h("p.amount", { vars: { digits: digits.length } }, digits),
    notes.flat().map((note) => note && h("p.note", null, note)),
  );
}

/** @param {State} state */
function atStake(state) {
  const up = state.players.find(({ name }) => name === state.turn);
  if (state.mode !== "party") {
    const repeat = state.legal.wager?.repeat;
    if (!up?.wager) return figure("Wager", repeat ?? 0);
    return figure("At stake", state.stake, `Wager ${number(up.wager)}`, `Won ${number(up.unbanked)}`);
  }
  const needed = Math.min(state.calls_to_pass ?? 0, 10);
  const streak = up?.streak ?? 0;
  const marks = range(1, Math.min(streak + needed, 10)).map((call) => h("i", { class: call <= streak && "made" }));
  return figure(
    "Pile",
    state.pile,
    state.doubled && h("b.badge", null, "Doubled"),
    state.stake !== state.pile && state.pile > 0 && `A miss costs ${state.stake}`,
    state.target ? `Streak ${streak} of ${state.target}` : `Streak ${streak}`,
    h("span.streak", { "aria-hidden": true }, marks),
  );
}

/**
 * @param {App} app
 * @param {string} card
 */
function showing(app, card) {
  const { state } = app;
  const { verdict } = state;
  const key = `${card} ${state.cards_left}`;
  if (!app.host || !state.legal.correct || verdict?.action.card !== card) {
    return h("div.showing", { key }, cardFace(state, card));
  }
  return h(
    "button.showing",
    {
      key,
      onclick: () => void renameCard(app, verdict),
      "aria-label": `Correct the card showing, ${cardName(state, card)}`,
    },
    cardFace(state, card),
    h("span.mend", null, icon("pencil")),
  );
}

/** @param {App} app */
function pile(app) {
  const { state } = app;
  if (!state.showing) return h("div.place.pile", null, h("div.empty", null, h("span.label", null, "First card")));
  const under = range(2, Math.min(state.pile, DEEPEST_PILE_DRAWN)).map((depth) =>
    h("i.under", { vars: { turn: (depth % 2 ? 1 : -1) * (1 + depth * 0.7) } }),
  );
  return h("div.place.pile", null, h("div", null, under), showing(app, state.showing));
}

/** @param {App} app */
function nextCard({ state, host }) {
  const [held] = state.held;
  if (held) {
    const unread = held.picture && host ? cardPicture(held.picture) : cardBack("?");
    const queue = state.held.length > 1 ? `${state.held.length} waiting` : "Waiting";
    const doubted = state.question?.about === "card" && held.picture && host;
    return h(
      "div.place.next.held",
      null,
      held.card && !doubted ? cardFace(state, held.card) : unread,
      h("b.badge", null, queue),
    );
  }
  const call = state.call?.call ?? state.assumed_call;
  if (!call) {
    if (state.flip_for !== "swap" && state.cards_left) return h("div.place.next.deck", null, cardBack());
    const swap = state.flip_for === "swap";
    return h(
      "div.place.next",
      null,
      h("div.empty", { class: swap && "called" }, swap && [icon("swap"), h("b", null, "Swap")]),
    );
  }
  return h(
    "div.place.next",
    null,
    h(
      "div.empty.called",
      { class: !state.call && "assumed" },
      icon(call),
      h("b", null, capital(call)),
      !state.call && h("small", null, "unless told"),
      state.call?.colour && h("small", null, `and ${state.call.colour}`),
      state.call?.insure && h("small", null, "insured"),
    ),
  );
}

/**
 * @param {App} app
 * @param {NonNullable<State["draw"]>} draw
 */
function drawing(app, { players, cards }) {
  const place = (/** @type {string} */ name, /** @type {number} */ seat) =>
    h(
      "div.drawn",
      null,
      cards[seat]
        ? h("div.showing", null, cardFace(app.state, cards[seat]))
        : cardBack(seat === cards.length ? "?" : ""),
      h("bdi.clipped", null, name),
    );
  return h("div.card-table.draw", { vars: { seats: players.length } }, players.map(place));
}

/** @param {App} app */
export function cardTable(app) {
  const { state } = app;
  if (state.draw && !state.held.length) return drawing(app, state.draw);
  return h("div.card-table", null, atStake(state), pile(app), nextCard(app));
}
