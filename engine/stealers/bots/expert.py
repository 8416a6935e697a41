"""The `expert` bot: in each turn it plays `standard` on in several styles, in imagined games, and follows the best."""

from typing import Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.runtime.state import Bot, Seat
from engine.core.search.successive_halving import WIN, Candidate, successive_halving
from engine.stealers.bots.memory import Memory
from engine.stealers.bots.rollouts import Simulator, StyleCandidate, is_time_to_think, turn_of
from engine.stealers.bots.standard import StandardBot
from engine.stealers.bots.stealers.swarm import GATE
from engine.stealers.bots.stealers.zeal import WILDEST_ZEAL
from engine.stealers.bots.style import Style
from engine.stealers.rules.board import NONE
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.tables import MARINES

_ROLLOUTS_FOR_A_CANDIDATE: Final[i64] = 6
_MOST_CANDIDATES: Final[i64] = 32
_HEAD_START: Final[i64] = WIN // 10  # for the usual style, so that luck alone seldom unseats it
_LEAST_SPREAD: Final[i64] = 140
_WIDEST_SPREAD: Final[i64] = 320
_SEARCHES_TO_CALIBRATE: Final[i64] = 4  # that takes as long as so many
_SEARCHES_FOR_GROUND: Final[i64] = 20
_MOST_FOR_GROUND: Final[i64] = 2500  # rollouts, so that a playtest does not keep its player waiting
_SURE_AFTER: Final[i64] = 20  # whole games without a loss


def _restyled(style: Style, stream: Stream) -> Style:
    """Often far bolder or more careful than `standard` would be."""
    twin = style.clone()
    twin.seed, twin.whims = stream.bits(), stream.bits()
    twin.spread = _LEAST_SPREAD + stream.below(_WIDEST_SPREAD - _LEAST_SPREAD)
    return twin


def _idea_for_marines(style: Style, stream: Stream) -> Style:
    idea = _restyled(style, stream)
    idea.daring = [100, 100, 33, 300][stream.below(4)]
    return idea


def _idea_for_stealers(seat: StealersSeat, style: Style, stream: Stream) -> Style:
    idea = _restyled(style, stream) if stream.below(3) > 0 else style.clone()
    if stream.below(3) == 0:
        idea.entry = stream.below(len(seat.position.tables.entries))
    if stream.below(2) == 0:
        idea.zeal = WILDEST_ZEAL * stream.below(2)
    if stream.below(2) == 0:
        idea.makes_for = stream.below(GATE + 1)
    return idea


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
        self.pilot.planner.join(seat)
        self.pilot.adopt(cast(StealersSeat, seat), self.style, self.memory)

    def choose(self) -> i64:
        seat = self.seat
        assert seat is not None
        if is_time_to_think(seat, self.searched_in):
            self.searched_in = turn_of(seat)
            self._think(seat)
        return self.pilot.choose()

    def _think(self, seat: StealersSeat) -> None:
        """A game that `standard` always wins is left to it."""
        is_a_fight = self.pilot.knowledge.roster.can_fight(seat.position)
        if seat.side == MARINES and is_a_fight:
            # Even in mid-game, or the calibration would depend on where this bot first played from.
            self.simulator.compare_ground(min(self.budget * _SEARCHES_FOR_GROUND, _MOST_FOR_GROUND))
            if turn_of(seat) <= 1:
                self.style.ground = self.simulator.ground
        best = StyleCandidate(self.simulator, seat, self.memory, self.style, self.style)
        if not all(best.wins(self.stream.bits()) for _ in range(min(self.budget, _SURE_AFTER))):
            if is_a_fight:  # or else no rollout asks the network
                self.simulator.calibrate(self.budget * _SEARCHES_TO_CALIBRATE)
            width = min(2 + self.budget // _ROLLOUTS_FOR_A_CANDIDATE, _MOST_CANDIDATES)
            candidates = self._candidates(seat, best, width)
            best.reward = _HEAD_START
            rollouts = self.budget * len(candidates) // width
            best = cast(StyleCandidate, successive_halving(candidates, rollouts, self.stream))
        self.pilot.adopt(seat, best.style, self.memory)

    def _candidates(self, seat: StealersSeat, usual: StyleCandidate, width: i64) -> list[Candidate]:
        """No two play this turn alike."""
        candidates: list[Candidate] = [usual]
        world = self.stream.bits()
        openings = vec[i64]([usual.opening(world)])
        for _ in range(width * 2):
            if seat.side == MARINES:
                idea = _idea_for_marines(self.style, self.stream)
            else:
                idea = _idea_for_stealers(seat, self.style, self.stream)
            candidate = StyleCandidate(self.simulator, seat, self.memory, idea, self.style)
            opening = candidate.opening(world)
            if opening not in openings:
                openings = append(openings, opening)
                candidates.append(candidate)
                if len(candidates) == width:
                    break
        return candidates
