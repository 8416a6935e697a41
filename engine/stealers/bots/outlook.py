"""What the near enemies mean for a Marine who ends his move on one square, whichever way he faces there."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from engine.stealers.bots.atlas import filled
from engine.stealers.bots.desk import Desk
from engine.stealers.bots.odds import ONE, SHIFT
from engine.stealers.bots.orders import Order
from engine.stealers.bots.threats import Threat, before_of, chance_of, gets_through, spent_of, steps_under_fire
from engine.stealers.rules.board import CLOSED_DOOR, NONE, OPAQUE, PIECE
from engine.stealers.rules.sight import line_is_clear
from engine.stealers.rules.tables import MARINES

# The columns of `Outlook.sums`, which has a row for each facing.
DEATHS: Final[i64] = 0  # to expect, at rest; the next column is the same on guard
AIMED_DEATHS: Final[i64] = 2  # the part of those two that is due to his target
TARGET: Final[i64] = 4
COVER: Final[i64] = 5
AMBUSH: Final[i64] = 6  # the kills that overwatch would make
ROW: Final[i64] = 8


@final
class Outlook:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.sums = filled(4 * ROW, 0)
        self.sides = filled(4 * 2, 0)  # for one threat: deaths from each side, at rest and on guard
        self.guards = False  # he can stand guard
        self.burns = False  # and does so with fire, not overwatch

    def survey(self, order: Order, square: i64) -> None:
        desk, sums, threats = self.desk, self.sums, self.desk.threats
        for row in range(i64(0), 4 * ROW, ROW):
            sums[row + DEATHS] = sums[row + DEATHS + 1] = sums[row + COVER] = sums[row + AMBUSH] = 0
            sums[row + TARGET] = NONE
        if threats.count == 0:
            return
        view = desk.atlas.view_from(square)
        for index in range(threats.count):
            threat = threats.near[index]
            aimed: i64 = 0
            if i64(view[threat.square]) & 15 and not threat.lurks:
                aimed = self._take_aim(order, square, index, i64(view[threat.square]))
            if threat.floods:
                self._add_assault(order, square, threat, view, aimed)
        if self.guards and threats.hot_count > 0:
            self._add_cover(square, view)

    def _take_aim(self, order: Order, square: i64, index: i64, arcs: i64) -> i64:
        """Make this threat the target of each facing for which it is the nearest. Returns those facings."""
        desk, sums, board = self.desk, self.sums, self.desk.board
        target = desk.threats.near[index].square
        weapon = order.marine.kind.weapon
        distance = board.range_between(square, target)
        if self.burns:
            if distance > weapon.range or board.section_of[target] == board.section_of[square]:
                return 0
        elif not weapon.shoots or order.marine.ammo == 0:
            if distance > 1 or arcs & (arcs - 1) & 15 or weapon.burns:
                return 0
        elif distance > weapon.range:
            return 0
        if not line_is_clear(board, desk.position.cells, square, target, OPAQUE):
            return 0
        aimed: i64 = 0
        for facing in range(i64(4)):
            row = facing * ROW
            held = sums[row + TARGET]
            if arcs & (1 << facing) and (
                held == NONE or distance < board.range_between(square, desk.threats.near[held].square)
            ):
                sums[row + TARGET] = index
                sums[row + AIMED_DEATHS] = sums[row + AIMED_DEATHS + 1] = 0
                aimed |= 1 << facing
        return aimed

    def _add_assault(self, order: Order, square: i64, threat: Threat, view: vec[u8], aimed: i64) -> None:
        """The threat attacks from whichever side suits it best."""
        desk, marine, sides, labels = self.desk, order.marine, self.sides, threat.labels
        near = desk.board.near
        worst: i64 = 0  # of the sides that he does not face: the worst, where it is, and the next
        worst_side: i64 = NONE
        second: i64 = 0
        open_sides: i64 = 0
        for facing in range(i64(4)):
            side = near[square * 8 + facing * 2]
            label = labels[side]
            if label < threat.fresh or before_of(label) == square:
                continue
            arrive = chance_of(label) * threat.strength >> SHIFT
            attacks = threat.reach - spent_of(label)
            flank = arrive * threat.prowess.slays(marine.kind.number, attacks, False) >> SHIFT
            front = arrive * threat.prowess.slays(marine.kind.number, attacks, True) >> SHIFT
            sides[facing * 2] = sides[facing * 2 + 1] = front
            if marine.kind.weapon.shoots and marine.ammo > 0:
                steps = steps_under_fire(desk.position, threat, view, side, facing)
                prowess, cp, trust = desk.lore.prowess[marine.kind.number], desk.cp(), desk.style.cp_trust
                sides[facing * 2] = front * gets_through(prowess, steps, False, cp, trust) >> SHIFT
                sides[facing * 2 + 1] = front * gets_through(prowess, steps, True, cp, trust) >> SHIFT
                self.sums[facing * ROW + AMBUSH] += arrive * (ONE - prowess.overwatch_misses[steps]) >> SHIFT
            elif self.burns and self._can_wall_off(square, threat, view, side, facing):
                sides[facing * 2 + 1] = front >> 4
            open_sides |= 1 << facing
            if flank > worst:
                worst, worst_side, second = flank, facing, worst
            elif flank > second:
                second = flank
        if open_sides == 0:
            return
        sums = self.sums
        for facing in range(i64(4)):
            resting = guarding = second if facing == worst_side else worst
            if open_sides & (1 << facing):
                resting, guarding = max(resting, sides[facing * 2]), max(guarding, sides[facing * 2 + 1])
            row = facing * ROW
            sums[row + DEATHS] += resting
            sums[row + DEATHS + 1] += guarding
            if aimed & (1 << facing):
                sums[row + AIMED_DEATHS] = resting
                sums[row + AIMED_DEATHS + 1] = guarding

    def _can_wall_off(self, square: i64, threat: Threat, view: vec[u8], way: i64, facing: i64) -> bool:
        """Whether the threat's way crosses another section in the flamer's arc."""
        section_of, cells = self.desk.board.section_of, self.desk.position.cells
        while i64(view[way]) & (1 << facing) and cells[way] & CLOSED_DOOR == 0:
            if cells[way] & PIECE and self.desk.position.piece_on(way).side == MARINES:
                return False
            if section_of[way] != section_of[square]:
                return True
            if way == threat.square:
                return False
            way = before_of(threat.labels[way])
        return False

    def _add_cover(self, square: i64, view: vec[u8]) -> None:
        """What his overwatch or his fire would keep from the others."""
        desk, sums, threats, board = self.desk, self.sums, self.desk.threats, self.desk.board
        hot, stakes, cells = threats.hot, threats.stakes, desk.position.cells
        for index in range(threats.hot_count):
            spot = hot[index]
            arcs = i64(view[spot]) & 15
            if arcs == 0 or not line_is_clear(board, cells, square, spot, OPAQUE):
                continue
            for facing in range(i64(4)):
                if arcs & (1 << facing):
                    slot = facing * ROW + COVER
                    if not self.burns:
                        sums[slot] += max(stakes[spot] - sums[slot], 0) * desk.style.cover // 100
                    elif board.section_of[spot] != board.section_of[square]:
                        sums[slot] = max(sums[slot], stakes[spot] * 3 >> 2)
