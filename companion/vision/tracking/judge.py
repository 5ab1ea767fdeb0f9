"""The judge scores each explanation of a card in view. Nothing else decides whether a card is new."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from companion.vision.tracking.cards import (
    ALIKE,
    DOUBT_WAITS,
    LONGEST_BLINK,
    PileCard,
    UnjudgedCard,
    agreement,
    is_clear,
    plausibility,
    size,
    usual_size,
)
from companion.vision.tracking.changes import ChangeOdds
from companion.vision.tracking.snapshot import Snapshot, is_face, paper_colour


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
    twin: float = -2.2
    unmoved: float = -2.5
    seen_coming: float = 1.4
    plain_change: float = 8.0
    """The change net is trusted no further than this, and from here on needs no other frame."""
    carried_off: float = -5.0
    only_shown: float = -4.0
    uncovered: float = -3.0
    buried: float = -8.0
    own_place: float = 3.0
    discarded: float = -1.5
    beneath_unknown: float = -1.5
    odd_size: float = 12.0
    screen: float = -10.5
    same_paper: float = 8.0
    no_arm: float = 5.0
    margin: float = 1.5
    """A closer result than this is asked about."""


WEIGHTS = Weights()
NEAR_THE_TOP = 3
"""Nobody takes more cards than this back off the pile in mid-game."""
ELSEWHERE = 0.3
"""A card is elsewhere if it is more than this many card lengths away."""
COMPARED = 1.25
"""The change net sees a card that has moved no further than this."""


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
        changes = seen.last.changes
        outline = seen.detection.corners if seen.detection.likelihoods else None  # or it is only a guess
        self._change: Callable[[PileCard], ChangeOdds] = cache(
            lambda card: changes.since(card.snapshot, self._picture, outline)
        )
        self._passing: Callable[[PileCard], ChangeOdds] = cache(
            lambda card: changes.in_passing(card.snapshot, seen.last.at)
        )

    def rule(self) -> Ruling:
        """Gives the best explanation. A new card that is only close to the best is given too, to be asked about."""
        best, *_ = ranked = self.hypotheses()
        second = next(each for each in ranked if each[1:] != best[1:])
        new = next(each for each in ranked if each.explanation is Explanation.NEW)
        rival = next(each for each in ranked if each.explanation not in (Explanation.NEW, Explanation.NOTHING))
        lead, margin = new.score - rival.score, self._w.margin
        plain = best.score - second.score >= margin
        if best.explanation in (Explanation.NOTHING, Explanation.SCREEN):
            return Ruling(best.explanation, None, plain, close=False, new_if_any=lead > 0)
        # A close case is no question if the deck has no such card to deal.
        if lead > (margin if self._new < self._w.no_copy + 1 and rival.card else -margin):
            return Ruling(Explanation.NEW, None, plain, close=lead <= margin, new_if_any=True)
        return Ruling(rival.explanation, rival.card, plain, close=False, new_if_any=False)

    def rule_under(self, later: UnjudgedCard) -> Ruling | None:
        """Rules on a card that a later one has hidden before it could count. Gives None unless it was new."""
        laid = self._was_laid(later)
        if laid < -self._w.margin or (ruling := self.rule()).explanation is not Explanation.NEW:
            return None
        return ruling._replace(close=ruling.close or not ruling.plain or laid <= self._w.margin)

    def hypotheses(self) -> list[Hypothesis]:
        """Gives every explanation that is worth a thought, best first."""
        known = list(self._known())
        found = [Hypothesis(self._new, Explanation.NEW), *known, *self._twin(known), *self._beneath()]
        found += [
            Hypothesis(self._not_on_top(found), Explanation.NOTHING),
            Hypothesis(self._screen(), Explanation.SCREEN),
        ]
        return sorted(found, key=lambda each: -each.score)

    def _was_laid(self, later: UnjudgedCard) -> float:
        """Scores its lying under a later card, as against its being that card, or only shown."""
        w, seen, look, top = self._w, self._seen, self._seen.last, self._newest
        if (
            agreement(self._likelihoods, later.detection.likelihoods) > 1.5
            or not later.patch.overlaps(seen.patch)
            or Snapshot(look.picture, seen.detection.corners).likeness_in_place(later.last.picture)
            >= (0.9 if look.free else 0.7)
        ):
            return -math.inf
        if seen.is_in_flight(self._cards) and not is_clear(seen.detection):  # it may be the later one, misread
            return w.only_shown * (not seen.sure or later.since - look.at < LONGEST_BLINK)
        rested = look.free and look.still and later.since - seen.free_since > DOUBT_WAITS
        let_go = look.free and (look.still or later.since - look.at > DOUBT_WAITS)
        down = seen.sure and (let_go or (is_clear(seen.detection) and not seen.is_raised(self._cards)))
        if rested and not self._likelihoods:  # it may be the top card, in the later one's shadow
            return self._added(self._under) if self._under else -math.inf
        # If it was taken back, the card beneath would usually have shown again.
        stayed = (top is None or top.seen_at < look.at) and later.since - look.at > DOUBT_WAITS
        return w.only_shown * (1 - 2 * (rested or down) - (stayed and seen.sure and seen.detection.uncovered >= 0.5))

    def _came_later(self, card: PileCard) -> float:
        """Scores the card in view's having been laid on this card, or below 0 its having lain under it all along."""
        w, now, look = self._w, self._change(card), self._seen.last
        score = (now.added - now.removed) / 2
        if abs(score) < -w.carried_off and card is self._newest:
            carried_off = any(
                agreement(each.likelihoods, card.detection.likelihoods) > ALIKE
                and plausibility(each) > 0.25
                and each.patch.gap_to(card.patch) > ELSEWHERE
                for each in look.changes.cards_near(card.snapshot, look.at)
            )
            passing = self._passing(card)
            score += w.carried_off if carried_off else max(passing.added, 0) - max(passing.removed, 0)
        return min(max(score, -w.plain_change), w.plain_change)

    def _twin(self, known: Sequence[Hypothesis]) -> Iterator[Hypothesis]:
        """Scores its being another copy of the card in whose place it lies, which it would look just as much like."""
        w, card, new, look = self._w, self._under, self._new, self._seen.last
        same = next((each.score for each in known if each.card is card), -math.inf)
        if card is None or same < new - w.margin or new < w.elsewhere_too or not look.free:
            return
        if look.detection.uncovered < 0.5 or not self._likelihoods:  # what has been added is then the next card
            return
        # A card that has only just counted may still be settling, and one that lay on it would hide a corner.
        if self._seen.free_since - card.laid_at > DOUBT_WAITS and len(card.snapshot.ends_in(self._picture, 1)) < 2:
            yield Hypothesis(same + min(new, w.second_copy) + min(self._added(card), w.plain_change), Explanation.NEW)

    def _added(self, card: PileCard) -> float:
        """Scores a card's having been added to this one, by how the pile lies now and by the frames in between."""
        w, added = self._w, self._change(card).added
        if abs(added) > w.plain_change:
            return added
        # The next card, if it is on its way, shows in those frames too.
        on_its_way = min(-added, self._seen.last.changes.since(card.snapshot, self._picture).added)
        unmoved = w.unmoved * _ramp(self._in_place(card), 0.97, 0.99)  # finer than the net can see
        return w.twin + unmoved + added + w.seen_coming * (self._passing(card).added - max(on_its_way, 0))

    def _reads_as(self, likelihoods: Mapping[str, float]) -> float:
        return math.log(agreement(self._likelihoods, likelihoods) + self._w.slip)

    @cached_property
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
            elif reads > 1 and (card.named or self._seen.sure) and not self._is_copy_of_top(card):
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
            return w.resembles * resembles
        if stays := self._stays_put(card):
            return w.moved + w.elsewhere_too * stays
        like, named = snapshot.likeness_at(self._picture, seen.patch), seen.sure and card.named
        score = w.moved if named else w.moved + w.unlike * (1 - _ramp(like, 0.5, 0.85))
        if card is self._under and reads < 1 and like > 0.85:  # it was moved, and one of the two readings is wrong
            score += w.same_face * _ramp(like, 0.85, 0.93) * _ramp(-self._change(card).added, 0, w.same_face)
        return score

    def _stays_put(self, card: PileCard) -> float:
        """Says from 0 to 1 how surely the card is still in its own place, and so is not the one in view."""
        gap = card.patch.gap_to(self._seen.patch)
        ends = len(card.snapshot.ends_in(self._picture)) if gap > ELSEWHERE else 0
        # When a card is slid off a pile, one corner of those beneath may pass for its own.
        return _ramp(self._change(card).added, -4, -1) if ends == 1 and gap < COMPARED else min(ends, 1)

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
        on_pile = any(other.is_open and other.patch.hides(seen.patch) for other in above)
        if not card.old and self._is_in_own_place(card, covered=on_pile and card.gone_at is None):
            return w.own_place
        if not (top and (top.patch.overlaps(seen.patch) or top.landed.hides(seen.patch))):
            on_discards = self._under is not None
            recent &= card.gone_at is None or card.gone_at >= seen.since or card.taken_off or not above
            return w.discarded if recent or on_discards else w.discarded + w.uncovered
        if card.gone_at is not None:
            return w.elsewhere_too if card.old or above else w.moved  # its place was bare, so it was not beneath
        score = w.uncovered if recent else w.buried
        own_place = _ramp(self._in_place(card), 0.8, 0.95)
        score += w.own_place * (2 * own_place - 1 if on_pile and not top.old else own_place)
        if self._under is top and top.patch.hides(seen.patch):
            hopeless = score + reads + self._w.plain_change / 2 < self._new
            score -= 0 if hopeless else self._came_later(top)
        return score

    def _is_in_own_place(self, card: PileCard, *, covered: bool) -> bool:
        """Says whether the card in view lies just as this one did. A copy on a tidy pile lies nearly so."""
        return card.patch.gap_to(self._seen.patch) < ELSEWHERE and (
            len(card.snapshot.ends_in(self._picture, 1)) == 2 or (not covered and self._in_place(card) > 0.95)
        )

    def _beneath(self) -> Iterator[Hypothesis]:
        travelled = self._seen.first.detection.patch.gap_to(self._seen.patch) > ELSEWHERE
        if (card := self._under) and card.on_unknown and (card.old or not travelled):
            if self._reads_as(card.detection.likelihoods) > math.log(ALIKE):
                return
            yield Hypothesis(
                self._w.beneath_unknown * (0 if card.uncovered else 1 / 3 if card.old else 1) - self._came_later(card),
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
        if any(
            agreement(self._likelihoods, card.detection.likelihoods) > ALIKE
            for card in self._cards
            if not card.old or card is top
        ):
            on_top = min(on_top, seen.detection.uncovered + 1e-3)  # a known card that is half hidden reads as itself
        elif top and not self._likelihoods and self._change(top).removed > 0:
            hint = -self._change(top).added  # where the pile has gone, a patterned cloth can pass for a face
        elif top and top is self._newest and not seen.sure and seen.last.alone and self._in_place(top) < 0.7:
            hint = -self._w.no_arm / 3  # something hides the top card, and it is no hand
        elif not (seen.carried or seen.sure) and (vague or seen.patch.length > 0.75 * min(self._picture.size)):
            on_top = min(on_top, 0.4)  # what nobody brought and nothing names is furniture
        elif vague and (pile := self._newest) and not pile.patch.hides(seen.patch):
            face = is_face(self._picture, seen.patch, pile.snapshot.paper)
            on_top = min(on_top, 1 if face else 0.4)  # the deck and the discards may lie face down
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
