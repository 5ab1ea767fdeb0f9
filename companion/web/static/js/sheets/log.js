import { cardPicture, cardTile } from "../art/faces.js";
import { h } from "../lib/dom.js";
import { correctSheet } from "./correct.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { Game, LogLine } from "../types" */

/** @type {Record<string, string>} */
const SOURCES = { camera: "by camera", tag: "by tag", table: "assumed" };

/**
 * @param {App} app
 * @param {Game} game
 * @param {LogLine} line
 */
export function logLine(app, game, { step, action, events, label, by, picture }) {
  return [
    h("span.step.hint", null, step),
    h("span.grow", null, events.map(({ text }) => text).join(" ") || label, h("small.hint", null, " ", SOURCES[by])),
    app.host && picture ? cardPicture(picture) : null,
    action.do === "flip" && cardTile(game, action.card),
  ];
}

/**
 * Newest first.
 * @param {App} app
 * @param {Game} game
 * @param {LogLine[]} log
 * @param {(line: LogLine) => void} [choose]
 */
export function logList(app, game, log, choose) {
  const item = (/** @type {LogLine} */ line) =>
    h(
      "li",
      { class: line.events.some(({ kind }) => kind === "miss") && "missed" },
      h(choose ? "button.line" : "div.line", { onclick: choose && (() => choose(line)) }, logLine(app, game, line)),
    );
  return h("ol.lines", null, log.map(item).reverse());
}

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
