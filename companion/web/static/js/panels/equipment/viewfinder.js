// What the camera sees, with the card outlined, and what to change.

import { cardName } from "../../art/faces.js";
import { Icon } from "../../art/icons.js";
import { usePolled, useTable } from "../../server/table.js";
import { classes, html } from "../../ui/html.js";
import { say, t } from "../../ui/language.js";
import { LiveView } from "./live-view.js";

/** @import { CameraStatus, Point } from "../../shapes" */

const POLL_MS = 250;

/** @type {() => [CameraStatus | null, (path: string, body: object) => Promise<any>]} */
export const useCamera = () => usePolled("camera", POLL_MS);

/**
 * Corners tapped in any order, put in order round their middle so that no sides cross.
 * @param {Point[]} corners
 */
export function inOrder(corners) {
  const middle = (/** @type {number} */ axis) =>
    corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  const angle = (/** @type {Point} */ [x, y]) => Math.atan2(y - middle(1), x - middle(0));
  return [...corners].sort((one, other) => angle(one) - angle(other));
}

/** @param {{camera: CameraStatus, marking?: Point[] | null, onMark: (corners: Point[]) => void}} props */
export function Viewfinder({ camera: { outline, area, card, working }, marking, onMark }) {
  const { state } = useTable();
  function mark(/** @type {MouseEvent} */ event) {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const share = (/** @type {number} */ value) => Math.min(1, Math.max(0, value));
    const [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    if (marking) onMark([...marking, [share(x), share(y)]]);
  }
  // A printed card can be read before any game has said what it is called.
  const name = card && (!card.startsWith("M") || state.deck) ? cardName(state, card) : card;
  return html`
    <div class=${classes("viewfinder", marking && "marking", !working && "dead")} onClick=${mark}>
      <${LiveView} />
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <polygon class="area" points=${inOrder(marking ?? area).join(" ")} />
        <polygon class="outline" points=${outline.join(" ")} />
        ${marking?.map((corner) => html`<path class="corner" d="M${corner}h0" />`)}
      </svg>
      <b class="badge">${name ?? (working ? t("No card read") : t("No picture"))}</b>
    </div>`;
}

/** @param {{camera: CameraStatus}} props */
export function ViewAdvice({ camera: { working, advice_messages: advice, card, ...health } }) {
  const notes = (working ? advice : [health]).map(say);
  if (notes.length) return notes.map((note) => html`<p class="trouble large"><${Icon} name="warning" /> ${note}</p>`);
  if (card) return html`<p class="large"><${Icon} name="right" /> ${t("The camera can read this card.")}</p>`;
  return html`<p class="large">${t("Lay a card where the pile will be.")}</p>`;
}
