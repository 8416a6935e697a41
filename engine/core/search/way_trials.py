"""Finds by play how best to go about a scenario, once for all its games. The planner's chances are too rough."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.task import Plan, Step
from engine.core.goals.runtime.ways import NO_PREFERENCE, Preference, is_a_hunt, ways_to_try
from engine.core.runtime.chance import Chance, bot_seed
from engine.core.runtime.state import Bot, State

# Wald's sequential test: a rival is taken up, or given up, once its lead in games won reaches one of these.
# At half of these limits, one scenario in thirty is left with a way that is over 4 points worse than its best.
_TAKEN_UP: Final[i64] = 16
_GIVEN_UP: Final[i64] = -8
_TAKEN_UP_IN_DOUBT: Final[i64] = 5  # once the games or moves have run out
# Most tactics are much alike, so one is soon given up unless it leads by another game for every so many moves.
_MOVES_TO_GAIN_ONE: Final[i64] = 9000
_ALIKE_FOR: Final[i64] = 4  # games: a tactic that has changed none of them does not arise in this scenario
_MOST_GAMES: Final[i64] = 400  # of each rival
_MOST_MOVES: Final[i64] = 150_000  # for the ways, and again for the tactics: about a second each
_FEW_MOVES: Final[i64] = 15_000  # so few that a window may wait for them
_MOST_WAYS: Final = 4
_MOST_STEPS: Final = 6

Outcome = tuple[i64, i64]  # the winner, and how many moves the game had


def _needs_time_and_work(plan: Plan) -> bool:
    waits = [step for step in plan.steps if step.only_waits() and (step.times > 1 or step.first_turn > 1)]
    return len(waits) > 0 and not plan.only_waits


def _wins_by_time_or_kills(planner: Planner) -> bool:
    ways = planner.ways
    return any(way.plan.only_waits for way in ways) and any(is_a_hunt(way, planner.task.domain) for way in ways)


@final
class WayTrials:
    """A bot and its planner for each side that decides. They are for these games alone."""

    def __init__(self, bots: list[Bot], planners: list[Planner], start: Callable[[Chance], State]) -> None:
        self._bots = bots
        self._planners = planners
        self._start = start
        self._most_moves = _MOST_MOVES
        self._has_run_out = False  # of moves, for some rival
        self._moves_left: i64 = 0
        self._rivals_left: i64 = 0
        self._best = NO_PREFERENCE
        self._outcomes: list[Outcome] = []  # of the best, by seed

    def _new_game(self, seed: i64, preference: Preference) -> State:
        state = self._start(Chance(seed)).resample(0, seed)
        for side in range(len(self._bots)):
            self._planners[side].preferred = preference
            self._bots[side].sit(state.seat(side), bot_seed(seed, side))
        return state

    def _play(self, seed: i64, preference: Preference) -> Outcome:
        state, moves = self._new_game(seed, preference), i64(0)
        while not state.is_over() and moves < self._moves_left:
            state.apply(self._bots[state.to_move()].choose())
            moves += 1
        self._moves_left -= moves
        return state.winner, moves

    def _share_moves(self, rivals: i64) -> None:
        self._moves_left, self._rivals_left = self._most_moves, rivals

    def _try(self, rival: Preference, side: i64) -> None:
        """It becomes the best if `side` does clearly better with it."""
        at_first = self._moves_left
        kept_for_others = at_first - at_first // self._rivals_left
        self._rivals_left -= 1
        is_a_tactic, is_alike = rival.way is self._best.way, True
        outcomes: list[Outcome] = []
        lead: i64 = 0
        while len(outcomes) < _MOST_GAMES and lead < _TAKEN_UP and self._moves_left > kept_for_others:
            seed: i64 = len(outcomes)
            outcomes.append(self._play(seed, rival))
            if seed == len(self._outcomes):
                self._outcomes.append(self._play(seed, self._best))
            lead += i64(outcomes[seed][0] == side) - i64(self._outcomes[seed][0] == side)
            is_alike = is_alike and outcomes[seed] == self._outcomes[seed]
            self._has_run_out = self._has_run_out or self._moves_left <= kept_for_others
            if lead <= _GIVEN_UP + ((at_first - self._moves_left) // _MOVES_TO_GAIN_ONE if is_a_tactic else i64(0)):
                return
            if is_a_tactic and is_alike and len(outcomes) == _ALIKE_FOR:
                return
        if lead >= _TAKEN_UP_IN_DOUBT:
            self._best, self._outcomes = rival, outcomes

    def _first_plan(self) -> Planner:
        state, planner = self._new_game(0, self._best), self._planners[0]
        while not state.is_over() and state.phase_name() == "setup":
            state.apply(self._bots[state.to_move()].choose())
        planner.forget()
        planner.replan(state)
        return planner

    def _names_a_place(self, step: Step) -> bool:
        return len(self._planners[0].task.domain.landmarks(step.operator.order, step.atoms)) > 0

    def _try_digging_in(self) -> None:
        """The enemy then opposes the siege, unless the step that it had chosen still suits it better."""
        opposed = self._best.opposed
        self._rivals_left += i64(opposed is not None)
        self._try(replace(self._best, digs_in=True, hunts=False, opposed=None), 0)
        if self._best.opposed != opposed:
            self._try(replace(self._best, opposed=opposed), 1)

    def _try_tactics(self, planner: Planner) -> None:
        way, threats = planner.ways[0], [step for threat in planner.threats for step in threat.plan.steps]
        steps = [step for step in way.now + way.plan.later if step.atoms][:_MOST_STEPS]
        has_enemy = len(self._bots) > 1
        has_guards = any(self._names_a_place(step) for step in threats)
        has_raids = has_guards and has_enemy
        firsts = steps[1:]
        has_siege = _needs_time_and_work(way.plan)
        # Where every step names a place, the enemy already does best to meet the first side at the next.
        is_mixed = has_siege or (len(steps) > 1 and not all(self._names_a_place(step) for step in steps))
        opposed = steps if has_enemy and is_mixed else []
        may_hunt = has_enemy and _wins_by_time_or_kills(planner)
        may_dig_in = may_hunt or (has_enemy and has_siege)
        self._share_moves(sum([has_guards, has_raids, may_hunt, may_dig_in]) + len(firsts) + len(opposed))
        if may_hunt and has_guards:  # on most maps, guards who only wait are worn down
            self._best, self._outcomes = replace(self._best, hunts=True), []
        if has_guards:
            self._try(replace(self._best, guards=False), 0)
        if has_raids:
            self._try(replace(self._best, raids=False), 1)
        for step in firsts:
            self._try(replace(self._best, first=(int(step.operator.order), *self._best.first)), 0)
        for step in opposed:
            self._try(replace(self._best, opposed=int(step.operator.order)), 1)
        # These come last, since they often pay only against the enemy's best tactics.
        if may_hunt:
            self._try(replace(self._best, hunts=not self._best.hunts), 0)
        if may_dig_in:
            self._try_digging_in()

    def best(self, tactics: Preference | None = None) -> Preference:
        """The planner's own choices, except where another does clearly better. Any `tactics` are taken on trust."""
        planner = self._first_plan()
        ways = ways_to_try(planner.ways, planner.task.domain)[:_MOST_WAYS]
        if not ways:
            return NO_PREFERENCE
        self._best = ways[0]
        self._share_moves(len(ways) - 1)
        for way in ways[1:]:
            self._try(way, 0)
        if tactics is not None:
            return replace(tactics, way=self._best.way, underrated=self._best.underrated)
        self._try_tactics(self._first_plan() if len(ways) > 1 else planner)
        return self._best

    def best_if_short(self, tactics: Preference | None) -> Preference | None:
        """What `best` would give, or None if that takes long. Ask only one of the two."""
        self._most_moves = _FEW_MOVES
        best = self.best(tactics)
        return None if self._has_run_out else best
