"""Several screens at once, and screens that lose the table."""

import pytest
from playwright.sync_api import expect

from companion.ports import Sighting
from testbed.servers import running
from testbed.waiting import eventually
from tests.browser.screens import PHONE, post

pytestmark = pytest.mark.slow

PAIR = ["Ana", "Ben"]


def test_a_guest_plays_their_own_turns_beside_the_tablet(site, table, tablet, open_screen):
    tablet.begin(table, "party", PAIR, "8H")
    phone = open_screen(site.port, site.codes.guest, PHONE)
    phone.sit(site, "Ben")
    expect(tablet.player("Ben").get_by_role("img", name="on a phone")).to_be_visible()
    expect(phone.turn).to_have_text("Ana")
    expect(phone.page.locator(".predict").get_by_role("button")).to_have_text(["Lower", "Higher"])
    expect(phone.page.locator(".actions button")).to_have_count(0)
    for name in ("Undo", "Pause", "Enter card"):
        expect(phone.button(name)).to_have_count(0)

    tablet.play("Higher 2S")
    expect(phone.turn).to_have_text("Your turn")
    phone.play("Lower")
    tablet.play("5D")
    phone.totals(1, 1)
    phone.play("Done:_1_sip")
    tablet.totals(1, 0)

    tablet.begin(table, "numbers", ["Ben", "Ana"])
    phone.tap("6", "4")
    phone.play("Set_secret")
    expect(tablet.turn).to_have_text("Ana")

    tablet.player("Ben").click()
    tablet.tap("Free the seat")
    expect(phone.page.get_by_label("Your name")).to_be_visible()
    tablet.tap("Close", "Menu", "Phones", "Reset this code", "Reset the code")
    expect(phone.page.get_by_label("Or type the guests’ code")).to_be_visible()


def test_the_back_gesture_closes_a_panel_and_stays_at_the_table(table, tablet):
    tablet.begin(table, "party", PAIR, "8H")
    tablet.tap("Rules", "Close", "Menu", "Settings")
    tablet.page.go_back()
    expect(tablet.panel).to_have_attribute("aria-label", "Menu")
    tablet.page.go_back()
    expect(tablet.panel).to_have_count(0)
    tablet.play("Higher")


def test_two_taps_at_once_count_once(site, table, tablet, open_screen):
    other = open_screen(site.port, site.codes.host)
    tablet.begin(table, "party", PAIR, "8H higher 2S higher 3S")
    other.follow(table)
    # Both fingers land before either request arrives.
    in_the_air = []
    other.page.route("**/api/actions", lambda route: in_the_air.append(route))
    with other.page.expect_request("**/api/actions"):
        other.tap("Undo", "Undo")
    tablet.play("Undo")
    other.follow(table)
    assert len({route.request.post_data for route in in_the_air}) == 1
    other.page.unroute_all(behavior="ignoreErrors")
    expect(other.alerts).to_contain_text("moved on")
    assert len(table.history.log()) == 4


def test_a_double_tap_does_not_make_the_next_call_too(table, tablet):
    tablet.begin(table, "party", PAIR, "8H")
    table.see(Sighting("early", "2S"))
    expect(tablet.question).to_be_visible()
    # As on an iPad, each of these taps counts itself as a first.
    tablet.play("Higher")
    tablet.page.evaluate("tapGapMs = 100")
    tablet.tap("Higher")
    tablet.play("Lower")
    assert table.state()["call"]["call"] == "lower"


def test_quick_taps_on_one_done_all_count(table, tablet):
    tablet.begin(table, "party", PAIR, "2H higher 4S higher 6S higher 9S higher 3S")
    tablet.player("Ana").click()
    tablet.button("One done").click(click_count=3)
    tablet.totals(1, 0)


def test_of_two_calls_in_a_cut_the_first_counts_though_someone_drinks(table, tablet):
    tablet.begin(table, "party", PAIR, "8H higher 2S")
    tablet.context.set_offline(True)
    tablet.tap("Lower", "Higher")
    table.act({"do": "drank", "player": "Ana"})
    tablet.context.set_offline(False)
    expect(tablet.alerts).to_contain_text("not counted")
    assert table.state()["call"]["call"] == "lower"


def test_a_panel_opened_in_a_cut_fills_afterwards_and_no_warning_stays(table, tablet):
    tablet.begin(table, "party", PAIR, "8H")
    tablet.context.set_offline(True)
    tablet.tap("Log")
    expect(tablet.alerts).to_contain_text("Lost the table")
    tablet.context.set_offline(False)
    expect(tablet.panel.locator(".line")).to_have_count(1)
    expect(tablet.alerts).to_be_empty()


def test_a_phone_gets_a_seat_whose_answer_was_lost_and_gives_up_one_that_was_taken(site, table, open_screen):
    table.start({"mode": "party", "players": PAIR})
    phone = open_screen(site.port, site.codes.guest, PHONE)

    def lose_the_answer(route):
        site.stranger().post("/api/seat", {"seat": "Ben"}, Cookie=route.request.header_value("cookie"))
        site.local().post("/api/seat/allow", {"seat": "Ben"})
        route.abort()

    phone.page.route("**/api/seat", lose_the_answer)
    phone.tap("Ben")
    expect(phone.page.locator(".mine")).to_contain_text("Ben")

    phone.context.set_offline(True)
    expect(phone.alerts).to_contain_text("Lost the table")
    site.local().post("/api/seat/free", {"seat": "Ben"})
    site.guest("Ben")
    phone.context.set_offline(False)
    expect(phone.page.get_by_label("Your name")).to_be_visible()
    expect(phone.alerts).to_be_empty()


def test_a_television_in_the_hosts_browser_is_a_guest_and_the_tablet_stays_the_host(site, table, tablet):
    tablet.begin(table, "party", PAIR, "8H")
    television = tablet.context.new_page()
    television.goto(site.url("guest"))
    television.get_by_role("button", name="Just watch").click()
    expect(television.locator(".board.guest")).to_be_visible()
    tablet.page.reload()
    tablet.play("Higher")
    tablet.follow(table, "2S")
    expect(television.locator(".board.guest .verdict")).to_contain_text("2♠")

    with tablet.page.expect_response("**/api/invitation.svg*"):
        site.local().post("/api/access/reset", {"role": "guest"})
    expect(television.get_by_role("main")).to_contain_text("That code is wrong, or has been reset")
    tablet.play("Higher")


def test_a_tap_during_a_restart_waits_and_counts_once(tmp_path, open_screen):
    with running(tmp_path) as site:
        tablet = open_screen(site.port, site.codes.host)
        tablet.begin(site.table, "party", PAIR, "8H higher 2S")
    expect(tablet.alerts).to_contain_text("Lost the table")
    tablet.tap("Higher")
    expect(tablet.alerts).to_contain_text("Your tap is waiting")
    with running(tmp_path, port=site.port) as site:
        expect(tablet.page.locator(".called")).to_have_text("Higher")
        expect(tablet.alerts).to_be_empty()
        tablet.totals(1, 0)
        assert len(site.table.history.log()) == 4


def test_a_tap_while_the_wifi_is_down_never_lands_on_a_later_turn(table, tablet):
    tablet.begin(table, "party", PAIR, "8H")
    tablet.context.set_offline(True)
    expect(tablet.alerts).to_contain_text("Lost the table")
    tablet.tap("Lower")
    post(table, "higher 2S")
    tablet.context.set_offline(False)
    expect(tablet.alerts).to_contain_text("not counted")
    expect(tablet.turn).to_have_text("Ben")
    assert table.state()["call"] is None


def test_a_stream_that_falls_silent_is_noticed_and_a_woken_tablet_catches_up(table, tablet):
    tablet.begin(table, "party", PAIR, "8H")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    tablet.page.evaluate(hide, True)
    post(table, "higher 2S")
    tablet.page.route("**/api/events*", lambda route: None)
    tablet.page.evaluate(hide, False)
    expect(tablet.alerts).to_contain_text("Lost the table")
    tablet.page.unroute_all(behavior="ignoreErrors")
    tablet.totals(1, 0)
    expect(tablet.alerts).to_be_empty()


def test_a_screen_that_fails_to_draw_one_state_carries_on_by_itself(table, tablet):
    tablet.begin(table, "party", PAIR, "7H")
    tablet.page.evaluate("""() => {
        const parse = (window.parse = JSON.parse);
        JSON.parse = (text) => ({ ...parse(text), players: [null] });
    }""")
    post(table, "higher")
    eventually(lambda: tablet.page.wait_for_timeout(10) or tablet.faults)
    tablet.page.evaluate("() => { JSON.parse = parse; }")
    tablet.follow(table, "9S")
    tablet.play("Lower 2C")
    tablet.shows("2C")
    assert tablet.faults and all("TypeError" in fault for fault in tablet.faults)
    tablet.faults.clear()


def test_a_tap_keeps_the_screen_awake_and_the_table_is_heard_only_if_asked(table, tablet):
    tablet.begin(table, "party", PAIR, "8H")
    tablet.page.evaluate("""() => {
        window.heard = {tones: 0, words: []};
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { heard.tones += 1; start.call(this, at); };
        speechSynthesis.speak = ({text}) => text && heard.words.push(text);
    }""")
    tablet.play("Higher 9S")
    tablet.page.wait_for_function("() => document.getElementById('awake').currentTime > 0")
    assert tablet.page.evaluate("heard") == {"tones": 0, "words": []}

    tablet.tap("Menu", "Settings")
    tablet.switch("Sounds")
    tablet.switch("Announcer")
    tablet.tap("Close")
    tablet.play("Higher KD Higher 2C")
    heard = tablet.page.evaluate("heard")
    assert heard["words"] == ["Ana was right on King of diamonds", "2 of clubs. Ana drinks 3. Ben is up"]
    assert heard["tones"] > 0
