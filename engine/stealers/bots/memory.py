"""All that a policy remembers from turn to turn."""

from typing import final

from mypy_extensions import i64

from engine.stealers.bots.strongpoints import Strongpoint
from engine.stealers.rules.board import NONE


@final
class Memory:
    def __init__(self) -> None:
        self.idle_turns: i64 = 0  # how long its side has been getting nowhere
        self.mark: i64 = NONE  # how things stood at its last progress
        self.tasks: i64 = 0  # a fingerprint of those that the mark measures
        self.turn: i64 = 0
        self.hunting = False
        self.has_chosen_ground = False  # for the present siege
        self.was_besieged = False
        self.strongpoint: Strongpoint | None = None  # where the Marines dig in, if not where they stand
        self.right_of_way: i64 = NONE  # the runner for whom the others stand aside, until he arrives

    def note(self, turn: i64, mark: i64, has_progressed: bool) -> None:
        """Only the first call of a turn counts."""
        if turn != self.turn:
            self.turn = turn
            if has_progressed or self.mark == NONE:
                self.idle_turns //= 2
                self.mark = mark
            else:
                self.idle_turns += 1

    def note_tasks(self, fingerprint: i64) -> None:
        """New tasks are progress, and the way to them cannot be compared with the way to the old ones."""
        if fingerprint != self.tasks:
            self.tasks, self.mark = fingerprint, NONE

    def clone(self) -> "Memory":
        twin = Memory()
        twin.idle_turns, twin.mark, twin.turn, twin.hunting = self.idle_turns, self.mark, self.turn, self.hunting
        twin.right_of_way, twin.was_besieged, twin.tasks = self.right_of_way, self.was_besieged, self.tasks
        twin.has_chosen_ground, twin.strongpoint = self.has_chosen_ground, self.strongpoint
        return twin
