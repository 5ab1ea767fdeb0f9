import { icon } from "../art/icons.js";
import { fullReview } from "../board/results.js";
import { button, download, section, table } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { list, number } from "../lib/words.js";
import { winning } from "../news.js";
import { confirm } from "./dialogues.js";
import { logList } from "./log-lines.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { History, PastGame, Standing } from "../types" */

/** @param {PastGame} game */
const when = ({ started }) => new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {PastGame} game */
const result = ({ over, winners }) => (winners.length ? winning(winners) : over ? "The house wins" : "Not finished");

/**
 * @param {string} title
 * @param {Standing[]} standings
 */
function leaderboard(title, standings) {
  const rows = standings.map(({ name, games, wins, drinks, best_score: best }) => [
    name,
    h("b", null, wins),
    games,
    drinks,
    best === null ? "–" : number(best),
  ]);
  return rows.length > 0 && section(title, table(["Player", "Wins", "Games", "Drinks", "Best"], rows));
}

/**
 * @param {App} app
 * @returns {Sheet}
 */
export function reviewSheet(app) {
  return {
    title: "The review",
    stale: () => !app.state.over,
    view: () => [
      ...fullReview(app.state, app.state.review, app.state.table.drinks),
      download([icon("download"), "Game file"], "/api/game.jsonl"),
    ],
  };
}

/**
 * @param {App} app
 * @param {PastGame} game
 * @param {() => void} ondelete
 * @returns {Sheet}
 */
function pastGameSheet(app, game, ondelete) {
  const loaded = app.load(`history/${game.game}`);
  async function remove() {
    if (!(await app.ask(`history/${game.game}`, undefined, "DELETE"))) return;
    app.close();
    ondelete();
  }
  return {
    title: `${app.mode(game.mode).title}: ${result(game)}`,
    view() {
      if (!loaded.value) return null;
      const { state, review, log } = loaded.value;
      return [
        h(
          "div.row",
          null,
          h("p.hint.grow", null, when(game)),
          download([icon("download"), "Game file"], `/api/history/${game.game}.jsonl`),
          button("Delete", () =>
            confirm(app, "Delete the game", "It leaves the history and the tables for good.", remove),
          ),
        ),
        ...(state ? fullReview(state, review) : []),
        state && log.length > 0 && section("The log", logList(app, state, log)),
      ];
    },
  };
}

/**
 * @param {App} app
 * @returns {Sheet}
 */
export function historySheet(app) {
  const loaded = app.load("history");
  async function older() {
    /** @type {PastGame[]} */
    const games = loaded.value.games;
    games.push(...((await app.ask(`history?before=${games.at(-1)?.game}`))?.games ?? []));
    app.redraw();
  }
  const line = (/** @type {PastGame} */ game) =>
    h(
      "li",
      null,
      h(
        "button.line",
        { onclick: () => app.open(pastGameSheet(app, game, loaded.refresh)) },
        h(
          "span.caption.grow",
          null,
          h("b", null, `${app.mode(game.mode).title}: ${result(game)}`),
          h("span.hint.clipped", null, `${when(game)} · ${list(game.players.map(({ name }) => name))}`),
        ),
        icon("pass"),
      ),
    );
  const newNight = async () => (await app.act({ do: "new_night" })) && loaded.refresh();
  return {
    title: "History",
    wide: true,
    onstep: loaded.refresh,
    view() {
      if (!loaded.value) return null;
      const { games, total, night, all_time: allTime } = /** @type {History} */ (loaded.value);
      if (!total) return h("p.hint.large.centre", null, "Games come here once they are over.");
      return h(
        "div.columns.even",
        null,
        h(
          "div.column",
          null,
          leaderboard("Tonight", night),
          leaderboard("All time", allTime),
          h(
            "div.row",
            null,
            download([icon("download"), "All results as CSV"], "/api/history.csv"),
            app.state.legal.new_night &&
              button("Start a new night", () =>
                confirm(app, "Start a new night", "Tonight's table starts afresh. No game is deleted.", newNight),
              ),
          ),
        ),
        section("Games", h("ol.lines", null, games.map(line)), games.length < total && button("Older games", older)),
      );
    },
  };
}
