import { useTable } from "../../server/table.js";
import { Field, Section } from "../../ui/controls.js";
import { classes, html } from "../../ui/html.js";
import { Panel } from "../stack.js";

const CASINO = [
  "Wager, then call higher, lower or equal. Ace is high, and the same rank misses unless you called equal.",
  "Each right call climbs the ladder. Bank to keep your wager and winnings; miss and you lose both.",
  "A right equal also pays ten times the wager at once.",
  "An insurance token forgives one wrong call. A swap token replaces the card showing.",
  "At the end each unused token scores 50.",
];

/** A reminder for players. The rules themselves are the engine's. @type {Record<string, string[]>} */
const HOW_TO_PLAY = {
  party: [
    "Call higher or lower, then flip the next card onto the pile.",
    "Right: the pile grows, and you call again.",
    "Wrong: you owe one for each card that was in the pile, and the next player starts a new one.",
    "After three right calls you may pass, and the next player inherits the pile. The lowest total wins.",
  ],
  numbers: [
    "One player sets a secret number from 1 to 100, and the others guess in turn.",
    "A wrong guess costs one, and narrows the range.",
    "Whoever hits the number takes a finish, and sets the next. The fewest finishes win.",
  ],
  tournament: [...CASINO, "Everyone plays one hand a round. The longest streak adds 200, and the highest score wins."],
  gauntlet: [...CASINO, "Reach the last card with a score of 2,500 to win."],
  duel: [
    ...CASINO,
    "The turn changes after every call. The longest streak adds 200, and it ends when one of you is out.",
  ],
};

/** @param {{setting: import("../../types").Setting, value: unknown}} props */
function InForce({ setting: { title, help, type, choices }, value }) {
  const choice = choices?.find((candidate) => candidate.value === value);
  const shown = choice?.title ?? (type === "switch" || !value ? (value ? "On" : "Off") : String(value));
  return html`
    <${Field} title=${title} help=${choice?.help ?? help}><b class=${classes("value", !value && "hint")}>${shown}</b><//>`;
}

export function RulesPanel() {
  const { state, mode } = useTable();
  const { rules, deck } = state;
  const settings = mode.settings
    .filter(({ name, metrics }) => name in rules && (metrics || !deck))
    .map((setting) => html`<${InForce} setting=${setting} value=${rules[setting.name]} />`);
  return html`
    <${Panel} title="The rules">
      <${Section} title=${mode.title}>
        <ul class="bullets">
          ${HOW_TO_PLAY[mode.mode]?.map((line) => html`<li>${line}</li>`)}
          ${deck && html`<li>With this deck, each card's figure takes the place of its rank.</li>`}
        </ul>
      <//>
      ${settings.length > 0 && html`<${Section} title="In force">${settings}<//>`}
    <//>`;
}
