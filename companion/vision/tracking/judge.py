"""The judge scores each explanation of a card in view. Nothing else decides whether a card is new."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from companion.vision.tracking.cards import ALIKE, PileCard, UnjudgedCard, agreement, plausibility, size, usual_size
from companion.vision.tracking.snapshot import Overlap, paper_colour


@dataclass(frozen=True)
class Weights:
    """Each piece of evidence adds its weight to a score. Scores are logarithms of odds, and a plain new card has 0."""

    slip: float = 0.004
    """The slip is the chance that a sure reading is wrong."""
    second_copy: float = -2.0
    no_copy: float = -4.5
    """The deck has none left, so a card was misread or people have reshuffled."""
    moved: float = -1.0
    elsewhere_too: float = -12.0
    resembles: float = 9.0
    unlike: float = -7.0
    same_face: float = 4.0
    stayed: float = 24.0
    came: float = 6.0
    seen_covered: float = 5.0
    worth_asking: float = 5.4
    most_for_a_twin: float = 12.0
    most_by_edges: float = 8.0
    faint_edges: float = 0.25
    uncovered: float = -3.0
    buried: float = -8.0
    own_place: float = 3.0
    discarded: float = -1.5
    beneath_unknown: float = -3.0
    odd_size: float = 12.0
    screen: float = -10.5
    same_paper: float = 8.0
    no_arm: float = 5.0
    margin: float = 1.5
    """A closer result than this is asked about."""


WEIGHTS = Weights()
NEAR_THE_TOP = 3
"""Nobody takes more cards than this back off the pile in mid-game."""
SECOND_CARD = 0.25
"""This much more paper round the pile, as a share of a card, is another card on its way."""
ELSEWHERE = 0.3
"""A card is elsewhere if it is more than this many card lengths away."""


class Explanation(Enum):
    NEW = auto()
    KNOWN = auto()  # a counted card: read better, moved, put back or uncovered
    BENEATH = auto()  # a card that lay in the pile before the camera was watching
    SCREEN = auto()  # a picture of a card in play
    NOTHING = auto()  # a hand, a glass, or a card that lies under another


class Hypothesis(NamedTuple):
    score: float
    explanation: Explanation
    card: PileCard | None = None


class Ruling(NamedTuple):
    explanation: Explanation
    card: PileCard | None
    plain: bool
    """A ruling is plain if no other explanation comes near, so that one look is enough."""
    close: bool
    """A ruling is close if a person must say whether the card is new."""
    new_if_any: bool
    """This says whether the card is new, supposing that it is a card on top at all."""


@dataclass(frozen=True)
class Knowledge:
    """Holds what the table knows, which is nothing if there is no game behind the camera."""

    copies: Mapping[str, int] = field(default_factory=dict)
    """This many of each card are still to be dealt."""
    in_play: Sequence[str] = ()
    """These are the card showing and those that are held, however they were entered."""


def _ramp(value: float, low: float, high: float) -> float:
    return min(1.0, max(0.0, (value - low) / (high - low)))


class PileJudge:
    """Weighs one card in view against the cards that are known, oldest first."""

    def __init__(
        self, seen: UnjudgedCard, cards: Sequence[PileCard], knowledge: Knowledge, weights: Weights = WEIGHTS
    ) -> None:
        self._seen, self._cards, self._knowledge, self._w = seen, cards, knowledge, weights
        self._picture = seen.last.picture
        self._likelihoods = {name: chance for name, chance in seen.detection.likelihoods.items() if chance > 1e-5}
        self._dealt = [card for card in cards if not card.taken_off]
        self._newest = self._dealt[-1] if self._dealt else None
        touched = [card for card in cards if card.is_open and card.patch.overlaps(seen.patch)]
        self._under = max(touched, key=lambda card: seen.patch.share_under(card.patch), default=None)
        self._in_place: Callable[[PileCard], float] = cache(lambda card: card.snapshot.likeness_in_place(self._picture))
        self._came_later = cache(self._order)
        self._overlap: Callable[[PileCard], Overlap] = cache(
            lambda card: card.snapshot.overlap(self._picture, seen.detection.corners)
        )

    def rule(self) -> Ruling:
        """Gives the best explanation. A new card that is only close to the best is given too, to be asked about."""
        best, second, *_ = ranked = self.hypotheses()
        new = next(each for each in ranked if each.explanation is Explanation.NEW)
        rival = next(each for each in ranked if each.explanation not in (Explanation.NEW, Explanation.NOTHING))
        lead, margin = new.score - rival.score, self._w.margin
        plain = best.score - second.score >= margin
        if best.explanation in (Explanation.NOTHING, Explanation.SCREEN):
            return Ruling(best.explanation, None, plain, close=False, new_if_any=lead > 0)
        # A close case is no question if the deck has no such card to deal.
        if lead > (margin if new.score < self._w.no_copy + 1 and rival.card else -margin):
            return Ruling(Explanation.NEW, None, plain, close=lead <= margin, new_if_any=True)
        return Ruling(rival.explanation, rival.card, plain, close=False, new_if_any=False)

    def hypotheses(self) -> list[Hypothesis]:
        """Gives every explanation that is worth a thought, best first."""
        found = [Hypothesis(self._new(), Explanation.NEW), *self._known(), *self._beneath()]
        found += [
            Hypothesis(self._not_on_top(found), Explanation.NOTHING),
            Hypothesis(self._screen(), Explanation.SCREEN),
        ]
        return sorted(found, key=lambda each: -each.score)

    def _is_twin_of(self, card: PileCard) -> float:
        """Scores the card in view's lying on this card. A card that was only nudged leaves some of its place bare."""
        w, in_place, seen = self._w, self._in_place(card), self._seen.last
        if not (seen.free and card.detection.handled < 0.15):
            return 0
        corners = len(card.snapshot.ends_in(self._picture, 1))
        if corners == 2 or (corners and in_place > 0.97):  # a card lying on it would hide one
            return 0
        stayed, left, _, came = self._overlap(card)
        unmoved, shifted = 1 - _ramp(left, 0.01, 0.05 + stayed / 10), 1 - _ramp(in_place, 0.86, 0.95)
        # A card that was lifted and put back may give the weak signs too, so by themselves they only raise a question.
        strong, weak = min(w.stayed * stayed * (came > 0.01), w.most_for_a_twin), w.came * came
        if any(other.cover is card and self._is_copy_of_top(other) for other in self._cards):
            strong = weak = 0  # a nudge shows its own copy where it was
        if unmoved * shifted * strong >= w.most_for_a_twin or self._new() <= w.no_copy + w.moved:
            return unmoved * shifted * strong
        covered, paper, sudden = seen.passage.approach_to(card.snapshot)
        weak += w.worth_asking * (sudden or covered > 0.7)
        # A hand on a pile can pass for a card, so if the one beneath has moved it takes near certainty.
        seen_coming = max(unmoved * _ramp(covered, 0.93, 0.98), _ramp(covered, 0.992, 0.999) * (came > 0.5))
        seen_coming *= w.most_for_a_twin * seen.alone * _ramp(card.detection.uncovered, 0.6, 0.9)
        score = min(unmoved * shifted * (strong + min(weak, w.worth_asking)) + seen_coming, w.most_for_a_twin)
        if paper > SECOND_CARD and left < 0.12 + stayed and not corners and self._seen.carried == 1:
            # A second card was seen on its way, so a question is due even if it has landed almost exactly.
            return max(score, w.worth_asking + w.resembles * _ramp(in_place, 0.93, 0.99))
        return score

    def _order(self, card: PileCard) -> float:
        """Scores the card in view's having been laid on this card, or below 0 its having lain under it all along."""
        stayed, left, waited, came = overlap = self._overlap(card)
        w, passage = self._w, self._seen.last.passage
        score = w.most_by_edges * (stayed + came - waited - left) / (sum(overlap) + w.faint_edges)
        if abs(score) > w.seen_covered or not self._seen.last.free or card is not self._newest:
            return score
        carried_off = any(
            agreement(each.likelihoods, card.detection.likelihoods) > ALIKE
            and plausibility(each) > 0.25
            and each.patch.gap_to(card.patch) > ELSEWHERE
            for each in passage.away_from(card.snapshot)
        )
        return score + w.seen_covered * (
            -1 if carried_off else passage.approach_to(card.snapshot).covered * (1 - _ramp(left, 0, 0.15))
        )

    def _reads_as(self, likelihoods: Mapping[str, float]) -> float:
        return math.log(agreement(self._likelihoods, likelihoods) + self._w.slip)

    def _new(self) -> float:
        w, (copies, top) = self._w, (self._knowledge.copies, self._newest)
        out = {card.detection.best: w.second_copy for card in self._dealt if card.named and not card.old}
        out |= {name: w.no_copy for name, left in copies.items() if left <= 0 and any(copies.values())}
        if top and top.named and out.get(top.detection.best) == w.no_copy:
            out[top.detection.best] += w.elsewhere_too  # no misreading or reshuffle puts a card on itself
        spent = sum(self._likelihoods.get(name, 0.0) * (1 - math.exp(score)) for name, score in out.items())
        return math.log(max(1 - spent, math.exp(min(out.values(), default=0))))

    def _known(self) -> Iterator[Hypothesis]:
        for card in self._cards:
            reads = self._reads_as(card.detection.likelihoods)
            if card.is_open and (reads > 1 or card is self._under):
                yield Hypothesis(reads + self._same(card, reads), Explanation.KNOWN, card)
            elif reads > 1 and not self._is_copy_of_top(card):
                yield Hypothesis(reads + self._come_back(card, reads), Explanation.KNOWN, card)

    def _is_copy_of_top(self, card: PileCard) -> bool:
        """Says whether this card reads like the one on top, which is the likelier of the two to show."""
        top = self._under
        return top is not None and agreement(top.detection.likelihoods, card.detection.likelihoods) > ALIKE

    def _same(self, card: PileCard, reads: float) -> float:
        """Scores its being a card that lay open."""
        w, snapshot, seen = self._w, card.snapshot, self._seen
        if card.fills(seen.patch) and snapshot.is_untouched(self._picture):
            return 2 * w.resembles
        if card.fills(seen.patch) and (resembles := self._resembles(card, reads)):
            return w.resembles * resembles - (self._is_twin_of(card) if reads > 1 else 0)
        if card.patch.gap_to(seen.patch) > ELSEWHERE and snapshot.ends_in(self._picture):
            return w.elsewhere_too
        like, named = snapshot.likeness_at(self._picture, seen.patch), seen.sure and card.named
        score = w.moved if named else w.moved + w.unlike * (1 - _ramp(like, 0.5, 0.85))
        if card is not self._under or (named and reads < 0 and like < 0.88):
            return score
        left = _ramp(self._overlap(card).left - self._overlap(card).stayed, 0, 1)
        score += w.same_face * left * _ramp(like, 0.85, 0.93) * (reads < 1)
        return score - (0 if named and reads < 1 else self._is_twin_of(card) * _ramp(like, 0.6, 0.8))

    def _resembles(self, card: PileCard, reads: float) -> float:
        """Says from 0 to 1 how surely the card's place shows the same face, in whatever light and focus."""
        seen = self._seen
        if not (seen.sure and card.named and reads < 0):
            return _ramp(self._in_place(card), 0.93, 0.99)
        # Against two sure names it takes more, and a club laid exactly on its spade looks much the same.
        same_rank = seen.detection.best[:-1] == card.detection.best[:-1]
        return _ramp(self._in_place(card), 0.96, 0.98) * (0.6 if same_rank else 1) * bool(seen.detection.indices)

    def _come_back(self, card: PileCard, reads: float) -> float:
        """Scores its being a card that was covered or gone."""
        w, seen, top = self._w, self._seen, self._newest
        above = [other for other in self._cards[self._cards.index(card) + 1 :] if not other.taken_off]
        fresh = [other for other in above if not other.old]
        recent = not fresh if card.old else len(above) <= NEAR_THE_TOP
        if card.gone_at is not None and not card.old and self._in_place(card) > 0.95:
            return w.own_place
        if not (top and (top.patch.overlaps(seen.patch) or top.landed.hides(seen.patch))):
            on_discards = self._under is not None
            recent &= card.gone_at is None or card.taken_off or not above
            return w.discarded if recent or on_discards else w.discarded + w.uncovered
        if card.gone_at is not None:
            return w.elsewhere_too if card.old or above else w.moved  # its place was bare, so it was not beneath
        score = w.uncovered if recent else w.buried
        own_place = _ramp(self._in_place(card), 0.8, 0.95)
        score += w.own_place * (own_place if top.old else 2 * own_place - 1)
        if self._under is top:
            hopeless = score + reads + self._w.most_by_edges / 2 < self._new()
            score -= 0 if hopeless else self._came_later(top)
        return score

    def _beneath(self) -> Iterator[Hypothesis]:
        travelled = self._seen.first.detection.patch.gap_to(self._seen.patch) > ELSEWHERE
        if (card := self._under) and card.on_unknown and (card.old or not travelled):
            if self._reads_as(card.detection.likelihoods) > math.log(ALIKE):
                return
            left = _ramp(self._overlap(card).left - self._overlap(card).stayed, 0, 1)
            yield Hypothesis(
                self._w.beneath_unknown * (0 if card.uncovered else (1 - left) * 2 / 3 if card.old else 1)
                - self._came_later(card),
                Explanation.BENEATH,
            )

    def _misfit(self) -> float:
        """Scores how far its size is from that of the last few cards."""
        usual = usual_size(self._dealt)
        off = abs(math.log(size(self._seen.patch) / usual)) if usual else 0
        return self._w.odd_size * _ramp(off, 0.1, 0.6)

    def _not_on_top(self, others: Sequence[Hypothesis]) -> float:
        seen, top = self._seen, self._under
        on_top = min(0.999, 1e-3 + plausibility(seen.detection))
        hint, vague = 0.0, max(self._likelihoods.values(), default=0) < 0.3
        if top and self._reads_as(top.detection.likelihoods) > math.log(ALIKE) and top.named:
            on_top = min(on_top, seen.detection.uncovered + 1e-3)  # a card under a back still reads as itself
        elif top and top is self._newest and not seen.sure and seen.last.alone and self._in_place(top) < 0.7:
            hint = -self._w.no_arm / 3  # something hides the top card, and it is no hand
        elif not (seen.carried or seen.sure) and (vague or seen.patch.length > 0.75 * min(self._picture.size)):
            on_top = min(on_top, 0.4)  # what nobody brought and nothing names is furniture
        return (
            max(each.score for each in others)
            + math.log((1 - on_top) / on_top)
            + hint
            + self._misfit() * (not self._seen.sure)
        )

    def _screen(self) -> float:
        """Scores its being a picture of a card in play, on one of the table's own screens."""
        shown = [card.detection.likelihoods for card in self._dealt[-NEAR_THE_TOP:]]
        shown += [{name: 1.0} for name in self._knowledge.in_play]
        if not shown or (self._under and self._under is self._newest):
            return -math.inf
        arm = self._w.no_arm * (1 - self._seen.carried)
        score = max(map(self._reads_as, shown)) + self._w.screen + arm + min(self._misfit(), self._w.same_paper)
        if score > self._w.no_copy and (top := self._newest) and top.is_open:
            # A screen makes its own light, so its white is seldom that of the paper beside it.
            whites = paper_colour(self._picture, self._seen.patch) / paper_colour(self._picture, top.patch)
            score -= self._w.same_paper * (1 - _ramp(float(abs(whites - 1).max()), 0.06, 0.1))
        return score
