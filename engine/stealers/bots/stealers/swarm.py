"""What the parts of the Stealers' policy share during a game, and their view of each turn."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.search.network import Ranker
from engine.stealers.bots.board_copy import TRAP, copy_cells, copy_without
from engine.stealers.bots.geometry import SYMMETRIES, filled, is_in_arc, squares_of
from engine.stealers.bots.goals.strategy import Strategy
from engine.stealers.bots.knowledge import MissionKnowledge
from engine.stealers.bots.memory import Memory
from engine.stealers.bots.orders import RUNNER, Assignment, Order
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.bots.routes import AP, SHORTEST, UNREACHABLE
from engine.stealers.bots.stealers.approach import ApproachField
from engine.stealers.bots.stealers.exposure import ExposureMap
from engine.stealers.bots.stealers.forecast import Forecast
from engine.stealers.bots.stealers.reach import Reach
from engine.stealers.bots.stealers.shortlist import Shortlist
from engine.stealers.bots.stealers.weights import StealerWeights
from engine.stealers.bots.style import MARCH, Style
from engine.stealers.bots.tasks import ACT, STAND, STRIKE, Trap
from engine.stealers.bots.traffic import WayMaker, fill_from_the_back, lane_of, leave_traps, runner_with_right_of_way
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import FAR, NONE
from engine.stealers.rules.directions import FACINGS
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.odds import ONE, SHIFT
from engine.stealers.rules.position import LOOSE, Piece
from engine.stealers.rules.tables import STEALERS

ON_TRAIL: Final[i64] = 1
BY_TRAIL: Final[i64] = 2

# What the pieces make for, if the Marines are going somewhere.
MEETING_POINT: Final[i64] = 0
THE_MARINES: Final[i64] = 1
GATE: Final[i64] = 2

_DEADLOCK: Final[i64] = 6  # idle turns
_SAFE_GAP: Final[i64] = 40  # steps
_A_STEP_FARTHER: Final[i64] = 200  # from the Marines: the walk that it is worth, in hundredths of an AP


@final
class StealerTools:
    """What takes long to make, and so is kept from game to game."""

    def __init__(self, knowledge: MissionKnowledge, rankers: dict[str, Ranker]) -> None:
        exposure, squares = ExposureMap(knowledge), knowledge.tables.board.size + 1
        self.exposure: Final = exposure
        self.approach: Final = ApproachField(knowledge.geometry)
        self.flight: Final = ApproachField(knowledge.geometry)
        self.reach: Final = Reach(exposure, squares)
        self.shortlist: Final = Shortlist()
        self.zeros: Final = filled(squares, 0)
        self.entries: Final = rankers["entries"]
        self.zeal: Final = rankers["zeal"]
        self.moves: Final = rankers["moves"]


@final
class Swarm:
    def __init__(
        self,
        knowledge: MissionKnowledge,
        restrictions: Restrictions,
        tools: StealerTools,
        seat: StealersSeat,
        style: Style,
        strategy: Strategy,
        memory: Memory,
    ) -> None:
        links, agenda = knowledge.geometry.links(style.seed % SYMMETRIES), strategy.blank()
        self.knowledge: Final = knowledge
        self.geometry: Final = knowledge.geometry
        self.restrictions: Final = restrictions
        self.tools: Final = tools
        self.exposure: Final = tools.exposure
        self.approach: Final = tools.approach
        self.seat: Final = seat
        self.position: Final = seat.position
        self.style: Final = style
        self.strategy: Final = strategy
        self.memory: Final = memory
        self.stream: Final = Stream(style.whims)
        self.links: Final = links
        self.stance = MARCH
        self.weights = StealerWeights(style.draw(MARCH))
        # Of the last survey.
        self.agenda = agenda
        self.forecast = Forecast(knowledge, seat.position, agenda, links)
        self.orders: list[Order] = []  # only where the plan has a place to go to
        self.traps: list[Trap] = []
        self.trails = tools.zeros  # `ON_TRAIL` or `BY_TRAIL`, where the Marines will pass
        self.book = knowledge.terrain.plain  # for its barriers
        self.prizes: list[vec[i64]] = []  # the regions of what the Marines have come to take, use or attack
        self.is_alone = False  # no Marine can be got at
        self.stays_out = False  # the lurkers do, since that is sure to win
        # Of the phase.
        self.makes_for = MEETING_POINT
        self.zeal: i64 = 0  # percent: from lying in wait, to charging whatever it costs
        self.ready: i64 = 0  # the Stealers that could attack in this phase

    def survey(self) -> None:
        self.agenda = self.strategy.replan()
        self.stays_out = self.agenda.can_wait and self.strategy.wins_by_waiting()
        self.forecast = Forecast(self.knowledge, self.position, self.strategy.marines_agenda(), self.links)
        if self.forecast.stance != self.stance:
            self.stance = self.forecast.stance
            self.weights = StealerWeights(self.style.draw(self.stance))
        self._mark_trails()
        if self.knowledge.has_equipment:
            self.prizes = [order.task.region for order in self.forecast.orders if order.task.purpose in (ACT, STRIKE)]
        self.exposure.note_marines(self.position)
        self.give_orders()
        self.measure_approach()

    def _mark_trails(self) -> None:
        board, marks = self.position.board, self.tools.zeros[:]
        for trail in self.forecast.trails:
            for square in trail.squares:
                for facing in range(FACINGS):
                    beside = board.ahead(square, facing)
                    marks[beside] = marks[beside] or BY_TRAIL
                marks[square] = ON_TRAIL
        self.trails = marks

    def give_orders(self) -> None:
        agenda, position, memory = self.agenda, self.position, self.memory
        self.orders, self.traps, self.is_alone = [], agenda.traps, False
        if len(agenda.traps) == 0 and not agenda.has_tasks():
            return
        assignment = Assignment(self.knowledge.terrain, position, agenda, SHORTEST)
        switch = agenda.switch
        aside = [] if switch is None else assignment.send_alone(switch.place.task)
        assignment.send_runners(True, 0)
        assignment.send_the_rest(self.knowledge.waiting, SHORTEST)
        self.orders, self.traps = assignment.orders + aside, assignment.traps
        gaps = [self.gap(self.geometry.square_near(order.piece)) for order in self.orders]
        self.is_alone = len(gaps) > 0 and min(gaps) == FAR
        fill_from_the_back(self.orders)
        leave_traps(self.geometry, position, self.orders, self.traps)
        runner = runner_with_right_of_way(self.orders, memory)
        if runner is not None and (self.is_alone or memory.idle_turns > 1):
            WayMaker(position, self.orders, runner).clear(lane_of(position, runner, self.links), memory.idle_turns > 0)

    def order_of(self, piece: Piece) -> Order | None:
        for order in self.orders:
            if order.piece is piece:
                return order
        return None

    def cells_for(self, piece: Piece, order: Order | None) -> vec[i64]:
        own_place = order.task.number if order is not None and order.role == RUNNER else NONE
        return copy_without(self.position, piece, self.traps, own_place)

    def may_die_for_a_kill(self) -> bool:
        """Whether to stop where they should not costs only the piece."""
        return all(trap.kills for trap in self.traps if trap.may_be_crossed)

    def victim_worth(self, marine: Piece) -> i64:
        weights, forecast = self.weights, self.forecast
        spare_lives = min(forecast.agenda.spare_lives, len(self.position.marines) - 1)
        worth = weights.prey + weights.scarce_prey // (spare_lives + 1)
        if marine.weapon.burns and marine.ammo > 0:
            worth += weights.flamer_prey
        vital = ONE if spare_lives == 0 else forecast.vital(marine)
        return worth + (max(weights.vital_prey - worth, 0) * vital >> SHIFT)

    def measure_approach(self) -> None:
        """Again whenever a Marine dies."""
        position, weights, field = self.position, self.weights, self.approach
        field.clear()
        for marine in position.marines:
            detour = weights.plain_victim * (ONE - self.forecast.vital(marine)) >> SHIFT
            for facing in range(FACINGS):
                is_front = facing == marine.facing and marine.ammo > 0
                field.add_goal(
                    position.board.ahead(marine.square, facing), detour + (weights.front if is_front else i64(0))
                )
            if marine.weapon.shoots:
                view = self.geometry.view_from(marine.square)
                for visible in self.geometry.visible_from(marine.square):
                    if is_in_arc(view[i64(visible)], marine.facing):
                        field.tolls[i64(visible)] += weights.overwatch_lane if marine.overwatch else weights.fire_lane
        for tasks in self.agenda.steps:
            for task in tasks:
                if task.purpose == STAND and task.suits_kind(position.tables.hidden):
                    for square in squares_of(task.region):
                        field.add_goal(square, 0)
        for number in self.agenda.cargo.targets:
            thing = position.objects[number]
            for facing in range(FACINGS if thing.status == LOOSE else i64(0)):
                field.add_goal(position.board.ahead(thing.square, facing), 0)
        cells = copy_cells(position)
        if self.knowledge.terrain.has_barriers:
            self.book = self.knowledge.terrain.book(position, STEALERS, [])
            for square in self.book.barriers:
                toll = self.book.barrier_toll(position.tables.hidden, square)
                field.tolls[square] += toll
                cells[square] |= TRAP if toll >= UNREACHABLE else i64(0)
        for trap in self.traps:
            for square in trap.squares if not trap.may_be_crossed else vec[i64]():
                cells[square] |= TRAP
        field.spread(cells, min(position.numbers.door, 4) * AP, weights.crowd, weights.through_marine)

    def must_flee(self, piece: Piece) -> bool:
        """One that the Marines must not catch leaves the fighting to the others, or the game to the clock."""
        position, hunted = self.position, self.agenda.hunted
        if piece.number not in hunted:
            return False
        pieces = len(position.swarm) + len(position.lurkers) + min(position.blips_per_turn, blips_to_come(position))
        return self.agenda.can_wait or (self.agenda.vital(piece) > 0 and pieces > len(hunted))

    def measure_flight(self) -> vec[i64]:
        """A field that leads away from the Marines, and out of a corner if there is far more room beyond."""
        position, field = self.position, self.tools.flight
        gaps = self.geometry.walk_from_all(vec[i64]([marine.square for marine in position.marines]))
        field.clear()
        for square in range(position.board.size):
            field.add_goal(square, max(_SAFE_GAP - i64(gaps[square]), 0) * _A_STEP_FARTHER)
        field.spread(copy_cells(position), AP, 0, _SAFE_GAP * _A_STEP_FARTHER)
        return field.togo

    def trusts_networks(self) -> bool:
        """The networks learnt against Marines who fight, and rules of thumb are surer to end a deadlock."""
        is_a_fight = len(self.position.marines) > 0 and not self.is_alone and not self.stays_out
        return is_a_fight and self.weights.network_within > 0 and self.memory.idle_turns < _DEADLOCK

    def gap(self, square: i64) -> i64:
        """The steps to the nearest Marine."""
        return self.geometry.steps_to_nearest(square, self.position.marines)

    def by_zeal(self, waiting: i64, charging: i64) -> i64:
        return waiting + (charging - waiting) * self.zeal // 100
