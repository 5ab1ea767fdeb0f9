"""The pile, given real looks at real pictures, with one misreading or doubt put into them."""

from dataclasses import replace

import pytest

from companion.ports import Arrival
from companion.vision.geometry import Picture
from companion.vision.reading.nets import MODELS
from companion.vision.tracking.cards import Look
from companion.vision.tracking.changes import ChangeReader
from companion.vision.tracking.pile import Pile
from tests.vision.clips import frames, laid, reader, settled


def look(clip, number, at, *, still=True, larger=0.0, **misread):
    image = settled(clip, number)
    card = reader().cards_in(image)[0]
    card = replace(card, corners=card.patch.part(-larger / 2, -larger / 2, 1 + larger / 2, 1 + larger / 2).corners)
    changes = ChangeReader(reader(), MODELS, lambda picture: picture)
    return Look(replace(card, **misread), Picture(image), at, still, alone=False, carried=True, changes=changes)


def story(*looks):
    pile = Pile()
    pile.unseen_for = 0
    news = (news for each in looks for news in pile.take([each], [], each.at))
    return [(each.card.detection.best if each.card.named else None, each.arrival) for each in news]


@pytest.mark.parametrize(("covered_at", "asked"), [(2.5, []), (2.8, [("AS", Arrival.MAYBE_LAID)])])
def test_one_rough_look_at_a_card_in_the_air_is_never_played(covered_at, asked):
    first, _, last = ((card, Arrival.LAID) for card in laid("plain")[:3])
    in_the_air = look("plain", 1, 2, still=False, larger=0.15, likelihoods={"AS": 0.92}, uncovered=0.7)
    assert story(look("plain", 0, 0), in_the_air, look("plain", 2, covered_at)) == [first, *asked, last]


def test_a_dark_back_that_is_put_down_beside_the_pile_is_not_asked_about():
    first, table = look("plain", 0, 0), settled("plain", 0).copy()
    table[:, :200] //= 2
    deck = first.detection.patch.part(-2.1, 0, -1.1, 1).corners
    backs = [look("plain", 0, at / 5, corners=deck, likelihoods={}, uncovered=0.9) for at in range(5, 20)]
    assert story(first, *(each._replace(picture=Picture(table)) for each in backs)) == [("4H", Arrival.LAID)]


def test_a_card_that_peeps_out_of_a_spread_pile_is_not_played_again():
    dealt = [look("plain", number, 2 * number) for number in range(6)]
    aside = dealt[-1].detection.patch.part(1.1, 0, 2.1, 1).corners
    peeps = [look("plain", 5, at / 5, corners=aside, likelihoods={"4H": 0.99}, uncovered=0.3) for at in range(60, 70)]
    assert story(*dealt, *peeps) == [(card, Arrival.LAID) for card in laid("plain")[:6]]


def test_a_card_that_is_misread_as_it_lands_counts_once():
    # Another card's picture stands in for one that is too smeared to look like itself.
    landing, landed = look("plain", 2, 2, still=False, likelihoods={"AS": 0.92}, uncovered=0.7), look("plain", 1, 2.2)
    assert story(look("plain", 0, 0), landing, landed) == [(card, Arrival.LAID) for card in laid("plain")[:2]]


def test_a_card_that_reads_best_in_the_hand_is_not_lost_when_the_next_covers_it():
    second = laid("plain")[1]
    held = look("plain", 1, 2, still=False, larger=0.12, likelihoods={second: 0.96}, uncovered=0.68, handled=0.9)
    lying = [look("plain", 1, at, larger=0.12, likelihoods={second: 0.75}, uncovered=0.25) for at in (2.1, 2.3)]
    told = story(look("plain", 0, 0), held, *lying, look("plain", 2, 2.65))
    assert [card for card, _ in told] == laid("plain")[:3]


def test_the_cloth_where_the_pile_lay_is_not_asked_about():
    bare = Picture(next(frames("plain")).image)
    cloth = [look("plain", 0, at / 5, likelihoods={}, uncovered=0.6)._replace(picture=bare) for at in range(5, 20)]
    assert story(look("plain", 0, 0), *cloth) == [("4H", Arrival.LAID)]
