"""Conditions that no policy works on, such as on objects, consoles and dice. They may still come about."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, CERTAIN, Atom, Fluent
from engine.core.runtime.state import State
from engine.core.runtime.triggers import Test
from engine.stealers.rules import moves
from engine.stealers.rules.consoles import DieRoll, InUse
from engine.stealers.rules.equipment_triggers import HARMED, ActionTaken, ObjectIs
from engine.stealers.rules.tables import Tables

_STATUSES = ("lies loose", "is carried", "is carried out", "is destroyed")


@final
class Incident(Fluent):
    def __init__(self, key: str, test: Test, words: str) -> None:
        super().__init__(key, 0, 1, ANYONE, ANYONE)
        self.test = test
        self.words = words

    def value(self, state: State) -> i64:
        return i64(not isinstance(self.test, DieRoll) and self.test.holds(state))

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        return CERTAIN // 2 if atom.holds(state) else CERTAIN // 10

    def clause(self, atom: Atom) -> str:
        return self.words if atom.has_floor() else f"it is not so that {self.words}"


def incident(test: Test, tables: Tables, number: i64) -> Incident:
    """`number` sets apart those that are never the same as another."""
    if isinstance(test, ObjectIs):
        state = (
            "is harmed" if test.status == HARMED else "is in its place" if len(test.region) else _STATUSES[test.status]
        )
        key = f"object {test.number} {test.status} {list(test.region)}"
        return Incident(key, test, f"“{tables.objects[test.number].id}” {state}")
    if isinstance(test, InUse):
        place = tables.board.places[test.console.square]
        return Incident(f"console {test.console.number}", test, f"the console at {place} is used")
    if isinstance(test, ActionTaken):
        return Incident(f"action {number}", test, f"the action is “{moves.ACTIONS[test.verb].name}”")
    return Incident(f"die {number}", test, "a die comes up right")
