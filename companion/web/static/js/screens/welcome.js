import { useRef, useState } from "preact/hooks";
import { PlayingCard } from "../art/cards.js";
import { CameraPanel } from "../panels/equipment/camera.js";
import { SetupPanel } from "../panels/game/setup.js";
import { MenuPanel } from "../panels/menu.js";
import { usePanels } from "../panels/stack.js";
import { useTable } from "../server/table.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Guide } from "./guide.js";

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

/** Whether to lead the host through setting a camera up. Once begun, it stays until it is skipped. */
function useGuide() {
  const { state, cameraWorks, ask } = useTable();
  const [skipped, setSkipped] = useState(false);
  const begun = useRef(false);
  begun.current ||= !(cameraWorks && state.guide_done);
  const noCamera = state.health.some(({ code }) => code === "no_camera");
  function skip() {
    setSkipped(true);
    ask("guide/done", {});
  }
  return { guiding: begun.current && !skipped && !noCamera && !state.demo, skip };
}

/** Before the first game. */
export function Welcome() {
  const { state, host, cameraWorks } = useTable();
  const { open } = usePanels();
  const { guiding, skip } = useGuide();
  if (!host) return html`<main class="lobby inlaid"><${Masthead} /><p>The host is setting up a game.</p></main>`;
  const camera = state.health.find(({ part }) => part === "camera");
  const start = html`<${Button} class="gold large" onTap=${() => open(SetupPanel)}>New game<//>`;
  const tools = html`
    <${Button} icon="camera" onTap=${() => open(CameraPanel)}>Camera<//>
    <${Button} icon="menu" onTap=${() => open(MenuPanel)}>Menu<//>`;
  if (guiding) {
    return html`
      <main class="lobby inlaid">
        <h1>Set up the camera</h1>
        <${Guide} />
        <div class="row centred">${start}<${Button} onTap=${skip}>Skip<//>${tools}</div>
      </main>`;
  }
  return html`
    <main class="lobby inlaid">
      <${Masthead} />
      ${start}
      <div class="row centred">${tools}</div>
      ${camera && !cameraWorks && html`<p class="hint">${camera.message}</p>`}
    </main>`;
}
