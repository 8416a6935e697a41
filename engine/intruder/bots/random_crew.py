"""The floor against which other bots are measured."""

from typing import final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.runtime.state import Bot, Seat
from engine.intruder.bots.restrictions import Restrictions


@final
class RandomCrew(Bot):
    """Every legal move that is not banned is as likely as another."""

    def __init__(self, restrictions: Restrictions) -> None:
        self.restrictions = restrictions
        self.seat: Seat | None = None
        self.luck = Stream(0)

    def sit(self, seat: Seat, seed: i64) -> None:
        self.seat = seat
        self.luck = Stream(seed)

    def choose(self) -> i64:
        assert self.seat is not None
        legal = self.seat.legal_moves()
        while True:  # `end` and the defences are never banned
            move = legal[self.luck.below(len(legal))]
            if not self.restrictions.forbid(move):
                return move
