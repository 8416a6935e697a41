"""The `expert` bot: once a turn it plays candidate plans out to the end, in games that this one could be."""

from typing import Final, cast, final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream, derive
from engine.core.runtime.state import DRAW, NOBODY, Bot, Seat
from engine.stealers.bots.limits import Limits
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.standard import USUAL_SPREAD, StandardBot
from engine.stealers.rules.board import NONE
from engine.stealers.rules.match import Match, StealersSeat
from engine.stealers.rules.mission import MARINES
from engine.stealers.rules.position import SET_UP, TO_ACT, TO_DEPLOY, TO_REINFORCE

DEFAULT_BUDGET: Final[i64] = 200

_WIN: Final[i64] = 1000
_HORIZON: Final[i64] = 40  # turns


@final
class Candidate:
    def __init__(self, seed: i64, spread: i64) -> None:
        self.seed = seed
        self.spread = spread
        self.total: i64 = 0


@final
class ExpertBot(Bot):
    """`budget` is the number of rollouts in one search."""

    def __init__(self, lore: Lore, limits: Limits, budget: i64) -> None:
        self.lore = lore
        self.budget = budget
        self.pilot = StandardBot(lore, limits)
        self.double = StandardBot(lore, limits)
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
        tuning = self.lore.tuning
        rounds += tuning.get("x_rounds", 0)
        field = [Candidate(self.plan.seed, self.plan.spread)]
        while len(field) < 1 << rounds:
            field.append(Candidate(self.stream.bits(), USUAL_SPREAD + self.stream.below(tuning.get("x_spread", 300))))
        while len(field) > 1:
            for _ in range(max(self.budget // (rounds * len(field)), 1)):
                world = self.stream.bits()
                for candidate in field:
                    candidate.total += self._roll_out(seat, candidate, world)
            field = sorted(field, key=_shortfall)[: len(field) // 2]
        return field[0]

    def _roll_out(self, seat: StealersSeat, candidate: Candidate, world: i64) -> i64:
        game = cast(Match, seat.imagine(world))
        side = seat.side
        mood = self.mood.clone()
        self.double.adopt(game.seat(side), candidate.seed, candidate.spread, mood)
        self.rival.sit(game.seat(1 - side), derive(world, 0))
        last_turn = game.turn + _HORIZON
        tame: i64 = self.lore.tuning.get("x_tame", -1)
        early: i64 = NONE
        while game.winner == NOBODY and game.turn < last_turn:
            if early == NONE and game.turn > seat.turn() + 1:
                early = _material(game)
            if tame >= 0 and game.turn > seat.turn():
                self.double.adopt(game.seat(side), candidate.seed, tame, mood)
                tame = -1
            game.apply(self.double.choose() if game.position.decider == side else self.rival.choose())
        # Marines left alive tell near misses from routs, and a sooner win is a surer one.
        late = _material(game)
        margin = late * self.lore.tuning.get("x_margin", 20) + (
            late if early == NONE else early
        ) * self.lore.tuning.get("x_early", 0)
        margin = margin * _WIN // (1600 * (len(seat.position.marines) + 1))
        score = margin if side == MARINES else -margin
        if game.winner == side:
            return score + _WIN - (game.turn - seat.turn()) * 4
        return score + (_WIN // 4 if game.winner == DRAW or game.winner == NOBODY else 0)


def _material(game: Match) -> i64:
    """In sixteenths of a Marine."""
    survivors: i64 = len(game.position.marines)
    for left in game.position.exited:
        survivors += left
    return survivors * 16 + game.position.kills


def _shortfall(candidate: Candidate) -> int:
    return -candidate.total
