import { useState } from "preact/hooks";
import { useFetched, useTable } from "../../server/table.js";
import { Button, Segments } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { useConfirm } from "../dialogues.js";
import { Panel } from "../stack.js";

const ROLES = Object.entries({ guest: "For guests", host: "For another host" });
const HELP = {
  guest: "Join this Wi-Fi, scan, and pick a seat. A guest can watch, and play their own turns.",
  host: "Whoever scans this can correct and end games, and see the camera.",
};

/** @param {{role: string}} props */
export const QrCode = ({ role }) => html`
  <img class="qr" src="/api/access/${role}.svg?resets=${useTable().state.code_resets}" alt="QR code of the ${role}'s link" />`;

export function PhonesPanel() {
  const { state, ask } = useTable();
  const confirm = useConfirm();
  const [access] = useFetched("access", state.code_resets);
  const [role, setRole] = useState(/** @type {keyof typeof HELP} */ ("guest"));
  const reset = () =>
    confirm("Reset the code", "Every other screen that used it must scan the new one.", () =>
      ask("access/reset", { role }),
    );
  return html`
    <${Panel} title="Phones">
      <div class="invite">
        <${Segments} label="Whose code" options=${ROLES} value=${role} onChange=${setRole} />
        <${QrCode} role=${role} />
        <p>${HELP[role]}</p>
        <p class="address hint">${access?.[role].link}</p>
        <${Button} onTap=${reset}>Reset this code<//>
      </div>
    <//>`;
}
