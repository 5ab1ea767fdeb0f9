import { button, section } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { numberSheet } from "./dialogues.js";
import { logLine } from "./log-lines.js";
import { correct } from "./misfits.js";
import { pickerSheet } from "./picker.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { Action, Game, LogLine, Range } from "../types" */
/** @typedef {(actions: Action[]) => Promise<boolean>} Put */

/** The field that holds each action's number. */
const NUMBERS = { wager: "points", target: "count", guess: "number" };

/**
 * The game as it would stand with these actions in place of all from `step` on. The rules, not the page, know what
 * was legal there.
 * @param {App} app
 * @param {number} step
 * @param {Action[]} insert
 * @returns {Promise<Game | undefined>}
 */
async function gameAt(app, step, insert = []) {
  const remove = (app.state.log.at(-1)?.step ?? 0) - step + 1;
  return (await app.ask("actions", { do: "correct", step, remove, insert, dry_run: true }))?.dry_run.state;
}

/**
 * Each call that was legal, with each thing that could go with it.
 * @param {Game} game
 * @returns {[string, Action][]}
 */
function callsOf({ legal: { call: legal } }) {
  if (!legal) return [];
  /** @type {[string, object][]} */
  const riders = [["", {}]];
  for (const colour of legal.colours) riders.push([` and ${colour}`, { colour }]);
  if (legal.insure) riders.push([", insured", { insure: true }]);
  return riders.flatMap(([words, rider]) =>
    legal.calls.map(
      (call) => /** @type {[string, Action]} */ ([capital(call) + words, { do: "call", call, ...rider }]),
    ),
  );
}

/**
 * @param {Action} one
 * @param {Action} other
 */
const same = (one, other) =>
  ["do", "call", "colour", "insure", "to"].every((field) => (one[field] || null) === (other[field] || null));

/**
 * A button for everything that was legal at a point in the game.
 * @param {App} app
 * @param {Game} game
 * @param {LogLine} line
 * @param {Put} put
 * @param {Action} [except]
 */
function alternatives(app, game, line, put, except) {
  const { flip, give } = game.legal;
  /** @type {[string, Action][]} */
  const plain = callsOf(game);
  for (const name of ["pass", "bank", "swap", "reshuffle"])
    if (game.legal[name]) plain.push([capital(name), { do: name }]);
  if (give) {
    const { drinks, shots } = /** @type {Record<string, any>} */ (line.action.do === "give" ? line.action : give);
    for (const to of give.to) plain.push([`Give to ${to}`, { do: "give", to, ...(drinks ? { drinks } : { shots }) }]);
  }
  const numbers = Object.entries(NUMBERS).flatMap(([name, field]) => {
    const range = /** @type {Range | undefined} */ (game.legal[name]);
    if (!range) return [];
    const submit = (/** @type {number} */ amount) => put([{ do: name, [field]: amount }]);
    return [
      button(`${capital(name)}…`, () =>
        app.open(numberSheet(app, capital(name), range, line.action[field] ?? range.min, submit)),
      ),
    ];
  });
  const pick = (/** @type {string} */ card) => put([{ do: "flip", card }]);
  return h(
    "div.row",
    null,
    flip && button("A card…", () => app.open(pickerSheet(app, flip.cards, pick, line.picture))),
    plain
      .filter(([, action]) => !except || !same(action, except))
      .map(([label, action]) => button(label, () => put([action]))),
    numbers,
  );
}

/**
 * Play may go on while a correction is chosen, but after an undo its step may be another.
 * @param {App} app
 * @returns {() => boolean} whether that has happened since now
 */
function rewoundSince(app) {
  const { game, seq } = app.state;
  const rewound = () => app.state.happened?.events.some(({ kind }) => kind === "undo" || kind === "correct");
  return () => app.state.game !== game || (app.state.seq !== seq && Boolean(rewound()));
}

/**
 * The short way to put a misread card right.
 * @param {App} app
 * @param {LogLine} flip
 */
export async function renameCard(app, { step, picture }) {
  const stale = rewoundSince(app);
  const cards = (await gameAt(app, step))?.legal.flip?.cards;
  if (!cards || stale() || app.sheets.length) return;
  const pick = (/** @type {string} */ card) =>
    correct(app, { do: "correct", step, remove: 1, insert: [{ do: "flip", card }] });
  app.open({ ...pickerSheet(app, cards, pick, picture), title: "Which card was it really?", stale });
}

/**
 * @param {App} app
 * @param {number} step
 * @returns {Sheet}
 */
export function correctSheet(app, step) {
  const loaded = app.load("log");
  /** @type {Game | undefined} */
  let before;
  gameAt(app, step).then((game) => {
    before = game;
    app.redraw();
  });
  const change = (/** @type {number} */ from, /** @type {number} */ remove, /** @type {Action[]} */ insert = []) =>
    correct(app, { do: "correct", step: from, remove, insert });

  /** An inserted call or swap needs its card too. @type {Put} */
  async function insert(actions) {
    const after = ["call", "swap"].includes(actions[0].do) ? await gameAt(app, step, actions) : undefined;
    if (!after?.legal.flip) return change(step, 0, actions);
    app.open(pickerSheet(app, after.legal.flip.cards, (card) => change(step, 0, [...actions, { do: "flip", card }])));
    return false;
  }

  return {
    title: "Correct the log",
    stale: rewoundSince(app),
    view() {
      /** @type {LogLine[]} */
      const log = loaded.value?.log ?? [];
      const line = log[step - 1];
      if (!line || !before) return null;
      const called = line.action.do === "flip" && ["call", "swap"].includes(log[step - 2]?.action.do);
      return [
        h("div.line.large", null, logLine(app, app.state, line)),
        section(
          "It should have been",
          alternatives(app, before, line, (actions) => change(step, 1, actions), line.action),
        ),
        line.action.do !== "flip" && section("Put in before it", alternatives(app, before, line, insert)),
        section(
          "It never happened",
          h(
            "div.row",
            null,
            button("Take it out", () => change(step, 1)),
            called && button(`Take it out, with its ${log[step - 2].action.do}`, () => change(step - 1, 2)),
          ),
        ),
      ];
    },
  };
}
