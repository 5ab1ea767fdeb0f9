import { cardPicture, cardTile } from "../art/faces.js";
import { h } from "../lib/dom.js";

/** @import { App } from "../app.js" */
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
