"""All that a standard bot remembers from turn to turn."""

from typing import final

from mypy_extensions import i64

from engine.stealers.rules.board import NONE


@final
class Mood:
    def __init__(self) -> None:
        self.idle_turns: i64 = 0  # how long it has been getting nowhere
        self.mark: i64 = NONE  # how things stood at its last progress
        self.turn: i64 = 0
        self.hunting = False

    def note(self, turn: i64, mark: i64, progress: bool) -> None:
        if turn != self.turn:
            self.turn = turn
            if progress or self.mark == NONE:
                self.idle_turns >>= 1
                self.mark = mark
            else:
                self.idle_turns += 1

    def clone(self) -> "Mood":
        twin = Mood()
        twin.idle_turns, twin.mark, twin.turn, twin.hunting = self.idle_turns, self.mark, self.turn, self.hunting
        return twin
