import { render } from "preact";
import { App } from "./app.js";
import { keepAwake } from "./browser/awake.js";
import { tapByKey } from "./browser/keys.js";
import { ignoreDoubleTaps } from "./browser/taps.js";
import { html } from "./ui/html.js";

render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
keepAwake(/** @type {HTMLVideoElement} */ (document.getElementById("awake")));
ignoreDoubleTaps();
document.addEventListener("keydown", tapByKey);
