"""The `expert` bot: once a turn it plays candidate plans out to the end, in games that this one could be."""

from typing import Final, cast, final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream, derive
from engine.core.runtime.state import DRAW, NOBODY, Bot, Seat
from engine.stealers.bots.atlas import filled
from engine.stealers.bots.limits import Limits
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.standard import StandardBot
from engine.stealers.bots.style import USUAL_SPREAD
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.match import Match, StealersSeat
from engine.stealers.rules.mission import MARINES
from engine.stealers.rules.position import SET_UP, TO_ACT, TO_DEPLOY, TO_REINFORCE

DEFAULT_BUDGET: Final[i64] = 280

_WIN: Final[i64] = 1000
_HORIZON: Final[i64] = 40  # turns
_WIDEST_SPREAD: Final[i64] = 400
_CUPS: Final[i64] = 4


@final
class Candidate:
    def __init__(self, seed: i64, spread: i64) -> None:
        self.seed = seed
        self.spread = spread
        self.total: i64 = 0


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

    def apply(self, game: Match, move: i64) -> None:
        if game.turn != self.turn:
            self.turn = game.turn
            for index in range(_CUPS):
                self.positions[index] = derive(self.world, (game.turn + 2) * _CUPS + index)
        verb = moves.verb_of(move)
        cup: i64 = 0 if verb == moves.ATTACK else 1 if verb == moves.SHOOT else 2 if verb == moves.FLAME else 3
        game.chance.dice.position = self.positions[cup]
        game.apply(move)
        self.positions[cup] = game.chance.dice.position


@final
class ExpertBot(Bot):
    """`budget` is the number of rollouts in one search."""

    def __init__(self, lore: Lore, limits: Limits, budget: i64) -> None:
        self.budget = budget
        self.pilot = StandardBot(lore, limits)  # makes the real moves
        self.double = StandardBot(lore, limits)  # these two play the rollouts
        self.rival = StandardBot(lore, Limits(lore, []))
        self.seat: StealersSeat | None = None
        self.stream = Stream(0)
        self.mood = Mood()
        self.plan = Candidate(0, USUAL_SPREAD)
        self.searched_in: i64 = NONE

    def sit(self, seat: Seat, seed: i64) -> None:
        self.seat = cast(StealersSeat, seat)
        self.stream = Stream(seed)
        self.mood = Mood()
        self.plan = Candidate(self.stream.bits(), USUAL_SPREAD)
        self.searched_in = NONE
        self.pilot.adopt(cast(StealersSeat, seat), self.plan.seed, self.plan.spread, self.mood)

    def choose(self) -> i64:
        seat = self.seat
        assert seat is not None
        position = seat.position
        now = 0 if position.phase == SET_UP else seat.turn()
        decision = position.decision
        if now != self.searched_in and (decision == TO_ACT or decision == TO_REINFORCE or decision == TO_DEPLOY):
            self.searched_in = now
            self.plan = self._search(seat)
            self.pilot.adopt(seat, self.plan.seed, self.plan.spread, self.mood)
        return self.pilot.choose()

    def _search(self, seat: StealersSeat) -> Candidate:
        """Successive halving: each round plays all that are left in the same worlds, and drops the worse half."""
        rounds: i64 = 1
        while (4 << rounds) * (rounds + 1) <= self.budget:
            rounds += 1
        field = [Candidate(self.plan.seed, self.plan.spread)]
        while len(field) < 1 << rounds:
            field.append(Candidate(self.stream.bits(), USUAL_SPREAD + self.stream.below(_WIDEST_SPREAD - USUAL_SPREAD)))
        left = self.budget
        while len(field) > 1:
            for _ in range(max(left // (rounds * len(field)), 1)):
                world = self.stream.bits()
                left -= len(field)
                for candidate in field:
                    candidate.total += self._roll_out(seat, candidate, world)
            field = sorted(field, key=_shortfall)[: len(field) // 2]
            rounds -= 1
        return field[0]

    def _roll_out(self, seat: StealersSeat, candidate: Candidate, world: i64) -> i64:
        game = cast(Match, seat.imagine(world))
        side, cups = seat.side, Cups(world)
        self.double.adopt(game.seat(side), candidate.seed, candidate.spread, self.mood.clone())
        self.rival.sit(game.seat(1 - side), derive(world, 0))
        last_turn = game.turn + _HORIZON
        while game.winner == NOBODY and game.turn < last_turn:
            cups.apply(game, self.double.choose() if game.position.decider == side else self.rival.choose())
        return _score(seat, game)


def _score(seat: StealersSeat, game: Match) -> i64:
    """Survivors and kills tell near misses from routs, and a sooner win is a surer one."""
    survivors: i64 = len(game.position.marines)
    for left in game.position.exited:
        survivors += left
    kills = min(game.position.kills - seat.position.kills, 48)
    margin = (survivors * 16 + kills) * _WIN // (80 * (len(seat.position.marines) + 1))
    score = margin if seat.side == MARINES else -margin
    if game.winner == seat.side:
        return score + _WIN - (game.turn - seat.turn()) * 4
    return score + (_WIN // 8 if game.winner == DRAW or game.winner == NOBODY else 0)


def _shortfall(candidate: Candidate) -> int:
    return -candidate.total
