import { Icon } from "../../art/icons.js";
import { useTable } from "../../server/table.js";
import { Button, Field, Section, Toggle } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { capital } from "../../ui/words.js";
import { MessagePanel, useConfirm } from "../dialogues.js";
import { Panel, usePanels } from "../stack.js";
import { useHardware } from "./hardware.js";

/** @import { HardwareStatus, HealthJson } from "../../shapes" */

/** @type {Record<string, string>} */
const PARTS = { gpio: "Lights and buttons" };
const TRIALS = ["green", "red", "buzzer", "strip", "buttons"];

/** @param {HealthJson} props */
function Part({ part, working, message }) {
  // Every part but storage is optional, so one that was never there is no fault.
  const absent =
    useTable().partsSeen.has(part) || part === "storage"
      ? html`<b class="value trouble"><${Icon} name="wrong" /> Not working</b>`
      : html`<b class="value hint">Not in use</b>`;
  return html`
    <${Field} title=${PARTS[part] ?? capital(part)} help=${message}>
      ${working ? html`<b class="value working"><${Icon} name="right" /> Working</b>` : absent}
    <//>`;
}

/** @param {{status: HardwareStatus, tell: (command: object) => unknown}} props */
const Lights = ({ status: { muted, trial }, tell }) => html`
  <${Section} title="Lights and buzzer">
    <${Toggle} title="Mute the buzzer" help="The lights go on working."
      on=${muted} onChange=${() => tell({ do: "mute", muted: !muted })} />
    <div class="row">${TRIALS.map((part) => html`<${Button} onTap=${() => tell({ do: "try", part })}>Try ${part}<//>`)}</div>
    ${trial && html`<p role="status">Press each button. Pressed so far: ${trial.pressed.join(", ") || "none"}.</p>`}
  <//>`;

export function HealthPanel() {
  const { state } = useTable();
  const { open, closeAll } = usePanels();
  const confirm = useConfirm();
  const [status, tell] = useHardware();
  async function shutDown() {
    if (!(await tell({ do: "shut_down" }))) return;
    closeAll();
    open(MessagePanel, { title: "Good night", text: "Unplug the Pi when its green light has stopped." });
  }
  const askFirst = () => confirm("Shut down", "The game is saved, and goes on at the next start.", shutDown);
  return html`
    <${Panel} title="Health">
      ${state.health.map((health) => html`<${Part} ...${health} />`)}
      ${status && html`<${Lights} status=${status} tell=${tell} />`}
      ${status?.can_shut_down && html`<${Button} class="danger" onTap=${askFirst}>Shut the Pi down<//>`}
    <//>`;
}
