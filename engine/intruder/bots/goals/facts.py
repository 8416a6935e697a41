"""Fluents of what is either so or not: of a person, a named counter, a die, a power or a stowaway."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, Atom, Fluent
from engine.core.runtime.state import State
from engine.core.runtime.triggers import Test
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.rules.conditions import DieRoll, PersonIs
from engine.intruder.rules.terms import THE_DRAWN


@final
class Fact(Fluent):
    """1 while the crew know that a condition holds. It rolls no die and reads no secret."""

    def __init__(self, test: Test, key: str) -> None:
        super().__init__(key, 0, 1, ANYONE, ANYONE)
        self.test = test

    def value(self, state: State) -> i64:
        test, position = self.test, position_of(state)
        if isinstance(test, PersonIs) and test.person == THE_DRAWN:
            return 1 if all(test.fits(position, position.crew[each]) for each in position.suspects) else 0
        return 1 if not isinstance(test, DieRoll) and test.holds(state) else 0

    def clause(self, atom: Atom) -> str:
        return "a trigger’s condition holds" if atom.admits(1) else "a trigger’s condition does not hold"
