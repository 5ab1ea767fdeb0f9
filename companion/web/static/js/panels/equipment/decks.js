import { useState } from "preact/hooks";
import { save } from "../../server/api.js";
import { useFetched, useTable } from "../../server/table.js";
import { Button, Field, Section, Segments } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { count } from "../../ui/words.js";
import { useConfirm } from "../dialogues.js";
import { Panel, usePanels } from "../stack.js";
import { DeckCards, Upload } from "./deck-upload.js";

/** @import { Deck, DeckEntry } from "../../shapes" */

const PAPERS = Object.entries({ a4: "A4", letter: "Letter" });

/** @param {{deck: Deck}} props */
const DeckPanel = ({ deck }) => html`<${Panel} title=${deck.title}><${DeckCards} deck=${deck} /><//>`;

/** @param {{path: string, name: string, paper: string}} props */
function Pdf({ path, name, paper }) {
  const { notify } = useTable();
  // Printing takes a Pi many seconds.
  const [busy, setBusy] = useState(false);
  async function print() {
    setBusy(true);
    await save(`print/${path}.pdf?paper=${paper}`, `${name}.pdf`).catch(notify);
    setBusy(false);
  }
  return html`
    <${Button} icon="download" label="${name} as PDF" disabled=${busy} onTap=${print}>${busy ? "Making it…" : "PDF"}<//>`;
}

/** @param {{deck: DeckEntry, paper: string, onDelete: () => void}} props */
function DeckLine({ deck: { id, title, size, unit, built_in: builtIn }, paper, onDelete }) {
  const { ask } = useTable();
  const { open } = usePanels();
  const confirm = useConfirm();
  const path = `decks/${encodeURIComponent(id)}`;
  const remove = () =>
    confirm("Delete the deck", "Games that used it keep their copy.", () =>
      ask(path, undefined, "DELETE").then(onDelete),
    );
  const look = () => ask(path).then((deck) => deck && open(DeckPanel, { deck }));
  return html`
    <${Field} title=${title} help=${[count(size, "card"), unit].filter(Boolean).join(", ")}>
      <div class="row">
        ${!builtIn && html`<${Button} onTap=${remove}>Delete<//>`}
        <${Button} onTap=${look}>Look<//>
        <${Pdf} path="deck/${encodeURIComponent(id)}" name=${title} paper=${paper} />
      </div>
    <//>`;
}

export function DecksPanel() {
  /** @type {[{decks: DeckEntry[]} | null, () => void]} */
  const [listed, refresh] = useFetched("decks");
  const [paper, setPaper] = useState("a4");
  return html`
    <${Panel} title="Decks and printing">
      <${Field} title="Paper" help="Print at 100%, not fitted to the page.">
        <${Segments} label="Paper" options=${PAPERS} value=${paper} onChange=${setPaper} />
      <//>
      <${Field} title="The mat" help="Places for the cards and the ladder. It is never required.">
        <${Pdf} path="mat" name="Mat" paper=${paper} />
      <//>
      <${Field} title="The rules card" help="The games on one page."><${Pdf} path="rules" name="Rules" paper=${paper} /><//>
      <${Section} title="Decks of names and figures">
        ${listed?.decks.map((deck) => html`<${DeckLine} key=${deck.id} deck=${deck} paper=${paper} onDelete=${refresh} />`)}
        <${Upload} decks=${listed?.decks ?? []} onStored=${refresh} />
      <//>
    <//>`;
}
