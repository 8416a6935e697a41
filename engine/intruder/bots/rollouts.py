"""A turn's movement as a candidate for successive halving: it is played out in games that the crew imagine."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import MASK, Stream, derive
from engine.core.runtime.state import DRAW, NOBODY, State
from engine.core.search.rollout import CommonRandomNumbers, rollout
from engine.core.search.successive_halving import WIN, Candidate
from engine.intruder.bots.abilities import load_key
from engine.intruder.bots.standard import StandardCrew
from engine.intruder.bots.style import Style
from engine.intruder.rules import moves
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.moves import END
from engine.intruder.rules.terms import CREW_MOVEMENT, CREW_SIDE, PHASES

# Beside a win.
_ALL_HANDS: Final[i64] = 100
_DRAW: Final[i64] = 40
_NEAR_MISS: Final[i64] = 100


@final
class DiceByUse(CommonRandomNumbers):
    """The same growth in the same turn, and the same rolls in the first defence, the second, and so on."""

    def __init__(self, seed: i64) -> None:
        self.seed = seed
        self.defences: i64 = 0
        self.actions: i64 = 0

    def apply(self, world: State, move: i64) -> None:
        assert isinstance(world, IntruderState)
        if move == END:
            self._load(world, 3 * (len(PHASES) * world.turn + world.position.phase))
            world.chance.draws.position = derive(self.seed, -16 * self.defences - world.position.stage)
        elif moves.verb_of(move) == moves.DEFEND:
            self.defences += 1
            self.actions = 0
            self._load(world, 3 * self.defences + 1)
        elif world.position.phase != CREW_MOVEMENT and moves.counter_of(move) != 0:
            self.actions += 1
            self._load(world, 3 * (4096 * self.defences + self.actions) + 2)
        world.apply(move)

    def _load(self, world: State, occasion: i64) -> None:
        world.chance.dice.position = derive(self.seed, occasion)


@final
class TurnPlan(Candidate):
    """The moves that `crew` makes this turn in one style. `later` is the style in which it goes on from there."""

    def __init__(
        self, crew: StandardCrew, world: IntruderState, style: Style, later: Style, seed: i64, idle: i64
    ) -> None:
        super().__init__()
        self.crew = crew
        self.later = later
        team = crew.sit_with(world.seat(CREW_SIDE), style, Stream(seed), idle)
        self.moves = vec[i64]()
        while world.winner == NOBODY:
            move = crew.choose()
            if move == END:
                break
            self.moves = append(self.moves, move)
            world.apply(move)
        self.after = world
        self.idle = team.idle
        self.is_waiting = team.is_keeping_away() and not team.agenda.errands
        # Search has little to add to a run for the shuttles, or to errands where no Intruder can come.
        self.is_settled = team.is_evacuating or team.agenda.is_safe

    def fingerprint(self) -> i64:
        """The same for two plans that differ only in which of two like crew members went where."""
        position = self.after.position
        mark: i64 = len(position.work) + len(position.lying)
        for member in position.crew:
            mark = (mark + derive(load_key(member), 1024 * member.room + member.profile.number)) & MASK
        for counter in position.counters:
            mark = derive(mark, counter.room)
        return mark

    def roll_out(self, seed: i64) -> i64:
        world = self.after.resample(CREW_SIDE, seed)
        world.fate = seed | 1
        length: i64 = 0
        if world.winner == NOBODY:
            self.crew.sit_with(world.seat(CREW_SIDE), self.later, Stream(seed), self.idle)
            self.crew.resume()
            dice = DiceByUse(seed)
            dice.apply(world, END)
            length = rollout(world, self.crew, self.crew, dice, world.position.tables.turn_limit)
        self.record(_reward(world), world.winner == CREW_SIDE)
        return length


def _reward(ending: IntruderState) -> i64:
    """Mostly whether the crew won. Lives saved and Intruders beaten tell plans apart where that does not."""
    position = ending.position
    if ending.winner == CREW_SIDE:
        return WIN - _ALL_HANDS * position.deaths // len(position.crew)
    return (_DRAW if ending.winner == DRAW else 0) + _NEAR_MISS // (1 + position.intruders)
