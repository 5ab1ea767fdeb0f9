/** Clickers send these in place of the arrows. @type {Record<string, string>} */
const SAME_AS = { PageUp: "ArrowUp", PageDown: "ArrowDown" };

/**
 * A key taps the button that names it in `aria-keyshortcuts`, so keys can do just what buttons can.
 * @param {KeyboardEvent} event
 */
export function tapByKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.key !== "Escape" && target.matches("input, select")) return;
  if (event.key === "Enter" && target.matches("a, button:not([aria-keyshortcuts])")) return;
  const key = CSS.escape(SAME_AS[event.key] ?? event.key);
  const buttons = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[aria-keyshortcuts~="${key}" i]`));
  const button = [...buttons].find((candidate) => !candidate.closest("[inert]"));
  if (!button) return;
  event.preventDefault();
  button.click();
}
