"""Playing a candidate's styles out, in a game that this one could be."""

from typing import Final, cast, final

from mypy_extensions import i64

from engine.core.runtime.chance import MASK, derive
from engine.core.runtime.state import DRAW, NOBODY, Bot, State
from engine.core.search.rollout import CommonRandomNumbers, rollout
from engine.core.search.successive_halving import WIN, Candidate
from engine.stealers.bots.geometry import filled
from engine.stealers.bots.memory import Memory
from engine.stealers.bots.standard import StandardBot
from engine.stealers.bots.style import Style
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.interface import StealersSeat, StealersState
from engine.stealers.rules.position import SET_UP, TO_ACT, TO_DEPLOY, TO_REINFORCE
from engine.stealers.rules.tables import MARINES

_HORIZON: Final[i64] = 40  # turns
_USES: Final[i64] = 4
_MOST_KILLS_COUNTED: Final[i64] = 48


def turn_of(seat: StealersSeat) -> i64:
    """The set-up counts as turn 0."""
    return i64(0) if seat.position.phase == SET_UP else seat.turn()


def is_time_to_think(seat: StealersSeat, thought_in: i64) -> bool:
    """At a side's first decision of a turn that is no mere reaction."""
    decision = seat.position.decision
    return (decision == TO_ACT or decision == TO_REINFORCE or decision == TO_DEPLOY) and turn_of(seat) != thought_in


@final
class DiceByUse(CommonRandomNumbers):
    """A stream for each turn and use: the first close combat of a turn has the same luck, whatever shots came first."""

    def __init__(self, seed: i64) -> None:
        self.seed = seed
        self.turn: i64 = NONE
        self.positions = filled(_USES, 0)
        self.digest: i64 = 0  # of the moves so far

    def apply(self, world: State, move: i64) -> None:
        if world.turn != self.turn:
            self.turn = world.turn
            for use in range(_USES):
                self.positions[use] = derive(self.seed, (world.turn + 2) * _USES + use)
        verb = moves.verb_of(move)
        use = 0 if verb == moves.ATTACK else 1 if verb == moves.SHOOT else 2 if verb == moves.FLAME else 3
        self.digest = (self.digest * 31 + move) & (MASK >> 8)
        world.chance.dice.position = self.positions[use]
        world.apply(move)
        self.positions[use] = world.chance.dice.position


@final
class Simulator:
    """`double` plays the expert's side in imagined games, and `rival` the other."""

    def __init__(self, double: StandardBot, rival: StandardBot) -> None:
        self.double = double
        self.rival = rival


@final
class StyleCandidate(Candidate):
    """One style for this turn, and one for the rest of the game."""

    def __init__(self, simulator: Simulator, seat: StealersSeat, memory: Memory, now: Style, later: Style) -> None:
        super().__init__()
        self.simulator = simulator
        self.seat = seat
        self.memory = memory
        self.now = now
        self.later = later
        self.moves: i64 = 0  # of the last imagined game

    def _play(self, dice: DiceByUse, turns: i64) -> StealersState:
        seat, double, rival = self.seat, self.simulator.double, self.simulator.rival
        world, memory = cast(StealersState, seat.imagine(dice.seed)), self.memory.clone()
        double.adopt(world.seat(seat.side), self.now, memory)
        rival.sit(world.seat(1 - seat.side), derive(dice.seed, 0))
        first: Bot = double if seat.side == MARINES else rival
        second: Bot = rival if seat.side == MARINES else double
        self.moves = rollout(world, first, second, dice, seat.turn())
        if turns > 1 and world.winner == NOBODY:
            if self.later is not self.now:
                double.adopt(world.seat(seat.side), self.later, memory)
            self.moves += rollout(world, first, second, dice, seat.turn() + turns - 1)
        return world

    def opening(self, seed: i64) -> i64:
        """The same for two candidates that play the rest of this turn alike."""
        dice = DiceByUse(seed)
        self._play(dice, 1)
        return dice.digest

    def roll_out(self, seed: i64) -> i64:
        world = self._play(DiceByUse(seed), _HORIZON)
        self.record(_reward(self.seat, world), world.winner == self.seat.side)
        return self.moves


def _reward(seat: StealersSeat, world: StealersState) -> i64:
    """Survivors and kills tell near misses from routs, and a sooner win is a surer one."""
    survivors = len(world.position.marines) + world.position.marines_exited()
    kills = min(world.position.kills - seat.position.kills, _MOST_KILLS_COUNTED) if seat.side == MARINES else i64(0)
    margin = (survivors * 16 + kills) * WIN // (80 * (len(seat.position.marines) + 1))
    reward = margin if seat.side == MARINES else -margin
    if world.winner == seat.side:
        return reward + WIN - (world.turn - seat.turn()) * 4
    return reward + (WIN // 8 if world.winner == DRAW or world.winner == NOBODY else 0)
