import { useFetched, useTable } from "../../server/table.js";
import { html } from "../../ui/html.js";
import { Panel } from "../stack.js";

export function RulesPanel() {
  /** @type {import("../../shapes").RulesText | null} */
  const rules = useFetched("rules", useTable().state.game)[0];
  const lines = rules?.lines.map(({ label, text }) => html`<dt class="value">${label}</dt><dd>${text}</dd>`);
  return html`<${Panel} title=${rules ? `${rules.title}: the rules` : "The rules"}><dl class="rules">${lines}</dl><//>`;
}
