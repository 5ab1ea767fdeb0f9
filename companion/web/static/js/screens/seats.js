import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @import { App } from "../app.js" */

/**
 * Where a guest says who they are.
 * @param {App} app
 */
export function seats(app) {
  const { players, seats: taken } = app.state;
  const seat = (/** @type {string} */ name) =>
    button([h("bdi.clipped", null, name), taken.includes(name) && h("small", null, "taken")], () => app.sit(name), {
      class: "gold",
      disabled: taken.includes(name),
    });
  const watch = () => {
    app.watching = true;
    app.redraw();
  };
  return h(
    "main.lobby.inlaid",
    null,
    h("p.label", null, "Higher or Lower"),
    h("h1", null, "Take your seat"),
    h(
      "div.seats",
      null,
      players.map(({ name }) => seat(name)),
    ),
    button("Just watch", watch),
    h("p.hint", null, "Not on the list? Ask the host to add you."),
  );
}
