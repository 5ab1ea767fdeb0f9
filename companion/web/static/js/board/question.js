import { CardTile } from "../art/faces.js";
import { CorrectPanel } from "../panels/game/correct.js";
import { EnterCardPanel } from "../panels/game/picker.js";
import { usePanels } from "../panels/stack.js";
import { useTable } from "../server/table.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { say, t } from "../ui/language.js";

/** @import { Choice, Question } from "../shapes" */

/** The buttons under the stage answer these, from their usual places. */
const ANSWERED_BELOW = ["call", "wager", "target", "give"];

/** @param {Choice} choice */
function Answer(choice) {
  const { action } = choice;
  const { state, act } = useTable();
  const tap = () => act(action);
  if (action.do === "flip") {
    return html`<${Button} class="candidate" onTap=${tap}><${CardTile} game=${state} code=${action.card} /><//>`;
  }
  return html`<${Button} class=${action.do === "discard" ? "discard" : "gold"} onTap=${tap}>${say(choice)}<//>`;
}

/** @param {{question: Question}} props */
export function QuestionBox({ question }) {
  const { about, choices, step, params } = question;
  const { state, host, me } = useTable();
  const { open } = usePanels();
  const forThePlayer = about === "heard" || (about === "card" && state.table.guest_cards);
  const mine = host || (forThePlayer && me.seat === state.turn);
  const below = ANSWERED_BELOW.includes(about);
  const unclear = question.code === "ask_call" && state.table.calls === "safe" && !state.assumed_call;
  const asked = unclear
    ? t("There was no obvious call before the {card}. What did {player} call?", params)
    : say(question);
  const answers = (/** @type {boolean} */ discarding) =>
    choices
      .filter(({ action }) => (action.do === "discard") === discarding)
      .map((choice) => html`<${Answer} key=${choice.label} ...${choice} />`);
  const buttons = html`
    <div class="answers">
      ${!below && answers(false)}
      ${about === "card" && state.legal.flip && html`<${Button} onTap=${() => open(EnterCardPanel)}>${t("Another card")}<//>`}
      ${step && host ? html`<${Button} onTap=${() => open(CorrectPanel, { step })}>${t("Correct the earlier one")}<//>` : null}
      ${host && answers(true)}
    </div>`;
  return html`
    <div class="question" role="group" aria-label=${t("The table asks")}>
      <p>${asked}${!mine && !below && html`<small class="hint"> ${t("The host answers.")}</small>`}</p>
      ${mine && buttons}
    </div>`;
}
