const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 40;

/**
 * Drops the second half of a double tap, which would fall on the next turn, or on whatever a closing panel uncovers.
 * It goes by time and place, since iOS counts every tap as a first. Controls that are meant to be drummed on lie inside
 * an element with `data-repeats`.
 */
export function ignoreDoubleTaps() {
  let last = { timeStamp: -Infinity, x: 0, y: 0 };
  const filter = (/** @type {MouseEvent} */ event) => {
    const { timeStamp, x, y, target, detail: byPointer } = event;
    const again = timeStamp - last.timeStamp < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
    if (again && byPointer && !(/** @type {Element} */ (target).closest("[data-repeats], input, select"))) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { timeStamp, x, y };
  };
  document.addEventListener("click", filter, { capture: true });
}
