"""What the parts of the Marines' policy share during a game."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.search.network import Ranker
from engine.stealers.bots.board_copy import NO_STOPPING, copy_without
from engine.stealers.bots.geometry import SYMMETRIES
from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.knowledge import MissionKnowledge
from engine.stealers.bots.marines.reach import Reach
from engine.stealers.bots.marines.shortlist import Shortlist
from engine.stealers.bots.marines.threat_map import ThreatMap
from engine.stealers.bots.marines.weights import MarineWeights
from engine.stealers.bots.orders import ESCORT, RUNNER, Assignment, Order
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.bots.strongpoints import Strongpoint
from engine.stealers.bots.style import MARCH, Style
from engine.stealers.bots.tasks import BURN, Task, Trap, is_among
from engine.stealers.rules.actions import why_not_action
from engine.stealers.rules.board import NONE
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.moves import action
from engine.stealers.rules.odds import ONE, SHIFT, CombatOdds
from engine.stealers.rules.position import Piece

NO_MOVE: Final[i64] = -1


@final
class MarineTools:
    """What takes long to make, and so is kept from game to game."""

    def __init__(self, knowledge: MissionKnowledge, rankers: dict[str, Ranker]) -> None:
        self.threats: Final = ThreatMap(knowledge)
        self.reach: Final = Reach(knowledge.geometry)
        self.shortlist: Final = Shortlist()
        self.moves: Final = rankers["moves"]
        self.actions: Final = rankers["actions"]
        self.interrupts: Final = rankers["interrupts"]
        self.strongpoints: Final = rankers["strongpoints"]
        self.value: Final = rankers["value"]


@final
class Squad:
    def __init__(
        self,
        knowledge: MissionKnowledge,
        restrictions: Restrictions,
        tools: MarineTools,
        seat: StealersSeat,
        style: Style,
        agenda: Agenda,
    ) -> None:
        self.knowledge: Final = knowledge
        self.geometry: Final = knowledge.geometry
        self.restrictions: Final = restrictions
        self.tools: Final = tools
        self.threats: Final = tools.threats
        self.seat: Final = seat
        self.position: Final = seat.position
        self.board: Final = seat.position.board
        self.style: Final = style
        self.stream: Final = Stream(style.whims)
        self.symmetry = style.seed % SYMMETRIES
        self.links: Final = knowledge.geometry.links(style.seed % SYMMETRIES)
        self.stance = MARCH
        self.weights = MarineWeights(style.draw(MARCH))
        # Of the last briefing.
        self.agenda = agenda
        self.from_entries = knowledge.geometry.from_entries  # those that are open
        self.traps: list[Trap] = []
        self.orders: list[Order] = []
        self.assignment: Assignment | None = None
        self.strongpoint: Strongpoint | None = None  # that they make for
        self.lanes = vec[i64]()  # the squares that runners need clear
        self.is_peaceful = False  # no enemy can ever come
        self.is_tense = False  # a Stealer is near the squad
        self.urge: i64 = 100  # percent: how much progress counts, which grows while there is none
        self.stalled: i64 = 0  # turns beyond the first without progress
        self.spare_lives: i64 = 0  # deaths that the squad can bear
        # For the Marine in hand.
        self.attackers: i64 = 0  # the strength that could attack any Marine
        self.reserve: i64 = 0  # in hundredths of a CP
        self.reserve_price: i64 = 0

    def take_stance(self, stance: i64) -> None:
        if stance != self.stance:
            self.stance = stance
            self.weights = MarineWeights(self.style.draw(stance))

    def dead_end(self, task: Task) -> vec[i64]:
        return self.knowledge.dead_end(task, task.purpose == BURN and self.agenda.goes_on_after_a_fire())

    def cp(self) -> i64:
        return i64(0) if self.restrictions.no_cp else self.seat.command_points()

    def cp_price(self, order: Order, cp: i64) -> i64:
        """The points that it costs to have this Marine spend so many CP."""
        if self.is_peaceful:
            return cp
        weights = self.weights
        price = cp * (weights.escort_cp if order.role == ESCORT or order.has_slack else weights.runner_cp)
        if order.visits > 1 and order.piece.ap == 0 and self.attackers == 0:
            price = min(price, cp * weights.spare_cp)
        from_reserve = min(max(cp * 100 + self.reserve - self.cp() * 100, 0), cp * 100)
        return price + from_reserve * self.reserve_price // 100

    def set_reserve(self, order: Order) -> None:
        """The CP that this Marine should leave for interrupts, and what it costs to spend one of them."""
        weights, threats = self.weights, self.threats
        standing = weights.reserve if self.is_tense else i64(0)
        if order.visits > 1:
            standing = standing * weights.late_reserve // 100
        self.attackers = threats.attackers(self.position)
        self.reserve = standing + (weights.reserve_a_stealer * self.attackers >> SHIFT)
        need: i64 = 0
        for other in self.orders:
            if other is not order and other.piece.square != NONE:
                need += other.needs_cp
        price = weights.reserved_cp + (weights.pressed_cp * threats.pressure >> SHIFT)
        self.reserve_price = max(price + need * weights.needed_cp // 100, 0)

    def cells_for(self, order: Order, dashes: bool = False) -> vec[i64]:
        own_place = order.task.number if order.role == RUNNER and not dashes else NONE
        cells = copy_without(self.position, order.piece, self.traps, own_place)
        for square in order.keeps_off:
            cells[square] |= NO_STOPPING
        return cells

    def stands_in_a_trap(self, marine: Piece) -> bool:
        for trap in self.traps:
            if marine.square in trap.squares and trap.catches(marine):
                return True
        return False

    def assess_threats(self, cells: vec[i64]) -> None:
        self.threats.assess(cells, self.weights, self.orders, self.cp(), self.symmetry)

    def notice_threats(self, marine: Piece, stride: i64) -> None:
        self.threats.notice(self.position, self.weights, self.agenda, marine.square, stride)

    def trusts_networks(self) -> bool:
        """They learnt against enemies that move, and rules of thumb are surer to end a deadlock."""
        return self.threats.has_walkers and self.threats.nearest <= self.weights.network_within and self.stalled < 2

    def odds(self, piece: Piece) -> CombatOdds:
        return self.knowledge.armoury.of(piece)

    def odds_against(self, marine: Piece, kind: i64) -> CombatOdds:
        return self.knowledge.armoury.against(marine, kind)

    def gap(self, square: i64) -> i64:
        """The steps to the nearest Marine."""
        return self.geometry.steps_to_nearest(square, self.position.marines)

    def can(self, marine: Piece, verb: i64, detail: i64) -> bool:
        """For a Marine who may act at this decision."""
        if len(self.agenda.cargo.forbidden) > 0 and self.agenda.cargo.forbids(marine, verb):
            return False
        return why_not_action(self.position, marine, verb, detail, self.cp()) is None

    def if_allowed(self, marine: Piece, verb: i64, detail: i64) -> i64:
        return action(verb, marine.number, detail) if self.can(marine, verb, detail) else NO_MOVE

    def prey_worth(self) -> i64:
        """A kill counts for more, against a life, the fewer that each Marine still has to make."""
        wanted = self.agenda.kills_wanted - self.position.kills
        if wanted <= 0:
            return self.weights.prey_kill
        marines: i64 = len(self.position.marines)
        return self.weights.quota_kill * min(marines, 2 * wanted) // wanted

    def must_spare(self, enemy: Piece) -> bool:
        return is_among(enemy, self.agenda.spared)

    def may_shoot(self, marine: Piece) -> bool:
        return marine.weapon.shoots and marine.ammo > self.agenda.shots_kept[marine.kind.number]

    def can_overwatch(self, marine: Piece) -> bool:
        is_allowed = not self.restrictions.no_overwatch and len(self.agenda.spared) == 0
        return marine.weapon.overwatch and is_allowed and not marine.jammed and self.may_shoot(marine)

    def can_shoot(self, marine: Piece) -> bool:
        return self.may_shoot(marine) or self.spare_fuel(marine) > 0

    def can_fight(self, marine: Piece) -> bool:
        """Not a Marine who is dry, unless he is a match for a Stealer hand to hand."""
        stealer = self.position.tables.hidden
        return self.can_shoot(marine) or self.odds(marine).attacks_kill(stealer.number, 1, True) > ONE // 3

    def spare_fuel(self, marine: Piece) -> i64:
        """The shots that a flamer may use on Stealers."""
        if not marine.weapon.burns or self.restrictions.flame_objective_only:
            return 0
        return marine.ammo - max(self.agenda.targets_to_burn, self.agenda.shots_kept[marine.kind.number])

    def fuel_price(self, marine: Piece) -> i64:
        """Dearer as the tank empties."""
        return self.weights.fuel + self.weights.last_fuel // max(self.spare_fuel(marine), 1)
