"""Playing a candidate's schemes out to the end, in a game that this one could be."""

from typing import Final, cast, final

from mypy_extensions import i64

from engine.core.runtime.chance import MASK, derive
from engine.core.runtime.state import DRAW, NOBODY
from engine.stealers.bots.atlas import filled
from engine.stealers.bots.hive import turn_of
from engine.stealers.bots.hunch import Hunch
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.bots.schemes import Scheme
from engine.stealers.bots.standard import StandardBot
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.interface import StealersSeat, StealersState
from engine.stealers.rules.position import TO_ACT, TO_DEPLOY, TO_REINFORCE
from engine.stealers.rules.tables import MARINES

WIN: Final[i64] = 1000
_HORIZON: Final[i64] = 40  # turns
_CUPS: Final[i64] = 4


@final
class Candidate:
    """One scheme for this turn and one, most often the same, for the rest of the game."""

    def __init__(self, now: Scheme, later: Scheme) -> None:
        self.now = now
        self.later = later
        self.total: i64 = 0
        self.losses: i64 = 0


@final
class Cups:
    """An imagined game's dice, kept apart by turn and by use.

    Two plans that are tried in the same world then have the same luck in their first close combat of a turn, however
    many shots came before it, so that fewer rollouts tell them apart.
    """

    def __init__(self, world: i64) -> None:
        self.world = world
        self.turn: i64 = NONE
        self.positions = filled(_CUPS, 0)

    def apply(self, game: StealersState, move: i64) -> None:
        if game.turn != self.turn:
            self.turn = game.turn
            for index in range(_CUPS):
                self.positions[index] = derive(self.world, (game.turn + 2) * _CUPS + index)
        verb = moves.verb_of(move)
        cup: i64 = 0 if verb == moves.ATTACK else 1 if verb == moves.SHOOT else 2 if verb == moves.FLAME else 3
        game.chance.dice.position = self.positions[cup]
        game.apply(move)
        self.positions[cup] = game.chance.dice.position


def is_time_to_think(seat: StealersSeat, thought_in: i64) -> bool:
    """At a side's first decision of a turn that is no mere reaction."""
    decision = seat.position.decision
    return (decision == TO_ACT or decision == TO_REINFORCE or decision == TO_DEPLOY) and turn_of(seat) != thought_in


@final
class Imagination:
    """`double` plays this side in imagined games, and `rival` the other, as `hunch` expects it to."""

    def __init__(self, lore: Lore, restrictions: Restrictions) -> None:
        self.double = StandardBot(lore, restrictions)
        self.rival = StandardBot(lore, Restrictions(lore, []))
        self.hunch = Hunch(self.rival, self.double)
        self.length: i64 = 0  # the last imagined game's moves, and a digest of them
        self.digest: i64 = 0

    def _play(self, seat: StealersSeat, candidate: Candidate, mood: Mood, world: i64, turns: i64) -> StealersState:
        """The double takes up its scheme afresh in each turn, as the real bot does, so that their whims are alike."""
        game, side, cups, mood = cast(StealersState, seat.imagine(world)), seat.side, Cups(world), mood.clone()
        own = game.seat(side)
        self.double.adopt(own, candidate.now, mood)
        self.hunch.seat_rival(game.seat(1 - side), world)
        thought_in = turn_of(seat)
        end = thought_in + turns
        self.length = self.digest = 0
        while game.winner == NOBODY and turn_of(own) < end:
            if game.position.decider != side:
                move = self.rival.choose()
            else:
                if is_time_to_think(own, thought_in):
                    thought_in = turn_of(own)
                    self.double.adopt(own, candidate.later, mood)
                move = self.double.choose()
            self.length += 1
            self.digest = (self.digest * 31 + move) & (MASK >> 8)
            cups.apply(game, move)
        return game

    def opening_of(self, seat: StealersSeat, candidate: Candidate, mood: Mood, world: i64) -> i64:
        """The same for two candidates that play the rest of this turn alike."""
        self._play(seat, candidate, mood, world, 1)
        return self.digest

    def roll_out(self, seat: StealersSeat, candidate: Candidate, mood: Mood, world: i64) -> i64:
        """Adds the result to the candidate's. Returns the number of moves."""
        game = self._play(seat, candidate, mood, world, _HORIZON)
        candidate.total += _score(seat, game)
        candidate.losses += 0 if game.winner == seat.side else 1
        return self.length


def _score(seat: StealersSeat, game: StealersState) -> i64:
    """Survivors and kills tell near misses from routs, and a sooner win is a surer one."""
    survivors: i64 = len(game.position.marines)
    for left in game.position.exited:
        survivors += left
    kills = min(game.position.kills - seat.position.kills, 48) if seat.side == MARINES else i64(0)
    margin = (survivors * 16 + kills) * WIN // (80 * (len(seat.position.marines) + 1))
    score = margin if seat.side == MARINES else -margin
    if game.winner == seat.side:
        return score + WIN - (game.turn - seat.turn()) * 4
    return score + (WIN // 8 if game.winner == DRAW or game.winner == NOBODY else 0)
