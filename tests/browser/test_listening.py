"""The host's tablet as the microphone, with Chromium playing a sound file into it."""

import pytest
import soundfile
from playwright.sync_api import expect

from companion.table.inputs import hearing
from testbed.chromium import FAKE_DEVICES, chromium, find_chromium
from tests.browser.screens import PHONE

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser(tmp_path_factory, fixtures):
    if not find_chromium():
        pytest.skip("needs Chromium on PATH, or named by $CHROMIUM")
    higher = tmp_path_factory.mktemp("sound") / "higher.wav"
    soundfile.write(higher, *soundfile.read(fixtures / "clips" / "plain.ogg", start=2 * 16_000, stop=5 * 16_000))
    with chromium(*FAKE_DEVICES, f"--use-file-for-fake-audio-capture={higher}") as launched:
        yield launched


def test_the_host_checks_the_microphone_and_a_spoken_call_shows_everywhere_before_it_counts(site, tablet, open_screen):
    phone = open_screen(site.port, site.codes.guest, PHONE)
    tablet.begin(site.table, "party", ["Ana", "Ben"], "7H")
    phone.sit(site, "Ana")
    expect(phone.page.locator(".listening")).to_have_count(0)
    tablet.tap("Menu", "Listening")
    tablet.panel.get_by_label("Microphone").select_option(label="This screen")
    expect(tablet.panel.get_by_role("status")).to_have_text("Higher")
    tablet.tap("Close")
    for screen in (tablet, phone):
        expect(screen.page.get_by_role("img", name="The table is listening")).to_be_visible()
        expect(screen.front).to_contain_text("Heard higher")
    tablet.play("2S")
    tablet.totals(1, 0)
    tablet.tap("Log")
    expect(tablet.panel).to_contain_text("heard")


def test_the_player_can_object_to_a_heard_pass_from_their_phone(site, tablet, open_screen, monkeypatch):
    monkeypatch.setattr(hearing, "WORD_SECONDS", -1)  # the word comes sooner after the card than anyone could say it
    monkeypatch.setattr(hearing, "OBJECTION_SECONDS", 600)
    phone = open_screen(site.port, site.codes.guest, PHONE)
    tablet.begin(site.table, "party", ["Ana", "Ben"], "2H higher 5S higher 8C higher JD")
    phone.sit(site, "Ana")
    site.table.hear("pass")
    expect(tablet.front).to_contain_text("Ana passes, unless someone objects.")
    phone.tap("No, play on")
    expect(tablet.front).not_to_contain_text("objects")
    assert site.table.state()["turn"] == "Ana"
