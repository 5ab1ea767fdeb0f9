import { button, field, input, section, segments, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { Mode, TableOptions } from "../types" */
/** @typedef {(change: Partial<TableOptions>) => unknown} Change */

/**
 * @param {TableOptions} options
 * @param {Change} change
 */
export function callingOptions(options, change) {
  const way = (/** @type {TableOptions["calls"]} */ calls, /** @type {string} */ title, /** @type {string} */ help) =>
    button([h("b", null, title), h("small", null, " ", help)], () => change({ calls }), {
      class: "option",
      "aria-pressed": options.calls === calls,
    });
  return h(
    "div.options",
    { role: "group", "aria-label": "How calls are made" },
    way("ask", "Tap each call", "Tap Higher or Lower, then flip."),
    way("safe", "No taps", "Just flip. The obvious call is assumed, and one tap reverses it."),
  );
}

/**
 * @param {Mode} mode
 * @param {TableOptions} options
 * @param {Change} change
 */
export function tableOptions(mode, options, change) {
  const word = (/** @type {string} */ label, /** @type {"drink" | "drinks"} */ name) =>
    input(label, options[name], (typed) => change({ [name]: typed }), { class: "short", autocapitalize: "none" });
  const drinking = ["party", "numbers"].includes(mode.mode);
  return [
    mode.cards &&
      toggle("Odds", "Show each call's chance, and what is left of each rank.", options.odds, (odds) =>
        change({ odds }),
      ),
    mode.cards &&
      toggle("Advice", "Show the best move, and by how much. Some call it cheating.", options.advice, (advice) =>
        change({ advice }),
      ),
    drinking &&
      toggle("Settle by itself", "Each miss marks all that was owed before it as done.", options.settle_on_miss, (on) =>
        change({ settle_on_miss: on }),
      ),
    drinking &&
      field(
        "What a miss costs",
        "Sips, points, press-ups: the word for one, and for several.",
        h("div.row", null, word("One", "drink"), word("Several", "drinks")),
      ),
  ];
}

/** @param {App} app */
function screenOptions(app) {
  const { sounds, announcer, felt } = app.preferences;
  /** @type {[string, string][]} */
  const felts = [
    ["green", "Green"],
    ["crimson", "Crimson"],
  ];
  return section(
    "This screen",
    toggle("Sounds", "A chime for a right call, and a groan for a miss.", sounds, (on) => app.prefer({ sounds: on })),
    toggle("Announcer", "Says each card and verdict aloud.", announcer, (on) => app.prefer({ announcer: on })),
    field(
      "Felt",
      "",
      segments("Felt", felts, felt, (colour) => app.prefer({ felt: colour })),
    ),
    document.fullscreenEnabled &&
      toggle(
        "Full screen",
        "If the screen still dims, turn off its auto-lock.",
        Boolean(document.fullscreenElement),
        async (on) => {
          await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
          app.redraw();
        },
      ),
  );
}

/**
 * @param {App} app
 * @returns {Sheet}
 */
export function optionsSheet(app) {
  /** What is being typed, which the state would otherwise overwrite. @type {Partial<TableOptions>} */
  const words = {};
  /** @param {Partial<TableOptions>} changes */
  function change(changes) {
    if ("drink" in changes || "drinks" in changes) Object.assign(words, changes);
    else app.act({ do: "options", ...changes });
  }
  return {
    title: "Settings",
    onclose() {
      const typed = Object.entries(words).filter(([, word]) => String(word).trim());
      if (typed.length) app.act({ do: "options", ...Object.fromEntries(typed) });
    },
    view() {
      const options = { ...app.state.table, ...words };
      return [
        screenOptions(app),
        app.host &&
          Boolean(app.state.legal.options) &&
          section(
            "The table",
            app.mode().cards && callingOptions(options, change),
            tableOptions(app.mode(), options, change),
          ),
      ];
    },
  };
}
