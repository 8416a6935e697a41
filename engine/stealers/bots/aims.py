"""What a mission asks of the Marines, read from its triggers: the ways to win, and what must not happen."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.triggers import (
    UNBOUNDED,
    AllHold,
    AnyHolds,
    ChangeCounter,
    CounterValue,
    EndGame,
    Fails,
    Quantity,
    Rule,
    Test,
    TurnNumber,
)
from engine.stealers.bots.atlas import filled
from engine.stealers.rules.board import NONE
from engine.stealers.rules.tables import MARINES, STEALERS, Tables
from engine.stealers.rules.triggers import (
    DEAD,
    EXITED,
    ON_BOARD,
    EntriesGuarded,
    KillCount,
    PieceCount,
    RegionBurns,
)

BURN: Final[i64] = 0
HOLD: Final[i64] = 1  # `needed` Marines stand in the region
ESCAPE: Final[i64] = 2
KILL: Final[i64] = 3
HUNT: Final[i64] = 4  # no Stealer may be left
GUARD: Final[i64] = 5  # no Stealer may be in the region
LAST: Final[i64] = 6

_MOST_WAYS: Final = 16
_MOST_TASKS: Final = 24


@final
class Task:
    """It is done for good while the state's mark number `mark` lies from `low` to `high`."""

    def __init__(self, what: i64, region: vec[i64], kind: i64, needed: i64) -> None:
        self.what = what
        self.region = region  # 1 for each square in it
        self.kind = kind
        self.needed = needed
        self.count: PieceCount | None = None
        self.mark: i64 = NONE
        self.low: i64 = 0
        self.high: i64 = 0
        self.number: i64 = NONE


def _errand(what: i64, needed: i64) -> list[list[Task]]:
    return [[Task(what, vec[i64](), NONE, needed)]]


def _both(first: list[list[Task]], second: list[list[Task]]) -> list[list[Task]]:
    return [(one + other)[:_MOST_TASKS] for one in first for other in second][:_MOST_WAYS]


def _winner(rule: Rule) -> i64:
    for deed in rule.deeds:
        if isinstance(deed, EndGame):
            return deed.winner
    return NONE


def _wants_more(quantity: Quantity, holds: bool) -> bool:
    """Whether a larger number brings the wanted answer. "Exactly n" is taken as "at least n", unless n is 0."""
    return holds == (quantity.high == UNBOUNDED or quantity.low > 0)


def _threshold(quantity: Quantity, holds: bool) -> i64:
    """The least that is enough, for a quantity of which more is wanted."""
    return quantity.low if holds else quantity.high + 1


@final
class Aims:
    """`ways` are alternatives, each a list of tasks that must all be done."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.rules = [rule for rules in tables.triggers.by_moment for rule in rules]
        self.ways: list[list[Task]] = []
        self.guarded: list[Task] = []  # places to keep, whatever the way
        self.digging_in = Task(LAST, vec[i64](), NONE, 0)
        self.vital = filled(len(tables.kinds), 0)  # 1 for each kind whose loss can lose the game
        self.keeps_a_shot = filled(len(tables.kinds), 0)
        self.fireproof = filled(tables.board.size + 1, 0)  # 1 for each square that must not burn
        self.targets = filled(tables.board.size + 1, 0)  # 1 for each square that should
        self.deadline: i64 = tables.numbers.turn_limit
        self.fewest_marines: i64 = 1  # who must live
        self.tasks: i64 = 0
        self._counters_open: list[int] = []

    def read(self) -> None:
        for rule in self.rules:
            if _winner(rule) == MARINES:
                ways = self._ways_to(rule.test, True)
                self.ways += ways
                if rule.turn > 0 and [] in ways:
                    self.deadline = min(self.deadline, rule.turn)
            elif _winner(rule) == STEALERS:
                self._avoid(rule)
        if len(self.ways) == 0 or self.tables.numbers.at_turn_limit == MARINES:
            self.ways.append([])
        self.ways = [way or [self.digging_in] for way in self.ways[:_MOST_WAYS]]
        for way in [*self.ways, self.guarded, [self.digging_in]]:
            for task in way:
                if task.number == NONE:
                    task.number = self.tasks
                    self.tasks += 1

    def is_siege(self) -> bool:
        """Whether the Marines win by time alone."""
        return all(task.what == LAST for way in self.ways for task in way)

    def need_only_last(self) -> bool:
        """Whether the Marines have nowhere to go, nothing to guard and nobody to kill."""
        return len(self.guarded) == 0 and self.is_siege()

    def _avoid(self, rule: Rule) -> None:
        test = rule.test
        if rule.turn > 0:
            self.deadline = min(self.deadline, rule.turn)
        elif isinstance(test, TurnNumber) and test.low > 0:
            self.deadline = min(self.deadline, test.low)
        for way in self._ways_to(test, False):
            self.guarded += [task for task in way if task.what == GUARD or task.what == HOLD]

    def _ways_to(self, test: Test, holds: bool) -> list[list[Task]]:
        """How the Marines can make the test hold, or fail. A way with no task needs only time or luck."""
        if isinstance(test, Fails):
            return self._ways_to(test.test, not holds)
        if isinstance(test, AllHold):
            return self._ways_to_parts(test.tests, holds, holds)
        if isinstance(test, AnyHolds):
            return self._ways_to_parts(test.tests, holds, not holds)
        if isinstance(test, RegionBurns):
            marked = self.targets if holds else self.fireproof
            for square in range(len(marked)):
                marked[square] |= test.region[square]
            return [[Task(BURN, test.region, NONE, 1)] if holds else []]
        if isinstance(test, EntriesGuarded) and holds:
            return [self._blockade(test.distance)]
        if isinstance(test, KillCount) and _wants_more(test, holds):
            return _errand(KILL, _threshold(test, holds))
        if isinstance(test, PieceCount):
            return self._ways_to_count(test, holds)
        if isinstance(test, CounterValue) and int(test.counter) not in self._counters_open:
            self._counters_open.append(test.counter)
            ways = self._ways_to_move_counter(test, holds)
            self._counters_open.pop()
            return ways
        return [[]]

    def _ways_to_parts(self, tests: list[Test], holds: bool, every: bool) -> list[list[Task]]:
        ways: list[list[Task]] = [[]] if every else []
        for test in tests:
            ways = _both(ways, self._ways_to(test, holds)) if every else ways + self._ways_to(test, holds)
        return ways[:_MOST_WAYS]

    def _ways_to_count(self, count: PieceCount, holds: bool) -> list[list[Task]]:
        selection, more = count.selection, _wants_more(count, holds)
        in_region = len(selection.region) > 0
        if selection.side == STEALERS or (selection.side == NONE and not more and count.where != DEAD):
            if count.where == DEAD:
                return _errand(KILL, _threshold(count, holds)) if more else [[]]
            if more:
                return [[]]
            return [[Task(GUARD, selection.region, selection.kind, 0)]] if in_region else _errand(HUNT, 0)
        if selection.kind != NONE and more != (count.where == DEAD):
            self.vital[selection.kind] = 1
            self.keeps_a_shot[selection.kind] |= 1 if selection.armed else 0
        if more and selection.kind == NONE and count.where & ON_BOARD and not in_region:
            self.fewest_marines = max(self.fewest_marines, _threshold(count, holds))
        if more and in_region:
            return [[Task(HOLD, selection.region, selection.kind, _threshold(count, holds))]]
        if (more and count.where == EXITED) or (not more and count.where == ON_BOARD and not in_region):
            task = Task(ESCAPE, self.tables.exits, selection.kind, _threshold(count, holds))
            task.count = count if more else None
            return [[task]]
        return [[]]

    def _ways_to_move_counter(self, counter: CounterValue, holds: bool) -> list[list[Task]]:
        """Whatever sets off the triggers that move it the right way: all that fire once, or any that can repeat."""
        more = _wants_more(counter, holds)
        low = _threshold(counter, holds) if more else -UNBOUNDED
        high = UNBOUNDED if more else counter.high if holds else counter.low - 1
        steps: list[list[Task]] = [[]]
        others: list[list[Task]] = []
        for rule in self.rules:
            for deed in rule.deeds:
                if not isinstance(deed, ChangeCounter) or deed.counter != counter.counter:
                    continue
                helps = (deed.amount > 0) == more if deed.adds else low <= deed.amount and deed.amount <= high
                if not holds and not helps and deed.amount != 0:
                    steps = _both(steps, self._ways_to(rule.test, False))
                elif holds and helps and deed.adds and rule.mark != NONE:
                    steps = _both(steps, _until(self._ways_to(rule.test, True), rule.mark, 1, 1))
                elif holds and helps:
                    others += _until(self._ways_to(rule.test, True), counter.counter, low, high)
        return [way for way in steps + others if way] or [[]]

    def _blockade(self, distance: i64) -> list[Task]:
        """A post for each group of entry points that one Marine can watch, the largest group first."""
        board = self.tables.board
        left = [entry.square for entry in self.tables.entries]
        tasks: list[Task] = []
        while left and len(tasks) < _MOST_TASKS:
            watched = filled(board.size + 1, 0)
            for entry in left:
                steps = board.steps_from(entry)
                for square in range(board.size):
                    if i64(steps[square]) <= distance:
                        watched[square] += 1
            most = max([int(entries) for entries in watched])
            group: list[i64] = []
            for entry in left:
                steps = board.steps_from(entry)
                shared = [square for square in range(board.size) if watched[square] == most]
                shared = [square for square in shared if i64(steps[square]) <= distance]
                if shared:
                    group.append(entry)
                    watched = filled(board.size + 1, 0)
                    for square in shared:
                        watched[square] = most
            tasks.append(Task(HOLD, vec[i64]([min(entries, 1) for entries in watched]), NONE, 1))
            left = [entry for entry in left if entry not in group]
        return tasks


def _until(ways: list[list[Task]], mark: i64, low: i64, high: i64) -> list[list[Task]]:
    for way in ways:
        for task in way:
            if task.mark == NONE:
                task.mark, task.low, task.high = mark, low, high
    return ways
