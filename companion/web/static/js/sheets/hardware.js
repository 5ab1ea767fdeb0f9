import { poll } from "../lib/api.js";

/** @import { App } from "../app.js" */
/** @import { Action, Hardware } from "../types" */

const POLL_MS = 400;

/**
 * Follows the lights, buzzers and tag reader for as long as a sheet is open.
 * @param {App} app
 */
export function followHardware(app) {
  function show(/** @type {Hardware | null} */ status) {
    hardware.status = status ?? hardware.status;
    app.redraw();
    return status;
  }
  const stopPolling = app.state.demo ? null : poll("hardware", POLL_MS, show);
  const hardware = {
    /** @type {Hardware | null} */
    status: null,
    tell: async (/** @type {Action} */ command) => show(await app.ask("hardware", command)),
    /** Buttons and tags aren't played during a trial or an enrolment, so neither outlasts its sheet. */
    stop() {
      stopPolling?.();
      if (hardware.status?.trial || hardware.status?.tags.enrolling) hardware.tell({ do: "stop" });
    },
  };
  return hardware;
}
