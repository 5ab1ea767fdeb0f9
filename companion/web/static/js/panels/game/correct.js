import { useLayoutEffect, useState } from "preact/hooks";
import { useFetched, useTable } from "../../server/table.js";
import { Button, Section } from "../../ui/controls.js";
import { useChanged } from "../../ui/hooks.js";
import { html } from "../../ui/html.js";
import { t } from "../../ui/language.js";
import { AND_COLOUR, MOVES } from "../../ui/words.js";
import { NumberPanel } from "../dialogues.js";
import { Panel, usePanels } from "../stack.js";
import { LogEntry } from "./log.js";
import { useCorrect } from "./misfits.js";
import { PickerPanel } from "./picker.js";

/** @import { Action, Game, LogLine, Range } from "../../shapes" */

/** The field that holds each action's number. */
const NUMBERS = { wager: "points", target: "count", guess: "number" };

/**
 * The game as it stood before a step, and `after`, which gives it with other actions from there on. The rules, not the
 * page, know what was legal there.
 * @param {number} step
 */
function useGameAt(step) {
  const { state, ask } = useTable();
  const remove = (state.log.at(-1)?.step ?? 0) - step + 1;
  /** @type {(insert: Action[]) => Promise<Game | undefined>} */
  const after = async (insert) =>
    (await ask("actions", { do: "correct", step, remove, insert, dry_run: true }))?.dry_run.state;
  const [before, setBefore] = useState(/** @type {Game | undefined} */ (undefined));
  useLayoutEffect(() => void after([]).then(setBefore), []);
  return { before, after };
}

/** Play may go on while a correction is chosen, but after an undo its step may be another. */
function useRewound() {
  const { game, seq, happened } = useTable().state;
  const [newGame, moved] = [useChanged(game), useChanged(seq)];
  return newGame || (moved && happened?.events.some(({ kind }) => kind === "undo" || kind === "correct"));
}

/**
 * Each action that was legal and needs no card or number, with its label.
 * @param {Game} game
 * @param {LogLine} line
 */
function plainActions({ legal }, line) {
  /** @type {[string, object][]} */
  const riders = [["", {}]];
  for (const colour of legal.call?.colours ?? []) riders.push([` ${AND_COLOUR[colour]}`, { colour }]);
  if (legal.call?.insure) riders.push([`, ${t("insured")}`, { insure: true }]);
  /** @type {[string, Action][]} */
  const actions = [];
  for (const [words, rider] of riders)
    for (const call of legal.call?.calls ?? []) actions.push([MOVES[call] + words, { do: "call", call, ...rider }]);
  for (const name of ["pass", "bank", "swap", "reshuffle"]) if (legal[name]) actions.push([MOVES[name], { do: name }]);
  for (const to of legal.give?.to ?? []) {
    const { drinks, shots } = /** @type {Record<string, any>} */ (line.action.do === "give" ? line.action : legal.give);
    actions.push([t("Give to {to}", { to }), { do: "give", to, ...(drinks ? { drinks } : { shots }) }]);
  }
  return actions;
}

/** @type {(one: Action, other: Action) => boolean} */
const same = (one, other) =>
  ["do", "call", "colour", "insure", "to"].every((field) => (one[field] || null) === (other[field] || null));

/**
 * A button for everything that was legal at a point in the game.
 * @param {{game: Game, line: LogLine, put: (action: Action) => Promise<boolean>, except?: Action}} props
 */
function Alternatives({ game, line, put, except }) {
  const { open } = usePanels();
  const offered = game.legal.flip?.cards;
  const pickCard = () =>
    open(PickerPanel, { offered, picture: line.picture, pick: (card) => put({ do: "flip", card }) });
  const plain = plainActions(game, line)
    .filter(([, action]) => !except || !same(action, except))
    .map(([label, action]) => html`<${Button} onTap=${() => put(action)}>${label}<//>`);
  const numbers = Object.entries(NUMBERS).map(([name, field]) => {
    const range = /** @type {Range | undefined} */ (game.legal[name]);
    if (!range) return null;
    const [title, start] = [MOVES[name], line.action[field] ?? range.min];
    const ask = () =>
      open(NumberPanel, { title, range, start, submit: (amount) => put({ do: name, [field]: amount }) });
    return html`<${Button} onTap=${ask}>${title}…<//>`;
  });
  return html`<div class="row">${offered && html`<${Button} onTap=${pickCard}>${t("A card…")}<//>`}${plain}${numbers}</div>`;
}

/**
 * The short way to put a misread card right.
 * @param {{flip: LogLine}} props
 */
export function RenameCardPanel({ flip: { step, picture } }) {
  const correct = useCorrect();
  const pick = (/** @type {string} */ card) =>
    correct({ do: "correct", step, remove: 1, insert: [{ do: "flip", card }] });
  return html`
    <${PickerPanel} title=${t("Which card was it really?")} offered=${useGameAt(step).before?.legal.flip?.cards}
      picture=${picture} pick=${pick} stale=${useRewound()} />`;
}

/** @param {{step: number}} props */
export function CorrectPanel({ step }) {
  const { state } = useTable();
  const { open } = usePanels();
  const correct = useCorrect();
  const { before, after } = useGameAt(step);
  const stale = useRewound();
  /** @type {LogLine[]} */
  const log = useFetched("log")[0]?.log ?? [];
  const line = log[step - 1];
  if (!line || !before) return html`<${Panel} title=${t("Correct the log")} stale=${stale} />`;

  /** @type {(from: number, remove: number, ...insert: Action[]) => Promise<boolean>} */
  const change = (from, remove, ...insert) => correct({ do: "correct", step: from, remove, insert });
  const replace = (/** @type {Action} */ action) => change(step, 1, action);
  /** An inserted call or swap needs its card too. */
  async function insert(/** @type {Action} */ action) {
    const offered = ["call", "swap"].includes(action.do) && (await after([action]))?.legal.flip?.cards;
    if (!offered) return change(step, 0, action);
    open(PickerPanel, { offered, pick: (card) => change(step, 0, action, { do: "flip", card }) });
    return false;
  }
  const flip = line.action.do === "flip";
  const lead = log[step - 2]?.action.do;
  const called = flip && ["call", "swap"].includes(lead);
  const insertions = html`<${Alternatives} game=${before} line=${line} put=${insert} />`;
  return html`
    <${Panel} title=${t("Correct the log")} stale=${stale}>
      <div class="line large"><${LogEntry} game=${state} line=${line} /></div>
      <${Section} title=${t("It should have been")}>
        <${Alternatives} game=${before} line=${line} put=${replace} except=${line.action} />
      <//>
      ${!flip && html`<${Section} title=${t("Put in before it")}>${insertions}<//>`}
      <${Section} title=${t("It never happened")}>
        <div class="row">
          <${Button} onTap=${() => change(step, 1)}>${t("Take it out")}<//>
          ${called && html`<${Button} onTap=${() => change(step - 1, 2)}>${lead === "call" ? t("Take it out, with its call") : t("Take it out, with its swap")}<//>`}
        </div>
      <//>
    <//>`;
}
