import { icon } from "./art/icons.js";
import { board } from "./board/board.js";
import { button } from "./lib/controls.js";
import { h } from "./lib/dom.js";
import { seats } from "./screens/seats.js";
import { masthead, welcome } from "./screens/welcome.js";

/** @import { App, Sheet } from "./app.js" */

/** @param {App} app */
function screen(app) {
  if (!app.state.mode) return welcome(app);
  const seated = app.state.players.some(({ name }) => name === app.me.seat);
  return app.host || seated || app.watching ? board(app) : seats(app);
}

/**
 * @param {App} app
 * @param {Sheet} sheet
 */
function frame(app, sheet) {
  const nested = app.sheets.length > 1;
  const onclick = (/** @type {Event} */ event) => {
    if (event.target === event.currentTarget && !sheet.footer) app.closeAll();
  };
  const onmount = (/** @type {HTMLElement} */ element) => {
    if (!element.contains(document.activeElement)) element.focus();
  };
  return h(
    "div.veil",
    { key: sheet, onclick },
    h(
      "div.sheet",
      { class: sheet.wide && "wide", role: "dialog", "aria-modal": true, "aria-label": sheet.title },
      h(
        "header",
        null,
        nested && button(icon("back"), () => app.close(), { "aria-label": "Back", "aria-keyshortcuts": "Escape" }),
        h("h2.clipped.grow", null, sheet.title),
        button(icon("wrong"), () => app.closeAll(), {
          "aria-label": "Close",
          "aria-keyshortcuts": nested ? null : "Escape",
        }),
      ),
      h("div.sheet-body.column", { tabindex: 0, onmount }, sheet.view()),
      sheet.footer && h("footer.row.centred", null, sheet.footer()),
    ),
  );
}

/** @param {App} app */
function outage(app) {
  if (app.online && !app.outbox.waiting) return null;
  const tap = app.outbox.waiting ? " Your tap is waiting, and counts only if the game hasn't moved on." : "";
  return h("p.outage", null, icon("warning"), ` Lost the table. Trying again…${tap}`);
}

/** @param {App} app */
export function page(app) {
  const sheet = app.sheets.at(-1);
  return [
    h("div.screen", { inert: sheet && "", class: !app.online && "lost", "data-seq": app.state.seq }, screen(app)),
    sheet && frame(app, sheet),
    h(
      "div.alerts",
      { role: "alert" },
      outage(app),
      app.notice && button([icon("warning"), app.notice], () => app.notify(""), { class: "notice" }),
    ),
    h("p.unseen", { role: "status" }, app.announced),
  ];
}

export function unreached() {
  return h("main.lobby", null, masthead(), h("p", { role: "alert" }, "Looking for the table…"));
}
