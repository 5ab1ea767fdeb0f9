import { playingCard } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { cameraSheet } from "../sheets/camera.js";
import { menuSheet } from "../sheets/menu.js";
import { setupSheet } from "../sheets/setup.js";

/** @import { App } from "../app.js" */

export function masthead() {
  const cards = ["10D", "JC", "QH", "KS", "AH"].map((code, place) => h("div", { vars: { place } }, playingCard(code)));
  return h(
    "div.masthead",
    null,
    h("div.fan", { "aria-hidden": true }, cards),
    h("h1", null, "Higher ", h("span.ruled", null, "or"), " Lower"),
  );
}

/**
 * Before the first game.
 * @param {App} app
 */
export function welcome(app) {
  if (!app.host) return h("main.lobby.inlaid", null, masthead(), h("p", null, "The host is setting up a game."));
  const camera = app.state.health.find(({ part }) => part === "camera");
  return h(
    "main.lobby.inlaid",
    null,
    masthead(),
    button("New game", () => app.open(setupSheet(app)), { class: "gold large" }),
    h(
      "div.row.centred",
      null,
      button([icon("camera"), "Camera"], () => app.open(cameraSheet(app))),
      button([icon("menu"), "Menu"], () => app.open(menuSheet(app))),
    ),
    camera && !camera.working && h("p.hint", null, camera.message),
  );
}
