import { PlayingCard } from "../art/cards.js";
import { CameraPanel } from "../panels/equipment/camera.js";
import { SetupPanel } from "../panels/game/setup.js";
import { MenuPanel } from "../panels/menu.js";
import { usePanels } from "../panels/stack.js";
import { useTable } from "../server/table.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";

const FAN = ["10D", "JC", "QH", "KS", "AH"];

const Masthead = () => html`
  <div class="masthead">
    <div class="fan" aria-hidden="true">
      ${FAN.map((code, place) => html`<div style=${{ "--place": place }}><${PlayingCard} code=${code} /></div>`)}
    </div>
    <h1>Higher <span class="ruled">or</span> Lower</h1>
  </div>`;

export const Unreached = () =>
  html`<main class="lobby"><${Masthead} /><p role="alert">Looking for the table…</p></main>`;

/** Before the first game. */
export function Welcome() {
  const { state, host } = useTable();
  const { open } = usePanels();
  if (!host) return html`<main class="lobby inlaid"><${Masthead} /><p>The host is setting up a game.</p></main>`;
  const camera = state.health.find(({ part }) => part === "camera");
  return html`
    <main class="lobby inlaid">
      <${Masthead} />
      <${Button} class="gold large" onTap=${() => open(SetupPanel)}>New game<//>
      <div class="row centred">
        <${Button} icon="camera" onTap=${() => open(CameraPanel)}>Camera<//>
        <${Button} icon="menu" onTap=${() => open(MenuPanel)}>Menu<//>
      </div>
      ${camera && !camera.working && html`<p class="hint">${camera.message}</p>`}
    </main>`;
}
