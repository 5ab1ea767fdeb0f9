import { Icon } from "../art/icons.js";
import { useCorrect } from "../panels/game/misfits.js";
import { useTable } from "../server/table.js";
import { Button } from "../ui/controls.js";
import { classes, html } from "../ui/html.js";

/** @type {Record<string, import("../art/icons.js").IconName>} */
const MARKS = { right: "right", miss: "wrong", hit: "wrong", tie: "equal", saved: "shield" };
/** Past this a verdict is set smaller, since the chips to hand over are named last. */
const LONG_LETTERS = 44;

/**
 * The name has a line of its own, so that a long one can't push out what the button does.
 * @param {import("../types").Choice} props
 */
function Fix({ label, action }) {
  const correct = useCorrect();
  const [, who = "", what = label] = label.match(/^(.* had) (.*)$/) ?? [];
  return html`
    <${Button} label=${label} onTap=${() => correct(action)}><small class="clipped">${who}</small><span>${what}</span><//>`;
}

/** The latest result, and the one-tap ways to put it right. */
export function Verdict() {
  const { state, host } = useTable();
  const { verdict, fixes, log } = state;
  const events = verdict?.events ?? [];
  const main = events.find(({ kind }) => kind in MARKS);
  // A pass, a bank or a new round since then is fresher news than the verdict.
  const later = log.filter(({ step }) => step > (verdict?.step ?? 0)).flatMap((line) => line.events);
  const fresher = later.findLast(({ kind }) => ["pass", "bank", "reshuffle"].includes(kind));
  const told = fresher ? [fresher] : events.filter(({ kind }) => kind !== "win");
  const mark = main && !fresher ? MARKS[main.kind] : null;
  const words = told.map(({ text }) => text).join(" ");
  return html`
    <div class=${classes("verdict", mark, words.length > LONG_LETTERS && "long")} data-step=${verdict?.step}>
      <p>${mark && html`<${Icon} name=${mark} />`}<span>${words}</span></p>
      ${host && html`<div class="fixes">${fixes.map((fix) => html`<${Fix} key=${fix.label} ...${fix} />`)}</div>`}
    </div>`;
}
