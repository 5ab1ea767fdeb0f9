import { useState } from "preact/hooks";
import { Icon } from "../../art/icons.js";
import { FullReview } from "../../board/results.js";
import { winning } from "../../news.js";
import { useFetched, useTable } from "../../server/table.js";
import { Button, Download, Section, Table } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { list, number } from "../../ui/words.js";
import { useConfirm } from "../dialogues.js";
import { Panel, usePanels } from "../stack.js";
import { LogList } from "./log.js";

/** @import { Overview, ModeJson, GameSummary, Standing } from "../../shapes" */

/** @param {GameSummary} game */
const when = ({ started }) => new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {(game: GameSummary, modes: ModeJson[]) => string} */
function summary({ mode, over, played, winners }, modes) {
  const unwon = over ? "The house wins" : "Not finished";
  const result = played ? (winners.length ? winning(winners) : unwon) : "Not played";
  return `${modes.find((candidate) => candidate.mode === mode)?.title}: ${result}`;
}

/** @param {{title: string, standings: Standing[]}} props */
function Leaderboard({ title, standings }) {
  const rows = standings.map(({ name, games, wins, drinks, best_score: best }) => [
    name,
    html`<b>${wins}</b>`,
    games,
    drinks,
    best === null ? "–" : number(best),
  ]);
  const headings = ["Player", "Wins", "Games", "Drinks", "Best"];
  return rows.length > 0 && html`<${Section} title=${title}><${Table} headings=${headings} rows=${rows} /><//>`;
}

export function ReviewPanel() {
  const { state } = useTable();
  return html`
    <${Panel} title="The review" stale=${!state.over}>
      <${FullReview} game=${state} review=${state.review} drinks=${state.table.drinks} />
      <${Download} href="/api/game.jsonl">Game file<//>
    <//>`;
}

/** @param {{game: GameSummary, onDelete: () => void}} props */
function PastGamePanel({ game, onDelete }) {
  const { modes, ask } = useTable();
  const { close } = usePanels();
  const confirm = useConfirm();
  const path = `history/${game.game}`;
  const [details] = useFetched(path);
  async function remove() {
    if (!(await ask(path, undefined, "DELETE"))) return;
    close();
    onDelete();
  }
  const askFirst = () => confirm("Delete the game", "It leaves the history and the tables for good.", remove);
  if (!details) return html`<${Panel} title=${summary(game, modes)} />`;
  const { state, review, log } = details;
  return html`
    <${Panel} title=${summary(game, modes)}>
      <div class="row">
        <p class="hint grow">${when(game)}</p>
        <${Download} href="/api/${path}.jsonl">Game file<//>
        <${Button} onTap=${askFirst}>Delete<//>
      </div>
      ${state && html`<${FullReview} game=${state} review=${review} />`}
      ${state && log.length > 0 && html`<${Section} title="The log"><${LogList} game=${state} log=${log} /><//>`}
    <//>`;
}

export function HistoryPanel() {
  const { state, modes, act, ask } = useTable();
  const { open } = usePanels();
  const confirm = useConfirm();
  /** @type {[Overview | null, () => void]} */
  const [history, refresh] = useFetched("history", state.seq);
  const [older, setOlder] = useState(/** @type {GameSummary[]} */ ([]));
  if (!history?.total) {
    const none = history && html`<p class="hint large centre">Games come here once they are over.</p>`;
    return html`<${Panel} title="History" wide>${none}<//>`;
  }

  const games = [...new Map([...history.games, ...older].map((game) => [game.game, game])).values()];
  async function showOlder() {
    const more = await ask(`history?before=${games.at(-1)?.game}`);
    if (more) setOlder([...games, ...more.games]);
  }
  function forget(/** @type {GameSummary} */ deleted) {
    setOlder(older.filter(({ game }) => game !== deleted.game));
    refresh();
  }
  const lines = games.map(
    (game) => html`
      <li key=${game.game}>
        <button class="line" onClick=${() => open(PastGamePanel, { game, onDelete: () => forget(game) })}>
          <span class="caption grow">
            <b>${summary(game, modes)}</b>
            <span class="hint clipped">${when(game)} · ${list(game.players.map(({ name }) => name))}</span>
          </span>
          <${Icon} name="pass" />
        </button>
      </li>`,
  );
  const newNight = () =>
    confirm("Start a new night", "Tonight's table starts afresh. No game is deleted.", () =>
      act({ do: "new_night" }).then(refresh),
    );
  return html`
    <${Panel} title="History" wide>
      <div class="columns even">
        <div class="column">
          <${Leaderboard} title="Tonight" standings=${history.night} />
          <${Leaderboard} title="All time" standings=${history.all_time} />
          <div class="row">
            <${Download} href="/api/history.csv">All results as CSV<//>
            ${state.legal.new_night && html`<${Button} onTap=${newNight}>Start a new night<//>`}
          </div>
        </div>
        <${Section} title="Games">
          <ol class="lines">${lines}</ol>
          ${games.length < history.total && html`<${Button} onTap=${showOlder}>Older games<//>`}
        <//>
      </div>
    <//>`;
}
