import { icon } from "../art/icons.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @import { App } from "../app.js" */

const MOST_DIGITS = 3;

/**
 * Takes a guess, or the secret. The secret is never put into the page, and not even its length shows.
 * @param {App} app
 */
export function keypad(app) {
  const { secret, guess } = app.state.legal;
  const { digits } = app.draft;
  const legal = secret ?? guess;
  if (!legal) return null;
  const press = (/** @type {string} */ digit) =>
    button(digit, () => app.choose({ digits: (app.draft.digits + digit).slice(0, MOST_DIGITS) }), {
      "aria-keyshortcuts": digit,
    });
  const send = () => {
    app.act({ do: secret ? "secret" : "guess", number: Number(digits) });
    app.choose({ digits: "" });
  };
  const typed = secret ? "•••" : digits;
  return h(
    "div.keypad",
    { class: secret && "secret", "data-repeats": "" },
    h("div.digits", null, [..."1234567890"].map(press)),
    h(
      "div.bar",
      null,
      button(icon("back"), () => app.choose({ digits: digits.slice(0, -1) }), {
        "aria-label": "Delete",
        "aria-keyshortcuts": "Backspace",
      }),
      h("p.typed", null, digits ? typed : h("small.hint", null, `${legal.min} to ${legal.max}`)),
      button(secret ? "Set secret" : "Guess", send, { class: "gold", disabled: !digits, "aria-keyshortcuts": "Enter" }),
    ),
  );
}
