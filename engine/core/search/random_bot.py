"""The `random` bot: the floor against which other bots are measured."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.runtime.state import Bot, Seat


class MoveFilter:
    """The legal moves that a bot may make. Each game's restrictions override `permits`."""

    def __init__(self, is_active: bool) -> None:
        self.is_active = is_active

    def permits(self, seat: Seat, move: i64) -> bool:
        return True


@final
class RandomBot(Bot):
    """Every permitted move is as likely as any other. When none is permitted, any legal move is."""

    def __init__(self, restrictions: MoveFilter) -> None:
        self.restrictions = restrictions
        self.seat: Seat | None = None
        self.stream = Stream(0)

    def sit(self, seat: Seat, seed: i64) -> None:
        self.seat = seat
        self.stream = Stream(seed)

    def choose(self) -> i64:
        seat = self.seat
        assert seat is not None
        moves = seat.legal_moves()
        if self.restrictions.is_active:
            permitted = vec[i64]([move for move in moves if self.restrictions.permits(seat, move)])
            if len(permitted) > 0:
                moves = permitted
        return moves[self.stream.below(len(moves))]
