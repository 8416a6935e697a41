"""The Stealers' guess at what the Marines will do: who matters, which way they will go, and how soon they win."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.knowledge import MissionKnowledge
from engine.stealers.bots.orders import Assignment, Order, stance_of
from engine.stealers.bots.routes import SHORTEST
from engine.stealers.bots.tasks import BURN, LEAVE
from engine.stealers.rules.board import FAR, NONE
from engine.stealers.rules.directions import node_of
from engine.stealers.rules.position import Piece, Position

_LONGEST_TRAIL: Final[i64] = 60
_PARTIES_APART: Final[i64] = 12  # steps
_A_TURNS_MARCH: Final[i64] = 4
_DASH: Final[i64] = 12  # squares to the goal that a runner with many CP could cover in a turn or so
_HEAD_START: Final[i64] = 6  # the steps that a Stealer makes before the Marines move again


@final
class Trail:
    """The squares that one runner will cross, from his own on. Its `gate` is the last in a corridor, or the exit."""

    def __init__(self, runner: Order, links: vec[i64]) -> None:
        marine, task, narrow = runner.piece, runner.task, runner.march.geometry.narrow
        squares = runner.march.squares_from(node_of(marine.square, marine.facing), links, _LONGEST_TRAIL)
        gate = NONE
        for square in squares:
            if narrow[square] and (task.purpose != BURN or not task.region[square]):
                gate = square
        last = len(squares) - 1
        self.runner = runner
        self.squares = squares
        self.gate: i64 = squares[last] if task.purpose == LEAVE or gate == NONE else gate  # where a body bars his way
        self.heading: i64 = squares[min(_A_TURNS_MARCH, last)]  # where he will be after his next move

    def meeting_point(self, walk: vec[i16], marine_speed: i64) -> i64:
        """The place in `squares` of the first that a piece with this `walk` reaches before he does, or `NONE`."""
        squares = self.squares
        for index in range(len(squares)):
            if (i64(walk[squares[index]]) - _HEAD_START) * marine_speed <= index * 100:
                return index
        return NONE

    def nearest_point(self, walk: vec[i16], first: i64) -> i64:
        """The place in `squares`, from `first` on, of the one that is nearest to a piece with this `walk`."""
        squares, nearest = self.squares, first
        for index in range(first, len(squares)):
            if walk[squares[index]] < walk[squares[nearest]]:
                nearest = index
        return nearest


@final
class Forecast:
    def __init__(self, knowledge: MissionKnowledge, position: Position, agenda: Agenda, links: vec[i64]) -> None:
        assignment = Assignment(knowledge.terrain, position, agenda, SHORTEST)
        assignment.send_runners(False, _PARTIES_APART)
        if len(position.undeployed) > 0:
            assignment.send_the_rest(knowledge.waiting, SHORTEST)
        trails: list[Trail] = []
        for order in assignment.orders:
            leads = len(trails) == 0 or order.task is not trails[-1].runner.task
            if leads and order.is_under_way() and order.rank > 0:
                trails.append(Trail(order, links))
        self.agenda = agenda
        self.orders = assignment.orders
        self.stance: i64 = stance_of(agenda, assignment.orders)
        self.trails = trails  # one for each party
        self.quarry: i64 = 0  # the square of the Marine on whom most hangs
        self.most_vital: i64 = NONE
        self.is_last_dash: bool = len(trails) > 0 and len(trails[0].squares) <= _DASH
        for marine in position.marines:
            vital = self.vital(marine)
            if vital > self.most_vital:
                self.quarry, self.most_vital = marine.square, vital

    def vital(self, marine: Piece) -> i64:
        for order in self.orders:
            if order.piece is marine:
                return order.vital
        return self.agenda.vital(marine)

    def trail_near(self, walk: vec[i16]) -> Trail | None:
        """That of the party which is nearest to a piece with this `walk`, counting its goal too."""
        if len(self.trails) <= 1:
            return self.trails[0] if len(self.trails) == 1 else None
        nearest, least = self.trails[0], FAR * 2
        for trail in self.trails:
            steps = i64(walk[trail.heading]) + i64(walk[trail.gate])
            if steps < least:
                nearest, least = trail, steps
        return nearest
