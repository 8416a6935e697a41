"""Reads a game's triggers and built-in endings into one list of rules over fluents."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.core.goals.runtime.atoms import ANYONE, Atom, Change, Fluent, Mark
from engine.core.goals.runtime.domain import ANY_TIME, SET_UP, TURN_END, Domain, Victims
from engine.core.runtime import triggers as run
from engine.core.runtime.state import NOBODY

TURN_KEY = "turn"
TURN_LIMIT = "turn-limit"


@dataclass(eq=False)
class Rule:
    """A trigger or a built-in ending. Rules of one timing are tested by rising `order`.

    A trigger has its `number` among the scenario's objectives. Each effect with `victims` is one more rule.
    """

    name: str
    order: int
    timing: int
    condition: run.Test
    winner: int = NOBODY
    changes: list[Change] = field(default_factory=list)
    mark: int | None = None  # where the state notes that it has fired, if it fires only once
    number: int | None = None
    victims: Victims | None = None
    as_written: run.Test = field(default_factory=lambda: run.AllHold([]))  # the part that is the designer's condition


class HeadStart(NamedTuple):
    """The game's own fluent, and the counter that moves the bounds on it by `slope` times its value."""

    fluent: Fluent
    counter: Fluent
    slope: int


class Reading:
    """Keeps one fluent for each key, however often the game makes it."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.turn = Fluent(TURN_KEY, 1, domain.turn_limit, ANYONE, NOBODY)
        self.fluents = {TURN_KEY: self.turn}
        self.head_starts: dict[str, HeadStart] = {}
        self.rules: list[Rule] = []
        self._add_endings(comes_first=True)
        for moment, triggers in enumerate(domain.triggers.by_moment):
            for trigger in triggers:
                self._add_trigger(trigger, domain.timings[moment])
        self._add_endings(comes_first=False)
        last_turn = Atom(self.turn, domain.turn_limit, run.UNBOUNDED)
        self.rules.append(Rule(TURN_LIMIT, len(self.rules), TURN_END, last_turn, domain.at_turn_limit))

    def known(self, fluent: Fluent) -> Fluent:
        return self.fluents.setdefault(fluent.key, fluent)

    def formula(self, test: run.Test) -> run.Test:
        """The same condition with atoms for leaves."""
        match test:
            case Atom():
                return Atom(self.known(test.fluent), test.low, test.high)
            case run.AllHold():
                return run.AllHold([self.formula(part) for part in test.tests])
            case run.AnyHolds():
                return run.AnyHolds([self.formula(part) for part in test.tests])
            case run.Fails():
                return run.Fails(self.formula(test.test))
            case run.TurnNumber():
                return Atom(self.turn, test.low, test.high)
            case run.CounterValue():
                return Atom(self._counter(test.counter), test.low, test.high)
            case run.Quantity() if test.head_start >= 0:
                return self._since(test)
        return self.formula(self.domain.formula(test))

    def _since(self, quantity: run.Quantity) -> run.Test:
        """A number less its head start is a fluent of its own, until a game tells how large that is."""
        atom = self.formula(self.domain.formula(quantity))
        low, high = quantity.low, quantity.high
        quantity.low, quantity.high = low + 1, high + 1  # a game may count the other way: the dead for the living
        moved = self.domain.formula(quantity)
        quantity.low, quantity.high = low, high
        if not isinstance(atom, Atom) or not isinstance(moved, Atom):
            return atom
        base, counter = atom.fluent, self._counter(quantity.head_start)
        since = Fluent(f"{base.key} less {counter.key}", base.least, base.most, base.raised_by, base.lowered_by)
        slope = 1 if moved.low + moved.high > atom.low + atom.high else -1
        self.head_starts[since.key] = HeadStart(base, counter, slope)
        return Atom(self.known(since), atom.low, atom.high)

    def _counter(self, number: int) -> Fluent:
        name = self.domain.triggers.counters[number]
        return self.known(Mark(f"counter {name}", name, number))

    def _add_endings(self, *, comes_first: bool) -> None:
        for ending in self.domain.endings():
            if ending.comes_first == comes_first:
                condition = self.formula(ending.condition)
                self.rules.append(Rule(ending.reason, len(self.rules), ANY_TIME, condition, ending.winner))

    def _add_trigger(self, trigger: run.Rule, timing: int) -> None:
        turns = [trigger.turn] * (trigger.turn > 0) + [1] * (timing == SET_UP)
        formula = self.formula(trigger.test)
        condition = run.AllHold([formula, *(Atom(self.turn, turn, turn) for turn in turns)])
        as_written = formula.tests[-1] if trigger.is_a_console and isinstance(formula, run.AllHold) else formula
        rule = Rule("", len(self.rules), timing, condition, number=trigger.number, as_written=as_written)
        self.rules.append(rule)
        effects = [effect for effect in trigger.effects if not isinstance(effect, run.ShowMessage)]
        if len(effects) == 1:
            effects = [self.domain.amounts_to(effects[0])]
        for effect in effects:
            if isinstance(effect, run.EndGame):
                rule.name, rule.winner, rule.changes = effect.reason, effect.winner, []
                return
            if isinstance(effect, run.ChangeCounter):
                rule.changes.append(Change(self._counter(effect.counter), effect.amount, effect.adds))
            else:
                rule.changes += self._with_known(self.domain.changes(effect))
        if trigger.mark >= 0:
            rule.mark = trigger.mark
        for victims in dict.fromkeys(each for effect in effects for each in self.domain.victims(effect)):
            caught = run.AllHold([condition, self.formula(victims.condition)])
            self.rules.append(Rule("", len(self.rules), timing, caught, mark=rule.mark, victims=victims))
            # A step's condition has put its pieces in place, and the next stage must find the change made.
            (self.rules[-1] if trigger.is_written else rule).changes += self._with_known(victims.changes)

    def _with_known(self, changes: list[Change]) -> list[Change]:
        return [Change(self.known(change.fluent), change.amount, change.adds) for change in changes]
