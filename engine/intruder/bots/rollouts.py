"""Playing a plan out to the end, in games that the crew imagine."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream, derive
from engine.core.runtime.state import DRAW, NOBODY
from engine.intruder.bots.council import Council
from engine.intruder.bots.standard import StandardCrew
from engine.intruder.bots.style import Style
from engine.intruder.rules import moves
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.moves import END
from engine.intruder.rules.terms import CREW_SIDE, PHASES

WIN: Final[i64] = 1000
_ALL_HANDS: Final[i64] = 100
_DRAW: Final[i64] = 40
_NEAR_MISS: Final[i64] = 100


@final
class Plan:
    """This turn's movement, the position that it leads to, and the style in which the crew would go on from there."""

    def __init__(self, steps: vec[i64], after: IntruderState, style: Style, council: Council) -> None:
        self.steps = steps
        self.after = after
        self.style = style
        self.idle = council.idle
        self.is_waiting = council.is_biding_time()
        self.is_evacuating = council.evacuating
        self.worth: i64 = 0


@final
class Fortune:
    """Keeps the luck of one imagined game the same under every plan, although the plans roll different numbers of dice:
    the same growth in the same turn, and the same rolls in the first defence, the second, and so on."""

    def __init__(self, seed: i64) -> None:
        self.seed = seed
        self.defences: i64 = 0
        self.actions: i64 = 0

    def load_dice(self, world: IntruderState, move: i64) -> None:
        verb = moves.verb_of(move)
        if verb == END:
            occasion = 3 * (len(PHASES) * world.turn + world.position.phase)
            world.chance.draws.position = derive(self.seed, -16 * self.defences - world.position.stage)
        elif verb == moves.DEFEND:
            self.defences += 1
            self.actions = 0
            occasion = 3 * self.defences + 1
        elif verb >= moves.ATTACK and verb <= moves.CATCH:
            self.actions += 1
            occasion = 3 * (4096 * self.defences + self.actions) + 2
        else:
            return
        world.chance.dice.position = derive(self.seed, occasion)


def draft(crew: StandardCrew, world: IntruderState, style: Style, later: Style, seed: i64, idle: i64) -> Plan:
    """Let a crew make this turn's movement in an imagined game."""
    council = crew.sit_with(world.seat(CREW_SIDE), style, Stream(seed), idle)
    steps = vec[i64]()
    while world.winner == NOBODY:
        move = crew.choose()
        if move == END:
            break
        steps = append(steps, move)
        world.apply(move)
    return Plan(steps, world, later, council)


def play_on(crew: StandardCrew, plan: Plan, seed: i64) -> IntruderState:
    """One way in which the game might end after this plan."""
    world = plan.after.resample(CREW_SIDE, seed)
    world.fate = seed | 1
    crew.sit_with(world.seat(CREW_SIDE), plan.style, Stream(seed), plan.idle)
    fortune = Fortune(seed)
    move = END
    while world.winner == NOBODY:
        fortune.load_dice(world, move)
        world.apply(move)
        move = crew.choose() if world.winner == NOBODY else END
    return world


def worth_of(ending: IntruderState) -> i64:
    """Mostly whether the crew won. Lives saved and Intruders beaten tell plans apart where that does not."""
    position = ending.position
    if ending.winner == CREW_SIDE:
        return WIN - _ALL_HANDS * position.deaths // len(position.crew)
    return (_DRAW if ending.winner == DRAW else 0) + _NEAR_MISS // (1 + position.intruders)
