"""The `expert` bot: in each turn it plays candidate schemes out to the end, and follows the best."""

from typing import Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.runtime.state import Bot, Seat
from engine.stealers.bots.hive import Hive, turn_of
from engine.stealers.bots.ideas import idea
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.bots.rollouts import WIN, Candidate, Imagination, is_time_to_think
from engine.stealers.bots.schemes import AMBUSH, DUG_IN, PLAIN, SIEGE, STARVE, STORM, Scheme
from engine.stealers.bots.standard import StandardBot
from engine.stealers.bots.style import USUAL_SPREAD
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.position import TO_ACT, Position
from engine.stealers.rules.tables import MARINES, STEALERS

DEFAULT_BUDGET: Final[i64] = 280

_STEADY_SPREAD: Final[i64] = 20  # of the style that a posture begins with
_ROLLOUTS_FOR_A_CANDIDATE: Final[i64] = 16
_LONG_ROLLOUT: Final[i64] = 400  # moves: a longer one counts for so much more, so that no search takes long
_WIDEST_FIELD: Final[i64] = 20
_HEAD_START: Final[i64] = 3 * WIN // 2  # for the scheme in hand, so that luck alone seldom unseats it
_SURE_AFTER: Final[i64] = 30  # rollouts without a loss
# In a siege plans differ by a few points, and it takes more rollouts to tell them apart. They are also the shorter
# the nearer the deadline, so a search gets the budget times this many turns, over those that a rollout lasts.
_SIEGE_TURNS: Final[i64] = 18
_INSTINCT_TURNS: Final[i64] = 9  # its rollouts take twice as long
_LONG_SIEGE: Final[i64] = 10
_MOST_SEARCHES: Final[i64] = 4  # in one turn


def _shortfall(candidate: Candidate) -> int:
    return -candidate.total


def _defence_of(position: Position) -> i64:
    """Falls when a Marine dies, or loses his overwatch."""
    defence: i64 = 0
    for marine in position.marines:
        defence += 17 if marine.overwatch else 16
    return defence


def _posture_for(hive: Hive) -> i64:
    if hive.kills_count:
        return STARVE
    if len(hive.position.undeployed) > 0:
        return AMBUSH
    return SIEGE if hive.lore.aims.is_siege() else STORM if hive.do_they_wait() else AMBUSH


@final
class ExpertBot(Bot):
    """`budget` is the number of rollouts in one search, except in a siege."""

    def __init__(self, lore: Lore, restrictions: Restrictions, budget: i64) -> None:
        self.budget = budget
        self.aims = lore.aims
        self.pilot = StandardBot(lore, restrictions)  # makes the real moves
        self.imagination = Imagination(lore, restrictions)
        self.seat: StealersSeat | None = None
        self.stream = Stream(0)
        self.mood = Mood()
        self.scheme = Scheme(0, USUAL_SPREAD)
        self.called_for = PLAIN  # the posture that suits what the Marines are doing
        self.searched_in: i64 = NONE  # the turn
        self.searches: i64 = 0  # in that turn
        self.defence: i64 = 0  # at the last of them

    def sit(self, seat: Seat, seed: i64) -> None:
        self.seat = cast(StealersSeat, seat)
        self.stream = Stream(seed)
        self.mood = Mood()
        self.called_for = DUG_IN if seat.side == MARINES and self.aims.need_only_last() else PLAIN
        is_plain = seat.side == MARINES and self.called_for == PLAIN
        self.scheme = Scheme(self.stream.bits(), USUAL_SPREAD if is_plain else _STEADY_SPREAD)
        self.scheme.posture = self.called_for
        self.searched_in = NONE
        self.imagination.hunch.reset(i64(0) if seat.side == MARINES else self.budget // 2, self.stream)
        self.pilot.adopt(cast(StealersSeat, seat), self.scheme, self.mood)

    def choose(self) -> i64:
        seat = self.seat
        assert seat is not None
        if is_time_to_think(seat, self.searched_in):
            self.searched_in, self.searches = turn_of(seat), 0
            self._size_up(seat)
            self._think(seat)
        elif self._has_breached(seat):
            self._think(seat)
        move = self.pilot.choose()
        if move == moves.END and seat.side == STEALERS:
            self.imagination.hunch.remember(seat)
        return move

    def _size_up(self, seat: StealersSeat) -> None:
        stealers = self.pilot.stealers
        if stealers is not None:
            stealers.hive.survey()
            posture = _posture_for(stealers.hive)
            if posture != self.called_for:
                self.called_for = self.scheme.posture = posture
            self.imagination.hunch.review(seat, self.stream.bits())

    def _besieges(self) -> bool:
        return self.called_for == SIEGE or self.called_for == STORM

    def _has_breached(self, seat: StealersSeat) -> bool:
        """A siege turns on what is made of a jam or a death, and the turn's first search could not know of it."""
        if not self._besieges() or self.searches == _MOST_SEARCHES or seat.position.decision != TO_ACT:
            return False
        return _defence_of(seat.position) < self.defence

    def _think(self, seat: StealersSeat) -> None:
        budget = self.budget
        if self._besieges() or self.called_for == DUG_IN:
            turns = _INSTINCT_TURNS if self.called_for == SIEGE else _SIEGE_TURNS
            budget = budget * turns // min(max(self.aims.deadline - seat.turn(), 0) + 2, _LONG_SIEGE)
        width = min(2 + budget // _ROLLOUTS_FOR_A_CANDIDATE, _WIDEST_FIELD)
        field = self._field(seat, width)
        best = self._best(seat, field, budget * len(field) // width)
        self.scheme = best.later
        self.searches += 1
        self.defence = _defence_of(seat.position)
        self.pilot.adopt(seat, best.now, self.mood)

    def _field(self, seat: StealersSeat, width: i64) -> list[Candidate]:
        """The scheme in hand comes first. An idea that would change nothing in this turn can wait for the next."""
        field = [Candidate(self.scheme, self.scheme)]
        world = self.stream.bits()
        openings = vec[i64]([self.imagination.opening_of(seat, field[0], self.mood, world)])
        for _ in range(width * 3):
            candidate = idea(seat, self.scheme, self.called_for, self.stream)
            opening = self.imagination.opening_of(seat, candidate, self.mood, world)
            if self._besieges() and opening != openings[0]:
                opening += candidate.later.zero_hour  # every wait begins alike, and only a long one may pay
            if opening not in openings:
                openings = append(openings, opening)
                field.append(candidate)
                if len(field) == width:
                    break
        return field

    def _best(self, seat: StealersSeat, field: list[Candidate], budget: i64) -> Candidate:
        """Successive halving: each round plays all that are left in the same worlds, and drops the worse half."""
        field[0].total = _HEAD_START
        rounds: i64 = 0
        while 1 << rounds < len(field):
            rounds += 1
        worlds: i64 = 0
        left = budget * _LONG_ROLLOUT
        while len(field) > 1 and (worlds < _SURE_AFTER or field[0].losses > 0):
            for_later = left - max(left // rounds, 1)
            while left > for_later:
                world = self.stream.bits()
                worlds += 1
                for candidate in field:
                    left -= max(self.imagination.roll_out(seat, candidate, self.mood, world), _LONG_ROLLOUT)
            field = sorted(field, key=_shortfall)[: (len(field) + 1) // 2]
            rounds -= 1
        return field[0]
