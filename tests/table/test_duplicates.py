"""A card that a person, the tag reader and the camera all report counts once."""

from contextlib import suppress
from itertools import permutations

import pytest

from companion.engine import IllegalAction
from companion.ports import Arrival, Sighting

SOURCES = ("hand", "tag", "camera")


@pytest.mark.slow
@pytest.mark.parametrize("calls", ["ask", "safe"])
@pytest.mark.parametrize("order", [*permutations(SOURCES, 2), *permutations(SOURCES)], ids="-".join)
def test_a_card_counts_once_whoever_reports_it_first(evening, order, calls):
    evening.start("duel", "4H wager:10 higher", calls=calls)
    for source in order:
        if source == "hand":
            with suppress(IllegalAction):
                evening.post("JS")
        else:
            evening.lay("JS", by_tag=source == "tag")
    assert (evening.counted, evening.held) == (["4H", "JS"], [])


def test_the_cameras_picture_joins_a_card_entered_by_hand(evening):
    assert evening.start(story="4H")["verdict"]["picture"] is None
    placement = evening.lay("4H")
    assert evening.table.history.picture(evening.state["verdict"]["picture"]) == f"picture of {placement}".encode()
    assert evening.table.history.log()[0]["picture"] == evening.state["verdict"]["picture"]


def test_the_camera_may_be_several_cards_and_a_call_behind(evening):
    evening.start(story="4H higher JS lower 2C higher")
    evening.wait(60)
    evening.post("+4H +JS +2C +KD")
    assert (evening.counted, evening.held) == (["4H", "JS", "2C", "KD"], [])


def test_a_twin_that_the_camera_missed_can_be_entered_after_its_call(evening):
    evening.start("duel", "+9S wager:10 equal 9S")
    assert evening.counted == ["9S", "9S"]


def test_a_card_that_the_camera_missed_does_not_swallow_its_twin(evening):
    evening.start("duel", "9S wager:10 higher +4H wager:10 higher +9S")
    assert evening.counted == ["9S", "4H", "9S"]


def test_a_report_belongs_to_the_card_just_entered_and_not_to_its_twin_that_was_missed(evening):
    evening.start("duel", "9S wager:10 equal")
    evening.wait(20)
    evening.post("9S +9S")
    assert (evening.counted, evening.held) == (["9S", "9S"], [])


def test_a_late_report_that_could_be_a_twin_is_asked_about(evening):
    evening.start("duel", "9S wager:10 equal")
    evening.wait(20)
    evening.lay("9S")
    assert (evening.asked, evening.counted) == ("card/twin", ["9S"])


def test_a_doubtful_view_of_a_card_just_entered_asks_nothing(evening):
    evening.start(story="4H")
    evening.lay(None)
    evening.post("higher JS lower")
    evening.lay(None, looks={"JS": 0.5, "JC": 0.3})
    evening.touch("2C")
    evening.post("higher")
    evening.lay(None)
    assert (evening.counted, evening.held) == (["4H", "JS", "2C"], [])


@pytest.mark.parametrize(("story", "seconds", "looks"), [("higher", 0, {}), ("", 20, {}), ("", 0, {"KD": 0.7})])
def test_a_doubtful_card_that_may_be_the_next_one_is_asked_about(evening, story, seconds, looks):
    evening.start(story=f"4H {story}")
    evening.wait(seconds)
    evening.lay(None, looks=looks)
    assert evening.asked == "card/doubt"


def test_a_card_wrongly_presumed_an_echo_is_asked_about_once_it_is_clear(evening):
    evening.start(story="4H")
    evening.lay("KD", placement=evening.lay(None))
    assert (evening.asked, evening.held) == ("card/twin", ["KD"])


def test_a_persons_answer_stands_however_the_card_reads_when_it_is_put_back(evening):
    evening.start()
    placement = evening.lay(None)
    evening.post("4H")
    evening.lay(None, Arrival.LYING, placement=placement)
    evening.lay("4D", placement=placement)
    assert (evening.counted, evening.held) == (["4H"], [])


def test_a_tag_answers_the_cameras_question_and_the_camera_the_tags(evening):
    evening.start()
    evening.lay(None)
    evening.wait(30)
    evening.touch("4H")
    evening.post("higher")
    evening.touch(None)
    evening.lay("JS")
    assert (evening.counted, evening.held) == (["4H", "JS"], [])


def test_a_card_entered_and_undone_before_the_camera_reports_it_is_only_offered(evening):
    evening.start(story="+4H higher JS undo +JS")
    assert (evening.counted, evening.asked) == (["4H"], "card/undone")


def test_a_card_entered_undone_and_entered_again_still_counts_once(evening):
    evening.start("duel", "+4H wager:10 higher JS undo JS +JS")
    assert (evening.counted, evening.held) == (["4H", "JS"], [])


def test_a_twin_entered_by_hand_answers_the_cameras_doubt_in_advance(evening):
    evening.start("duel", "+9S wager:10 equal 9S")
    evening.lay("9S", Arrival.MAYBE_LAID)
    assert (evening.counted, evening.held) == (["9S", "9S"], [])


def arrive_late(evening, *cards):
    """Each is a card and the seconds since it showed, as a phone reports them after a gap in its Wi-Fi."""
    for number, (card, seconds) in enumerate(cards):
        evening.table.see(Sighting(f"late-{number}", card, shown_for=seconds))


def type_in(evening, *cards):
    for card in cards:
        evening.post("higher")
        evening.post(card)
        evening.wait(10)


def test_cards_that_were_typed_during_a_gap_count_once_when_the_phone_sends_them(evening):
    evening.start(story="+2H")
    evening.wait(10)
    type_in(evening, "5S", "9C")
    arrive_late(evening, ("5S", 22), ("9C", 12))
    assert (evening.counted, evening.held) == (["2H", "5S", "9C"], [])


def test_a_late_card_is_not_played_after_one_that_was_typed_since_it_showed(evening):
    evening.start(story="+2H", calls="safe")
    evening.wait(20)
    type_in(evening, "9C")
    arrive_late(evening, ("5S", 22), ("9C", 12))
    assert (evening.counted, evening.held, evening.asked) == (["2H", "9C"], ["5S"], "card/found")
