"""Finds by play how best to go about a scenario, once for all its games. The planner's chances are too rough."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final, final

from engine.core.goals.runtime.domain import Domain
from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.task import Plan
from engine.core.goals.runtime.ways import (
    AS_IT_COMES,
    NO_PREFERENCE,
    Itinerary,
    Preference,
    raids_to_try,
    ways_to_try,
    wins_by_time_or_kills,
)
from engine.core.search.trial_games import Outcomes, SequentialTest, TrialGames

_ALIKE_FOR: Final = 4  # games: a tactic that has changed none of them does not arise in this scenario
_MOST_MOVES: Final = 1_200_000  # for the ways, and again for the tactics
_MOST_MOVES_IF_ROUGH: Final = 150_000
_MOST_WAYS: Final = 4
_MOST_STEPS: Final = 6

EVERY_SEED: Final = range(1 << 30)

Wanted = tuple[Preference, Preference]  # whose games the search is waiting for


def _needs_time_and_work(plan: Plan) -> bool:
    waits = [step for step in plan.steps if step.only_waits() and (step.times > 1 or step.first_turn > 1)]
    return len(waits) > 0 and not plan.only_waits


def _habits_to_try(domain: Domain, has_enemy: bool) -> list[dict[str, Any]]:
    """Changes to a `Preference` that may suit the first side, whatever its plan is."""
    habits = [
        ({"vital_goes_last": True}, domain.has_deployment),
        ({"keeps_order": True}, has_enemy),
        ({"escorts": False}, domain.may_spare_escorts),
        ({"escorts": True}, domain.may_spare_escorts),
        ({"keeps_calm": True}, domain.can_keep_calm),
    ]
    return [habit for habit, applies in habits if applies]


@final
class WayTrials:
    """One search, among the planner's own choices and their rivals. Any `tactics` are taken on trust.

    It reads the `outcomes` in the order of their seeds, so its result is the same whoever played them, and however
    many too many.
    """

    def __init__(
        self, games: TrialGames, outcomes: Outcomes, tactics: Preference | None = None, is_rough: bool = False
    ) -> None:
        self._games = games
        self._outcomes = outcomes
        self._tactics = tactics
        self._most_moves = _MOST_MOVES_IF_ROUGH if is_rough else _MOST_MOVES
        self._moves_left = 0
        self._rivals_left = 0
        self._best = NO_PREFERENCE
        self.played: Outcomes = {}  # here, and not elsewhere

    def best(self) -> Preference:
        for wanted in self._search():
            self._play(wanted, EVERY_SEED)
        return self._best

    def best_within(self, moves: int, seeds: range = EVERY_SEED) -> Preference | None:
        """None if it takes more than about so many moves, or games with other seeds."""
        for wanted in self._search():
            if moves <= 0:
                return None
            moves -= self._play(wanted, seeds)
        return self._best

    def _play(self, wanted: Wanted, seeds: range) -> int:
        """The first of the seeds that either still lacks. Returns the number of moves."""
        rival, best = self._outcomes[wanted[0]], self._outcomes[wanted[1]]
        seed, moves = next(each for each in seeds if each not in rival or each not in best), 0
        for preference in wanted:
            if seed not in self._outcomes[preference]:
                outcome = self._outcomes[preference][seed] = self._games.play(seed, preference)
                self.played.setdefault(preference, {})[seed] = outcome
                moves += max(outcome[1], 1)
        return moves

    def _share_moves(self, rivals: int) -> None:
        self._moves_left, self._rivals_left = self._most_moves, rivals

    def _try(self, rival: Preference, side: int) -> Iterator[Wanted]:
        """It becomes the best if `side` does better with it."""
        kept_for_others = self._moves_left - self._moves_left // self._rivals_left
        self._rivals_left -= 1
        of_rival, of_best = self._outcomes.setdefault(rival, {}), self._outcomes.setdefault(self._best, {})
        test, is_a_tactic = SequentialTest(side), rival.way == self._best.way
        while not test.is_over() and self._moves_left > kept_for_others:
            seed = test.games
            while seed not in of_rival or seed not in of_best:
                yield rival, self._best
            test.add(of_rival[seed], of_best[seed])
            self._moves_left -= of_rival[seed][1] + of_best[seed][1]
            if is_a_tactic and test.are_alike and test.games == _ALIKE_FOR:
                return
        if test.lead > 0:
            self._best = rival

    def _try_digging_in(self) -> Iterator[Wanted]:
        """The enemy then opposes the siege, unless the steps that it had chosen still suit it better."""
        opposed = self._best.opposed
        self._rivals_left += int(len(opposed) > 0)
        yield from self._try(replace(self._best, digs_in=True, hunts=False, opposed=()), 0)
        if self._best.opposed != opposed:
            yield from self._try(replace(self._best, opposed=opposed), 1)

    def _try_raids(self, raids: list[Itinerary | None]) -> Iterator[Wanted]:
        for raid in raids:
            yield from self._try(replace(self._best, raid=raid), 1)

    def _try_without_guards(self, raids: list[Itinerary | None]) -> Iterator[Wanted]:
        """Minimax: the enemy sees that the place is open, so the guards go only if that pays against its best reply."""
        guarded = self._best
        yield from self._try(replace(guarded, guards=False), 0)
        unguarded = self._best
        if unguarded != guarded and len(raids) > 0:
            replies = [each for each in [AS_IT_COMES, *raids] if each != guarded.raid]
            self._rivals_left += len(replies)
            yield from self._try_raids(replies)
            if self._best != unguarded:
                self._rivals_left += 1
                yield from self._try(guarded, 0)

    def _try_tactics(self, planner: Planner) -> Iterator[Wanted]:
        way, domain, has_enemy = planner.ways[0], planner.task.domain, self._games.has_enemy
        steps = [step for step in way.now + way.plan.later if step.atoms][:_MOST_STEPS]
        of_the_enemy = [step for threat in planner.threats for step in threat.plan.steps]
        has_guards = any(len(domain.landmarks(step.operator.order, step.atoms)) > 0 for step in of_the_enemy)
        # The nearest is begun anyway, but a hunt has the whole side to itself only if it is put first.
        is_hunt = len(way.now) > 1 and len(steps) > 1 and not domain.landmarks(steps[0].operator.order, steps[0].atoms)
        firsts = steps if is_hunt else steps[1:]
        has_siege = _needs_time_and_work(way.plan)
        opposed = steps if has_enemy and (has_siege or len(steps) > 1) else []
        may_hunt = has_enemy and wins_by_time_or_kills(planner.ways, domain)
        may_dig_in = may_hunt or (has_enemy and has_siege)
        has_alarms = len(planner.needless_alarms()) > 0
        raids: list[Itinerary | None] = [*raids_to_try(planner.threats, domain)[:_MOST_WAYS]] if has_enemy else []
        raids += [None] if has_guards and has_enemy else []
        may_split = has_enemy and len(steps) > 1
        habits = _habits_to_try(domain, has_enemy)
        switches = len(habits) + sum([may_split, has_alarms, has_guards, may_hunt, may_dig_in])
        self._share_moves(switches + len(raids) + len(firsts) + len(opposed))
        if may_hunt and has_guards:  # on most maps, guards who only wait are worn down
            self._best = replace(self._best, hunts=True)
        for habit in habits:
            yield from self._try(replace(self._best, **habit), 0)
        if has_alarms:
            yield from self._try(replace(self._best, avoids_alarms=True), 0)
        yield from self._try_raids(raids)
        if has_guards:
            yield from self._try_without_guards(raids)
        for step in firsts:
            yield from self._try(replace(self._best, first=(int(step.operator.order), *self._best.first)), 0)
        if may_split:
            yield from self._try(replace(self._best, splits=True), 0)
        for step in opposed:
            yield from self._try(replace(self._best, opposed=(int(step.operator.order), *self._best.opposed)), 1)
        # These come last, since they often pay only against the enemy's best tactics.
        if may_hunt:
            yield from self._try(replace(self._best, hunts=not self._best.hunts), 0)
        if may_dig_in:
            yield from self._try_digging_in()

    def _search(self) -> Iterator[Wanted]:
        planner = self._games.first_plan(NO_PREFERENCE)
        ways = ways_to_try(planner.ways, planner.task.domain)[:_MOST_WAYS]
        if not ways:
            return
        self._best = ways[0]
        self._share_moves(len(ways) - 1)
        for way in ways[1:]:
            yield from self._try(way, 0)
        if self._tactics is not None:
            self._best = replace(self._tactics, way=self._best.way, underrated=self._best.underrated)
        else:
            yield from self._try_tactics(self._games.first_plan(self._best) if len(ways) > 1 else planner)
