import { icon } from "../art/icons.js";
import { button, form, input } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { number } from "../lib/words.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { Range } from "../types" */

/**
 * Asks before something that undo can't take back, or that a stray tap shouldn't do.
 * @param {App} app
 * @param {string} verb
 * @param {string} consequence
 * @param {() => unknown} proceed
 */
export function confirm(app, verb, consequence, proceed) {
  const yes = () => {
    app.close();
    proceed();
  };
  app.open({
    title: `${verb}?`,
    view: () => h("p.large", null, consequence),
    footer: () => [button("Cancel", () => app.close()), button(verb, yes, { class: "danger" })],
  });
}

/**
 * A number that can be typed or stepped.
 * @param {string} label
 * @param {Range} range
 * @param {string} typed
 * @param {(typed: string) => void} set
 */
export function stepper(label, { min, max, step = 1 }, typed, set) {
  const move = (/** @type {number} */ by) => set(String(Math.min(max, Math.max(min, (Number(typed) || 0) + by))));
  return h(
    "div.stepper",
    { "data-repeats": "" },
    button(icon("minus"), () => move(-step), { "aria-label": `${label}: less` }),
    input(label, typed, set, { inputmode: "numeric" }),
    button(icon("plus"), () => move(step), { "aria-label": `${label}: more` }),
  );
}

/**
 * What was typed as a number, or as it stands, for the server to say what is wrong with it.
 * @param {string} typed
 */
export function numberFrom(typed) {
  const digits = typed.trim().replace(/,(?=\d{3}\b)/g, "");
  return /^\d+$/.test(digits) ? Number(digits) : typed;
}

/**
 * @param {App} app
 * @param {string} title
 * @param {Range} range
 * @param {number} start
 * @param {(amount: any) => Promise<boolean>} submit
 * @returns {Sheet}
 */
export function numberSheet(app, title, range, start, submit) {
  let typed = String(start);
  const { turn } = app.state;
  const set = (/** @type {string} */ value) => {
    typed = value;
    app.redraw();
  };
  const send = async () => (await submit(numberFrom(typed))) && app.closeAll();
  return {
    title,
    stale: () => app.state.turn !== turn,
    view: () => [
      form(send, stepper("Amount", range, typed, set), h("button.button.gold.grow", null, "Set")),
      h(
        "p.hint",
        null,
        `From ${number(range.min)} to ${number(range.max)}`,
        range.step ? `, in steps of ${range.step}.` : ".",
      ),
    ],
  };
}
