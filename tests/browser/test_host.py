"""History, decks, printing and the machine."""

from playwright.sync_api import expect

from companion import engine

RIVERS = "River;Length (km)\n" + "".join(f"Río {letter};{1200 + place}\n" for place, letter in enumerate("ABCDEFGHIJ"))


def downloaded(screen, control):
    with screen.page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def upload(screen, text):
    file = {"name": "rivers.csv", "mimeType": "text/csv", "buffer": text.encode()}
    screen.sheet.get_by_label("Choose a file").set_input_files(file)


def test_past_games_are_reviewed_exported_and_deleted(tablet, table):
    tablet.begin(table, "party", ["=Ana", "Ben"], "4H higher 9S higher 2C higher 3D lower 5S finish")
    tablet.begin(table, "numbers", ["=Ana", "Ben"], "secret:5 guess:5 finish")
    tablet.tap("Menu", "History")
    tonight = tablet.sheet.locator("section", has_text="Tonight").first
    expect(tonight.get_by_role("row", name="Ben").get_by_role("cell")).to_have_text(["1", "2", "2", "–"])
    assert b"'=Ana" in downloaded(tablet, tablet.sheet.get_by_role("link", name="CSV"))

    tablet.tap("Party")
    expect(tablet.sheet.locator(".chart polyline")).to_have_count(2)
    game_file = downloaded(tablet, tablet.sheet.get_by_role("link", name="Game file"))
    assert engine.state(engine.read_game(game_file.decode()))["showing"] == "5S"
    tablet.tap("Delete", "Delete the game")
    expect(tablet.sheet.locator(".lines li")).to_have_count(1)


def test_a_spreadsheet_is_previewed_kept_printed_and_played_by_name(tablet):
    tablet.tap("Menu", "Decks and printing")
    upload(tablet, RIVERS.replace("1203", "long"))
    expect(tablet.alerts).to_contain_text("long")
    upload(tablet, RIVERS)
    expect(tablet.sheet.get_by_role("row", name="Río C")).to_contain_text("1202")
    tablet.tap("Keep this deck")
    assert downloaded(tablet, tablet.button("Rivers as PDF")).startswith(b"%PDF")
    tablet.tap("Close")

    tablet.set_up("Party", "Ana", "Ben")
    tablet.sheet.get_by_label("Deck").select_option(label="Rivers")
    expect(tablet.sheet.get_by_role("group", name="Aces")).to_have_count(0)
    tablet.start()
    tablet.tap("Enter card")
    tablet.page.keyboard.type("rio d")
    expect(tablet.sheet.locator(".named-cards button")).to_have_count(1)
    tablet.page.keyboard.press("Enter")
    expect(tablet.page.locator(".showing .card")).to_have_text("Río D1203km")

    tablet.tap("Menu", "New game")
    tablet.start()
    expect(tablet.page.locator(".facts")).to_have_text("10 cards left")


def test_the_health_panel_names_each_part_and_mutes_the_buzzer(site, tablet):
    tablet.tap("Menu", "Health")
    for part in ("Camera", "Lights and buttons", "Console", "Storage"):
        expect(tablet.sheet.get_by_text(part, exact=True)).to_be_visible()
    tablet.switch("Mute")
    expect(tablet.sheet.get_by_role("switch")).to_be_checked()
    assert site.local().get("/api/hardware").ok["muted"] is True
    expect(tablet.button("Shut the Pi down")).to_have_count(0)
