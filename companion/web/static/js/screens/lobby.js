// What every screen shows while people gather.

import { PlayingCard } from "../art/cards.js";
import { QrCode } from "../panels/equipment/phones.js";
import { useTable } from "../server/table.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { t } from "../ui/language.js";

const FAN = ["10D", "JC", "QH", "KS", "AH"];

export const Masthead = () => html`
  <div class="masthead">
    <div class="fan" aria-hidden="true">
      ${FAN.map((code, place) => html`<div style=${{ "--place": place }}><${PlayingCard} code=${code} /></div>`)}
    </div>
    <h1 lang="en">Higher <span class="ruled">or</span> Lower</h1>
  </div>`;

export const Unreached = () =>
  html`<main class="lobby"><${Masthead} /><p role="alert">${t("Looking for the table…")}</p></main>`;

export function Waiting() {
  const { state, host, ask } = useTable();
  const remove = (/** @type {string} */ name) =>
    html`<${Button} icon="wrong" label=${t("Remove {name}", { name })} onTap=${() => ask("seat/free", { seat: name })} />`;
  const names = state.lobby.map(
    (name) => html`<li key=${name}><bdi class="clipped">${name}</bdi>${host && remove(name)}</li>`,
  );
  return html`<ul class="waiting" aria-label=${t("Waiting to play")}>${names}</ul>`;
}

export const Invitation = () => html`
  <div class="invite"><${QrCode} role="guest" /><p>${t("Scan to join")}</p><${Waiting} /></div>`;
