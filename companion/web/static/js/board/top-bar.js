import { CameraPanel } from "../panels/equipment/camera.js";
import { HealthPanel } from "../panels/equipment/health.js";
import { LogPanel } from "../panels/game/log.js";
import { RulesPanel } from "../panels/game/rules.js";
import { MenuPanel } from "../panels/menu.js";
import { usePanels } from "../panels/stack.js";
import { useTable } from "../server/table.js";
import { Button } from "../ui/controls.js";
import { classes, html } from "../ui/html.js";
import { count } from "../ui/words.js";

/** @param {{icon: string, label: string}} props and the rest of a button's */
const Tool = (props) =>
  html`<${Button} class="tool tool-${props.icon}" ...${props}><span class="word">${props.label}</span><//>`;

function HostsTools() {
  const { state, act } = useTable();
  const { undo, pause, resume } = state.legal;
  const pausing = resume
    ? html`<${Tool} icon="play" label="Resume" onTap=${() => act({ do: "resume" })} />`
    : html`<${Tool} icon="pause" label="Pause" disabled=${!pause} onTap=${() => act({ do: "pause" })} />`;
  return html`
    <${Button} class="undo" icon="undo" shortcut="U" disabled=${!undo} onTap=${() => act({ do: "undo" })}>
      <span class="undone">Undo ${undo?.label}</span>
    <//>
    ${pausing}`;
}

export function TopBar() {
  const { state, mode, host } = useTable();
  const { open } = usePanels();
  const facts = [
    state.demo && html`<b class="badge">Demo</b>`,
    state.deck?.title,
    state.round && `Round ${state.round} of ${state.rules.rounds}`,
    mode.cards && `${count(state.cards_left, "card")} left`,
  ];
  return html`
    <div class="top-bar">
      <h1 class="label">${mode.title}</h1>
      <p class="facts hint">${facts.map((fact) => fact && html`<span class="clipped">${fact}</span>`)}</p>
      ${host && html`<${HostsTools} />`}
      <${Tool} icon="log" label="Log" onTap=${() => open(LogPanel)} />
      <${Tool} icon="rules" label="Rules" onTap=${() => open(RulesPanel)} />
      <${Tool} icon="menu" label="Menu" onTap=${() => open(MenuPanel)} />
    </div>`;
}

/** Parts whose absence matters now, and what is wrong with the view. Parts that were never there are not missed. */
export function Troubles() {
  const { state, mode, partsSeen } = useTable();
  const { open } = usePanels();
  const matters = (/** @type {string} */ part) =>
    part === "camera" ? mode.cards && state.table.cards === "real" : part === "storage" || partsSeen.has(part);
  return state.health
    .filter(({ part, working, advice }) => (!working || advice.length) && matters(part))
    .map(
      ({ part, working, message, advice }) => html`
        <${Button} key=${part} class=${classes("missing", partsSeen.has(part) && "trouble")}
          icon=${part === "camera" ? "camera" : "warning"} onTap=${() => open(part === "camera" ? CameraPanel : HealthPanel)}>
          <span class="clipped">${working ? advice[0].text : message}</span>
        <//>`,
    );
}
