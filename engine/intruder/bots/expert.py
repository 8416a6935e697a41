"""The `expert` crew: each turn it drafts several ways to move, and picks one by rollouts of the standard crew."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream, derive
from engine.core.runtime.state import Bot, Seat
from engine.core.search.successive_halving import WIN, Candidate, successive_halving
from engine.intruder.bots.candidates import departure, lasting_styles
from engine.intruder.bots.rollouts import TurnPlan
from engine.intruder.bots.standard import StandardCrew
from engine.intruder.bots.style import Style
from engine.intruder.rules.interface import IntruderSeat, IntruderState
from engine.intruder.rules.moves import END
from engine.intruder.rules.terms import CREW_MOVEMENT

# Rollouts for each turn's movement. Choosing a style for the rest of the game takes some more, in proportion.
DEFAULT_BUDGET: Final = 250
_ROLLOUTS_FOR_A_PLAN: Final[i64] = 60
# A plan that departs from the usual one must win one more game for each so many rollouts, and one besides,
# so that luck alone seldom makes it the choice.
_ROLLOUTS_FOR_A_HEAD_START: Final[i64] = 150


@final
class ExpertCrew(Bot):
    """`pilot` makes the moves that need no search, and `scout` plays the imagined games."""

    def __init__(self, pilot: StandardCrew, scout: StandardCrew, budget: i64) -> None:
        self.pilot = pilot
        self.scout = scout
        self.budget = budget
        self.seat: IntruderSeat | None = None
        self.stream = Stream(0)
        self.styles = lasting_styles(pilot.planner)
        self.style = self.styles[0]
        self.styled_for: i64 = -1
        self.idle: i64 = 0
        self.planned_turn: i64 = 0
        self.moves = vec[i64]()
        self.made: i64 = 0

    def sit(self, seat: Seat, seed: i64) -> None:
        assert isinstance(seat, IntruderSeat)
        self.seat = seat
        self.stream = Stream(seed)
        self.style = self.styles[0]
        self.styled_for = -1
        self.idle = 0
        self.planned_turn = 0
        self.pilot.planner.join(seat)
        self.scout.planner.join(seat)
        self.pilot.sit_with(seat, self.style, self.stream, 0)

    def choose(self) -> i64:
        seat = self.seat
        assert seat is not None
        if seat.position.phase != CREW_MOVEMENT:
            return self.pilot.choose()
        if self.planned_turn != seat.turn():
            plan = self._plan_turn(seat)
            self.planned_turn, self.moves, self.made, self.idle = seat.turn(), plan.moves, 0, plan.idle
        while self.made < len(self.moves):
            self.made += 1
            # A trigger may have changed the table since the plan was made.
            if self.moves[self.made - 1] in seat.legal_moves():
                return self.moves[self.made - 1]
        self.pilot.sit_with(seat, self.style, self.stream, self.idle)
        self.pilot.resume()
        return END

    def _draft(self, seat: IntruderSeat, style: Style, later: Style) -> TurnPlan:
        world = seat.imagine(self.stream.bits())
        assert isinstance(world, IntruderState)
        return TurnPlan(self.scout, world, style, later, self.stream.bits(), self.idle)

    def _plan_turn(self, seat: IntruderSeat) -> TurnPlan:
        usual = self._restyle(seat, self._draft(seat, self.style, self.style))
        if usual.is_settled or usual.is_waiting:
            return usual
        wanted = 2 + self.budget // _ROLLOUTS_FOR_A_PLAN
        plans: list[Candidate] = [usual]
        seen = vec[i64]([usual.fingerprint()])
        for _ in range(4 * wanted):
            plan = self._draft(seat, departure(seat.position, self.style, self.stream), self.style)
            if plan.fingerprint() not in seen:
                seen = append(seen, plan.fingerprint())
                plans.append(plan)
            if len(plans) == wanted:
                break
        return self._best(plans, self.budget * len(plans) // wanted)

    def _restyle(self, seat: IntruderSeat, usual: TurnPlan) -> TurnPlan:
        """Choose again how to play the rest of the game, whenever the Intruders or the odds have changed."""
        position = seat.position
        situation = derive(position.stage, derive(position.powers, 1024 * position.intruders + position.deaths))
        if situation == self.styled_for:
            return usual
        self.styled_for = situation
        plans: list[Candidate] = [usual]
        for style in self.styles:
            is_moot = position.life_stage().grows_on == 0 and style.impatience != self.styles[0].impatience
            if style is not self.style and not is_moot:
                plans.append(self._draft(seat, style, style))
        best = self._best(plans, self.budget * 2 if self.planned_turn == 0 else self.budget // 2)
        self.style = best.later
        return best

    def _best(self, plans: list[Candidate], rollouts: i64) -> TurnPlan:
        plans[0].reward, plans[0].losses = WIN + WIN * rollouts // _ROLLOUTS_FOR_A_HEAD_START, 0
        best = successive_halving(plans, rollouts, self.stream)
        assert isinstance(best, TurnPlan)
        return best
