"""The expert crew: each turn it drafts many plans, and plays them out in games that it imagines."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import MASK, Stream, derive
from engine.core.runtime.state import Bot, Seat
from engine.intruder.bots.ideas import departure, doctrines
from engine.intruder.bots.rollouts import WIN, Plan, draft, play_on, worth_of
from engine.intruder.bots.standard import StandardCrew
from engine.intruder.bots.style import Style
from engine.intruder.rules.interface import IntruderSeat, IntruderState
from engine.intruder.rules.moves import END
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import CREW_MOVEMENT

# Rollouts for each turn's movement. Choosing a doctrine takes some more, in proportion.
DEFAULT_BUDGET: Final = 1000
_ROLLOUTS_FOR_A_PLAN: Final[i64] = 70
# A plan that departs from the doctrine must do better by this much, so that luck alone seldom makes it the choice.
_HEAD_START: Final[i64] = 2 * WIN


def _fingerprint(position: Position) -> i64:
    """The same for two positions that differ only in which of two like crew members went where."""
    mark: i64 = len(position.work) + len(position.lying)
    for member in position.crew:
        mark = (mark + derive(member.load, 3 * member.room + member.role)) & MASK
    for counter in position.counters:
        mark = derive(mark, counter.room)
    return mark


def _demerit(plan: Plan) -> int:
    return -plan.worth


@final
class ExpertCrew(Bot):
    """`hands` makes the moves that need no search, and `scout` plays the imagined games."""

    def __init__(self, hands: StandardCrew, scout: StandardCrew, budget: i64) -> None:
        self.hands = hands
        self.scout = scout
        self.budget = budget
        self.seat: IntruderSeat | None = None
        self.luck = Stream(0)
        self.doctrines: list[Style] = []
        self.doctrine = Style()
        # What the doctrine was chosen for.
        self.situation: i64 = -1
        self.idle: i64 = 0
        self.planned_turn: i64 = 0
        self.steps = vec[i64]()
        self.made: i64 = 0

    def sit(self, seat: Seat, seed: i64) -> None:
        assert isinstance(seat, IntruderSeat)
        self.seat = seat
        self.luck = Stream(seed)
        self.doctrines = doctrines(seat.position.tables, self.hands.aims)
        self.doctrine = self.doctrines[0]
        self.situation = -1
        self.idle = 0
        self.planned_turn = 0
        self.hands.sit_with(seat, self.doctrine, self.luck, 0)

    def choose(self) -> i64:
        seat = self.seat
        assert seat is not None
        if seat.position.phase != CREW_MOVEMENT:
            return self.hands.choose()
        if self.planned_turn != seat.turn():
            self._review_doctrine(seat)
            plan = self._plan_turn(seat)
            self.planned_turn, self.steps, self.made, self.idle = seat.turn(), plan.steps, 0, plan.idle
        while self.made < len(self.steps):
            self.made += 1
            # A trigger may have changed the table since the plan was made.
            if self.steps[self.made - 1] in seat.legal_moves():
                return self.steps[self.made - 1]
        self.hands.sit_with(seat, self.doctrine, self.luck, self.idle)
        return END

    def _draft(self, seat: IntruderSeat, style: Style, later: Style) -> Plan:
        world = seat.imagine(self.luck.bits())
        assert isinstance(world, IntruderState)
        return draft(self.scout, world, style, later, self.luck.bits(), self.idle)

    def _review_doctrine(self, seat: IntruderSeat) -> None:
        """Choose again how to play the rest of the game, whenever the Intruders or the odds have changed."""
        position = seat.position
        situation = derive(position.stage, derive(position.powers, 1024 * position.intruders + position.deaths))
        if situation != self.situation:
            others = [style for style in self.doctrines if style is not self.doctrine]
            plans = [self._draft(seat, style, style) for style in [self.doctrine, *others]]
            self.doctrine = self._best(plans, self.budget * 2 if self.planned_turn == 0 else self.budget // 2).style
            self.situation = situation

    def _plan_turn(self, seat: IntruderSeat) -> Plan:
        usual = self._draft(seat, self.doctrine, self.doctrine)
        if usual.is_evacuating or (usual.is_waiting and len(usual.steps) == 0):
            return usual
        # While the crew wait, little is at stake and every rollout is long.
        budget = self.budget // 3 if usual.is_waiting else self.budget
        wanted = 2 + budget // _ROLLOUTS_FOR_A_PLAN
        plans = [usual]
        seen = vec[i64]([_fingerprint(usual.after.position)])
        for _ in range(4 * wanted):
            plan = self._draft(seat, departure(seat.position, self.doctrine, self.luck), self.doctrine)
            mark = _fingerprint(plan.after.position)
            if mark not in seen:
                seen = append(seen, mark)
                plans.append(plan)
            if len(plans) == wanted:
                break
        return self._best(plans, budget * len(plans) // wanted)

    def _best(self, plans: list[Plan], budget: i64) -> Plan:
        """Successive halving, in which the first plan starts ahead. All are tried in the same imagined games."""
        plans[0].worth = _HEAD_START
        rounds: i64 = 0
        while (1 << rounds) < len(plans):
            rounds += 1
        seed = self.luck.bits()
        tried: i64 = 0
        while len(plans) > 1:
            games = max(1, budget // (rounds * len(plans)))
            for plan in plans:
                for game in range(tried, tried + games):
                    plan.worth += worth_of(play_on(self.scout, plan, derive(seed, game)))
            tried += games
            plans = sorted(plans, key=_demerit)[: (len(plans) + 1) // 2]
        return plans[0]
