import { playingCard } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { button, field, segments } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { confirm } from "./dialogues.js";
import { followHardware } from "./hardware.js";
import { cardGrid } from "./picker.js";

/** @import { App, Sheet } from "../app.js" */

/**
 * Enrols a deck with NFC stickers, card by card.
 * @param {App} app
 * @returns {Sheet}
 */
export function tagsSheet(app) {
  const hardware = followHardware(app);
  const { tell } = hardware;
  let deck = 1;
  function choose(/** @type {number} */ chosen) {
    deck = chosen;
    app.redraw();
  }
  const forget = (/** @type {string} */ consequence, /** @type {object} */ which) =>
    confirm(app, "Forget the tags", consequence, () => tell({ do: "forget", ...which }));
  return {
    title: "Tagged cards",
    wide: true,
    onclose: hardware.stop,
    view() {
      if (!hardware.status) return null;
      const { reader, tags } = hardware.status;
      const { enrolling, news, learnt, decks } = tags;
      const { enrolled, missing } = decks[deck - 1];
      const begin = enrolled.length ? "Go on enrolling" : "Enrol this deck";
      return [
        !reader &&
          h("p.trouble", null, icon("warning"), " No tag reader is connected. Plug in the console to enrol a deck."),
        enrolling
          ? h(
              "div.enrolling",
              null,
              playingCard(enrolling.card),
              h("p.large.grow", null, enrolling.text),
              h(
                "div.row",
                null,
                button("Skip", () => tell({ do: "skip" })),
                button("Stop", () => tell({ do: "stop" })),
              ),
            )
          : h(
              "div.row",
              null,
              segments(
                "Deck",
                decks.map((entry) => [entry.deck, `Deck ${entry.deck}`]),
                deck,
                choose,
              ),
              missing.length > 0 && button(begin, () => tell({ do: "enrol", deck }), { class: "gold" }),
              enrolled.length > 0 &&
                button("Forget this deck", () => forget("Every card of it must be enrolled again.", { deck })),
            ),
        h("p", { role: "status", class: news && !news.ok && "trouble" }, news?.text),
        h(
          "p.hint",
          null,
          `${enrolled.length} of 52 enrolled. Tap a card to give it a new sticker. Deck 2 is for games with two decks.`,
        ),
        cardGrid(
          (card) => tell({ do: "enrol", deck, card }),
          (code) => ({ "aria-pressed": enrolled.includes(code), class: "tagged" }),
        ),
        learnt > 0 &&
          field(
            "Learnt in play",
            `${count(learnt, "tag")} named in answer to a question.`,
            button("Forget", () => forget("The table will ask about them again.", {})),
          ),
      ];
    },
  };
}
