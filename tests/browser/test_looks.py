"""Every screen fits, can be read by anyone, and shows names as they were typed."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.ports import Sighting
from tests.browser.screens import PHONE, SIZES, TABLET, post

LONGEST = "W" * 24
TWELVE = ["<b>Zoë</b>", "李雷", LONGEST, "نور", "Ana", "Ben", "Cy", "Dolores", "Ed", "Fatima", "Gus", "Ivo"]
SHEETS = ["Rules", "Log", "Players", "New game", "Settings", "Phones", "History", "Camera", "Decks", "Tagged", "Health"]

MISPLACED = """() => {
    const parts = ".player, .actions .button, .top .button, .title, .task, .card-table .card, .foot, .ladder, .bounds";
    const outside = ({left, top, right, bottom}, room) =>
        left < room.left - 1 || top < room.top - 1 || right > room.right + 1 || bottom > room.bottom + 1;
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const faults = [...document.querySelectorAll(parts)].filter((part) => {
        const box = part.getBoundingClientRect();
        const room = part.closest(".stage")?.getBoundingClientRect() ?? screen;
        const least = part.matches(".showing .card") ? 70 : part.matches(".button, .player") ? 24 : 0;
        return box.width && (outside(box, room) || Math.min(box.width, box.height) < least);
    });
    const page = document.documentElement;
    if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push(page);
    return faults.map((part) => `${part.tagName} ${part.getAttribute("class")}`);
}"""


def violations(screen):
    found = Axe().run(screen.page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"][:120]) for fault in serious for node in fault["nodes"]]


@pytest.mark.parametrize(
    ("mode", "seats", "story", "rules"),
    [
        ("party", 12, "8H higher 2S lower 3S higher 9D", {"colour_call": True}),
        ("party", 12, "2H target:2 higher 5S higher 7D", {"call_your_count": True}),
        ("numbers", 12, "secret:42 guess:70", {}),
        ("tournament", 6, "4H wager:50 higher 9S bank wager:20 lower 3D", {}),
        ("tournament", 6, "4H wager:50 higher 9S finish", {}),
        ("gauntlet", 1, "4H wager:50 higher 9S", {}),
        ("duel", 2, "4H wager:50 higher 9S", {}),
    ],
)
def test_a_full_table_fits_every_screen(tablet, table, mode, seats, story, rules):
    tablet.begin(table, mode, TWELVE[:seats], story, options={"advice": True}, **rules)
    expect(tablet.page.locator(".player .name")).to_have_text(TWELVE[:seats])
    assert violations(tablet) == []
    for size in SIZES:
        tablet.resize(size)
        assert tablet.page.evaluate(MISPLACED) == [], size


def test_the_longest_name_leaves_room_for_what_they_drink(tablet, table):
    tablet.begin(table, "party", [LONGEST, "Ben"], "8H higher")
    tablet.page.clock.install()
    tablet.page.clock.pause_at("2100-01-01")
    post(table, "2S")
    moment = tablet.page.locator(".moment .title")
    expect(moment).to_have_text(f"{LONGEST} drinks 1")
    for size in SIZES:
        tablet.resize(size)
        assert moment.evaluate("title => title.scrollWidth <= title.clientWidth"), size


def test_buttons_stay_in_their_places(tablet, table):
    tablet.begin(table, "party", ["Ana", LONGEST], "2C")
    places = {name: tablet.button(name).bounding_box() for name in ("Higher", "Lower", "Undo", "Pause")}
    for story in ("higher 5D higher 9S higher JH", "pass higher 3C"):
        tablet.follow(table, story)
        assert {name: tablet.button(name).bounding_box() for name in places} == places


def test_every_sheet_is_accessible_and_fits_a_phone(site, tablet, table, open_screen):
    assert violations(tablet) == []
    tablet.begin(table, "party", TWELVE[:3], "8H higher 2S finish")
    tablet.begin(table, "party", TWELVE[:3], "8H higher 2S higher")
    table.see(Sighting("smudged", None, {"9S": 0.4, "9H": 0.3}))
    tablet.resize(PHONE)
    expect(tablet.question).to_be_visible()
    assert violations(tablet) == []
    for taps in [["Another card"], ["Menu"], *(["Menu", sheet] for sheet in SHEETS)]:
        tablet.tap(*taps)
        body = tablet.sheet.locator(".sheet-body")
        expect(body).not_to_be_empty()
        assert violations(tablet) == [], taps
        assert body.evaluate("body => body.scrollWidth <= body.clientWidth"), taps
        tablet.tap("Close")

    phone = open_screen(site.port, site.parts.codes.guest, PHONE)
    expect(phone.button("李雷")).to_be_visible()
    assert violations(phone) == []


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_card_turns_unless_motion_is_reduced(site, table, open_screen, motion, moves):
    tablet = open_screen(site.port, site.parts.codes.host, TABLET, motion=motion)
    tablet.begin(table, "party", ["Ana", "Ben"], "8H")
    duration = tablet.page.locator(".showing").evaluate("card => getComputedStyle(card).animationDuration")
    assert (duration != "0s") is moves
