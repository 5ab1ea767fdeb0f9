import { useLayoutEffect } from "preact/hooks";
import { PlayingCardTile } from "../../art/cards.js";
import { request } from "../../server/api.js";
import { usePolled } from "../../server/table.js";
import { Button, Section } from "../../ui/controls.js";
import { useOnRemove } from "../../ui/hooks.js";
import { html } from "../../ui/html.js";
import { t } from "../../ui/language.js";
import { CardGrid } from "../game/picker.js";
import { Panel, usePanels } from "../stack.js";
import { useCamera, ViewAdvice, Viewfinder } from "./viewfinder.js";

/** @import { CheckReport, Doubt } from "../../shapes" */

const POLL_MS = 300;
const DECK = 52;

/** Runs a check for as long as the component shows, and starts again if the server has lost it. */
export function useCheck() {
  /** @type {[CheckReport | null, (path: string, body: object) => Promise<any>]} */
  const [report, post] = usePolled("check", POLL_MS);
  const restart = () => post("check", {});
  useLayoutEffect(() => void restart(), []);
  useLayoutEffect(() => {
    if (report?.running === false) restart();
  }, [report?.running]);
  useOnRemove(() => request("check", undefined, "DELETE").catch(() => {}));
  const answer = (/** @type {Doubt} */ { id }, /** @type {string | null} */ card) =>
    post(`check/cards/${id}`, { card });
  return { report, answer, restart };
}

/** @param {{pick: (card: string) => unknown}} props */
function AnyCardPanel({ pick }) {
  const { close } = usePanels();
  const picked = (/** @type {string} */ card) => {
    close();
    pick(card);
  };
  return html`<${Panel} title=${t("Which card?")} wide><${CardGrid} pick=${picked} attributes=${() => ({})} /><//>`;
}

/** @param {{doubt: Doubt, answer: ReturnType<typeof useCheck>["answer"]}} props */
export function DoubtedCard({ doubt, answer }) {
  const { open } = usePanels();
  const pick = (/** @type {string | null} */ card) => answer(doubt, card);
  const likeliest = doubt.likeliest.map(
    (card) => html`<${Button} class="candidate" onTap=${() => pick(card)}><${PlayingCardTile} code=${card} /><//>`,
  );
  return html`
    <div class="doubt" role="group" aria-label=${t("Which card is this?")}>
      <img class="picture" src="/api/check/cards/${doubt.id}.jpg" alt=${t("The card, as the camera saw it")} />
      <div class="column">
        <p>${t("Which card is this?")}</p>
        <div class="row">
          ${likeliest}
          <${Button} onTap=${() => open(AnyCardPanel, { pick })}>${t("Another card")}<//>
          <${Button} onTap=${() => pick(null)}>${t("Don't count it")}<//>
        </div>
      </div>
    </div>`;
}

/** @param {{cards: string[]}} props */
export const Tiles = ({ cards }) =>
  html`<div class="tiles">${cards.map((card) => html`<${PlayingCardTile} code=${card} />`)}</div>`;

/** @param {{title: string, cards: string[]}} props */
const Finding = ({ title, cards }) =>
  cards.length > 0 && html`<${Section} title=${title}><${Tiles} cards=${cards} /><//>`;

/** @param {{report: CheckReport}} props */
function Findings({ report: { missing, doubled, hard } }) {
  const seen = DECK - missing.length;
  const whole = !missing.length && !doubled.length;
  return html`
    <p class="large" role="status">${whole ? t("The deck is whole.") : t("{seen} of 52 cards seen.", { seen })}</p>
    <${Finding} title=${t("Seen twice")} cards=${doubled} />
    <${Finding} title=${t("Hard to read")} cards=${hard} />
    <${Finding} title=${t("Missing so far")} cards=${seen ? missing : []} />`;
}

export function DeckCheckPanel() {
  const [camera] = useCamera();
  const { report, answer, restart } = useCheck();
  const [doubt] = report?.doubts ?? [];
  return html`
    <${Panel} title=${t("Check my deck")} wide footer=${html`<${Button} onTap=${restart}>${t("Start again")}<//>`}>
      <div class="columns even">
        <div class="column">${camera && html`<${Viewfinder} camera=${camera} /><${ViewAdvice} camera=${camera} />`}</div>
        <div class="column">
          <p class="hint">${t("Flip the whole deck onto the pile, one card at a time.")}</p>
          ${doubt && html`<${DoubtedCard} doubt=${doubt} answer=${answer} />`}
          ${report && html`<${Findings} report=${report} />`}
        </div>
      </div>
    <//>`;
}
