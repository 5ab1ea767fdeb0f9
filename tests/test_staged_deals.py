"""Deals that are rendered as the test runs, where a recording would blur the few pixels that matter."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.engine.cards import CODES
from companion.ports import Arrival
from companion.vision.sources import Frame
from companion.vision.tracking.judge import Knowledge, PileJudge
from companion.vision.tracking.watcher import Watcher
from tests.vision.clips import reader
from training.render.stage import PILE, Card, Stage

pytestmark = pytest.mark.slow


def test_nudging_a_twin_off_its_copy_makes_no_third():
    watcher, reported = Watcher(reader()), []
    stage = Stage(1, lambda frame: reported.extend(each.card for each in watcher.see(frame, stage.seconds)), 10)
    first = Card(stage.deck.card("10S"), PILE, 0)
    twin = replace(first, at=PILE + 45)
    # The pile is squared before the nudge, so that the copy comes into view just where the twin lay.
    for cards in ([], [first], [first, twin], [first, first], [first, replace(first, at=PILE + 40j)]):
        stage.cards = cards
        stage.wait(1)
    assert reported == ["10S", "10S"]


class Watched:
    """A stage under a watcher. `lens` changes each frame, or gives None for one that never arrives."""

    def __init__(self, seed=1, reader_in_use=None):
        self.watcher, self.seen, self.lens, self._last_at = Watcher(reader_in_use or reader()), [], np.asarray, 0
        self.stage = Stage(seed, self._see, 10)
        self.stage.noise, self.stage.pace = 0, 0.7
        self.stage.wait(0.5)

    def _see(self, image):
        if (image := self.lens(image)) is not None:
            frame = Frame(image, self.stage.seconds)
            frame.gap, self._last_at = (gap if (gap := frame.at - self._last_at) > 0.4 else 0), frame.at
            moment = self.watcher.notice(frame)
            self.seen += self.watcher.read(moment) if moment else []

    def story(self, *left_out):
        """What has been reported since it was last asked."""
        seen, self.seen = self.seen, []
        return [(each.card, each.arrival.value) for each in seen if each.arrival not in left_out]

    def gather(self, *grabs):
        """Takes the pile away, so many cards at a time."""
        for count in grabs:
            self.stage.reach(PILE + 35j)
            top, self.stage.cards = self.stage.cards[-1], self.stage.cards[:-count]
            self.stage.carry_off(top)


@pytest.mark.parametrize("watched_it", [True, False], ids=["after a rematch", "after a restart"])
def test_an_old_pile_that_is_gathered_in_several_grabs_deals_nothing_into_the_new_game(watched_it):
    table = Watched()
    table.lens = np.asarray if watched_it else lambda image: None
    table.stage.deal("4H JS 7D 9C KH 2S")
    table.lens, table.seen = np.asarray, []
    table.watcher.begin_game(table.stage.seconds)
    table.stage.wait(1.5)
    assert table.story() == [("2S", "lying")]
    table.gather(2, 1, 2, 1)
    table.stage.wait(1)
    table.stage.deal("JS 2S")
    assert table.story(Arrival.UNCOVERED) == [("JS", "laid"), ("2S", "laid")]


def test_the_card_showing_is_only_found_lying_though_a_hand_hid_it_when_the_camera_came_back():
    table = Watched()
    table.stage.reach(PILE - 200j)
    table.stage.start_with("JS")
    table.watcher = Watcher(reader())
    table.watcher.know(Knowledge(dict.fromkeys(CODES, 1) | {"JS": 0}, ["JS"]))
    table.lens = lambda image: cv2.circle(image.copy(), (390, 220), 150, (60, 70, 90), -1)
    table.stage.wait(1)
    table.lens = np.asarray
    table.stage.leave()
    table.stage.wait(1)
    assert table.story() == [("JS", "lying")]


def test_after_a_reshuffle_the_old_cards_count_when_they_are_dealt_again():
    table = Watched()
    table.stage.deal("4H JS 7D")
    table.watcher.reshuffle(table.stage.seconds)
    table.stage.cards, table.seen = table.stage.cards[-1:], []
    table.stage.wait(1)
    table.stage.deal("JS 4H")
    assert table.story() == [("JS", "laid"), ("4H", "laid")]


@pytest.mark.parametrize(("copies", "expected"), [(1, [("6H", "laid")]), (0, [])])
def test_a_card_on_its_twin_counts_only_if_the_deck_has_a_copy_left(copies, expected):
    table = Watched()
    table.stage.deal("6H")
    table.watcher.know(Knowledge(dict.fromkeys(CODES, 1) | {"6H": copies}, ["6H"]))
    table.seen = []
    table.stage.deal("6H", at=PILE + 30)
    assert table.story() == expected


def test_a_sure_reading_of_a_card_that_is_out_still_reaches_the_table():
    table = Watched()
    table.stage.deal("6H 9S")
    table.watcher.know(Knowledge(dict.fromkeys(CODES, 1) | {"6H": 0, "9S": 0}, ["9S"]))
    table.stage.deal("6H", at=PILE + 30)
    assert table.story()[2:] == [("6H", "laid")]


def test_cards_that_were_shuffled_without_a_word_still_reach_the_table():
    table = Watched()
    table.stage.deal("6H 9S 2D")
    table.watcher.know(Knowledge(dict.fromkeys(CODES, 1) | {"6H": 0, "9S": 0, "2D": 0}, ["2D"]))
    table.gather(3)
    table.stage.deal("9S 6H")
    assert table.story()[3:] == [("9S", "laid"), ("6H", "laid")]


@pytest.mark.parametrize("scale", [0.5, 0.8])
def test_the_card_on_a_screen_beside_the_pile_counts_nothing(scale):
    table, (width, height) = Watched(), (round(135 * scale), round(190 * scale))

    def with_screen(image):
        image[285:475, 470:635] = (40, 50, 20)
        if table.seen:
            face = cv2.convertScaleAbs(table.stage.deck.card(table.seen[-1].card)[..., :3], alpha=1.1)
            image[300 : 300 + height, 495 : 495 + width] = faces.setdefault(
                table.seen[-1].card, cv2.resize(face, (width, height))
            )
        return image

    faces, table.lens = {}, lambda image: with_screen(image.copy())
    for code in ("4C", "3H", "KD"):
        table.stage.deal(code, at=300 + 150j)
        table.stage.wait(1.5)
    assert table.story() == [("4C", "laid"), ("3H", "laid"), ("KD", "laid")]


def test_a_better_look_renames_a_card_and_adds_none():
    class Misreading:
        wrong = True

        def cards_in(self, *arguments):
            found = reader().cards_in(*arguments)
            return [replace(each, likelihoods={"10D": 0.99}) for each in found] if self.wrong else found

    table = Watched(reader_in_use=(misreading := Misreading()))
    table.stage.deal("5D")
    misreading.wrong = False
    table.stage.reach(PILE + 80j)
    table.stage.wait(0.5)
    table.stage.leave()
    table.stage.wait(1)
    table.stage.slide(lambda _, card: replace(card, at=card.at + 2))
    assert [each.card for each in table.seen] == ["10D", "5D"]
    assert len({each.placement for each in table.seen}) == 1


@pytest.mark.parametrize(("missed", "expected"), [("", []), ("7D 9C", [("9C", "lying")])])
def test_after_unseen_time_only_another_card_on_top_is_news_and_it_is_not_played_unasked(missed, expected):
    table = Watched()
    table.stage.deal("4H JS")
    table.lens, table.seen = lambda image: None, []
    table.stage.deal(missed)
    table.stage.wait(6)
    table.lens = np.asarray
    table.stage.wait(1)
    table.stage.deal("KH")
    assert table.story() == [*expected, ("KH", "laid")]


@pytest.mark.parametrize("offset", [5, 6j, -6])
def test_a_twin_that_lands_almost_exactly_on_its_copy_is_not_lost(offset):
    table = Watched()
    table.stage.pace = 1
    table.stage.deal("8C")
    twin = replace(table.stage.cards[0], at=table.stage.cards[0].at + offset)
    table.stage.put_down(table.stage.draw(twin), twin, "8C")
    assert [card for card, _ in table.story()] == ["8C", "8C"]


def test_a_card_that_was_only_seen_in_the_air_before_the_next_covered_it_is_asked_about():
    table = Watched()
    stage = table.stage
    stage.deal("8C")
    hidden, last = (Card(stage.deck.card(code), PILE + 5, 0.1) for code in ("4H", "KS"))
    stage.draw(hidden, hold=0.6)
    table.lens = lambda image: None if stage.seconds < unseen_until else image
    unseen_until = stage.seconds + 0.25
    stage.cards.append(hidden)
    stage.put_down(replace(last, height=0.12), last, "KS")
    assert table.story() == [("8C", "laid"), ("4H", "maybe_laid"), ("KS", "laid")]


class Overlooking:
    def cards_in(self, *arguments):
        return [each for each in reader().cards_in(*arguments) if each.best in ("KC", "8S")]


def deal_without_a_pause(stage, codes, rest):
    for number, code in enumerate(codes.split()):
        card = Card(stage.deck.card(code), PILE + 45 * number, 0.3 * number)
        stage.cards.append(card)
        for frame in range(round(rest * stage.rate)):
            stage.reach(60 + 400j + 50 * (frame % 2), 0.1)  # a hand keeps busy elsewhere
    stage.wait(1)


def test_a_first_card_that_shows_as_no_change_is_sought_in_the_whole_picture():
    stage = Stage(1, (shots := []).append, 10)
    stage.start_with("6D")
    stage.wait(0.1)
    watcher, empty = Watcher(reader()), np.zeros_like(shots[0]) + 200
    moment = watcher.notice(Frame(empty, 0))
    assert watcher.read(moment) == []
    unchanged = replace(moment, frame=Frame(shots[0], 0.2), changed=False, everywhere=False, gap=0)
    assert [each.card for each in watcher.read(unchanged)] == ["6D"]


def test_a_card_that_settles_just_after_it_has_counted_is_not_its_own_twin(monkeypatch):
    monkeypatch.setattr(PileJudge, "_added", lambda *_: 8)
    table = Watched()
    table.stage.deal("KC")
    table.stage.cards.append(card := Card(table.stage.deck.card("6D"), PILE, 0))
    while len(table.seen) < 2:
        table.stage.wait(0.1)
    table.stage.cards[-1] = replace(card, at=PILE + 14)
    table.stage.wait(1.5)
    assert table.story() == [("KC", "laid"), ("6D", "laid")]


def test_a_card_that_no_net_could_outline_is_asked_about_though_the_next_soon_covers_it():
    table = Watched(reader_in_use=Overlooking())
    table.stage.deal("KC")
    deal_without_a_pause(table.stage, "6D 8S", 0.6)
    assert [card for card, _ in table.story()] == ["KC", None, "8S"]


@pytest.mark.parametrize(
    ("in_the_gap", "arrival"),
    [([("9C", 0.7), ("KH", 0.1)], "lying"), ([("KH", 0.4)], "laid")],
    ids=["two cards", "one card"],
)
def test_a_short_gap_in_a_brisk_deal_is_asked_about_only_if_there_was_time_for_two_cards(in_the_gap, arrival):
    table = Watched()
    stage, table.stage.pace = table.stage, 1

    def lay(cards):
        for code, seconds in cards:
            stage.cards.append(Card(stage.deck.card(code), PILE + 9 * len(stage.cards), 0.3 * len(stage.cards)))
            stage.wait(seconds)

    lay([("4H", 0.8), ("JS", 0.8), ("7D", 0.8)])
    assert table.story() == [("4H", "laid"), ("JS", "laid"), ("7D", "laid")]
    table.lens = lambda image: None
    lay(in_the_gap)
    table.lens = np.asarray
    stage.wait(0.5)
    assert table.story() == [("KH", arrival)]
