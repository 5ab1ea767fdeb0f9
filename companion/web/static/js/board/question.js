import { cardTile } from "../art/faces.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { correctSheet } from "../sheets/correct.js";
import { enterCard } from "../sheets/picker.js";

/** @import { App } from "../app.js" */
/** @import { Choice, Question } from "../types" */

/** The buttons under the stage answer these, from their usual places. */
const ANSWERED_BELOW = ["call", "wager", "target", "give"];

/**
 * @param {App} app
 * @param {Question} question
 */
export function question(app, { about, text, choices, step }) {
  const below = ANSWERED_BELOW.includes(about);
  const offered = choices.filter(({ action }) => !below || action.do === "discard");
  const answer = (/** @type {Choice} */ { label, action }) =>
    action.do === "flip"
      ? button(cardTile(app.state, action.card), () => app.act(action), { class: "candidate", key: label })
      : button(label, () => app.act(action), { class: action.do === "discard" ? "discard" : "gold" });
  const discards = offered.filter(({ action }) => action.do === "discard");
  return h(
    "div.question",
    { role: "group", "aria-label": "The table asks" },
    h("p", null, text, !app.host && !below && h("small.hint", null, " The host answers.")),
    app.host &&
      h(
        "div.answers",
        null,
        offered.filter((choice) => !discards.includes(choice)).map(answer),
        about === "card" && app.state.legal.flip && button("Another card", () => enterCard(app)),
        step ? button("Correct the earlier one", () => app.open(correctSheet(app, step))) : null,
        discards.map(answer),
      ),
  );
}
