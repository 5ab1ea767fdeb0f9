import { chipStacks, chipWords } from "../art/chips.js";
import { button, field, form, input, section, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count, number } from "../lib/words.js";
import { AWAY, drinks } from "../news.js";
import { numberSheet } from "./dialogues.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { Player } from "../types" */

/**
 * Joining again, sitting out and leaving, as far as each is legal.
 * @param {App} app
 * @param {string} player
 */
function comingAndGoing(app, player) {
  const { join, sit_out: sitOut, leave } = app.state.legal;
  return h(
    "div.row",
    null,
    join?.players.includes(player) && button("Come back", () => app.act({ do: "join", player }), { class: "gold" }),
    sitOut?.players.includes(player) && button("Sit out", () => app.act({ do: "sit_out", player })),
    leave?.players.includes(player) && button("Leave", () => app.act({ do: "leave", player })),
  );
}

/**
 * @param {App} app
 * @param {Player} player
 */
function debts(app, { name, owed, drinks: total }) {
  const { state } = app;
  const dry = state.table.alcohol_free;
  const setDry = (/** @type {boolean} */ on) =>
    app.act({ do: "options", alcohol_free: on ? [...dry, name] : dry.filter((other) => other !== name) });
  return [
    h("p.large", null, `Owes ${drinks(state, owed)}, of ${total} in all.`),
    Boolean(state.legal.drank?.players[name]) &&
      h(
        "div.row",
        null,
        button("All done", async () => (await app.act({ do: "drank", player: name })) && app.closeAll(), {
          class: "gold grow",
        }),
        button("One done", () => app.act({ do: "drank", player: name, drinks: 1 }), { class: "grow" }),
      ),
    app.host &&
      toggle("Alcohol-free", "The score is kept, and no screen tells them to drink.", dry.includes(name), setDry),
  ];
}

/**
 * @param {App} app
 * @param {Player} player
 */
function holdings(app, { name, bankroll, chips, insurance, swaps, best_streak: streak }) {
  const { adjust } = app.state.legal;
  const set = (/** @type {number} */ amount) => app.act({ do: "adjust", player: name, bankroll: amount });
  return [
    h("p.large.row", null, h("b", null, number(bankroll)), chipStacks(chips), h("small.hint", null, chipWords(chips))),
    h("p", null, `${count(insurance, "insurance token")}, ${count(swaps, "swap token")}. Best streak: ${streak}.`),
    app.host &&
      adjust?.players.includes(name) &&
      field(
        "Different chips on the table?",
        "The change is logged, and can be undone.",
        button("Adjust bankroll", () => app.open(numberSheet(app, `${name}'s bankroll`, adjust, bankroll, set))),
      ),
  ];
}

/**
 * @param {App} app
 * @param {string} name
 * @returns {Sheet}
 */
export function playerSheet(app, name) {
  const find = () => app.state.players.find((player) => player.name === name);
  return {
    title: name,
    stale: () => !find(),
    view() {
      const player = find();
      if (!player) return null;
      return [
        ...("bankroll" in player ? holdings(app, player) : debts(app, player)),
        comingAndGoing(app, name),
        app.host &&
          app.state.seats.includes(name) &&
          field(
            "A phone has this seat",
            "Free it for another phone to take.",
            button("Free the seat", () => app.ask("seat/free", { seat: name })),
          ),
      ];
    },
  };
}

/**
 * @param {App} app
 * @returns {Sheet}
 */
export function peopleSheet(app) {
  let name = "";
  let after = "";
  const type = (/** @type {string} */ typed) => {
    name = typed;
  };
  const seatAfter = (/** @type {Event} */ event) => {
    after = /** @type {HTMLSelectElement} */ (event.target).value;
  };
  async function join() {
    if (await app.act({ do: "join", player: name, ...(after && { after }) })) name = "";
    app.redraw();
  }
  return {
    title: "Players",
    view() {
      const { players, legal } = app.state;
      const place = (/** @type {Player} */ player) => h("option", { value: player.name }, `After ${player.name}`);
      const line = (/** @type {Player} */ player) =>
        h(
          "li.line",
          null,
          h("bdi.grow.clipped", null, player.name),
          h("span.hint", null, AWAY[player.status]),
          comingAndGoing(app, player.name),
        );
      return [
        !legal.join && !legal.leave && h("p.hint", null, "Nobody can join or leave at this point in the game."),
        legal.join?.new &&
          section(
            "Someone new",
            form(
              join,
              input("Name", name, type, { class: "grow", placeholder: "Name" }),
              h(
                "select",
                { "aria-label": "Seat", value: after, onchange: seatAfter },
                h("option", { value: "" }, "In the last seat"),
                players.filter(({ status }) => status !== "left").map(place),
              ),
              h("button.button.gold", null, "Join"),
            ),
          ),
        section("At the table", h("ol.lines", null, players.map(line))),
      ];
    },
  };
}
