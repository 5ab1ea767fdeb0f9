import { reason } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @import { App } from "../app.js" */
/** @import { Action } from "../types" */
/** @typedef {{label: string, why: string, held: boolean}} Misfit */

/**
 * Posts a correction. If later actions would no longer fit, it shows which, and asks first.
 * @param {App} app
 * @param {Action} correction
 */
export async function correct(app, correction) {
  const { seq } = app.state;
  const line = (/** @type {Misfit} */ { label, why, held }) =>
    h(
      "li.line",
      null,
      h("span.caption.grow", null, h("b", null, label), h("span.hint", null, reason(why))),
      h("b.badge", null, held ? "Held again" : "Left out"),
    );
  const done = await app.act(correction, ({ answer: { misfits } }) => {
    if (!misfits) return false;
    app.open({
      title: "Later play no longer fits",
      stale: () => app.state.seq !== seq,
      view: () => [
        h("p", null, "No card is lost: those that were dealt wait to be played again. One undo takes all this back."),
        h("ol.lines", null, misfits.map(line)),
      ],
      footer: () => [
        button("Cancel", () => app.close()),
        button("Correct anyway", () => correct(app, { ...correction, confirm: true }), { class: "gold" }),
      ],
    });
    return true;
  });
  if (done) app.closeAll();
  return done;
}
