import { icon } from "../art/icons.js";
import { button, field, section, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { confirm } from "./dialogues.js";
import { followHardware } from "./hardware.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { Health } from "../types" */

/** @type {Record<string, string>} */
const PARTS = { gpio: "Lights and buttons" };
const TRIALS = ["green", "red", "buzzer", "strip", "buttons"];

/**
 * @param {App} app
 * @param {Health} health
 */
function part(app, { part, working, message }) {
  // Every part but storage is optional, so one that was never there is no fault.
  const broken = part === "storage" || app.partsSeen.has(part);
  const absent = broken
    ? h("b.value.trouble", null, icon("wrong"), " Not working")
    : h("b.value.hint", null, "Not in use");
  return field(
    PARTS[part] ?? capital(part),
    message,
    working ? h("b.value.working", null, icon("right"), " Working") : absent,
  );
}

/**
 * @param {App} app
 * @returns {Sheet}
 */
export function healthSheet(app) {
  const hardware = followHardware(app);
  async function shutDown() {
    if (!(await hardware.tell({ do: "shut_down" }))) return;
    app.closeAll();
    app.open({
      title: "Good night",
      view: () => h("p.large", null, "Unplug the Pi when its green light has stopped."),
    });
  }
  return {
    title: "Health",
    onclose: hardware.stop,
    view() {
      const { status } = hardware;
      return [
        ...app.state.health.map((health) => part(app, health)),
        status &&
          section(
            "Lights and buzzer",
            toggle("Mute the buzzer", "The lights go on working.", status.muted, (muted) =>
              hardware.tell({ do: "mute", muted }),
            ),
            h(
              "div.row",
              null,
              TRIALS.map((name) => button(`Try ${name}`, () => hardware.tell({ do: "try", part: name }))),
            ),
            status.trial &&
              h(
                "p",
                { role: "status" },
                `Press each button. Pressed so far: ${status.trial.pressed.join(", ") || "none"}.`,
              ),
          ),
        status?.can_shut_down &&
          button(
            "Shut the Pi down",
            () => confirm(app, "Shut down", "The game is saved, and goes on at the next start.", shutDown),
            { class: "danger" },
          ),
      ];
    },
  };
}
