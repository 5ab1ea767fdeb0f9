import { useTable } from "../server/table.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";

/** Where a guest says who they are. */
export function Seats() {
  const { state, sit, watch } = useTable();
  const seats = state.players.map(({ name }) => {
    const taken = state.seats.includes(name);
    return html`
      <${Button} key=${name} class="gold" disabled=${taken} onTap=${() => sit(name)}>
        <bdi class="clipped">${name}</bdi>${taken && html`<small>taken</small>`}
      <//>`;
  });
  return html`
    <main class="lobby inlaid">
      <p class="label">Higher or Lower</p>
      <h1>Take your seat</h1>
      <div class="seats">${seats}</div>
      <${Button} onTap=${watch}>Just watch<//>
      <p class="hint">Not on the list? Ask the host to add you.</p>
    </main>`;
}
