import { icon } from "../art/icons.js";
import { button, section } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { cameraSheet } from "./camera.js";
import { decksSheet } from "./decks.js";
import { confirm } from "./dialogues.js";
import { healthSheet } from "./health.js";
import { historySheet } from "./history.js";
import { logSheet } from "./log.js";
import { optionsSheet } from "./options.js";
import { peopleSheet } from "./people.js";
import { phonesSheet } from "./phones.js";
import { rulesSheet } from "./rules.js";
import { setupSheet } from "./setup.js";
import { tagsSheet } from "./tags.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { Icon } from "../art/icons.js" */
/** @import { Action } from "../types" */

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} tap
 */
const entry = (name, label, tap) => button([icon(name), label], tap, { class: "option game", key: label });

/**
 * @param {App} app
 * @returns {Sheet}
 */
export function menuSheet(app) {
  const to = (/** @type {(app: App) => Sheet} */ sheet) => () => app.open(sheet(app));
  const act = (/** @type {Action} */ action) => () => {
    app.closeAll();
    app.act(action);
  };
  const finish = () =>
    confirm(app, "End the game", "The scores stand as they are. Undo can reopen it.", act({ do: "finish" }));

  function thisGame() {
    const { legal, mode } = app.state;
    const hosts = app.host && [
      mode && entry("people", "Players", to(peopleSheet)),
      legal.reshuffle && entry("shuffle", "Reshuffle", act({ do: "reshuffle" })),
      legal.reshuffle && entry("shuffle", "Full reshuffle", act({ do: "reshuffle", full: true })),
      legal.finish && entry("flag", "End the game", finish),
      entry("plus", "New game", to(setupSheet)),
    ];
    return h(
      "div.menu",
      null,
      mode && entry("rules", "Rules", to(rulesSheet)),
      mode && entry("log", "Log", to(logSheet)),
      hosts || [entry("people", "Change seat", () => app.sit(null)), entry("sliders", "Settings", to(optionsSheet))],
    );
  }

  const theTable = () =>
    h(
      "div.menu",
      null,
      entry("sliders", "Settings", to(optionsSheet)),
      entry("phone", "Phones", to(phonesSheet)),
      entry("chart", "History", to(historySheet)),
      entry("camera", "Camera", to(cameraSheet)),
      entry("print", "Decks and printing", to(decksSheet)),
      !app.state.demo && entry("tag", "Tagged cards", to(tagsSheet)),
      entry("shield", "Health", to(healthSheet)),
    );

  return {
    title: "Menu",
    view: () => [section("This game", thisGame()), app.host && section("The table", theTable())],
  };
}
