import { useState } from "preact/hooks";
import { useTable } from "../server/table.js";
import { Button, Form, Input } from "../ui/controls.js";
import { useChanged } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { t } from "../ui/language.js";
import { Panel, usePanels } from "./stack.js";

/** @import { Range } from "../shapes" */

/** @param {{title: string, text: string, class?: string}} props */
export const MessagePanel = ({ title, text, class: style = "large" }) =>
  html`<${Panel} title=${title}><p class=${style}>${text}</p><//>`;

/** @param {{verb: string, consequence: string, proceed: () => unknown}} props */
function ConfirmPanel({ verb, consequence, proceed }) {
  const { close } = usePanels();
  const yes = () => {
    close();
    proceed();
  };
  const footer = html`<${Button} onTap=${close}>${t("Cancel")}<//><${Button} class="danger" onTap=${yes}>${verb}<//>`;
  return html`<${Panel} title=${t("{verb}?", { verb })} footer=${footer}><p class="large">${consequence}</p><//>`;
}

/**
 * Asks before something that undo can't take back, or that a stray tap shouldn't do.
 * @returns {(verb: string, consequence: string, proceed: () => unknown) => void}
 */
export function useConfirm() {
  const { open } = usePanels();
  return (verb, consequence, proceed) => open(ConfirmPanel, { verb, consequence, proceed });
}

/**
 * A number that can be typed or stepped.
 * @param {{label: string, range: Range, value: string, onChange: (typed: string) => void}} props
 */
export function Stepper({ label, range: { min, max, step = 1 }, value, onChange }) {
  const move = (/** @type {number} */ by) => onChange(String(Math.min(max, Math.max(min, (Number(value) || 0) + by))));
  return html`
    <div class="stepper" data-repeats>
      <${Button} icon="minus" label=${t("{label}: less", { label })} onTap=${() => move(-step)} />
      <${Input} label=${label} value=${value} onChange=${onChange} inputmode="numeric" />
      <${Button} icon="plus" label=${t("{label}: more", { label })} onTap=${() => move(step)} />
    </div>`;
}

/**
 * What was typed as a number, or as it stands, for the server to say what is wrong with it.
 * @param {string} typed
 */
export function numberFrom(typed) {
  const digits = typed.trim().replace(/[,.\s](?=\d{3}\b)/g, "");
  return /^\d+$/.test(digits) ? Number(digits) : typed;
}

/** @param {{title: string, range: Range, start: number, submit: (amount: any) => Promise<boolean>}} props */
export function NumberPanel({ title, range, start, submit }) {
  const { closeAll } = usePanels();
  const [typed, setTyped] = useState(String(start));
  return html`
    <${Panel} title=${title} stale=${useChanged(useTable().state.turn)}>
      <${Form} onSubmit=${async () => (await submit(numberFrom(typed))) && closeAll()}>
        <${Stepper} label=${t("Amount")} range=${range} value=${typed} onChange=${setTyped} />
        <button class="button gold grow">${t("Set")}</button>
      <//>
      <p class="hint">${range.step ? t("From {min:,} to {max:,}, in steps of {step}.", range) : t("From {min:,} to {max:,}.", range)}</p>
    <//>`;
}
