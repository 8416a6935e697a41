"""The `expert` bot: in each turn it plays `standard` on in several styles, in imagined games, and follows the best."""

from typing import Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.runtime.state import Bot, Seat
from engine.core.search.successive_halving import WIN, Candidate, successive_halving
from engine.stealers.bots.memory import Memory
from engine.stealers.bots.rollouts import Simulator, StyleCandidate, is_time_to_think, turn_of
from engine.stealers.bots.routes import VARIANTS
from engine.stealers.bots.standard import StandardBot
from engine.stealers.bots.style import Style
from engine.stealers.rules.board import NONE
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.tables import MARINES

DEFAULT_BUDGET: Final[i64] = 100

_ROLLOUTS_FOR_A_CANDIDATE: Final[i64] = 12
_MOST_CANDIDATES: Final[i64] = 20
_HEAD_START: Final[i64] = WIN  # for the style in hand, so that luck alone seldom unseats it
_LEAST_SPREAD: Final[i64] = 60
_WIDEST_SPREAD: Final[i64] = 240
_LONGEST_WAIT: Final[i64] = 6  # turns to a zero hour


def _restyled(style: Style, stream: Stream) -> Style:
    """Often far bolder or more careful than `standard` would be."""
    twin = style.clone()
    twin.seed, twin.whims = stream.bits(), stream.bits()
    twin.spread = _LEAST_SPREAD + stream.below(_WIDEST_SPREAD - _LEAST_SPREAD)
    return twin


def _idea_for_marines(style: Style, stream: Stream) -> tuple[Style, Style]:
    """For this turn, and for the rest of the game."""
    what = stream.below(8)
    if what < 2:
        later = style.clone()
        later.route = stream.below(VARIANTS)
        return later, later
    now = _restyled(style, stream)
    if what < 4:
        return now, now
    now.daring = [100, 100, 33, 300][stream.below(4)]
    return now, style


def _idea_for_stealers(seat: StealersSeat, style: Style, stream: Stream) -> tuple[Style, Style]:
    what, turn = stream.below(8), turn_of(seat)
    now = _restyled(style, stream) if what >= 4 else style.clone()
    if what < 2:
        now.entry = stream.below(len(seat.position.tables.entries) + 1) - 1
    elif what == 2:
        now.zero_hour = turn + stream.below(2)
    elif what == 3:
        wait = stream.below(_LONGEST_WAIT + 1)
        now.zero_hour = 0 if wait == 0 else turn + wait
    return now, now if what == 3 or what == 4 else style


@final
class ExpertBot(Bot):
    """`pilot` makes the real moves. `budget` is the number of rollouts in one search."""

    def __init__(self, pilot: StandardBot, simulator: Simulator, budget: i64) -> None:
        self.pilot = pilot
        self.simulator = simulator
        self.budget = budget
        self.seat: StealersSeat | None = None
        self.stream = Stream(0)
        self.memory = Memory()
        self.style = Style(pilot.table, 0, 0)
        self.searched_in: i64 = NONE  # the turn

    def sit(self, seat: Seat, seed: i64) -> None:
        self.seat = cast(StealersSeat, seat)
        self.stream = Stream(seed)
        self.memory = Memory()
        self.style = Style(self.pilot.table, self.stream.bits(), 0)
        self.searched_in = NONE
        self.pilot.adopt(cast(StealersSeat, seat), self.style, self.memory)

    def choose(self) -> i64:
        seat = self.seat
        assert seat is not None
        if is_time_to_think(seat, self.searched_in):
            self.searched_in = turn_of(seat)
            self._think(seat)
        return self.pilot.choose()

    def _think(self, seat: StealersSeat) -> None:
        width = min(2 + self.budget // _ROLLOUTS_FOR_A_CANDIDATE, _MOST_CANDIDATES)
        candidates = self._candidates(seat, width)
        candidates[0].reward = _HEAD_START
        best = cast(StyleCandidate, successive_halving(candidates, self.budget * len(candidates) // width, self.stream))
        self.style = best.later
        self.pilot.adopt(seat, best.now, self.memory)

    def _candidates(self, seat: StealersSeat, width: i64) -> list[Candidate]:
        """The style in hand comes first. An idea that would change nothing in this turn can wait for the next."""
        first = StyleCandidate(self.simulator, seat, self.memory, self.style, self.style)
        candidates: list[Candidate] = [first]
        world = self.stream.bits()
        openings = vec[i64]([first.opening(world)])
        for _ in range(width * 3):
            if seat.side == MARINES:
                now, later = _idea_for_marines(self.style, self.stream)
            else:
                now, later = _idea_for_stealers(seat, self.style, self.stream)
            candidate = StyleCandidate(self.simulator, seat, self.memory, now, later)
            opening = candidate.opening(world)
            if opening not in openings:
                openings = append(openings, opening)
                candidates.append(candidate)
                if len(candidates) == width:
                    break
        return candidates
