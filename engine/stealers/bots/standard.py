"""The `standard` bot of either side."""

from typing import cast, final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.runtime.state import Bot, Seat
from engine.stealers.bots.desk import Desk, Scratch
from engine.stealers.bots.hive import Hive
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.marines import MarinePlayer
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.pounce import Pounce
from engine.stealers.bots.reflexes import reflex
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.bots.schemes import SIEGE, Scheme
from engine.stealers.bots.siege.instinct import Judge
from engine.stealers.bots.siege.lines import Lines
from engine.stealers.bots.siege.onslaught import Onslaught
from engine.stealers.bots.stalk import Stalk
from engine.stealers.bots.stealers import StealerPlayer
from engine.stealers.bots.style import USUAL_SPREAD, Dial
from engine.stealers.bots.tactics import Tactics
from engine.stealers.rules.board import NONE
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.tables import MARINES


@final
class StandardBot(Bot):
    def __init__(self, lore: Lore, restrictions: Restrictions) -> None:
        self.lore = lore
        self.restrictions = restrictions
        self.scratch = Scratch(lore)
        self.stalk = Stalk(lore)
        self.judge = Judge(lore.instinct)
        self.lines: Lines | None = None
        self.seat: StealersSeat | None = None
        self.marines: MarinePlayer | None = None
        self.stealers: StealerPlayer | None = None

    def sit(self, seat: Seat, seed: i64) -> None:
        self.adopt(cast(StealersSeat, seat), Scheme(seed, USUAL_SPREAD), Mood())

    def adopt(self, seat: StealersSeat, scheme: Scheme, mood: Mood) -> None:
        """Play on by this scheme."""
        self.seat = seat
        stream = Stream(scheme.seed)
        dial = Dial(stream, scheme.spread)
        self.marines = None
        self.stealers = None
        if seat.side == MARINES:
            desk = Desk(self.lore, self.restrictions, self.scratch, seat, scheme.marine_style(dial), stream)
            self.marines = MarinePlayer(desk, mood)
        else:
            hive = Hive(self.lore, self.restrictions, self.stalk, seat, scheme.stealer_style(dial), stream)
            tactics = self._onslaught(hive) if scheme.posture == SIEGE else Pounce(hive, mood)
            self.stealers = StealerPlayer(hive, mood, tactics)

    def _onslaught(self, hive: Hive) -> Tactics:
        if self.lines is None:
            self.lines = Lines(self.lore)
        return Onslaught(hive, self.lines, self.judge)

    def choose(self) -> i64:
        move = NONE if self.seat is None else reflex(self.seat)
        if move != NONE:
            return move
        marines, stealers = self.marines, self.stealers
        if marines is not None:
            return marines.choose()
        assert stealers is not None
        return stealers.choose()
