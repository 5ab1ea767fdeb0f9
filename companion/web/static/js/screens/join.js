// Where a guest says who they are, and waits for a seat.

import { useState } from "preact/hooks";
import { usePreferences } from "../browser/preferences.js";
import { LanguageChoice } from "../panels/game/options.js";
import { useTable } from "../server/table.js";
import { Button, Form, Input } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { t } from "../ui/language.js";
import { Masthead, Waiting } from "./lobby.js";

function FreeSeats() {
  const { state, sit } = useTable();
  const seats = (state.players ?? [])
    .filter(({ name }) => !state.seats.includes(name))
    .map(
      ({ name }) =>
        html`<${Button} key=${name} onTap=${() => sit({ seat: name })}><bdi class="clipped">${name}</bdi><//>`,
    );
  return seats.length > 0 && html`<p>${t("Already playing? Tap your name.")}</p><div class="seats">${seats}</div>`;
}

function NameForm() {
  const { state, join, watch } = useTable();
  const preferences = usePreferences();
  const [name, setName] = useState(preferences.name);
  function submit() {
    preferences.prefer({ name });
    join(name);
  }
  return html`
    <${Form} onSubmit=${submit}>
      <${Input} class="grow" label=${t("Your name")} placeholder=${t("Your name")} autocapitalize="words" dir="auto"
        value=${name} onChange=${setName} />
      <button class="button gold">${t("Join")}</button>
    <//>
    <${FreeSeats} />
    <div class="row centred">
      ${state.mode && html`<${Button} onTap=${watch}>${t("Just watch")}<//>`}
      <a class="button" href="/tv">${t("This is a television")}</a>
    </div>`;
}

function Joined() {
  const { state, me, sit, watch } = useTable();
  const playing = state.mode && !state.over;
  const next = playing ? t("The host will let you in when the game allows.") : t("The host is setting up a game.");
  return html`
    <h2><bdi>${me.waiting ?? me.asked}</bdi></h2>
    <p role="status">${me.asked ? t("The host is being asked whether this seat is yours.") : next}</p>
    <${Waiting} />
    <div class="row centred">
      ${playing && html`<${Button} onTap=${watch}>${t("Just watch")}<//>`}
      <${Button} onTap=${() => sit({ seat: null })}>${t("Cancel")}<//>
    </div>`;
}

export function Join() {
  const { me } = useTable();
  return html`
    <main class="lobby inlaid joining"><${Masthead} /><${me.waiting || me.asked ? Joined : NameForm} /><${LanguageChoice} /></main>`;
}
