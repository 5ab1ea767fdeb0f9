// What the wall's host can do.

import { useState } from "preact/hooks";
import { useConfirm } from "../panels/dialogues.js";
import { PhonesPanel, TelevisionPanel } from "../panels/equipment/phones.js";
import { LanguageChoice } from "../panels/game/options.js";
import { Panel, usePanels } from "../panels/stack.js";
import { useFetched, useTable } from "../server/table.js";
import { Button, Download, Field, Segments, Select } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { t } from "../ui/language.js";
import { range } from "../ui/words.js";

/** @import { Leader, WallState } from "../shapes" */

const FINALS = ["tournament", "duel", "party"];

/** The wall streams its own state where a table streams a game's. */
export const useWall = () => /** @type {WallState} */ (/** @type {unknown} */ (useTable().state));

/** @param {{name: string, tables: string[]}} props */
export const Person = ({ name, tables }) =>
  html`<span class="person"><bdi>${name}</bdi> <bdi class="hint">${tables.join(", ")}</bdi></span>`;

function PlayersPanel() {
  const { ask } = useTable();
  /** @type {[WallState | null, () => void]} */
  const [wall, refresh] = useFetched("wall");
  const [picked, setPicked] = useState(/** @type {Leader[]} */ ([]));
  async function change(/** @type {string} */ path, /** @type {object} */ body) {
    await ask(path, body);
    setPicked([]);
    refresh();
  }
  const line = (/** @type {Leader} */ row) => {
    const others = picked.filter((each) => each !== row);
    return html`
      <div class="row">
        <${Button} class="grow" aria-pressed=${picked.includes(row)} onTap=${() => setPicked(picked.includes(row) ? others : [...picked, row])}>
          <${Person} ...${row} />
        <//>
        ${row.joined && html`<${Button} onTap=${() => change("wall/split", { person: row.person })}>${t("Separate")}<//>`}
      </div>`;
  };
  const join = () => change("wall/join", { people: picked.map(({ person }) => person) });
  const footer = html`<${Button} class="gold" disabled=${picked.length < 2} onTap=${join}>${t("They are one person")}<//>`;
  return html`
    <${Panel} title=${t("Players")} footer=${footer}>
      <p class="hint">${t("A name at two tables is two people. If someone has changed tables, tap both of their names.")}</p>
      ${[...(wall?.leaderboard ?? [])].sort((one, other) => one.name.localeCompare(other.name)).map(line)}
    <//>`;
}

function FinalPanel() {
  const { ask, modes } = useTable();
  const { closeAll } = usePanels();
  const { tables, leaderboard } = useWall();
  const online = tables.filter((each) => each.online);
  const most = Math.max(2, Math.min(6, leaderboard.length));
  const [final, setFinal] = useState({ table: online[0]?.name ?? "", mode: FINALS[0], seats: Math.min(4, most) });
  const set = (/** @type {string} */ name) => (/** @type {unknown} */ value) => setFinal({ ...final, [name]: value });
  const games = modes.filter(({ mode }) => FINALS.includes(mode)).map(({ mode, title }) => [mode, t(title)]);
  const seats = final.mode === "duel" ? 2 : final.seats;
  const starts = online.find(({ name }) => name === final.table)?.takes_input;
  const seat = async () => (await ask("wall/final", final)) && closeAll();
  return html`
    <${Panel} title=${t("The final")} footer=${html`<${Button} class="gold" onTap=${seat}>${t("Seat the final")}<//>`}>
      <${Field} title=${t("The table")} help=${starts ? t("The game starts there at once.") : t("Its host types the names that the wall shows.")}>
        <${Select} label=${t("The table")} options=${online.map(({ name }) => [name, name])} value=${final.table} onChange=${set("table")} />
      <//>
      <${Segments} label=${t("The game")} options=${games} value=${final.mode} onChange=${set("mode")} />
      <${Segments} label=${t("Players")} options=${range(2, final.mode === "duel" ? 2 : most).map((n) => [n, String(n)])} value=${seats} onChange=${set("seats")} />
      <ol>${leaderboard.slice(0, seats).map((row) => html`<li class="line"><${Person} ...${row} /></li>`)}</ol>
    <//>`;
}

export function WallMenu() {
  const { host, ask } = useTable();
  const { open, closeAll } = usePanels();
  const confirm = useConfirm();
  const beginNight = () =>
    confirm(t("Start a new night"), t("The leaderboard starts afresh. Tonight's is kept as a CSV file."), () =>
      ask("wall/night", {}).then(closeAll),
    );
  const hosts = html`
    <div class="menu">
      <${Button} class="option game" icon="people" onTap=${() => open(PlayersPanel)}>${t("Players")}<//>
      <${Button} class="option game" icon="crown" onTap=${() => open(FinalPanel)}>${t("The final")}<//>
      <${Button} class="option game" icon="phone" onTap=${() => open(PhonesPanel)}>${t("Phones")}<//>
      <${Button} class="option game" icon="television" onTap=${() => open(TelevisionPanel)}>${t("Television")}<//>
      <${Button} class="option game" icon="plus" onTap=${beginNight}>${t("Start a new night")}<//>
    </div>
    <${Download} href="/api/wall.csv">${t("Tonight as CSV")}<//>`;
  return html`
    <${Panel} title=${t("Menu")}>${host && hosts}<${Field} title=${t("Language")}><${LanguageChoice} /><//><//>`;
}
