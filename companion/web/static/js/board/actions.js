// The buttons under the stage. Each has a place of its own, which stays empty while it isn't legal.

import { icon } from "../art/icons.js";
import { button, segments } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count, range } from "../lib/words.js";
import { drinks } from "../news.js";
import { reviewSheet } from "../sheets/history.js";
import { setupSheet } from "../sheets/setup.js";
import { calls } from "./calls.js";
import { keypad } from "./keypad.js";

/** @import { App } from "../app.js" */
/** @import { Legal, Range } from "../types" */

/**
 * @param {App} app
 * @param {Range} legal
 */
function targets(app, { min, max }) {
  const target = (/** @type {number} */ streak) =>
    button(String(streak), () => app.act({ do: "target", count: streak }), { class: "gold" });
  return h("div.bar.targets", { role: "group", "aria-label": "Target" }, range(min, max).map(target));
}

/**
 * @param {App} app
 * @param {NonNullable<Legal["give"]>} legal
 */
function handOut(app, legal) {
  const what = legal.drinks ? "drinks" : "shots";
  const words = (/** @type {number} */ amount) => (legal.drinks ? drinks(app.state, amount) : count(amount, "shot"));
  const amount = app.draft.singly ? 1 : legal[what];
  /** @type {[boolean, string][]} */
  const amounts = [
    [false, `All ${legal[what]}`],
    [true, "One at a time"],
  ];
  const give = (/** @type {string} */ to) =>
    button(h("bdi.clipped", null, to), () => app.act({ do: "give", to, [what]: amount }), {
      class: "gold",
      "aria-label": `Give ${to} ${words(amount)}`,
    });
  return h(
    "div.bar.hand-out",
    null,
    legal[what] > 1 && segments("How many", amounts, app.draft.singly, (singly) => app.choose({ singly })),
    h(
      "div.receivers",
      { vars: { columns: Math.ceil(legal.to.length / Math.ceil(legal.to.length / 6)) } },
      legal.to.map(give),
    ),
  );
}

/** @param {App} app */
function afterwards(app) {
  return h(
    "div.bar",
    null,
    button([icon("chart"), "Review"], () => app.open(reviewSheet(app))),
    app.host && button([icon("plus"), "New game"], () => app.open(setupSheet(app))),
    app.host &&
      app.state.legal.rematch &&
      button([icon("shuffle"), "Rematch"], () => app.act({ do: "rematch" }), { class: "gold" }),
  );
}

/**
 * What a guest can do while it isn't their turn.
 * @param {App} app
 */
function bystander(app) {
  const { seat } = app.me;
  const owed = seat && app.state.legal.drank?.players[seat];
  if (!seat) return null;
  return h(
    "div.bar",
    null,
    typeof owed === "number"
      ? button([icon("right"), `Mark my ${drinks(app.state, owed)} done`], () => app.act({ do: "drank", player: seat }))
      : h("p.hollow", null, "Your buttons appear on your turn"),
  );
}

/** @param {App} app */
export function actions(app) {
  const { legal, over, read_only: readOnly } = app.state;
  if (over || readOnly) return afterwards(app);
  if (legal.resume && app.host) {
    return h(
      "div.bar",
      null,
      button([icon("play"), "Resume play"], () => app.act({ do: "resume" }), { class: "gold" }),
    );
  }
  if (!app.plays) return bystander(app);
  if (app.state.mode === "numbers") return keypad(app);
  if (legal.give) return handOut(app, legal.give);
  if (legal.target) return targets(app, legal.target);
  return calls(app);
}
