import { button, segments } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { confirm } from "./dialogues.js";

/** @import { App, Sheet } from "../app.js" */
/** @typedef {"guest" | "host"} Role */

/** @type {[Role, string][]} */
const ROLES = [
  ["guest", "For guests"],
  ["host", "For another host"],
];
const HELP = {
  guest: "Join this Wi-Fi, scan, and pick a seat. A guest can watch, and play their own turns.",
  host: "Whoever scans this can correct and end games, and see the camera.",
};

/**
 * @param {App} app
 * @param {Role} role
 */
export const qrCode = (app, role) =>
  h("img.qr", { src: `/api/access/${role}.svg?resets=${app.codeResets}`, alt: `QR code of the ${role}'s link` });

/**
 * @param {App} app
 * @returns {Sheet}
 */
export function phonesSheet(app) {
  const access = app.load("access");
  /** @type {Role} */
  let role = "guest";
  function choose(/** @type {Role} */ chosen) {
    role = chosen;
    app.redraw();
  }
  async function reset() {
    await app.ask("access/reset", { role });
    app.codeResets += 1;
    await access.refresh();
  }
  return {
    title: "Phones",
    view: () =>
      h(
        "div.invite",
        null,
        segments("Whose code", ROLES, role, choose),
        qrCode(app, role),
        h("p", null, HELP[role]),
        h("p.address.hint", null, access.value?.[role].link),
        button("Reset this code", () =>
          confirm(app, "Reset the code", "Every other screen that used it must scan the new one.", reset),
        ),
      ),
  };
}
