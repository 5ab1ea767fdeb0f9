"""Each of the five games, set up and played to its end with nothing but taps."""

from playwright.sync_api import expect

from tests.browser.screens import post


def test_a_party_is_played_to_its_end_and_the_loser_starts_the_rematch(tablet):
    expect(tablet.page.get_by_text("by hand")).to_be_visible()
    tablet.set_up("Party", "Ana", " Ben ")
    tablet.start()
    assert tablet.page.evaluate("isSecureContext") is False

    tablet.play("2C")
    expect(tablet.button("Higher")).to_contain_text("86% · safe")
    expect(tablet.button("Pass")).to_have_count(0)
    tablet.play("Higher 5D Higher 9S Higher JH Pass Higher")
    expect(tablet.page.locator(".amount")).to_have_text("4")
    expect(tablet.page.locator(".called")).to_have_text("Higher")
    tablet.play("3C")
    expect(tablet.page.get_by_role("status")).to_have_text("3 of clubs. Ben drinks 4. Ana is up")
    tablet.totals(0, 4)

    tablet.play("Settle_up")
    tablet.totals(0, 0)
    tablet.tap("Menu", "End the game")
    tablet.act("End the game")
    expect(tablet.turn).to_have_text("Ana wins")
    tablet.tap("Review")
    expect(tablet.panel.get_by_role("row", name="Ben").get_by_role("cell").nth(2)).to_have_text("4")
    tablet.tap("Close")
    tablet.play("Rematch")
    expect(tablet.turn).to_have_text("Ben")


def test_house_rules_are_set_up_played_and_remembered(tablet, table):
    tablet.set_up("Party", "Ana", "Ben", "Cy")
    tablet.tap("Everyone", "High", "Cap on a miss: more")
    for rule in ("Colour call", "Call your count", "Advice"):
        tablet.switch(rule)
    tablet.start()
    chosen = {"tie": "everyone", "ace": "high", "colour_call": True, "call_your_count": True, "cap": 1}
    assert chosen.items() <= table.state()["rules"].items()

    tablet.play("5C 2 Higher 5D")
    tablet.totals(1, 1, 1)
    tablet.tap("and red")
    tablet.play("Higher 9H")
    expect(tablet.page.get_by_text("Doubled", exact=True)).to_be_visible()
    tablet.play("Higher AS")
    tablet.tap("One at a time")
    tablet.play("Give_Ben Give_Cy")
    tablet.totals(1, 2, 2)
    expect(tablet.page.locator(".advice")).to_contain_text(" better than ")

    tablet.tap("Menu", "New game")
    expect(tablet.panel.get_by_label("Player 3", exact=True)).to_have_value("Cy")
    expect(tablet.button("Everyone")).to_have_attribute("aria-pressed", "true")


def test_numbers_never_shows_the_secret(tablet):
    tablet.set_up("Numbers", "Ana", "Ben", "Cy")
    tablet.start()
    tablet.tap("7", "3")
    expect(tablet.page.locator(".typed")).to_have_text("•••")
    assert "73" not in tablet.page.locator("#app").text_content()
    tablet.play("Set_secret")
    tablet.tap("5", "0")
    tablet.play("Guess")
    expect(tablet.page.locator(".bounds")).to_have_text("51 to 100")

    tablet.page.keyboard.type("12")
    tablet.page.keyboard.press("Enter")
    expect(tablet.alerts).to_contain_text("51 to 100")
    tablet.page.keyboard.type("73")
    tablet.page.keyboard.press("Enter")
    expect(tablet.page.get_by_role("status")).to_contain_text("Cy hit 73")
    tablet.tap("Menu", "End the game")
    tablet.act("End the game")
    expect(tablet.turn).to_have_text("Ana wins")


def test_a_tournament_goes_from_the_draw_to_the_final_score(tablet):
    tablet.set_up("Tournament", "Ana", "Ben")
    tablet.fill("Rounds", "1")
    tablet.tap("Draw")
    tablet.start()
    tablet.play("3C KD 4H")
    expect(tablet.player("Ben").get_by_role("img", name="dealer")).to_be_visible()
    expect(tablet.player("Ana").locator(".chips")).to_have_attribute("aria-label", "1 silver, 5 bronze")

    tablet.play("Wager_20 Higher 9S Swap 2D")
    tablet.tap("Insure")
    tablet.play("Lower QC Lower 3H")
    expect(tablet.page.locator(".ladder .climbed")).to_have_text(["1×", "2×"])
    expect(tablet.player("Ana").locator(".tokens")).to_have_attribute("aria-label", "1 insurance, 0 swaps")
    tablet.play("Bank")
    expect(tablet.page.get_by_role("status")).to_contain_text("Pay Ana 60: 1 silver, 1 bronze")

    tablet.play("Equal 8S")
    expect(tablet.turn).to_have_text("Ana wins")
    expect(tablet.page.get_by_role("row", name="Ana").get_by_role("cell")).to_have_text(["160", "50", "200", "410"])
    tablet.totals(410, 240)


def test_a_gauntlet_is_won_on_its_last_card(tablet, table):
    tablet.set_up("Gauntlet", "Ana")
    tablet.start()
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    deck = [rank + suit for suit in "SHDC" for rank in ranks]
    tablet.play("2S Higher 3S")
    expect(tablet.page.locator(".goal")).to_contain_text("260 of 2,500")
    for card in deck[2:-1]:
        post(table, f"{'lower' if card.startswith('2') else 'higher'} {card}")
    tablet.follow(table)
    tablet.play("Higher AC")
    expect(tablet.turn).to_have_text("Ana wins")


def test_a_duel_is_set_up_so_that_it_ends_and_ends_when_one_is_out(tablet, table):
    tablet.set_up("Duel", "Ana", "Ben")
    expect(tablet.panel).to_contain_text("1,200")
    tablet.start()
    assert table.state()["rules"]["winnings"] == "opponent"
    tablet.play("8H")
    tablet.tap("Other wager")
    tablet.fill("Amount", "35")
    tablet.tap("Set")
    expect(tablet.alerts).to_contain_text("10")
    tablet.fill("Amount", "30")
    tablet.play("Set Higher 2C")
    tablet.totals(470, 530)
    tablet.play("All_in Lower KD")
    expect(tablet.turn).to_have_text("Ana wins")
    expect(tablet.player("Ben")).to_contain_text("Out")


def test_a_clicker_makes_the_calls_but_not_from_behind_a_panel(tablet, table):
    tablet.begin(table, "party", ["Ana", "Ben"], "8H")
    tablet.tap("Rules")
    tablet.page.keyboard.press("ArrowUp")
    tablet.page.keyboard.press("Escape")
    tablet.page.keyboard.press("PageDown")
    expect(tablet.page.locator(".called")).to_have_text("Lower")
    tablet.follow(table, "2C")
    tablet.page.keyboard.press("ArrowUp")
    expect(tablet.page.locator(".called")).to_have_text("Higher")


def test_an_empty_deck_offers_a_reshuffle(tablet, table):
    deck = [{"name": f"Peak {height}", "value": height} for height in range(1, 11)]
    story = "M1 " + " ".join(f"higher M{card}" for card in range(2, 11))
    tablet.begin(table, "party", ["Ana", "Ben"], story, deck=deck)
    expect(tablet.button("Higher")).to_have_count(0)
    tablet.play("Reshuffle")
    expect(tablet.page.locator(".facts")).to_have_text("9 cards left")
