import { cardName } from "../art/faces.js";
import { icon } from "../art/icons.js";
import { poll } from "../lib/api.js";
import { button, field, form, input, section, segments, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { confirm } from "./dialogues.js";
import { liveView } from "./live-view.js";

/** @import { App, Sheet } from "../app.js" */
/** @import { Camera, Point } from "../types" */
/** @typedef {(what: string, body: object) => Promise<any>} Tell changes the camera, and shows the result */

const POLL_MS = 250;
const CORNERS = 4;

/** @type {[string, string][]} */
const SOURCES = [
  ["auto", "Find one"],
  ["pi", "Pi"],
  ["0", "Webcam"],
  ["1", "Webcam 2"],
  ["none", "None"],
];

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

/**
 * @param {App} app
 * @param {Camera} camera
 * @param {Point[] | null} marking the corners tapped so far
 * @param {(corner: Point) => void} mark
 */
function picture(app, { outline, area, card, working }, marking, mark) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const share = (/** @type {number} */ value) => Math.min(1, Math.max(0, value));
    mark([share((event.clientX - box.left) / box.width), share((event.clientY - box.top) / box.height)]);
  };
  // A printed card can be read before any game has said what it is called.
  const known = card && (!card.startsWith("M") || app.state.deck);
  return h(
    "div.viewfinder",
    { class: marking && "marking", onclick: marking && onclick },
    liveView(),
    h(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
      h("polygon.area", { points: inOrder(marking ?? area).join(" ") }),
      h("polygon.outline", { points: outline.join(" ") }),
      marking?.map((corner) => h("path.corner", { d: `M${corner}h0` })),
    ),
    h("b.badge", null, card ? (known ? cardName(app.state, card) : card) : working ? "No card read" : "No picture"),
  );
}

/**
 * @param {App} app
 * @param {Camera} camera
 * @param {Tell} tell
 */
function memory(app, { learnt, recording }, tell) {
  const forget = () =>
    confirm(app, "Forget the deck", "The camera may ask again about cards that it has been taught.", () =>
      tell("forget", {}),
    );
  async function record(/** @type {boolean} */ on) {
    const saved = (await tell("recording", { on }))?.saved;
    if (saved) app.open({ title: "Recording saved", view: () => h("p.address", null, saved) });
  }
  return [
    field(
      "Your deck",
      `It has learnt ${count(learnt, "card")} from your answers.`,
      button("Forget", forget, { disabled: !learnt }),
    ),
    toggle(
      "Record",
      "Saves this game's video and cards on the table's own disk, to track down misreads.",
      recording,
      record,
    ),
  ];
}

/**
 * @param {App} app
 * @returns {Sheet}
 */
export function cameraSheet(app) {
  /** @type {Camera | undefined} */
  let camera;
  /** @type {Point[] | null} */
  let marking = null;
  /** @type {string | undefined} */
  let address;

  function show(/** @type {Camera | null} */ answer) {
    camera = answer ?? camera;
    app.redraw();
    return answer;
  }
  /** @type {Tell} */
  const tell = async (what, body) => show(await app.ask(`camera/${what}`, body));
  function setMarking(/** @type {Point[] | null} */ corners) {
    if (corners?.length === CORNERS) tell("area", { corners: inOrder(corners) });
    marking = corners?.length === CORNERS ? null : corners;
    app.redraw();
  }
  async function choose(/** @type {string} */ source) {
    // A camera that was switched off on purpose is no fault.
    if ((await tell("source", { source })) && source === "none") app.partsSeen.delete("camera");
    app.redraw();
  }
  const type = (/** @type {string} */ typed) => {
    address = typed;
  };

  return {
    title: "The camera",
    wide: true,
    onclose: poll("camera", POLL_MS, show),
    view() {
      if (!camera) return null;
      const { source, working, message, advice, area } = camera;
      const stream = address ?? (source.includes("://") ? source : "");
      const notes = working ? advice : [message];
      const marker = h(
        "div.row",
        null,
        marking
          ? button("Cancel", () => setMarking(null))
          : button("Mark the area", () => setMarking([]), { disabled: !working }),
        !marking && area.length > 0 && button("Clear", () => tell("area", { corners: [] })),
      );
      return h(
        "div.columns.even",
        null,
        h(
          "div.column",
          null,
          picture(app, camera, marking, (corner) => setMarking([...(marking ?? []), corner])),
          notes.map((note) => h("p.trouble.large", null, icon("warning"), " ", note)),
          !notes.length &&
            h(
              "p.large",
              null,
              camera.card ? [icon("right"), " The camera can read this card."] : "Lay a card where the pile will be.",
            ),
        ),
        h(
          "div.column",
          null,
          section(
            "Which camera",
            segments("Which camera", SOURCES, source, choose),
            form(
              () => choose((address ?? stream).trim()),
              input("A phone's stream", stream, type, {
                class: "grow",
                inputmode: "url",
                placeholder: "Or a phone's stream: http://…",
              }),
              h("button.button", null, "Use"),
            ),
          ),
          field(
            "The pile's area",
            marking
              ? `Tap its corners in the picture: ${CORNERS - marking.length} to go.`
              : "Only needed when other face-up cards are in view.",
            marker,
          ),
          memory(app, camera, tell),
        ),
      );
    },
  };
}
