"""What the parts of the Marine bot share during a game."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.stealers.bots.atlas import filled
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.orders import ESCORT, Order
from engine.stealers.bots.reach import Reach
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.bots.style import MarineStyle
from engine.stealers.bots.threats import Threats
from engine.stealers.rules.actions import why_not_action
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.position import Piece

NO_MOVE: Final[i64] = -1


@final
class Scratch:
    """Tables as large as the board, kept from game to game only to save making them again."""

    def __init__(self, lore: Lore) -> None:
        squares = lore.tables.board.size + 1
        self.reach = Reach(squares)
        self.threats = Threats(lore)
        self.lanes = filled(squares, 0)  # `lane_stamp` on the squares that a runner needs clear
        self.lane_stamp: i64 = 1


@final
class Desk:
    def __init__(
        self,
        lore: Lore,
        restrictions: Restrictions,
        scratch: Scratch,
        seat: StealersSeat,
        style: MarineStyle,
        stream: Stream,
    ) -> None:
        self.lore = lore
        self.atlas = lore.atlas
        self.restrictions = restrictions
        self.scratch = scratch
        self.threats = scratch.threats
        self.seat = seat
        self.position = seat.position
        self.board = seat.position.board
        self.style = style
        self.stream = stream
        self.links = lore.atlas.links(style.symmetry)
        self.orders: list[Order] = []
        self.kill: i64 = style.kill
        self.tense = False  # a Stealer is near the squad
        self.urge: i64 = 100  # percent: how much progress counts, which grows while there is none
        self.stalled: i64 = 0  # turns beyond the first without progress
        self.needs_kills = False
        self.targets_left: i64 = 0

    def cp(self) -> i64:
        return i64(0) if self.restrictions.no_cp else self.seat.command_points()

    def cp_price(self, order: Order, cp: i64) -> i64:
        """The points that it costs to have this Marine spend so many CP."""
        style = self.style
        price = cp * (style.escort_cp if order.role == ESCORT or order.has_slack else style.runner_cp)
        if self.tense:
            price += min(max(cp + style.reserve - self.cp(), 0), cp) * style.reserved_cp
        return price

    def gap(self, square: i64) -> i64:
        return self.atlas.steps_to_nearest(square, self.position.marines)

    def can(self, marine: Piece, verb: i64, detail: i64) -> bool:
        """For a Marine who may act at this decision."""
        return why_not_action(self.position, marine, verb, detail, self.cp()) is None

    def can_overwatch(self, marine: Piece) -> bool:
        return (
            marine.kind.weapon.overwatch
            and marine.ammo > 0
            and not marine.jammed
            and not self.restrictions.no_overwatch
        )

    def can_shoot(self, marine: Piece) -> bool:
        return (marine.kind.weapon.shoots and marine.ammo > 0) or self.spare_fuel(marine) > 0

    def can_fight(self, marine: Piece) -> bool:
        """Not a Marine who is dry, unless he is a match for a Stealer hand to hand."""
        stealer = self.position.tables.hidden
        return self.can_shoot(marine) or self.lore.prowess[marine.kind.number].slays(stealer.number, 1, True) > 350

    def spare_fuel(self, marine: Piece) -> i64:
        """The shots that a flamer may use on Stealers."""
        if not marine.kind.weapon.burns or self.restrictions.flame_objective_only:
            return 0
        return marine.ammo - max(self.targets_left, self.lore.aims.keeps_a_shot[marine.kind.number])

    def fuel_price(self, marine: Piece) -> i64:
        """Dearer as the tank empties."""
        return self.style.fuel * 7 // (2 + min(self.spare_fuel(marine), 12))
