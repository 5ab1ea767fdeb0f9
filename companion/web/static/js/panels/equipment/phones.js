import { useState } from "preact/hooks";
import { useFetched, useTable } from "../../server/table.js";
import { Button, Form, Input, Segments } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { t } from "../../ui/language.js";
import { useConfirm } from "../dialogues.js";
import { Panel, usePanels } from "../stack.js";

const ROLES = Object.entries({ guest: t("For guests"), host: t("For another host") });
const HELP = {
  guest: t("Join this Wi-Fi, scan, and type a name. A guest can watch, and play their own turns."),
  host: t("Whoever scans this can correct and end games, and see the camera."),
};

/** @type {Record<string, string>} */
const ALT = {
  guest: t("QR code of the guest's link"),
  host: t("QR code of the host's link"),
  camera: t("QR code of the camera's link"),
};

/** @param {{role: string}} props */
export const QrCode = ({ role }) => html`
  <img class="qr" src="/api/${role === "guest" ? "invitation" : `access/${role}`}.svg?resets=${useTable().state.code_resets}" alt=${ALT[role]} />`;

export function PhonesPanel() {
  const { state, ask } = useTable();
  const confirm = useConfirm();
  const [access] = useFetched("access", state.code_resets);
  const [role, setRole] = useState(/** @type {keyof typeof HELP} */ ("guest"));
  const reset = () =>
    confirm(t("Reset the code"), t("Every other screen that used it must scan the new one."), () =>
      ask("access/reset", { role }),
    );
  return html`
    <${Panel} title=${t("Phones")}>
      <div class="invite">
        <${Segments} label=${t("Whose code")} options=${ROLES} value=${role} onChange=${setRole} />
        <${QrCode} role=${role} />
        <p>${HELP[role]}</p>
        <p class="address hint">${access?.[role].link}</p>
        <${Button} onTap=${reset}>${t("Reset this code")}<//>
      </div>
    <//>`;
}

export function TelevisionPanel() {
  const { ask } = useTable();
  const { closeAll } = usePanels();
  const [access] = useFetched("access");
  const [code, setCode] = useState("");
  const pair = async () => (await ask("television", { code })) && closeAll();
  return html`
    <${Panel} title=${t("Television")}>
      <p>${t("Open this address in the television's browser, then type the code that it shows.")}</p>
      <p class="large centre">${access && `${new URL(access.guest.link).host}/tv`}</p>
      <${Form} onSubmit=${pair}>
        <${Input} class="grow" label=${t("Its code")} placeholder=${t("Its code")} autocapitalize="characters" value=${code} onChange=${setCode} />
        <button class="button gold">${t("Pair")}</button>
      <//>
    <//>`;
}
