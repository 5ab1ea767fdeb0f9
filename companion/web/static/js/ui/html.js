import htm from "htm";
import { h } from "preact";

/** @typedef {import("preact").ComponentChildren} Children */

/** Markup in a template string, as Preact elements. What is put into it only ever becomes text or a value. */
export const html = htm.bind(h);

/** @param {unknown[]} names class names, with gaps for those that don't apply */
export const classes = (...names) => names.filter(Boolean).join(" ");
