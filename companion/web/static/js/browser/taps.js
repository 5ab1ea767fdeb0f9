const DOUBLE_TAP_MS = 350;

/**
 * Drops the second half of a double tap, which would fall on the next turn, or on whatever a closing panel uncovers.
 * Controls that are meant to be drummed on lie inside an element with `data-repeats`.
 */
export function ignoreDoubleTaps() {
  let last = -Infinity;
  const filter = (/** @type {MouseEvent} */ event) => {
    const repeats = /** @type {Element} */ (event.target).closest("[data-repeats], input");
    if (event.detail < 2 || event.timeStamp - last > DOUBLE_TAP_MS || repeats) {
      last = event.timeStamp;
    } else {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  document.addEventListener("click", filter, { capture: true });
}
