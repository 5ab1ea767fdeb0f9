// The players of a new game, in their order round the table.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../art/icons.js";
import { useTable } from "../../server/table.js";
import { Button, Input, Section } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { t } from "../../ui/language.js";
import { seatsOf } from "./setup-draft.js";

/** @param {import("./setup.js").Editing} props */
export function Names({ draft, edit }) {
  const { state, ask } = useTable();
  const seats = seatsOf(draft);
  const room = seats.length < draft.mode.max_players;
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const [focus, setFocus] = useState({ seat: -1 });
  useLayoutEffect(() => list.current?.querySelectorAll("input")[focus.seat]?.focus(), [focus]);

  /** @type {(seat: number, remove: number, ...insert: string[]) => void} */
  function splice(seat, remove, ...insert) {
    const names = [...seats, ...draft.names.slice(seats.length)];
    names.splice(seat, remove, ...insert);
    edit({ names });
  }
  async function remove(/** @type {number} */ seat) {
    if (state.lobby.includes(seats[seat])) await ask("seat/free", { seat: seats[seat] });
    splice(seat, 1);
  }
  /** The list holds the pointer, since the rows change under it. */
  const dragged = useRef(-1);
  function drag(/** @type {PointerEvent} */ { clientY }) {
    const from = dragged.current;
    const to = [...(list.current?.children ?? [])].findIndex((row) => {
      const { top, bottom } = row.getBoundingClientRect();
      return top <= clientY && clientY <= bottom;
    });
    if (from < 0 || to < 0 || to === from) return;
    const names = seats.filter((_, seat) => seat !== from);
    names.splice(to, 0, seats[from]);
    splice(0, seats.length, ...names);
    dragged.current = to;
  }
  function hold(/** @type {number} */ seat, /** @type {PointerEvent} */ event) {
    dragged.current = seat;
    if (seat >= 0) list.current?.setPointerCapture(event.pointerId);
  }
  function goTo(/** @type {number} */ seat) {
    if (seat === seats.length && room) splice(seat, 0, "");
    setFocus({ seat });
  }
  const rows = seats.map((name, seat) => {
    const label = t("Player {number}", { number: seat + 1 });
    const next = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && !event.isComposing && goTo(seat + 1);
    return html`
      <li class="seat">
        <span class="grip" onPointerDown=${hold.bind(null, seat)}><${Icon} name="grip" /></span>
        <${Input} label=${label} placeholder=${label} autocapitalize="words" enterkeyhint="next" dir="auto"
          value=${name} readOnly=${state.lobby.includes(name)} onChange=${(/** @type {string} */ typed) => splice(seat, 1, typed)} onKeyDown=${next} />
        <${Button} icon="higher" label=${t("Move seat {number} up", { number: seat + 1 })} disabled=${seat === 0}
          onTap=${() => splice(seat - 1, 2, name, seats[seat - 1])} />
        <${Button} icon="wrong" label=${t("Remove seat {number}", { number: seat + 1 })} onTap=${() => remove(seat)} />
      </li>`;
  });
  return html`
    <${Section} title=${t("Players")}>
      <ol class="column" ref=${list} onPointerMove=${drag} onLostPointerCapture=${hold.bind(null, -1)}>${rows}</ol>
      ${room && html`<${Button} icon="plus" onTap=${() => goTo(seats.length)}>${t("Add a player")}<//>`}
      <p class="hint">${t("Clockwise from {first}. A name has up to 24 characters.", { first: t(draft.mode.first_seat) })}</p>
    <//>`;
}
