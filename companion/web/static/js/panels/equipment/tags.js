import { useState } from "preact/hooks";
import { PlayingCard } from "../../art/cards.js";
import { Icon } from "../../art/icons.js";
import { Button, Field, Segments } from "../../ui/controls.js";
import { classes, html } from "../../ui/html.js";
import { say, t } from "../../ui/language.js";
import { useConfirm } from "../dialogues.js";
import { CardGrid } from "../game/picker.js";
import { Panel } from "../stack.js";
import { useHardware } from "./hardware.js";

const NO_READER = t("No tag reader is connected. Plug in the console to enrol a deck.");

/** @param {import("../../shapes").CardToEnrol & {tell: (command: object) => unknown}} props */
const Enrolling = ({ card, tell, ...message }) => html`
  <div class="enrolling">
    <${PlayingCard} code=${card} />
    <p class="large grow">${say(message)}</p>
    <div class="row">
      <${Button} onTap=${() => tell({ do: "skip" })}>${t("Skip")}<//>
      <${Button} onTap=${() => tell({ do: "stop" })}>${t("Stop")}<//>
    </div>
  </div>`;

/** Enrols a deck with NFC stickers, card by card. */
export function TagsPanel() {
  const [status, tell] = useHardware();
  const confirm = useConfirm();
  const [deck, setDeck] = useState(1);
  if (!status) return html`<${Panel} title=${t("Tagged cards")} wide />`;

  const { enrolling, news, learnt, decks } = status.tags;
  const { enrolled, missing } = decks[deck - 1];
  const forget = (/** @type {string} */ consequence, which = {}) =>
    confirm(t("Forget the tags"), consequence, () => tell({ do: "forget", ...which }));
  const forgetDeck = () => forget(t("Every card of it must be enrolled again."), { deck });
  const begin = enrolled.length ? t("Go on enrolling") : t("Enrol this deck");
  const choosing = html`
    <div class="row">
      <${Segments} label=${t("Deck")} options=${decks.map((entry) => [entry.deck, t("Deck {deck}", entry)])}
        value=${deck} onChange=${setDeck} />
      ${missing.length > 0 && html`<${Button} class="gold" onTap=${() => tell({ do: "enrol", deck })}>${begin}<//>`}
      ${enrolled.length > 0 && html`<${Button} onTap=${forgetDeck}>${t("Forget this deck")}<//>`}
    </div>`;
  const learntInPlay = html`
    <${Field} title=${t("Learnt in play")} help=${t("{learnt:# tag|# tags} named in answer to a question.", { learnt })}>
      <${Button} onTap=${() => forget(t("The table will ask about them again."))}>${t("Forget")}<//>
    <//>`;
  return html`
    <${Panel} title=${t("Tagged cards")} wide>
      ${!status.reader && html`<p class="trouble"><${Icon} name="warning" /> ${NO_READER}</p>`}
      ${enrolling ? html`<${Enrolling} ...${enrolling} tell=${tell} />` : choosing}
      <p role="status" class=${classes(news && !news.ok && "trouble")}>${news && say(news)}</p>
      <p class="hint">
        ${t("{count} of 52 enrolled. Tap a card to give it a new sticker. Deck 2 is for games with two decks.", { count: enrolled.length })}
      </p>
      <${CardGrid} pick=${(/** @type {string} */ card) => tell({ do: "enrol", deck, card })}
        attributes=${(/** @type {string} */ code) => ({ "aria-pressed": enrolled.includes(code), class: "tagged" })} />
      ${learnt > 0 && learntInPlay}
    <//>`;
}
