// Panels open over the screen, one on another. Only the top one is drawn, and those under it keep their state.

import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/controls.js";
import { classes, html } from "../ui/html.js";
import { t } from "../ui/language.js";

/** @import { Children } from "../ui/html.js" */

function useStack() {
  const [panels, setPanels] = useState(/** @type {{Component: Function, props: unknown}[]} */ ([]));
  /** Where a keyboard user goes back to once the panels have closed. */
  const opener = useRef(/** @type {HTMLElement | null} */ (null));

  /** @type {<Props>(Component: (props: Props) => unknown, props?: Props) => void} */
  function open(Component, props) {
    opener.current ??= document.querySelector(".screen :focus-visible");
    setPanels((before) => [...before, { Component, props }]);
  }
  /** @param {number} place the lowest panel to close, from the bottom; or from the top, if it is negative */
  const closeFrom = (place) => setPanels((before) => before.slice(0, place));
  const close = () => closeFrom(-1);

  // A phone's Back gesture should close a panel, not leave the scoreboard, so an open panel has an entry in the
  // browser's history. The entry outlives a panel that is closed by a tap: going back for it would race the next one.
  useLayoutEffect(() => addEventListener("popstate", close), []);
  useLayoutEffect(() => {
    if (!panels.length) {
      opener.current?.focus();
      opener.current = null;
    } else if (!history.state?.panel) history.pushState({ panel: true }, "");
  }, [panels]);

  return { panels, anyOpen: panels.length > 0, open, close, closeFrom, closeAll: () => closeFrom(0) };
}

/** @type {import("preact").Context<ReturnType<typeof useStack>>} */
const Stack = createContext(/** @type {any} */ (null));
const Place = createContext(0);

export const usePanels = () => useContext(Stack);

/** @param {{children: Children}} props the screen under the panels */
export function PanelStack({ children }) {
  const stack = useStack();
  const panels = stack.panels.map(
    (panel, place) => html`<${Place.Provider} key=${panel} value=${place}><${panel.Component} ...${panel.props} /><//>`,
  );
  return html`<${Stack.Provider} value=${stack}>${children}${panels}<//>`;
}

/**
 * The frame that each panel draws round itself. `stale` closes it, once the game has moved past it.
 * @param {{title: string, wide?: boolean, stale?: boolean, footer?: Children, children: Children}} props
 */
export function Panel({ title, wide, stale, footer, children }) {
  const { panels, close, closeFrom, closeAll } = usePanels();
  const place = useContext(Place);
  const top = place === panels.length - 1;
  const body = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (stale) closeFrom(place);
  }, [stale]);
  const scrolled = useRef(0);
  scrolled.current = body.current?.scrollTop ?? scrolled.current;
  useLayoutEffect(() => {
    if (!body.current?.contains(document.activeElement)) body.current?.focus();
    body.current?.scrollTo(0, scrolled.current);
  }, [top]);
  if (!top) return null;

  const tapBeside = (/** @type {Event} */ event) => event.target === event.currentTarget && !footer && closeAll();
  return html`
    <div class="veil" onClick=${tapBeside}>
      <div class=${classes("panel", wide && "wide")} role="dialog" aria-modal="true" aria-label=${title}>
        <header>
          ${place > 0 && html`<${Button} icon="back" label=${t("Back")} shortcut="Escape" onTap=${close} />`}
          <h2 class="clipped grow">${title}</h2>
          <${Button} icon="wrong" label=${t("Close")} shortcut=${place ? null : "Escape"} onTap=${closeAll} />
        </header>
        <div class="panel-body column" tabindex="0" ref=${body}>${children}</div>
        ${footer && html`<footer class="row centred">${footer}</footer>`}
      </div>
    </div>`;
}
