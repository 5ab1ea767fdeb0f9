import { icon } from "../art/icons.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { cameraSheet } from "../sheets/camera.js";
import { healthSheet } from "../sheets/health.js";
import { logSheet } from "../sheets/log.js";
import { menuSheet } from "../sheets/menu.js";
import { rulesSheet } from "../sheets/rules.js";

/** @import { App } from "../app.js" */
/** @import { Icon } from "../art/icons.js" */

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} tap
 * @param {object} [props]
 */
const tool = (name, label, tap, props) =>
  button([icon(name), h("span.word", null, label)], tap, { class: `tool tool-${name}`, "aria-label": label, ...props });

/** @param {App} app */
export function topBar(app) {
  const { state, host } = app;
  const { undo, pause, resume } = state.legal;
  const facts = [
    state.round && `Round ${state.round} of ${state.rules.rounds}`,
    app.mode().cards && `${count(state.cards_left, "card")} left`,
  ];
  return h(
    "div.top-bar",
    null,
    h("h1.label", null, app.mode().title),
    h(
      "p.facts.hint",
      null,
      facts.map((fact) => fact && h("span", null, fact, " ")),
    ),
    host &&
      button([icon("undo"), h("span.undone", null, `Undo ${undo?.label ?? ""}`)], () => app.act({ do: "undo" }), {
        class: "undo",
        disabled: !undo,
        "aria-keyshortcuts": "U",
      }),
    host &&
      (resume
        ? tool("play", "Resume", () => app.act({ do: "resume" }))
        : tool("pause", "Pause", () => app.act({ do: "pause" }), { disabled: !pause })),
    tool("log", "Log", () => app.open(logSheet(app))),
    tool("rules", "Rules", () => app.open(rulesSheet(app))),
    tool("menu", "Menu", () => app.open(menuSheet(app))),
  );
}

/**
 * Parts whose absence matters now. Lights and a console that were never there are not missed.
 * @param {App} app
 */
export function troubles(app) {
  const needed = (/** @type {string} */ part) =>
    part === "camera" ? app.mode().cards : part === "storage" || app.partsSeen.has(part);
  return app.state.health
    .filter(({ part, working }) => !working && needed(part))
    .map(({ part, message }) =>
      button(
        [icon(part === "camera" ? "camera" : "warning"), h("span.clipped", null, message)],
        () => app.open(part === "camera" ? cameraSheet(app) : healthSheet(app)),
        { class: app.partsSeen.has(part) ? "missing trouble" : "missing" },
      ),
    );
}
