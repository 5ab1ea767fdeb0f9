// What phones are asking of the host, one at a time.

import { useTable } from "../server/table.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { t } from "../ui/language.js";

/** @param {{words: string, yes: () => unknown, no: () => unknown}} props */
const Request = ({ words, yes, no }) => html`
  <div class="request" key=${words}>
    <p>${words}</p>
    <${Button} class="gold" onTap=${yes}>${t("Allow")}<//>
    <${Button} onTap=${no}>${t("Refuse")}<//>
  </div>`;

export function Requests() {
  const { state, ask, act } = useTable();
  const [[seat], [late]] = [state.seat_requests, state.lobby];
  const free = (/** @type {string} */ name) => () => ask("seat/free", { seat: name });
  const takeover = (/** @type {boolean} */ allow) => () => ask("camera/takeover", { allow });
  if (state.phone_waiting) {
    return html`<${Request} words=${t("Another phone asks to be the camera.")} yes=${takeover(true)} no=${takeover(false)} />`;
  }
  if (seat) {
    return html`
      <${Request} words=${t("A phone asks to play for {name}.", { name: seat })}
        yes=${() => ask("seat/allow", { seat })} no=${free(seat)} />`;
  }
  if (!late || !state.legal.join?.new) return null;
  return html`
    <${Request} words=${t("{name} asks to join.", { name: late })} yes=${() => act({ do: "join", player: late })} no=${free(late)} />`;
}
