import { h } from "../lib/dom.js";
import { correctSheet } from "./correct.js";
import { logList } from "./log-lines.js";

/** @import { App, Sheet } from "../app.js" */

/**
 * @param {App} app
 * @returns {Sheet}
 */
export function logSheet(app) {
  const loaded = app.load("log");
  return {
    title: "The log",
    onstep: loaded.refresh,
    view() {
      if (!loaded.value) return null;
      const { log } = loaded.value;
      const correctable = app.host && Boolean(app.state.legal.correct);
      const hint = correctable ? "Tap a line to change it, take it out, or put something in before it." : "";
      return [
        h("p.hint", null, log.length ? hint : "Nothing has happened yet."),
        logList(app, app.state, log, correctable ? ({ step }) => app.open(correctSheet(app, step)) : undefined),
      ];
    },
  };
}
