from companion.engine import state
from tests.engine.stories import each, kinds, numbers, party, play, refusal, tournament


def test_a_leavers_pile_passes_on_and_their_hand_out_lapses():
    game = party("Ana", "Ben", "Cy", call_your_count=True, pass_resets_pile=True)
    game = play(game, "2C target:1 higher 9S leave:Ana")
    assert (game.turn, game.waiting, state(game)["pile"], each(game, "streak")) == ("Ben", "target", 2, [0, 0, 0])


def test_someone_sitting_out_is_skipped_and_takes_no_drinks():
    game = play(party("Ana", "Ben", "Cy", tie="everyone"), "2C sit_out:Ben higher 2D lower 9S")
    assert (game.turn, each(game, "drinks")) == ("Cy", [3, 0, 1])
    assert play(game, "join:Ben higher 3S higher AS").turn == "Ben"


def test_a_newcomer_takes_any_seat_without_changing_whose_turn_it_is():
    game = play(party("Ana", "Ben"), "2C lower 9S join:Cy:Ana join:Di")
    assert (each(game, "name"), game.turn) == (["Ana", "Cy", "Ben", "Di"], "Ben")
    assert "already playing" in refusal(game, "join:cy")


def test_only_those_who_played_throughout_can_win():
    assert play(party("Ana", "Ben"), "2C lower 9S join:Cy higher 3S finish").winners == ("Ana", "Ben")


def test_someone_who_joins_before_the_first_card_has_missed_nothing():
    assert play(party("Ana", "Ben"), "join:Cy 2C lower 9S higher 3S finish").winners == ("Cy",)


def test_anyone_can_win_when_nobody_played_throughout():
    game = play(party("Ana", "Ben"), "2C lower 9S join:Cy join:Di leave:Ana higher 3S leave:Ben higher 2S finish")
    assert game.winners == ("Di",)


def test_two_must_stay_and_twelve_fit():
    assert "needs 2 people" in refusal(party("Ana", "Ben"), "leave:Ana")
    full = party(*"ABCDEFGHIJKL")
    assert "12 seats" in refusal(full, "join:Mo")
    assert "12 seats" in refusal(play(full, "sit_out:A"), "join:Mo")
    assert "12 seats" in refusal(play(full, "leave:A join:Mo sit_out:B"), "join:A")


def test_a_secret_outlives_its_setter_and_an_unset_one_goes_to_the_next():
    game = numbers("Ana", "Ben", "Cy")
    assert (state(play(game, "leave:Ana"))["setter"], play(game, "secret:5 leave:Ben").turn) == ("Ben", "Cy")
    assert each(play(game, "secret:5 leave:Ana guess:9 guess:5"), "finishes") == [0, 0, 1]


def test_a_tournament_leaver_banks_and_is_out():
    game = play(tournament("Ana", "Ben", "Cy"), "2C wager:20 higher 9S leave:Ben")
    assert (kinds(game), game.turn, each(game, "bankroll")) == (["leave", "bank", "out"], "Cy", [100, 120, 100])
    game = play(game, "leave:Ana")
    assert (game.winners, each(game, "score")) == (("Cy",), [0, 0, 250])


def test_a_round_ends_without_a_dealer_who_left():
    game = play(tournament("Ana", "Ben", "Cy"), "2C leave:Ana wager:10 lower 9S wager:10 lower KS")
    assert (state(game)["round"], state(game)["dealer"], game.turn) == (2, "Ben", "Cy")
