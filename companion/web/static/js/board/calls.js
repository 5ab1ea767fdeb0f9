import { icon } from "../art/icons.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital, number, percent } from "../lib/words.js";
import { numberSheet } from "../sheets/dialogues.js";
import { enterCard } from "../sheets/picker.js";

/** @import { App } from "../app.js" */
/** @import { Action, Call, Legal } from "../types" */

const KEYS = { higher: "ArrowUp", lower: "ArrowDown", equal: "E" };
const USUAL_WAGERS = [10, 20, 50, 100];

/**
 * @param {string} [place] its class, where that gives it a width
 * @param {string} [note]
 */
const hollow = (place, note) => h("div.hollow", { class: place }, note);

const star = () => h("span.advised", { role: "img", "aria-label": "advised" }, icon("idea"));

/**
 * @param {App} app
 * @param {Action} action
 */
function advised({ state }, action) {
  const best = state.advice?.action;
  return best?.do === action.do && best.call === action.call && star();
}

/**
 * @param {App} app
 * @param {Call} call
 */
function callButton(app, call) {
  const { state, draft } = app;
  const legal = state.legal.call;
  if (!legal?.calls.includes(call)) return hollow(call);
  const action = {
    do: "call",
    call,
    ...(legal.colours.includes(draft.colour) && { colour: draft.colour }),
    ...(legal.insure && draft.insure && { insure: true }),
    ...(legal.repeat_wager && { repeat_wager: true }),
  };
  const odds = state.table.odds && state.odds;
  return button(
    [
      h("span.face", null, icon(call), capital(call)),
      odds && h("small", null, " ", percent(odds[call]), state.safe_call === call && " · safe"),
      advised(app, action),
    ],
    () => app.act(action),
    { class: `call ${call}`, "aria-keyshortcuts": KEYS[call] },
  );
}

/** @param {App} app */
function passOrBank(app) {
  const { legal, mode, stake, calls_to_pass: needed } = app.state;
  const action = mode === "party" ? "pass" : "bank";
  if (!legal[action]) return hollow("stop", needed ? `${needed} more to pass` : "");
  return button(
    [
      h("span.face", null, icon(action), capital(action)),
      action === "bank" && h("small", null, " ", number(stake)),
      advised(app, { do: action }),
    ],
    () => app.act({ do: action }),
    { class: "stop", "aria-keyshortcuts": "ArrowRight" },
  );
}

/**
 * Whether play waits for a card that no camera will see.
 * @param {App} app
 */
function onlyByHand({ host, state }) {
  const blind = !state.health.some(({ part, working }) => part === "camera" && working);
  return host && blind && state.waiting === "flip" && Boolean(state.legal.flip);
}

/** @param {App} app */
function byHand(app) {
  if (!app.state.legal.flip) return hollow("by-hand");
  const only = onlyByHand(app);
  return button([icon("card"), h(only ? "span" : "small", null, "Enter card")], () => enterCard(app), {
    class: only ? "gold" : "by-hand",
    "aria-keyshortcuts": "C",
  });
}

/**
 * @param {App} app
 * @param {Legal["wager"]} legal
 */
function wagers(app, legal) {
  if (!legal) return hollow("wagers");
  const wager = (/** @type {number} */ points) => app.act({ do: "wager", points });
  const chip = (/** @type {number} */ points) =>
    points > legal.max
      ? hollow()
      : button(String(points), () => wager(points), {
          class: points === legal.repeat && "usual",
          "aria-label": `Wager ${points}`,
        });
  return h(
    "div.wagers",
    null,
    USUAL_WAGERS.map(chip),
    button("All in", () => wager(legal.max)),
    button("Other", () => app.open(numberSheet(app, "Wager", legal, legal.repeat, wager)), {
      "aria-label": "Other wager",
    }),
  );
}

/** @param {App} app */
function casinoExtras(app) {
  const { call, swap, wager } = app.state.legal;
  const { insure } = app.draft;
  return h(
    "div.extras",
    null,
    wagers(app, wager),
    call?.insure
      ? button(
          [icon("shield"), "Insure", app.state.advice?.action.insure && star()],
          () => app.choose({ insure: !insure }),
          {
            "aria-pressed": insure,
            "aria-keyshortcuts": "I",
          },
        )
      : hollow(),
    swap
      ? button(
          [icon("swap"), "Swap", advised(app, { do: "swap" })],
          () => app.act({ do: "swap", ...(swap.repeat_wager && { repeat_wager: true }) }),
          { "aria-keyshortcuts": "S" },
        )
      : hollow(),
  );
}

/** @param {App} app */
function colours(app) {
  const offer = (/** @type {string} */ colour) =>
    app.state.legal.call?.colours.includes(colour)
      ? button(`and ${colour}`, () => app.choose({ colour: app.draft.colour === colour ? "" : colour }), {
          class: `colour ${colour}`,
          "aria-pressed": app.draft.colour === colour,
        })
      : hollow();
  return h("div.extras.colours", null, offer("red"), offer("black"));
}

/** @param {App} app */
function emptyDeck(app) {
  const { finish, reshuffle } = app.state.legal;
  if (!app.host) return [hollow("idle", "The deck is used up")];
  return [
    finish && button("End the game", () => app.act({ do: "finish" })),
    reshuffle && button("Reshuffle", () => app.act({ do: "reshuffle" }), { class: "gold" }),
  ];
}

/** @param {App} app */
function places(app) {
  const { legal, paused, question, waiting, mode } = app.state;
  // Enter card then fills the bar, under the finger that has just called.
  if (onlyByHand(app)) return null;
  if (waiting === "reshuffle") return [...emptyDeck(app), passOrBank(app)];
  if (!legal.call && !legal.pass && !legal.bank)
    return hollow("idle", paused ? "Paused" : question ? "" : "Flip a card onto the pile");
  return [
    callButton(app, "lower"),
    mode !== "party" && callButton(app, "equal"),
    callButton(app, "higher"),
    passOrBank(app),
  ];
}

/** @param {App} app */
export function calls(app) {
  const { mode, rules } = app.state;
  return [
    mode === "party" ? rules.colour_call === true && colours(app) : casinoExtras(app),
    h("div.bar.calls", null, app.host && byHand(app), places(app)),
  ];
}
