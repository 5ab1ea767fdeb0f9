import { usePolled, useTable } from "../../server/table.js";
import { useOnRemove } from "../../ui/hooks.js";

/** @import { HardwareStatus } from "../../shapes" */

const POLL_MS = 400;

/**
 * Follows the lights, buzzers and tag reader for as long as a panel is open.
 * @returns {[status: HardwareStatus | null, tell: (command: object) => Promise<unknown>]}
 */
export function useHardware() {
  const [status, post] = usePolled(useTable().state.demo ? null : "hardware", POLL_MS);
  const tell = (/** @type {object} */ command) => post("hardware", command);
  // Buttons and tags aren't played during a trial or an enrolment, so neither outlasts its panel.
  useOnRemove(() => (status?.trial || status?.tags.enrolling) && tell({ do: "stop" }));
  return [status, tell];
}
