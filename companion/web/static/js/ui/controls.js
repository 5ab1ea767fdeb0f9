import { Icon } from "../art/icons.js";
import { classes, html } from "./html.js";
import { t } from "./language.js";

/** @import { IconName } from "../art/icons.js" */
/** @import { Children } from "./html.js" */
/** @typedef {Record<string, any>} Attributes */

/** @param {{onTap: () => unknown, icon?: IconName, shortcut?: string, label?: string} & Attributes} props */
export function Button({ onTap, icon, shortcut, label, class: style, children, ...attributes }) {
  // Keyed by its shortcut or words, so a finger that went down on one button never comes up on another.
  const key = shortcut ?? (typeof children === "string" ? children : undefined);
  return html`
    <button key=${key} type="button" class=${classes("button", style)} aria-keyshortcuts=${shortcut}
      aria-label=${label} onClick=${() => onTap()} ...${attributes}>
      ${icon && html`<${Icon} name=${icon} />`}${children}
    </button>`;
}

/** @param {{href: string, children: Children}} props */
export const Download = ({ href, children }) =>
  html`<a class="button" href=${href} download=""><${Icon} name="download" />${children}</a>`;

/** @param {{title: string, help?: string, class?: string}} props */
export const Caption = ({ title, help, class: style }) =>
  html`<span class=${classes("caption", style)}><b>${title}</b><span class="hint">${help}</span></span>`;

/**
 * A row with a line of explanation, and its control.
 * @param {{title: string, help?: string, children: Children}} props
 */
export const Field = ({ title, help, children }) =>
  html`<div class="field"><${Caption} title=${title} help=${help} />${children}</div>`;

/** @param {{title: string, help: string, on: boolean, onChange: (on: boolean) => unknown}} props */
export const Toggle = ({ title, help, on, onChange }) => html`
  <button class="field" type="button" role="switch" aria-checked=${on} onClick=${() => onChange(!on)}>
    <${Caption} title=${title} help=${help} />
    <span class="switch" aria-hidden="true">${on ? t("On") : t("Off")}</span>
  </button>`;

/** @typedef {{label: string, options: [value: any, words: string][], value: any, onChange: Function}} Choosing */

/**
 * One of a few.
 * @param {Choosing} props
 */
export const Segments = ({ label, options, value, onChange }) => html`
  <div class="segments" role="group" aria-label=${label}>
    ${options.map(
      ([option, words]) =>
        html`<${Button} aria-pressed=${option === value} onTap=${() => onChange(option)}>${words}<//>`,
    )}
  </div>`;

/**
 * One of many.
 * @param {Choosing} props
 */
export const Select = ({ label, options, value, onChange }) => html`
  <select aria-label=${label} value=${value}
    onChange=${(/** @type {{target: HTMLSelectElement}} */ { target }) => onChange(options[target.selectedIndex][0])}>
    ${options.map(([option, words]) => html`<option value=${option}>${words}</option>`)}
  </select>`;

/** @param {{label: string, value: string, onChange: (value: string) => unknown} & Attributes} props */
export const Input = ({ label, onChange, ...attributes }) => html`
  <input aria-label=${label} autocomplete="off" ...${attributes}
    onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => onChange(target.value)} />`;

/** @param {{onSubmit: () => unknown, children: Children}} props */
export function Form({ onSubmit, children }) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onSubmit();
  };
  return html`<form class="row" onSubmit=${submit}>${children}</form>`;
}

/** @param {{title: string, children: Children}} props */
export const Section = ({ title, children }) =>
  html`<section class="column"><h3 class="label ruled">${title}</h3>${children}</section>`;

/** @param {{headings: string[], rows: Children[][]}} props each row is headed by its first cell */
export function Table({ headings, rows }) {
  const row = (/** @type {Children[]} */ [name, ...cells]) =>
    html`<tr><th scope="row"><bdi>${name}</bdi></th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`
    <table>
      <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>${rows.map(row)}</tbody>
    </table>`;
}
