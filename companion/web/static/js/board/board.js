import { LiveView } from "../panels/equipment/live-view.js";
import { QrCode } from "../panels/equipment/phones.js";
import { useTable } from "../server/table.js";
import { classes, html } from "../ui/html.js";
import { Actions } from "./actions.js";
import { Goal } from "./gauges.js";
import { Players } from "./players.js";
import { Stage } from "./stage.js";
import { TopBar, Troubles } from "./top-bar.js";

const MOST_PLAYERS_BESIDE_INVITATION = 4;

function Aside() {
  const { state } = useTable();
  if (state.demo) {
    return html`<figure class="video"><${LiveView} /><figcaption class="label">The camera sees</figcaption></figure>`;
  }
  if (state.players.length > MOST_PLAYERS_BESIDE_INVITATION) return null;
  return html`
    <figure class="invitation">
      <${QrCode} role="guest" /><figcaption class="hint">Scan to play from your phone</figcaption>
    </figure>`;
}

/** @param {{moment: import("../news.js").Moment | null}} props */
export function Board({ moment }) {
  const { state, host } = useTable();
  return html`
    <main class=${classes("board", state.demo && "demo", !host && "guest", state.scoring === "points" && "casino")}>
      <header class="top"><${TopBar} /><${Troubles} /></header>
      <${Stage} moment=${moment} />
      <div class="side"><${Players} /><${Goal} />${host && html`<${Aside} />`}</div>
      <section class="actions" aria-label="Actions"><${Actions} /></section>
    </main>`;
}
