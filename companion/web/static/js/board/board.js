import { h } from "../lib/dom.js";
import { liveView } from "../sheets/live-view.js";
import { qrCode } from "../sheets/phones.js";
import { actions } from "./actions.js";
import { goal } from "./gauges.js";
import { players } from "./players.js";
import { stage } from "./stage.js";
import { topBar, troubles } from "./top-bar.js";

/** @import { App } from "../app.js" */

const MOST_PLAYERS_BESIDE_INVITATION = 4;

/** @param {App} app */
function aside(app) {
  const { state, host } = app;
  if (!host) return null;
  if (state.demo) return h("figure.video", null, liveView(), h("figcaption.label", null, "The camera sees"));
  return (
    state.players.length <= MOST_PLAYERS_BESIDE_INVITATION &&
    h("figure.invitation", null, qrCode(app, "guest"), h("figcaption.hint", null, "Scan to play from your phone"))
  );
}

/** @param {App} app */
export function board(app) {
  const { state } = app;
  return h(
    "main.board",
    { class: [state.mode, state.demo && "demo", !app.host && "guest", "ladder" in state && "casino"] },
    h("header.top", null, topBar(app), troubles(app)),
    stage(app),
    h("div.side", null, players(app), goal(state), aside(app)),
    h("section.actions", { "aria-label": "Actions" }, actions(app)),
  );
}
