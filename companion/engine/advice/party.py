"""Pass or play on: what each does to the drinks on this pile.

Every player is taken to want the same thing, the next player's drinks less their own. So the search follows the
drinks of each seat, counted clockwise from whoever is up, and a pass moves every seat along by one.
"""

from __future__ import annotations

from functools import cache
from operator import add

from companion.engine.actions import Action, Call, Pass
from companion.engine.advice.outlook import Outlook, Row, look_ahead
from companion.engine.house_rules import TARGETS, Run
from companion.engine.odds import Verdict
from companion.engine.party import Party

HORIZON = 22
"""Cards. Hardly any pile outlives this many more."""
LARGEST_RING = 4
"""At a larger table, the chance that a pile is passed all the way round is left out."""

_CALLER, _NEXT = 0, 1
_ACTIONS = (Call("higher"), Call("lower"), Pass())


def weigh_party(game: Party, horizon: int = HORIZON) -> dict[Action, float]:
    """The next player's drinks less the caller's, after each action, for a caller who may pass."""
    search = _Search(game)
    margins = search.margins(look_ahead(game, horizon), min(game.streak, search.last_streak))
    return {action: row[0] for action, row in zip(_ACTIONS, margins, strict=True)}


class _Search:
    def __init__(self, game: Party) -> None:
        self._game, self._house = game, game.house
        # Later turns name the smallest target. One that has been reached makes no further difference.
        self._target = TARGETS[0] if game.house.terms.targets else None
        self._to_pass = game.house.streak_to_pass(self._run(0, 0))
        self._rewards = {streak: game.house.reward(self._run(0, streak)).drinks for streak in range(1, HORIZON)}
        self.last_streak = max(self._to_pass, *(streak * bool(drinks) for streak, drinks in self._rewards.items()))
        """Longer streaks are all alike."""
        self._pass_clears = game.house.passed(game.run).pile < game.pile
        self._ring = len(game.players_in)
        self._outcomes = cache(self._each_action)
        self._choices = cache(self._best_actions)
        self._drinks = cache(self._best_outcome)

    def margins(self, outlook: Outlook, streak: int) -> list[Row]:
        pairs = zip(self._outcomes(outlook, streak, _NEXT), self._outcomes(outlook, streak, _CALLER), strict=True)
        return [[theirs - own for theirs, own in zip(*pair, strict=True)] for pair in pairs]

    def _run(self, depth: int, streak: int) -> Run:
        return Run(self._game.pile + depth, self._game.doubled, streak, self._target)

    def _best_actions(self, outlook: Outlook, streak: int) -> list[int]:
        return [margins.index(max(margins)) for margins in zip(*self.margins(outlook, streak), strict=True)]

    def _best_outcome(self, outlook: Outlook, streak: int, seat: int) -> Row:
        if outlook.is_last:
            return outlook.flat(0)
        outcomes = self._outcomes(outlook, streak, seat)
        return [outcomes[choice][row] for row, choice in enumerate(self._choices(outlook, streak))]

    def _each_action(self, outlook: Outlook, streak: int, seat: int) -> list[Row]:
        """The drinks of one seat after higher, lower and, where it is legal, a pass."""
        longer = min(streak + 1, self.last_streak)
        right = outlook.split(lambda later: self._drinks(later, longer, seat))
        calls, chances = [right.higher, right.lower], outlook.chances
        ties_go_on = outlook.judge.tie is Verdict.TIE
        if ties_go_on:
            # Everyone's drink for the tie itself cancels out.
            tied = outlook.split(lambda later: self._drinks(later, streak, seat)).equal
            calls = [list(map(add, row, tied)) for row in calls]
        if seat == _CALLER:
            cost = self._house.miss_cost(self._run(outlook.depth, streak))
            safe = [list(map(add, odds, chances.equal)) if ties_go_on else odds for odds in chances[:2]]
            calls = [_plus(row, odds, cost, -cost) for row, odds in zip(calls, safe, strict=True)]
        elif seat == _NEXT and longer > streak and self._rewards[longer]:
            calls = [_plus(row, odds, 0, self._rewards[longer]) for row, odds in zip(calls, chances[:2], strict=True)]
        return [*calls, self._after_pass(outlook, seat)] if streak >= self._to_pass else calls

    def _after_pass(self, outlook: Outlook, seat: int) -> Row:
        if self._pass_clears or (seat == _CALLER and self._ring > LARGEST_RING):
            return outlook.flat(0)
        return self._drinks(outlook, 0, (seat - 1) % self._ring)


def _plus(row: Row, odds: Row, always: float, by_chance: float) -> Row:
    return [value + always + chance * by_chance for value, chance in zip(row, odds, strict=True)]
