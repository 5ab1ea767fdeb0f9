import { useEffect, useRef } from "preact/hooks";
import { pause } from "../../server/api.js";
import { html } from "../../ui/html.js";
import { t } from "../../ui/language.js";

const FRAME_MS = 66;
const RETRY_MS = 1000;

/**
 * Draws the camera's newest frame, for as long as the canvas is on the page.
 * @param {HTMLCanvasElement} canvas
 */
async function play(canvas) {
  while (canvas.isConnected) {
    const paced = pause(FRAME_MS);
    const frame = document.hidden ? null : await fetchFrame();
    canvas.toggleAttribute("data-live", Boolean(frame));
    if (frame) {
      Object.assign(canvas, { width: frame.width, height: frame.height });
      canvas.getContext("2d")?.drawImage(frame, 0, 0);
      frame.close();
    }
    await (frame ? paced : pause(RETRY_MS));
  }
}

async function fetchFrame() {
  try {
    const response = await fetch("/api/camera/preview.jpg", { cache: "no-store" });
    return response.ok ? await createImageBitmap(await response.blob()) : null;
  } catch {
    // The stream announces an outage.
    return null;
  }
}

export function LiveView() {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useEffect(() => void (canvas.current && play(canvas.current)), []);
  return html`<canvas ref=${canvas} class="live" width="640" height="360" role="img" aria-label=${t("What the camera sees")} />`;
}
