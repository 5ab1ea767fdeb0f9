import { useState } from "preact/hooks";
import { cardName } from "../../art/faces.js";
import { Icon } from "../../art/icons.js";
import { usePolled, useTable } from "../../server/table.js";
import { Button, Field, Form, Input, Section, Segments, Toggle } from "../../ui/controls.js";
import { classes, html } from "../../ui/html.js";
import { count } from "../../ui/words.js";
import { MessagePanel, useConfirm } from "../dialogues.js";
import { Panel, usePanels } from "../stack.js";
import { LiveView } from "./live-view.js";

/** @import { Camera, Point } from "../../shapes" */
/** @typedef {{camera: Camera, post: (path: string, body: object) => Promise<any>}} Controlling */

const POLL_MS = 250;
const CORNERS = 4;

/**
 * Corners tapped in any order, put in order round their middle so that no sides cross.
 * @param {Point[]} corners
 */
function inOrder(corners) {
  const middle = (/** @type {number} */ axis) =>
    corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  const angle = (/** @type {Point} */ [x, y]) => Math.atan2(y - middle(1), x - middle(0));
  return [...corners].sort((one, other) => angle(one) - angle(other));
}

/** @param {{camera: Camera, marking: Point[] | null, onMark: (corners: Point[]) => void}} props */
function Viewfinder({ camera: { outline, area, card, working }, marking, onMark }) {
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
      <b class="badge">${name ?? (working ? "No card read" : "No picture")}</b>
    </div>`;
}

/** @param {{camera: Camera}} props */
function ViewAdvice({ camera: { working, advice, message, card } }) {
  const notes = working ? advice : [message];
  if (notes.length) return notes.map((note) => html`<p class="trouble large"><${Icon} name="warning" /> ${note}</p>`);
  if (card) return html`<p class="large"><${Icon} name="right" /> The camera can read this card.</p>`;
  return html`<p class="large">Lay a card where the pile will be.</p>`;
}

/** @param {Controlling} props */
function Sources({ camera, post }) {
  const { partsSeen } = useTable();
  const [address, setAddress] = useState(camera.source.includes("://") ? camera.source : "");
  const found = camera.cameras.map(({ source, name }) => [source, name]);
  const sources = [["auto", "Find one"], ...found, ["none", "None"]];
  async function choose(/** @type {string} */ source) {
    // A camera that was switched off on purpose is no fault.
    if ((await post("camera/source", { source })) && source === "none") partsSeen.delete("camera");
  }
  return html`
    <${Section} title="Which camera">
      <${Segments} label="Which camera" options=${sources} value=${camera.source} onChange=${choose} />
      <${Form} onSubmit=${() => choose(address.trim())}>
        <${Input} class="grow" inputmode="url" label="A phone's stream" placeholder="Or a phone's stream: http://…"
          value=${address} onChange=${setAddress} />
        <button class="button">Use</button>
      <//>
    <//>`;
}

/** @param {Controlling & {marking: Point[] | null, onMark: (corners: Point[] | null) => void}} props */
function Area({ camera, post, marking, onMark }) {
  if (marking) {
    return html`
      <${Field} title="The pile's area" help="Tap its corners in the picture: ${CORNERS - marking.length} to go.">
        <${Button} onTap=${() => onMark(null)}>Cancel<//>
      <//>`;
  }
  return html`
    <${Field} title="The pile's area" help="Only needed when other face-up cards are in view.">
      <div class="row">
        <${Button} disabled=${!camera.working} onTap=${() => onMark([])}>Mark the area<//>
        ${camera.area.length > 0 && html`<${Button} onTap=${() => post("camera/area", { corners: [] })}>Clear<//>`}
      </div>
    <//>`;
}

/** @param {Controlling} props */
function Memory({ camera: { learnt, recording }, post }) {
  const { open } = usePanels();
  const confirm = useConfirm();
  const forget = () =>
    confirm("Forget the deck", "The camera may ask again about cards that it has been taught.", () =>
      post("camera/forget", {}),
    );
  async function record(/** @type {boolean} */ on) {
    const saved = (await post("camera/recording", { on }))?.saved;
    if (saved) open(MessagePanel, { title: "Recording saved", text: saved, class: "address" });
  }
  return html`
    <${Field} title="Your deck" help="It has learnt ${count(learnt, "card")} from your answers.">
      <${Button} disabled=${!learnt} onTap=${forget}>Forget<//>
    <//>
    <${Toggle} title="Record" help="Saves this game's video and cards on the table's own disk, to track down misreads."
      on=${recording} onChange=${record} />`;
}

export function CameraPanel() {
  const [camera, post] = usePolled("camera", POLL_MS);
  // The corners tapped so far, while the pile's area is being marked.
  const [marking, setMarking] = useState(/** @type {Point[] | null} */ (null));
  function onMark(/** @type {Point[] | null} */ corners) {
    if (corners?.length === CORNERS) post("camera/area", { corners: inOrder(corners) });
    setMarking(corners?.length === CORNERS ? null : corners);
  }
  if (!camera) return html`<${Panel} title="The camera" wide />`;
  const props = { camera, post, marking, onMark };
  return html`
    <${Panel} title="The camera" wide>
      <div class="columns even">
        <div class="column"><${Viewfinder} ...${props} /><${ViewAdvice} camera=${camera} /></div>
        <div class="column"><${Sources} ...${props} /><${Area} ...${props} /><${Memory} ...${props} /></div>
      </div>
    <//>`;
}
