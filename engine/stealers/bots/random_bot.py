"""The floor of the ladder."""

from typing import final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.runtime.state import Bot, Seat


@final
class RandomBot(Bot):
    def __init__(self) -> None:
        self.seat: Seat | None = None
        self.stream = Stream(0)

    def sit(self, seat: Seat, seed: i64) -> None:
        self.seat = seat
        self.stream = Stream(seed)

    def choose(self) -> i64:
        assert self.seat is not None
        moves = self.seat.legal_moves()
        return moves[self.stream.below(len(moves))]
