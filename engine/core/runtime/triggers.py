"""Triggers as they run (S31, I24). `engine.core.expansion` builds them from a scenario; games add their own words."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.events import Event
from engine.core.runtime.state import NOBODY, State

UNBOUNDED: Final[i64] = 1 << 40


class Test:
    def holds(self, state: State) -> bool:
        raise NotImplementedError

    def places(self, state: State) -> list[str]:
        """Where on the map the players should look to bring it about."""
        return []


class Quantity(Test):
    """A number of the game that must lie from `low` to `high`."""

    def __init__(self) -> None:
        self.low: i64 = 1
        self.high: i64 = UNBOUNDED
        self.head_start: i64 = -1  # the counter that holds how much of the value does not count, if any

    def value(self, state: State) -> i64:
        raise NotImplementedError

    def counted(self, state: State) -> i64:
        return self.value(state) if self.head_start < 0 else self.value(state) - state.marks[self.head_start]

    def holds(self, state: State) -> bool:
        value = self.counted(state)
        return self.low <= value and value <= self.high


@final
class TurnNumber(Quantity):
    def value(self, state: State) -> i64:
        return state.turn


@final
class CounterValue(Quantity):
    def __init__(self, counter: i64) -> None:
        super().__init__()
        self.counter = counter

    def value(self, state: State) -> i64:
        return state.marks[self.counter]


@final
class AllHold(Test):
    def __init__(self, tests: list[Test]) -> None:
        self.tests = tests

    def holds(self, state: State) -> bool:
        for test in self.tests:
            if not test.holds(state):
                return False
        return True


@final
class AnyHolds(Test):
    def __init__(self, tests: list[Test]) -> None:
        self.tests = tests

    def holds(self, state: State) -> bool:
        for test in self.tests:
            if test.holds(state):
                return True
        return False


@final
class Fails(Test):
    def __init__(self, test: Test) -> None:
        self.test = test

    def holds(self, state: State) -> bool:
        return not self.test.holds(state)


class RuleEffect:
    def do(self, state: State) -> None:
        raise NotImplementedError


@final
class EndGame(RuleEffect):
    def __init__(self, winner: i64, reason: str) -> None:
        self.winner = winner
        self.reason = reason

    def do(self, state: State) -> None:
        state.finish(self.winner, self.reason)


@final
class ChangeCounter(RuleEffect):
    def __init__(self, counter: i64, amount: i64, adds: bool) -> None:
        self.counter = counter
        self.amount = amount
        self.adds = adds

    def do(self, state: State) -> None:
        state.marks[self.counter] = self.amount + (state.marks[self.counter] if self.adds else 0)


@final
class NoteValue(RuleEffect):
    def __init__(self, counter: i64, quantity: Quantity) -> None:
        self.counter = counter
        self.quantity = quantity

    def do(self, state: State) -> None:
        state.marks[self.counter] = self.quantity.value(state)


@final
class ShowMessage(RuleEffect):
    def __init__(self, text: str) -> None:
        self.text = text

    def do(self, state: State) -> None:
        if state.log is not None:
            state.log.append(Event("message", self.text, state.turn))


@final
class Rule:
    """One trigger. `turn` is 0 for any turn; `mark` is where the state notes that it has fired, if it fires once."""

    def __init__(self, turn: i64, mark: i64, test: Test, effects: list[RuleEffect]) -> None:
        self.turn = turn
        self.mark = mark
        self.test = test
        self.effects = effects
        self.number: i64 = 0  # in the scenario's expansion
        self.name_number: i64 = 0  # among the different names of triggers
        self.fails_a_stage = False  # it is tested only when the others have nothing more to do
        self.is_written = True  # by the designer, and not made from a stage or a proviso
        self.is_a_console = False  # its `test` has two parts: that it is being used, then its condition
        self.needs_a_survivor = False  # it is for having lasted so long

    def has_fired(self, state: State) -> bool:
        """Known only of one that fires once."""
        return self.mark >= 0 and state.marks[self.mark] != 0

    def fire(self, state: State) -> bool:
        if (self.turn != 0 and self.turn != state.turn) or self.has_fired(state):
            return False
        if state.winner != NOBODY or not self.test.holds(state) or (self.needs_a_survivor and state.survivors() == 0):
            return False
        if self.mark >= 0:
            state.marks[self.mark] = 1
        tally = state.tally
        if tally is not None:
            tally.add_firing(self.name_number, state.turn, state.survivors())
        for effect in self.effects:
            if state.winner == NOBODY:
                effect.do(state)
        return True


@final
class Triggers:
    """A scenario's triggers by moment, in the order of the game's own list of moments."""

    def __init__(
        self, by_moment: list[list[Rule]], counters: list[str], marks: i64, secret_counters: list[str]
    ) -> None:
        self.by_moment = by_moment
        self.counters = counters
        self.marks = marks
        self.secret_counters = secret_counters
        self.rules: list[Rule] = []  # by number
        self.names: list[str] = []
        self.retested: list[list[Rule]] = [[] for _ in by_moment]
        self.failures: list[list[Rule]] = [
            [] for _ in by_moment
        ]  # of stages and provisos, where no move is being judged
        self.stage_counters: list[str] = []  # those that only the stages use, which no player need see

    def begin(self, state: State) -> None:
        state.marks = vec[i64]([0] * self.marks)

    def fire(self, state: State, moment: i64) -> None:
        fired: list[Rule] | None = None
        has_news = (
            False  # a written trigger may have made a stage fail, which comes before that stage's turn is counted
        )
        for rule in self.by_moment[moment]:
            if has_news and not rule.is_written:
                self._test_failures(state, moment)
                has_news = False
            if rule.fails_a_stage and fired is not None:
                self._retest(state, moment, fired)
                fired = None
            if rule.fire(state):
                fired = [rule] if fired is None else [*fired, rule]
                has_news = rule.is_written
        if fired is not None:
            self._retest(state, moment, fired)
        if has_news:
            self._test_failures(state, moment)

    def _test_failures(self, state: State, moment: i64) -> None:
        for rule in self.failures[moment]:
            rule.fire(state)

    def _retest(self, state: State, moment: i64, fired: list[Rule]) -> None:
        """What one trigger did may set off another that is listed before it. None fires twice in a moment."""
        count = 0
        while count < len(fired):
            count = len(fired)
            for rule in self.retested[moment]:
                if rule not in fired and rule.fire(state):
                    fired.append(rule)

    def counter_values(self, state: State, with_secrets: bool) -> dict[str, int]:
        return {
            name: state.marks[index]
            for index, name in enumerate(self.counters)
            if name not in self.stage_counters and (with_secrets or name not in self.secret_counters)
        }
