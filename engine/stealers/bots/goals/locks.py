"""Fluents that only triggers move, and that open a way: doors, and the locks on doors and exits."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, Fluent
from engine.core.runtime.state import NOBODY, State
from engine.stealers.bots.goals.forces import position_of
from engine.stealers.rules.board import CLOSED_DOOR, LOCKED
from engine.stealers.rules.tables import Tables


@final
class DoorOpen(Fluent):
    """For a door that only triggers work."""

    def __init__(self, door: i64, place: str, starts_open: bool) -> None:
        super().__init__(f"door {place}", 0, 1, NOBODY, NOBODY)
        self.door = door
        self.place = place
        self.start = i64(starts_open)
        self.is_gate = True

    def value(self, state: State) -> i64:
        return i64(not position_of(state).holds(self.door, CLOSED_DOOR))

    def clause(self, atom: Atom) -> str:
        return f"the door at {self.place} is {'open' if atom.has_floor() else 'closed'}"


@final
class Unlocked(Fluent):
    """`lock` is the cell's flag: `LOCKED` for a door, or `LOCKED_EXIT`."""

    def __init__(self, tables: Tables, square: i64, lock: i64) -> None:
        what = f"the {'door' if lock == LOCKED else 'exit'} at {tables.board.places[square]}"
        super().__init__(f"unlocked {what}", 0, 1, NOBODY, NOBODY)
        self.square = square
        self.lock = lock
        self.what = what
        self.is_gate = True
        self.start = i64(square not in (tables.locked if lock == LOCKED else tables.locked_exits))

    def value(self, state: State) -> i64:
        return i64(not position_of(state).holds(self.square, self.lock))

    def clause(self, atom: Atom) -> str:
        return f"{self.what} is {'unlocked' if atom.has_floor() else 'locked'}"
