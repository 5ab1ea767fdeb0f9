"""Faults in how a screen looks, as descriptions that should be empty."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.screens import SIZES

FIND = """(wholly) => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    const box = (part) => part.getBoundingClientRect();
    const outside = ({left, top, right, bottom}, room) =>
        left < room.left - 1 || top < room.top - 1 || right > room.right + 1 || bottom > room.bottom + 1;
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const page = document.documentElement;
    const named = (fault, parts) =>
        parts.map((part) => `${fault}: ${part.tagName} ${part.getAttribute("class")} ${part.textContent.slice(0, 30)}`);

    const board = all(`.screen:not([inert]) :is(.player, .actions .button, .top .button, .title, .task,
        .card-table .card, .foot, .ladder, .bounds)`);
    const card = innerHeight > 500 ? 70 : 56;
    const least = (part) => (part.matches(".showing .card") ? card
        : part.matches(".missing, .player") ? 24 : part.matches(".button") ? 32 : 0);
    const room = (part) => (part.closest(".stage, .panel-body") ? box(part.closest(".stage, .panel-body")) : screen);
    const spills = (part) => [...part.querySelectorAll(":scope > :not(.unseen)")].some(
        (child) => box(child).width > 0 && outside(box(child), box(part)));
    const written = all(".screen:not([inert]) :not(.card, .card *, svg *)").filter(
        (part) => [...part.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()));
    const cut = (part) => part.scrollHeight > part.clientHeight + parseFloat(getComputedStyle(part).fontSize) / 10;
    return [
        named("tiny type", written.filter((part) => parseFloat(getComputedStyle(part).fontSize) < 10)),
        named("cut", all(".screen:not([inert]) .turn .title").filter(cut)),
        named("out of sight", [...board, ...all(wholly)].filter((part) => outside(box(part), room(part)))),
        named("too small", board.filter((part) => Math.min(box(part).width, box(part).height) < least(part))),
        named("spills", all(":is(.panel, .screen:not([inert])) :is(.button, .field, .line)").filter(spills)),
        named("scrolls sideways", all(".panel-body").filter((body) => body.scrollWidth > body.clientWidth)),
        named("scrolls", page.scrollHeight > innerHeight || page.scrollWidth > innerWidth ? [page] : []),
    ].flat();
}"""


def misplaced(screen, wholly=".screen", sizes=SIZES):
    """At each size in turn. What `wholly` selects must be there, and in view without scrolling."""
    screen.page.locator(wholly).first.wait_for(state="attached")
    found = []
    for size in sizes:
        screen.resize(size)
        found += [f"{size} {fault}" for fault in screen.page.evaluate(FIND, wholly)]
    return "\n".join(found)


def violations(screen):
    found = Axe().run(screen.page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"][:120]) for fault in serious for node in fault["nodes"]]
