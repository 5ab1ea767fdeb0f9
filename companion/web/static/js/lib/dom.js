// Views describe the page, and `patch` changes only what differs. Elements therefore outlive a redraw, so a
// finger that is down, a half-typed name and a running animation all survive. Strings only ever become text.

/**
 * @typedef {object} View
 * @property {string} tag
 * @property {Props} props
 * @property {(View | string)[]} children
 */
/**
 * Attributes, and: `onclick` and the like; `class`, which may be a list with gaps; `vars`, CSS variables; `key`, which
 * gets a new element when it changes; `onmount`, called with a new element.
 * @typedef {Record<string, any>} Props
 */
/** @typedef {View | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag and its classes, as in `button.call.big`
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {View}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  return {
    tag,
    props: { ...props, class: [classes, props?.class].flat().filter(Boolean).join(" ") || undefined },
    // An absent child keeps its place as empty text, so that its siblings stay matched with their elements.
    children: children.flat().map((child) => (child && typeof child === "object" ? child : text(child))),
  };
}

/** @param {Exclude<Leaf, View>} child */
function text(child) {
  return child || child === 0 ? String(child) : "";
}

/**
 * Makes `parent` hold these children.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  patchChildren(parent, h("div", null, ...children).children);
}

/**
 * @param {Element} parent
 * @param {(View | string)[]} views
 */
function patchChildren(parent, views) {
  while (parent.childNodes.length > views.length) parent.lastChild?.remove();
  views.forEach((view, place) => {
    const node = parent.childNodes[place];
    const before = node && drawn.get(node);
    if (typeof view === "string" && node instanceof Text) {
      if (node.data !== view) node.data = view;
    } else if (typeof view !== "string" && before?.tag === view.tag && before.props.key === view.props.key) {
      if (before !== view) update(/** @type {HTMLElement} */ (node), view, before.props);
    } else {
      const fresh = typeof view === "string" ? new Text(view) : create(view, parent);
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      if (typeof view !== "string" && view.props.onmount) queueMicrotask(() => view.props.onmount(fresh));
    }
  });
}

/**
 * @param {View} view
 * @param {Element} parent
 */
function create(view, parent) {
  const drawing = view.tag === "svg" || parent.namespaceURI === SVG;
  const element = drawing ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
  update(element, view, {});
  return element;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {View} view
 * @param {Props} before
 */
function update(element, view, before) {
  drawn.set(element, view);
  patchChildren(element, view.children);
  for (const name of Object.keys({ ...before, ...view.props })) {
    const value = view.props[name];
    if (name === "key" || name === "onmount") continue;
    if (name === "value") {
      // The attribute is only what a field starts with.
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? "");
    } else if (name === "vars") {
      for (const variable of Object.keys({ ...before.vars, ...value })) {
        element.style.setProperty(`--${variable}`, value?.[variable] ?? null);
      }
    } else if (name.startsWith("on")) {
      Reflect.set(element, name, value ?? null);
    } else if (value !== before[name]) {
      const absent = value === undefined || value === null || (value === false && !name.startsWith("aria-"));
      if (absent) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }
}
