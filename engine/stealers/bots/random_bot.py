"""The floor of the ladder: every move that it may make is as likely as any other."""

from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.runtime.state import Bot, Seat
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.rules.interface import StealersSeat


@final
class RandomBot(Bot):
    def __init__(self, restrictions: Restrictions) -> None:
        self.restrictions = restrictions
        self.seat: StealersSeat | None = None
        self.stream = Stream(0)

    def sit(self, seat: Seat, seed: i64) -> None:
        self.seat = cast(StealersSeat, seat)
        self.stream = Stream(seed)

    def choose(self) -> i64:
        seat = self.seat
        assert seat is not None
        moves = seat.legal_moves()
        if self.restrictions.any:
            permitted = vec[i64]([move for move in moves if self.restrictions.permit(seat.position, move)])
            if len(permitted) > 0:
                moves = permitted
        return moves[self.stream.below(len(moves))]
