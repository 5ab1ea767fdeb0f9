import { figures } from "../art/faces.js";
import { icon } from "../art/icons.js";
import { save } from "../lib/api.js";
import { button, field, section, segments, table } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { confirm } from "./dialogues.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { Deck, DeckEntry } from "../types" */

/** @type {[string, string][]} */
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
];

/** @param {Deck} deck */
function contents(deck) {
  const figure = figures(deck);
  const notes = [`${count(deck.cards.length, "card")}.`, ...(deck.notes ?? []), deck.credit].filter(Boolean);
  return [
    ...notes.map((note) => h("p.hint", null, note)),
    table(
      ["Name", deck.unit || "Figure"],
      deck.cards.map(({ name, value }) => [name, figure(value)]),
    ),
  ];
}

/**
 * Shows what was understood of a file, and stores it only if the host agrees.
 * @param {App} app
 * @param {File} file
 * @param {() => void} onstored
 */
async function upload(app, file, onstored) {
  const query = new URLSearchParams({ name: file.name });
  const deck = await app.ask(`decks/preview?${query}`, file);
  if (!deck) return;
  async function keep() {
    if (!(await app.ask(`decks?${query}`, file))) return;
    app.close();
    onstored();
  }
  app.open({
    title: deck.title,
    view: () => contents(deck),
    footer: () => [button("Cancel", () => app.close()), button("Keep this deck", keep, { class: "gold" })],
  });
}

/**
 * @param {App} app
 * @returns {Sheet}
 */
export function decksSheet(app) {
  const loaded = app.load("decks");
  let paper = "a4";
  function choosePaper(/** @type {string} */ chosen) {
    paper = chosen;
    app.redraw();
  }
  function onchange(/** @type {Event} */ event) {
    const chooser = /** @type {HTMLInputElement} */ (event.target);
    const file = chooser.files?.[0];
    if (file) upload(app, file, loaded.refresh);
    // Lets the same file be chosen again, once it has been mended.
    chooser.value = "";
  }

  /** Paths being printed, which takes a Pi many seconds. @type {Set<string>} */
  const printing = new Set();
  function pdf(/** @type {string} */ path, /** @type {string} */ name) {
    async function print() {
      printing.add(path);
      app.redraw();
      await save(`print/${path}.pdf?paper=${paper}`, `${name}.pdf`).catch(({ message }) => app.notify(message));
      printing.delete(path);
      app.redraw();
    }
    const busy = printing.has(path);
    return button([icon("download"), busy ? "Making it…" : "PDF"], print, {
      "aria-label": `${name} as PDF`,
      disabled: busy,
    });
  }

  function entry(/** @type {DeckEntry} */ { id, title, size, unit, built_in: builtIn }) {
    const path = `decks/${encodeURIComponent(id)}`;
    const remove = () => app.ask(path, undefined, "DELETE").then(loaded.refresh);
    const look = async () => {
      const deck = await app.ask(path);
      if (deck) app.open({ title, view: () => contents(deck) });
    };
    return field(
      title,
      [count(size, "card"), unit].filter(Boolean).join(", "),
      h(
        "div.row",
        null,
        !builtIn &&
          button("Delete", () => confirm(app, "Delete the deck", "Games that used it keep their copy.", remove)),
        button("Look", look),
        pdf(`deck/${encodeURIComponent(id)}`, title),
      ),
    );
  }

  return {
    title: "Decks and printing",
    view: () => [
      field("Paper", "Print at 100%, not fitted to the page.", segments("Paper", PAPERS, paper, choosePaper)),
      field("The mat", "Places for the cards and the ladder. It is never required.", pdf("mat", "Mat")),
      field("The rules card", "The games on one page.", pdf("rules", "Rules")),
      section(
        "Decks of names and figures",
        (loaded.value?.decks ?? []).map(entry),
        field(
          "Your own",
          "A spreadsheet saved as CSV, with a column of names and a column of figures.",
          h(
            "label.button.gold",
            null,
            "Choose a file",
            h("input.unseen", { type: "file", accept: ".csv,.tsv,.txt", onchange }),
          ),
        ),
      ),
    ],
  };
}
