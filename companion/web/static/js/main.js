import { App } from "./app.js";
import { Refusal, request } from "./lib/api.js";
import { keepAwake } from "./lib/awake.js";
import { closeOnBack, expectBack } from "./lib/back.js";
import { patch } from "./lib/dom.js";
import { tapByKey } from "./lib/keys.js";
import { Link } from "./lib/link.js";
import { ignoreDoubleTaps } from "./lib/taps.js";
import { page, unreached } from "./page.js";

/** @import { Me, Mode, State } from "./types" */

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {App | undefined} */
let app;

function redraw() {
  if (!app) return patch(root, unreached());
  document.documentElement.dataset.felt = app.preferences.felt;
  patch(root, page(app));
  if (app.sheets.length) expectBack();
}

/** @returns {Promise<[Me, Mode[]]>} */
async function introduce() {
  const [me, { modes }] = await Promise.all([request("me"), request("modes")]);
  return [me, modes];
}

/**
 * @param {State} state
 * @param {boolean} first
 */
async function onState(state, first) {
  if (!app) {
    const known = await introduce().catch(() => link.open());
    if (!known) return;
    app ??= new App(state, ...known, redraw);
  }
  app.online = true;
  app.take(state, first);
}

function onLost() {
  if (app) app.online = false;
  redraw();
  // If the code has been reset, the server has a page on which to type the new one.
  request("me").catch((error) => error instanceof Refusal && error.status === 403 && location.reload());
}

const link = new Link(onState, onLost);
link.open();

keepAwake(/** @type {HTMLVideoElement} */ (document.getElementById("awake")));
ignoreDoubleTaps();
closeOnBack(() => app?.close());
document.addEventListener("keydown", tapByKey);
document.addEventListener("click", () => {
  if (app?.preferences.sounds) app.sounds.unlock();
  if (app?.preferences.announcer) app.announcer.unlock();
});
