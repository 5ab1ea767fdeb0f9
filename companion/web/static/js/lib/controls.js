import { h } from "./dom.js";

/** @import { Child, Props } from "./dom.js" */

/**
 * @param {Child} label
 * @param {() => unknown} tap
 * @param {Props} [props]
 */
export function button(label, tap, props) {
  // Keyed by its shortcut or words, so a finger that went down on one button never comes up on another.
  const key = props?.["aria-keyshortcuts"] ?? (typeof label === "string" ? label : undefined);
  return h("button.button", { type: "button", key, onclick: () => void tap(), ...props }, label);
}

/**
 * @param {Child} label
 * @param {string} href
 */
export function download(label, href) {
  return h("a.button", { href, download: "" }, label);
}

/**
 * @param {string} title
 * @param {string} help
 */
function caption(title, help) {
  return h("span.caption", null, h("b", null, title), h("span.hint", null, help));
}

/**
 * A row with a line of explanation, and its control.
 * @param {string} title
 * @param {string} help
 * @param {Child} control
 */
export function field(title, help, control) {
  return h("div.field", null, caption(title, help), control);
}

/**
 * @param {string} title
 * @param {string} help
 * @param {boolean} on
 * @param {(on: boolean) => unknown} set
 */
export function toggle(title, help, on, set) {
  return h(
    "button.field",
    { type: "button", role: "switch", "aria-checked": on, onclick: () => void set(!on) },
    caption(title, help),
    h("span.switch", { "aria-hidden": true }, on ? "On" : "Off"),
  );
}

/**
 * One of a few.
 * @template T
 * @param {string} title
 * @param {[value: T, label: string][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export function segments(title, options, chosen, choose) {
  return h(
    "div.segments",
    { role: "group", "aria-label": title },
    options.map(([value, label]) => button(label, () => choose(value), { "aria-pressed": value === chosen })),
  );
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => unknown} set
 * @param {Props} [props]
 */
export function input(label, value, set, props) {
  const oninput = (/** @type {Event} */ event) => void set(/** @type {HTMLInputElement} */ (event.target).value);
  return h("input", { "aria-label": label, value, oninput, autocomplete: "off", ...props });
}

/**
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form.row", { onsubmit }, ...children);
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function section(title, ...children) {
  return h("section.column", null, h("h3.label.ruled", null, title), ...children);
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows each headed by its first cell
 */
export function table(headings, rows) {
  const row = (/** @type {Child[]} */ [name, ...cells]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, h("bdi", null, name)),
      cells.map((cell) => h("td", null, cell)),
    );
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", null, h("thead", null, h("tr", null, head)), h("tbody", null, rows.map(row)));
}
