"""From a recording, through the real watcher, to a real table."""

import pytest

from companion.ports import Arrival
from companion.vision.tracking.watcher import Watcher
from tests.vision.clips import hand_gone, laid, reader, settled, watch


def show(evening, name):
    """Names the cards that can't be read, as a player would, and yields after each sighting."""
    for sighting, at in watch(name):
        evening.seconds = at
        if "call" in evening.state["legal"]:
            evening.do("press", button="higher")
        evening.table.see(sighting)
        if evening.asked == "card/doubt":
            nearest = min(zip(hand_gone(name), laid(name), strict=True), key=lambda dealt: abs(dealt[0] - at))
            evening.post(nearest[1])
        yield sighting


@pytest.mark.slow
@pytest.mark.parametrize("name", ["twins", "discards"])
def test_with_two_decks_every_card_counts_once_and_only_doubt_needs_a_tap(evening, name):
    evening.start("duel")
    assert {evening.asked for _ in show(evening, name)} == {None}
    assert evening.counted == laid(name)


@pytest.mark.slow
def test_lifting_a_card_counts_nothing_and_taking_it_off_offers_undo(evening):
    evening.start()
    questions = [(sighting.arrival, evening.asked) for sighting in show(evening, "lifted")]
    assert [each for each in questions if each[1]] == [(Arrival.UNCOVERED, "undo")]
    assert evening.counted == laid("lifted")


def test_after_a_restart_the_discards_and_the_pile_in_view_count_nothing(evening):
    evening.start(story=" higher ".join(laid("discards")[:3]) + " higher")
    evening.restart()
    watcher, picture = Watcher(reader()), settled("discards", 2)
    seen = [sighting for frame in range(12) for sighting in watcher.see(picture, frame / 10)]
    for sighting in seen:
        evening.table.see(sighting)
    assert len(seen) > 1
    assert (evening.counted, evening.held) == (laid("discards")[:3], [])
