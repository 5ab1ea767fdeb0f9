import { useState } from "preact/hooks";
import { Button, Field, Form, Input, Section } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { t } from "../../ui/language.js";

/** @param {{lamps: string[], tell: (command: object) => Promise<unknown>}} props */
export function RoomLights({ lamps, tell }) {
  const [typed, setTyped] = useState("");
  const choose = (/** @type {string[]} */ addresses) => tell({ do: "lamps", addresses });
  const line = (/** @type {string} */ name) => html`
    <${Field} title=${name}>
      <${Button} icon="wrong" label=${t("Remove {name}", { name })} onTap=${() => choose(lamps.filter((each) => each !== name))} />
    <//>`;
  return html`
    <${Section} title=${t("Room lights")}>
      ${lamps.map(line)}
      <${Form} onSubmit=${async () => (await choose([...lamps, typed])) && setTyped("")}>
        <${Input} class="grow" label=${t("A WLED lamp's address")} placeholder=${t("A WLED lamp's address")} autocapitalize="none" value=${typed} onChange=${setTyped} />
        <button class="button">${t("Add the lamp")}</button>
      <//>
    <//>`;
}
