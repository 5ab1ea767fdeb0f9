import { useState } from "preact/hooks";
import { PlayingCard } from "../../art/cards.js";
import { Icon } from "../../art/icons.js";
import { Button, Field, Segments } from "../../ui/controls.js";
import { classes, html } from "../../ui/html.js";
import { count } from "../../ui/words.js";
import { useConfirm } from "../dialogues.js";
import { CardGrid } from "../game/picker.js";
import { Panel } from "../stack.js";
import { useHardware } from "./hardware.js";

const NO_READER = "No tag reader is connected. Plug in the console to enrol a deck.";

/** @param {{card: string, text: string, tell: (command: object) => unknown}} props */
const Enrolling = ({ card, text, tell }) => html`
  <div class="enrolling">
    <${PlayingCard} code=${card} />
    <p class="large grow">${text}</p>
    <div class="row">
      <${Button} onTap=${() => tell({ do: "skip" })}>Skip<//>
      <${Button} onTap=${() => tell({ do: "stop" })}>Stop<//>
    </div>
  </div>`;

/** Enrols a deck with NFC stickers, card by card. */
export function TagsPanel() {
  const [status, tell] = useHardware();
  const confirm = useConfirm();
  const [deck, setDeck] = useState(1);
  if (!status) return html`<${Panel} title="Tagged cards" wide />`;

  const { enrolling, news, learnt, decks } = status.tags;
  const { enrolled, missing } = decks[deck - 1];
  const forget = (/** @type {string} */ consequence, which = {}) =>
    confirm("Forget the tags", consequence, () => tell({ do: "forget", ...which }));
  const forgetDeck = () => forget("Every card of it must be enrolled again.", { deck });
  const begin = enrolled.length ? "Go on enrolling" : "Enrol this deck";
  const choosing = html`
    <div class="row">
      <${Segments} label="Deck" options=${decks.map((entry) => [entry.deck, `Deck ${entry.deck}`])}
        value=${deck} onChange=${setDeck} />
      ${missing.length > 0 && html`<${Button} class="gold" onTap=${() => tell({ do: "enrol", deck })}>${begin}<//>`}
      ${enrolled.length > 0 && html`<${Button} onTap=${forgetDeck}>Forget this deck<//>`}
    </div>`;
  const learntInPlay = html`
    <${Field} title="Learnt in play" help="${count(learnt, "tag")} named in answer to a question.">
      <${Button} onTap=${() => forget("The table will ask about them again.")}>Forget<//>
    <//>`;
  return html`
    <${Panel} title="Tagged cards" wide>
      ${!status.reader && html`<p class="trouble"><${Icon} name="warning" /> ${NO_READER}</p>`}
      ${enrolling ? html`<${Enrolling} ...${enrolling} tell=${tell} />` : choosing}
      <p role="status" class=${classes(news && !news.ok && "trouble")}>${news?.text}</p>
      <p class="hint">
        ${enrolled.length} of 52 enrolled. Tap a card to give it a new sticker. Deck 2 is for games with two decks.
      </p>
      <${CardGrid} pick=${(/** @type {string} */ card) => tell({ do: "enrol", deck, card })}
        attributes=${(/** @type {string} */ code) => ({ "aria-pressed": enrolled.includes(code), class: "tagged" })} />
      ${learnt > 0 && learntInPlay}
    <//>`;
}
