"""The `standard` bot of either side."""

from typing import cast, final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.runtime.state import Bot, Seat
from engine.stealers.bots.desk import Desk, Scratch
from engine.stealers.bots.hive import Hive
from engine.stealers.bots.limits import Limits
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.marines import MarinePlayer
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.prowl import Prowl
from engine.stealers.bots.stealers import StealerPlayer
from engine.stealers.bots.style import USUAL_SPREAD, Dial, MarineStyle, StealerStyle
from engine.stealers.rules.match import StealersSeat
from engine.stealers.rules.mission import MARINES


@final
class StandardBot(Bot):
    def __init__(self, lore: Lore, limits: Limits) -> None:
        self.lore = lore
        self.limits = limits
        self.scratch = Scratch(lore)
        self.prowl = Prowl(lore)
        self.marines: MarinePlayer | None = None
        self.stealers: StealerPlayer | None = None

    def sit(self, seat: Seat, seed: i64) -> None:
        self.adopt(cast(StealersSeat, seat), seed, USUAL_SPREAD, Mood())

    def adopt(self, seat: StealersSeat, seed: i64, spread: i64, mood: Mood) -> None:
        """Play on by the plan that `seed` and `spread` stand for: a style, and every whim that follows."""
        stream = Stream(seed)
        dial = Dial(stream, spread)
        self.marines = None
        self.stealers = None
        if seat.side == MARINES:
            desk = Desk(self.lore, self.limits, self.scratch, seat, MarineStyle(dial), stream)
            self.marines = MarinePlayer(desk, mood)
        else:
            hive = Hive(self.lore, self.limits, self.prowl, seat, StealerStyle(dial), stream)
            self.stealers = StealerPlayer(hive, mood)

    def choose(self) -> i64:
        marines, stealers = self.marines, self.stealers
        if marines is not None:
            return marines.choose()
        assert stealers is not None
        return stealers.choose()
