import { Icon } from "../art/icons.js";
import { NumberPanel } from "../panels/dialogues.js";
import { EnterCardPanel } from "../panels/game/picker.js";
import { usePanels } from "../panels/stack.js";
import { useTable } from "../server/table.js";
import { Button } from "../ui/controls.js";
import { classes, html } from "../ui/html.js";
import { number, t } from "../ui/language.js";
import { AND_COLOUR, MOVES, percent } from "../ui/words.js";

/** @import { Action } from "../shapes" */

const KEYS = { higher: "ArrowUp", lower: "ArrowDown", equal: "E" };
const USUAL_WAGERS = [10, 20, 50, 100];

/**
 * The place of a button that isn't legal just now.
 * @param {{class?: string, children?: string}} props its class gives it a width
 */
const Hollow = ({ class: place, children }) => html`<div class=${classes("hollow", place)}>${children}</div>`;

const Star = () => html`<span class="advised" role="img" aria-label=${t("advised")}><${Icon} name="idea" /></span>`;

/** @param {{action: Action}} props */
function Advised({ action }) {
  const best = useTable().state.advice?.action;
  return best?.do === action.do && best?.call === action.call && html`<${Star} />`;
}

/** @param {{call: keyof typeof KEYS}} props */
function CallButton({ call }) {
  const { state, act } = useTable();
  const legal = state.legal.call;
  if (!legal?.calls.includes(call)) return html`<${Hollow} class=${call} />`;
  const action = { do: "call", call, ...(legal.repeat_wager && { repeat_wager: true }) };
  const odds = state.table.odds && state.odds;
  return html`
    <${Button} class="call ${call}" shortcut=${KEYS[call]} onTap=${() => act(action)}>
      <span class="face"><${Icon} name=${call} />${MOVES[call]}</span>
      ${odds && html`<small> ${percent(odds[call])}${state.safe_call === call && ` · ${t("best")}`}</small>`}
      <${Advised} action=${action} />
    <//>`;
}

function PassOrBank() {
  const { state, act } = useTable();
  const action = state.controls.includes("pass") ? "pass" : "bank";
  const needed = state.calls_to_pass;
  if (!state.legal[action])
    return html`<${Hollow} class="stop">${needed ? t("{needed} more to pass", { needed }) : ""}<//>`;
  return html`
    <${Button} class="stop" shortcut="ArrowRight" onTap=${() => act({ do: action })}>
      <span class="face"><${Icon} name=${action} />${MOVES[action]}</span>
      ${action === "bank" && html`<small> ${number(state.stake)}</small>`}
      <${Advised} action=${{ do: action }} />
    <//>`;
}

/** @param {{only: boolean}} props `only` when play waits for a card that no camera will see */
function ByHand({ only }) {
  const { open } = usePanels();
  if (!useTable().state.legal.flip) return html`<${Hollow} class="by-hand" />`;
  return html`
    <${Button} class=${only ? "gold" : "by-hand"} icon="card" shortcut="C" onTap=${() => open(EnterCardPanel)}>
      <${only ? "span" : "small"}>${t("Enter card")}<//>
    <//>`;
}

function Wagers() {
  const { state, act } = useTable();
  const { open } = usePanels();
  const legal = state.legal.wager;
  if (!legal) return html`<${Hollow} class="wagers" />`;
  const wager = (/** @type {number} */ points) => act({ do: "wager", points });
  const usual = USUAL_WAGERS.map((points) =>
    points > legal.max
      ? html`<${Hollow} />`
      : html`
        <${Button} class=${points === legal.repeat && "usual"} label=${t("Wager {points:,}", { points })} onTap=${() => wager(points)}>
          ${points}
        <//>`,
  );
  const other = () => open(NumberPanel, { title: t("Wager"), range: legal, start: legal.repeat, submit: wager });
  return html`
    <div class="wagers">
      ${usual}
      <${Button} onTap=${() => wager(legal.max)}>${t("All in")}<//>
      <${Button} label=${t("Other wager")} onTap=${other}>${t("Other")}<//>
    </div>`;
}

function Insure() {
  const { state, act } = useTable();
  const { legal, advice, next_call: next } = state;
  if (!legal.next_call?.insure) return html`<${Hollow} />`;
  return html`
    <${Button} icon="shield" shortcut="I" aria-pressed=${next.insure}
      onTap=${() => act({ do: "next_call", insure: !next.insure })}>
      ${t("Insure")}${advice?.action.insure && html`<${Star} />`}
    <//>`;
}

function Swap() {
  const { state, act } = useTable();
  const { swap } = state.legal;
  if (!swap) return html`<${Hollow} />`;
  const action = { do: "swap", ...(swap.repeat_wager && { repeat_wager: true }) };
  return html`<${Button} icon="swap" shortcut="S" onTap=${() => act(action)}>${t("Swap")}<${Advised} action=${action} /><//>`;
}

function Colours() {
  const { state, act } = useTable();
  const colours = /** @type {const} */ (["red", "black"]).map((colour) => {
    if (!state.legal.next_call?.colours.includes(colour)) return html`<${Hollow} />`;
    const chosen = state.next_call.colour === colour;
    return html`
      <${Button} class="colour ${colour}" aria-pressed=${chosen}
        onTap=${() => act({ do: "next_call", colour: chosen ? null : colour })}>${AND_COLOUR[colour]}<//>`;
  });
  return html`<div class="extras colours">${colours}</div>`;
}

function EmptyDeck() {
  const { state, host, act } = useTable();
  const { finish, reshuffle } = state.legal;
  if (!host) return html`<${Hollow} class="idle">${t("The deck is used up")}<//>`;
  return html`
    ${finish && html`<${Button} onTap=${() => act({ do: "finish" })}>${t("End the game")}<//>`}
    ${reshuffle && html`<${Button} class="gold" onTap=${() => act({ do: "reshuffle" })}>${t("Reshuffle")}<//>`}`;
}

function Moves() {
  const { legal, paused, question, waiting, controls } = useTable().state;
  if (waiting === "reshuffle") return html`<${EmptyDeck} /><${PassOrBank} />`;
  if (!legal.call && !legal.pass && !legal.bank) {
    return html`<${Hollow} class="idle">${paused ? t("Paused") : !question && t("Flip a card onto the pile")}<//>`;
  }
  return html`
    <${CallButton} call="lower" />
    ${controls.includes("equal") && html`<${CallButton} call="equal" />`}
    <${CallButton} call="higher" />
    <${PassOrBank} />`;
}

export function Calls() {
  const { state, host, cameraWorks } = useTable();
  const enters = state.table.cards === "real" && (host || state.table.guest_cards);
  // Enter card then fills the bar, under the finger that has just called.
  const onlyByHand = enters && !cameraWorks && state.waiting === "flip" && Boolean(state.legal.flip);
  const casino = html`<div class="extras"><${Wagers} /><${Insure} /><${Swap} /></div>`;
  return html`
    ${state.controls.includes("wager") && casino}
    ${state.controls.includes("colour") && html`<${Colours} />`}
    <div class="bar calls">
      ${enters && html`<${ByHand} only=${onlyByHand} />`}
      ${!onlyByHand && html`<${Moves} />`}
    </div>`;
}
