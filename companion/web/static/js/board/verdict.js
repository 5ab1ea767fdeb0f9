import { icon } from "../art/icons.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { correct } from "../sheets/misfits.js";

/** @import { App } from "../app.js" */
/** @import { Choice } from "../types" */
/** @import { Icon } from "../art/icons.js" */

/** @type {Record<string, Icon>} */
const MARKS = { right: "right", miss: "wrong", hit: "wrong", tie: "equal", saved: "shield" };
/** Past this a verdict is set smaller, since the chips to hand over are named last. */
const LONG_LETTERS = 44;

/**
 * The name has a line of its own, so that a long one can't push out what the button does.
 * @param {App} app
 * @param {Choice} choice
 */
function fix(app, { label, action }) {
  const [, who = "", what = label] = label.match(/^(.* had) (.*)$/) ?? [];
  const words = [h("small.clipped", null, who), h("span", null, what)];
  return button(words, () => correct(app, action), { key: label, "aria-label": label });
}

/**
 * The latest result, and the one-tap ways to put it right.
 * @param {App} app
 */
export function verdict(app) {
  const { verdict, fixes, log } = app.state;
  const events = verdict?.events ?? [];
  const main = events.find(({ kind }) => kind in MARKS);
  // A pass, a bank or a new round since then is fresher news than the verdict.
  const later = log.filter(({ step }) => step > (verdict?.step ?? 0)).flatMap((line) => line.events);
  const fresher = later.findLast(({ kind }) => ["pass", "bank", "reshuffle"].includes(kind));
  const told = fresher ? [fresher] : events.filter(({ kind }) => kind !== "win");
  const mark = main && !fresher ? MARKS[main.kind] : null;
  const words = told.map(({ text }) => text).join(" ");
  return h(
    "div.verdict",
    { class: [mark, words.length > LONG_LETTERS && "long"], "data-step": verdict?.step },
    h("p", null, mark && icon(mark), h("span", null, words)),
    app.host &&
      h(
        "div.fixes",
        null,
        fixes.map((choice) => fix(app, choice)),
      ),
  );
}
