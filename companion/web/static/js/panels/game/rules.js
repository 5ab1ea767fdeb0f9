import { useFetched, useTable } from "../../server/table.js";
import { html } from "../../ui/html.js";
import { say, t } from "../../ui/language.js";
import { Panel } from "../stack.js";

export function RulesPanel() {
  /** @type {import("../../shapes").RulesText | null} */
  const rules = useFetched("rules", useTable().state.game)[0];
  const lines = rules?.lines.map((line) => html`<dt class="value">${t(line.label)}</dt><dd>${say(line)}</dd>`);
  return html`<${Panel} title=${rules ? t("{game}: the rules", { game: t(rules.title) }) : t("The rules")}><dl class="rules">${lines}</dl><//>`;
}
