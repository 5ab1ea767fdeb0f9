import { Icon } from "./art/icons.js";
import { Board } from "./board/board.js";
import { PreferencesProvider } from "./browser/preferences.js";
import { useNews } from "./news.js";
import { PanelStack, usePanels } from "./panels/stack.js";
import { Seats } from "./screens/seats.js";
import { Unreached, Welcome } from "./screens/welcome.js";
import { TableProvider, useTable } from "./server/table.js";
import { Button } from "./ui/controls.js";
import { classes, html } from "./ui/html.js";

function Screen() {
  const { state, me, host, watching, online } = useTable();
  const { moment, announced } = useNews();

  function screen() {
    if (!state.mode) return html`<${Welcome} />`;
    if (host || watching || state.players.some(({ name }) => name === me.seat))
      return html`<${Board} moment=${moment} />`;
    return html`<${Seats} />`;
  }
  return html`
    <div class=${classes("screen", !online && "lost")} inert=${usePanels().anyOpen} data-seq=${state.seq}>
      ${screen()}
    </div>
    <p class="unseen" role="status">${announced}</p>`;
}

function Takeover() {
  const { ask } = useTable();
  const answer = (/** @type {boolean} */ allow) => () => ask("camera/takeover", { allow });
  return html`
    <div class="request">
      <p>Another phone asks to be the camera.</p>
      <${Button} class="gold" onTap=${answer(true)}>Switch to it<//>
      <${Button} onTap=${answer(false)}>Keep this one<//>
    </div>`;
}

function Alerts() {
  const { state, online, tapWaits, notice, notify } = useTable();
  const tap = tapWaits && " Your tap is waiting, and counts only if the game hasn't moved on.";
  return html`
    <div class="alerts" role="alert">
      ${(!online || tapWaits) && html`<p class="outage"><${Icon} name="warning" /> Lost the table. Trying again…${tap}</p>`}
      ${state.phone_waiting && html`<${Takeover} />`}
      ${notice && html`<${Button} class="notice" icon="warning" onTap=${() => notify(null)}>${notice.message}<//>`}
    </div>`;
}

export const App = () => html`
  <${PreferencesProvider}>
    <${TableProvider} unreached=${html`<${Unreached} />`}>
      <${PanelStack}><${Screen} /><//>
      <${Alerts} />
    <//>
  <//>`;
