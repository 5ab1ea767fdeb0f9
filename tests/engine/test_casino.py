import pytest

from companion.engine import state
from companion.engine.games.casino.chips import chips_named, stacks
from tests.engine.stories import duel, each, gauntlet, kinds, metrics, play, refusal, run_down, tournament

SEVEN_RIGHT = ["higher KD", "lower 3S", "higher QH", "lower 4C", "higher JD", "lower 5S", "higher AH"]


@pytest.mark.parametrize(
    ("payout", "held"), [("sum", [10, 30, 70, 150, 310, 630, 950]), ("ladder", [10, 20, 40, 80, 160, 320, 320])]
)
def test_the_ladder(payout, held):
    game = play(gauntlet("Ana", payout=payout), "2C wager:10")
    for story, unbanked in zip(SEVEN_RIGHT, held, strict=True):
        assert state(game)["ladder"]["next"] == unbanked
        game = play(game, story)
        assert each(game, "unbanked") == [unbanked]


@pytest.mark.parametrize("points", [0, -10, 15, 110])
def test_a_wager_is_in_tens_and_within_the_bankroll(points):
    assert "from 10 to 100, in steps of 10" in refusal(play(gauntlet("Ana"), "2C"), f"wager:{points}")


def test_a_hand_begins_with_a_card_showing_and_then_a_wager():
    refusal(gauntlet("Ana"), "wager:10")
    for word in ("higher", "swap", "bank"):
        assert "must wager first" in refusal(play(gauntlet("Ana"), "2C"), word)


def test_the_last_wager_is_offered_again_as_far_as_it_can_be_afforded():
    game = play(gauntlet("Ana"), "2C")
    wagers = [play(game, story).repeat_wager for story in ("", "wager:30 lower 9S", "wager:70 lower 9S", "wager:10")]
    assert wagers == [10, 30, 30, None]


def test_a_bank_names_the_chips_to_pay():
    game = play(gauntlet("Ana"), "2C wager:10 higher KD lower 3S higher QH bank")
    assert game.events[0].text == "Ana banks, and keeps the wager of 10. Pay Ana 70: 1 silver, 2 bronze."
    assert each(game, "bankroll") == [170]


def test_chips():
    assert stacks(100) == {"platinum": 0, "gold": 0, "silver": 1, "bronze": 5}
    assert stacks(30) == {"platinum": 0, "gold": 0, "silver": 0, "bronze": 3}
    assert list(map(str, chips_named(1240))) == ["2 platinum", "2 gold", "4 bronze"]


def test_the_same_rank_is_a_miss_unless_called_and_the_bonus_is_safe():
    game = play(gauntlet("Ana"), "7C wager:20 equal 7D")
    assert (kinds(game), each(game, "bankroll"), each(game, "unbanked")) == (["right", "bonus"], [280], [20])
    game = play(game, "higher 7S")
    assert (kinds(game), each(game, "bankroll"), game.events[0].amount) == (["miss"], [280], 40)


def test_insurance_is_spent_before_the_flip_and_covers_any_wrong_call():
    game = play(gauntlet("Ana"), "2C wager:10 higher KD equal+insure")
    assert each(game, "insurance") == each(play(game, "finish"), "insurance") == [1]
    game = play(game, "3S")
    assert (kinds(game), each(game, "streak"), each(game, "unbanked")) == (["saved"], [1], [10])
    assert "no insurance left" in refusal(play(game, "higher+insure 9S"), "lower+insure")


def test_a_swap_replaces_the_card_showing_once():
    game = play(gauntlet("Ana"), "8C wager:10 swap")
    assert list(game.legal()) == ["flip", "finish", "undo"]
    game = play(game, "2D")
    assert (game.showing, state(game)["pile"], each(game, "streak")) == ("2D", 2, [0])
    assert "no swap left" in refusal(game, "swap")
    assert "needs a right call" in refusal(game, "bank")


def test_the_dealer_plays_last_and_the_marker_skips_whoever_is_out():
    game = tournament("Ana", "Ben", "Cy")
    assert game.turn == "Ben"
    game = play(game, "2C wager:100 lower 3C wager:10 lower 4C wager:10 lower 5C")
    assert (state(game)["round"], state(game)["dealer"], game.turn, kinds(game)) == (2, "Cy", "Ana", ["miss", "round"])


def test_the_round_and_marker_stay_when_the_game_ends():
    shown = state(play(tournament("Ana", "Ben", rounds=1), "2C wager:20 lower 3C wager:10 lower 4C"))
    assert (shown["round"], shown["dealer"], shown["winners"], shown["decided_by"]) == (1, "Ana", ["Ana"], "score")


def test_two_decks_hold_two_of_each_card():
    game = play(tournament("Ana", "Ben"), "7C wager:10 equal 7C equal")
    assert "already come out twice" in refusal(game, "7C")


def test_a_draw_goes_by_rank_then_suit_and_twins_draw_again():
    game = play(tournament("Ana", "Ben", "Cy", dealer="draw"), "AS AH AS")
    assert state(game)["draw"] == {"for": "dealer", "players": ["Ana", "Cy"], "cards": []}
    assert list(game.legal()) == ["flip", "finish", "reshuffle", "undo"]
    game = play(game, "9C reshuffle 9D")
    assert (state(game)["dealer"], game.turn, game.showing, game.cards_left) == ("Cy", "Ana", None, 103)


def test_a_draw_waits_for_a_reshuffle_when_the_deck_runs_out():
    game = play(tournament(*"ABCDEF", dealer="draw", deck=metrics(*[1] * 10)), " ".join(f"M{n}" for n in range(1, 11)))
    assert (game.waiting, game.flip_due, game.turn) == ("reshuffle", False, "E")
    assert play(game, "reshuffle M1").turn == "F"


def test_the_end_banks_open_hands_and_adds_tokens_and_the_streak_award():
    game = play(duel("Ana", "Ben"), "2C wager:50 higher+insure KD wager:30 swap 3S higher finish")
    assert each(game, "breakdown") == [
        {"bankroll": 550, "tokens": 100, "streak_award": 200, "total": 850},
        {"bankroll": 500, "tokens": 100, "streak_award": 0, "total": 600},
    ]


def test_the_streak_of_a_player_who_is_out_is_ignored():
    story = "2C wager:100 higher KD lower 3S lower 9S wager:10 lower 4S finish"
    assert each(play(tournament("Ana", "Ben", "Cy"), story), "score") == [250, 0, 460]


@pytest.mark.parametrize(
    ("story", "winners", "decided_by"),
    [
        ("wager:10 higher KD wager:10 higher 3S adjust:Ben:710 finish", ("Ana",), "streak"),
        ("wager:10 lower+insure KD adjust:Ana:540 finish", ("Ben",), "tokens"),
        ("finish KD KH", ("Ben",), "draw"),
        ("finish KD finish", ("Ana", "Ben"), "shared"),
    ],
)
def test_tie_breakers(story, winners, decided_by):
    game = play(duel("Ana", "Ben"), f"2C {story}")
    assert len(set(each(game, "score"))) == 1
    assert (game.winners, state(game)["decided_by"]) == (winners, decided_by)


def test_a_game_is_not_over_until_its_draw_is():
    shown = state(play(tournament("Ana", "Ben", dealer="draw"), "KD finish"))
    assert (shown["over"], shown["dealer"], shown["turn"], shown["draw"]["for"]) == (False, None, "Ana", "win")
    assert "score" not in shown["players"][0]


def test_the_gauntlet_is_won_only_on_its_last_card_with_enough_points():
    game = run_down(play(gauntlet("Ana", deck=metrics(*range(10))), "M1 wager:10"), 1)
    assert state(game)["goal"] == {"score": 1520, "needed": 2500}
    assert kinds(play(game, "swap M10")) == ["replace", "bank", "lost"]
    rich = play(game, "adjust:Ana:1120")
    assert (play(rich, "swap M10").winners, each(play(rich, "swap M10"), "score")) == (("Ana",), [2500])
    assert play(rich, "higher M10").winners == ("Ana",)
    assert play(rich, "lower M10").winners == play(rich, "finish").winners == ()


def test_the_gauntlet_ends_when_the_player_is_out():
    game = play(gauntlet("Ana"), "2C wager:100 lower 9S")
    assert (kinds(game), game.over, each(game, "score")) == (["miss", "out", "lost"], True, [0])


def test_a_duels_turn_changes_after_each_called_flip_and_at_no_other_time():
    game, turns = play(duel("Ana", "Ben"), "2C"), []
    for story in ("wager:10", "higher KD", "wager:10 swap 3S", "lower+insure 9S", "bank", "wager:20 lower KS"):
        game = play(game, story)
        turns.append(game.turn)
    assert turns == ["Ana", "Ben", "Ben", "Ana", "Ana", "Ben"]


@pytest.mark.parametrize(("winnings", "bankrolls"), [("house", [450, 640]), ("opponent", [450, 540])])
def test_what_a_duels_miss_gives_the_opponent(winnings, bankrolls):
    story = "2C wager:50 higher KD wager:10 lower 3S higher 9S lower 4S lower QS"
    assert each(play(duel("Ana", "Ben", winnings=winnings), story), "bankroll") == bankrolls


def test_an_equal_bonus_from_the_opponent_can_end_a_duel():
    game = play(duel("Ana", "Ben", winnings="opponent"), "7C wager:100 equal 7D")
    assert (game.winners, each(game, "bankroll"), each(game, "out")) == (("Ana",), [1000, 0], [False, True])


def test_the_last_hands_of_a_duel_are_banked_in_seat_order():
    game = play(duel("Ana", "Ben", winnings="opponent"), "2C wager:500 higher KD wager:500 lower 3S finish")
    assert (each(game, "bankroll"), each(game, "out")) == ([0, 1000], [True, False])


def test_a_bankroll_can_be_adjusted_and_the_change_undone():
    game = play(tournament("Ana", "Ben", "Cy"), "2C adjust:Ben:0")
    assert (kinds(game), game.turn, str(game.label)) == (["adjust", "out"], "Cy", "the change to Ben's bankroll")
    assert play(game, "undo").turn == "Ben"
    assert "steps of 10" in refusal(game, "adjust:Ana:55")


def test_a_duel_shows_only_the_points_that_the_opponent_can_pay():
    story = "2C wager:300 higher KD wager:300 lower 3S higher QH lower 9S"
    game = play(duel("Ana", "Ben", winnings="opponent"), story)
    shown = state(game)
    assert (each(game, "unbanked")[0], each(game, "winnings")[0]) == (900, 200)
    assert (shown["stake"], shown["ladder"]["next"]) == (500, 200)
    assert each(play(game, "bank"), "bankroll")[0] - each(game, "bankroll")[0] == shown["stake"]
    assert play(game, "higher 2D").events[0].amount == 500
