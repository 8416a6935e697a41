"""How exposed each square is: to the Marines as they stand, and to where they can get in their next phase."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from engine.stealers.bots.geometry import (
    LINK_SLOTS,
    NO_LINK,
    SIGHT_RANGE,
    filled,
    is_in_arc,
    is_in_sight,
    link_end,
    passes_a_door,
)
from engine.stealers.bots.knowledge import MissionKnowledge
from engine.stealers.bots.stealers.weights import StealerWeights
from engine.stealers.rules.board import CLOSED_DOOR, NONE, OPAQUE, PIECE, SOLID
from engine.stealers.rules.odds import ONE, SHIFT
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.sight import line_is_clear

NEAR: Final[i64] = 12  # gaps are counted up to this many steps

# What the Marines have of a square as they stand. Above these flags is the chance to live through one action on it.
SEEN: Final[i64] = 1
AIMED_AT: Final[i64] = 2
BESIDE_MARINE: Final[i64] = 4
_SAFETY: Final[i64] = 3
UNWATCHED: Final[i64] = ONE << _SAFETY

_MOST_CP_FEARED: Final[i64] = 3
_LONGEST_ADVANCE: Final[i64] = 6
_MATTERS_WITHIN: Final[i64] = 17  # steps from a Marine to an enemy


def safety_of(watch: i64) -> i64:
    return watch >> _SAFETY


@final
class ExposureMap:
    """Its tables are as large as the board, and are kept from game to game only to save making them again."""

    def __init__(self, knowledge: MissionKnowledge) -> None:
        board = knowledge.tables.board
        self.knowledge: Final = knowledge
        self.geometry: Final = knowledge.geometry
        self._zeros: Final = filled(board.size + 1, 0)
        self._nothing: Final = filled(board.size + 1, NONE)
        self._far: Final = filled(board.size + 1, NEAR)
        self._queue: Final = filled(board.size * 2 + LINK_SLOTS, 0)
        self.gaps = self._far[:]  # the steps to the nearest Marine
        self.in_view = self._zeros[:]  # 1 if no wall hides it from a Marine, or he is beside it
        self.danger = self._zeros[:]  # the chance that a Stealer there is shot in the Marines' next phase
        self.under_flame: Final = filled(len(board.sections), 0)  # for each section, 1 if a flamer could burn it then
        self.cp_fear: i64 = 0  # the chance that an interrupt kills, at each action in an arc
        self.overwatch_fear: i64 = 0

    def note_marines(self, position: Position) -> None:
        """Again whenever one moves or dies."""
        gaps, in_view = self._far[:], self._zeros[:]
        for marine in position.marines:
            for visible in self.geometry.visible_from(marine.square):
                in_view[i64(visible)] = 1
            walk = self.geometry.walk_from(marine.square)
            assert len(walk) == len(gaps)  # which spares the loop its checks
            for square in range(len(gaps)):
                gaps[square] = min(gaps[square], i64(walk[square]))
        self.gaps, self.in_view = gaps, in_view

    def note_fears(self, position: Position, weights: StealerWeights) -> None:
        """The Marines' CP are secret, but those spent are not."""
        numbers, spent = position.numbers, position.cp_spent
        twice_left = numbers.most_cp + max(numbers.fewest_cp, spent) - 2 * spent
        self.cp_fear = weights.cp_fear * ONE * min(max(twice_left, 0), 2 * _MOST_CP_FEARED) // (200 * _MOST_CP_FEARED)
        self.overwatch_fear = weights.overwatch_fear

    def watch_on(self, position: Position, cells: vec[i64], square: i64) -> i64:
        """What the Marines have of the square, with the pieces and doors of `cells`."""
        if not self.in_view[square]:
            return UNWATCHED
        board = position.board
        found = BESIDE_MARINE if self.gaps[square] <= 1 else i64(0)
        safety = ONE
        is_interrupted = False
        for marine in position.marines:
            sight = self.geometry.view_from(marine.square)[square]
            if not is_in_sight(sight, marine.facing) or not line_is_clear(board, cells, marine.square, square, OPAQUE):
                continue
            found |= SEEN
            weapon, distance = marine.weapon, board.range_between(square, marine.square)
            if is_in_arc(sight, marine.facing) and marine.ammo > 0 and distance <= weapon.range:
                found |= AIMED_AT
                if marine.overwatch and distance <= weapon.overwatch_range:
                    kills = (ONE - self.knowledge.armoury.of(marine).miss) * self.overwatch_fear // 100
                    safety = safety * max(ONE - kills, 0) >> SHIFT
                else:
                    is_interrupted = is_interrupted or not marine.jammed
        if is_interrupted:
            safety = safety * (ONE - self.cp_fear) >> SHIFT
        return found | max(safety, 1) << _SAFETY

    def look_ahead(self, position: Position, weights: StealerWeights) -> None:
        """From each square that a Marine can walk to, he shoots at all that he sees, with the AP that he has left."""
        self.danger = self._zeros[:]
        for section in range(len(self.under_flame)):
            self.under_flame[section] = 0
        gunners = self._nothing[:]  # for each square, the most AP that any gunner has left there
        for marine in position.marines:
            if marine.ammo > 0 and self._has_enemy_near(position, marine):
                points = min(marine.kind.ap + weights.marine_cp, _LONGEST_ADVANCE)
                if marine.weapon.burns:
                    left = self._nothing[:]
                    for index in range(self._advance(position, marine, points - marine.weapon.ap, left)):
                        self._flame_from(position, marine, self._queue[index], left[self._queue[index]])
                else:
                    for index in range(self._advance(position, marine, points, gunners)):
                        self._shoot_from(position, marine, self._queue[index], gunners[self._queue[index]])

    def _has_enemy_near(self, position: Position, marine: Piece) -> bool:
        walk = self.geometry.walk_from(marine.square)
        for piece in position.swarm:
            if i64(walk[piece.square]) <= _MATTERS_WITHIN:
                return True
        for piece in position.lurkers:
            if i64(walk[position.tables.entries[piece.entry].square]) <= _MATTERS_WITHIN:
                return True
        return False

    def _advance(self, position: Position, marine: Piece, points: i64, left: vec[i64]) -> i64:
        """Queues the squares on which he has more AP than `left` holds, and returns how many there are.

        Breadth first, by squares: turns are paid for when he aims. He does not pass other pieces.
        """
        queue, links, cells = self._queue, self.geometry.links(0), position.cells
        left[marine.square] = points
        queue[0] = marine.square
        head: i64 = 0
        tail: i64 = 1
        while head < tail and tail < len(queue) - LINK_SLOTS:
            square = queue[head]
            head += 1
            slot = square * LINK_SLOTS
            while links[slot] != NO_LINK:
                onward = link_end(links[slot])
                slot += 1
                rest = left[square] - (2 if cells[onward] & CLOSED_DOOR else 1)
                if rest > left[onward] and not cells[onward] & PIECE:
                    left[onward] = rest
                    queue[tail] = onward
                    tail += 1
        return tail

    def _has_line(self, position: Position, marine: Piece, square: i64, target: i64, sight: i16) -> bool:
        if marine.weapon.range < SIGHT_RANGE and position.board.range_between(square, target) > marine.weapon.range:
            return False
        return not passes_a_door(sight) or line_is_clear(position.board, position.cells, square, target, SOLID)

    def _shoot_from(self, position: Position, marine: Piece, square: i64, points: i64) -> None:
        weapon, odds, danger = marine.weapon, self.knowledge.armoury.of(marine), self.danger
        free_shots = i64(square != marine.square and weapon.move_and_shoot)
        ahead = ONE - odds.shots_miss(points // weapon.ap + free_shots, 0)
        aside = ONE - odds.shots_miss(max(points - 1, 0) // weapon.ap, 0)
        view = self.geometry.view_from(square)
        for visible in self.geometry.visible_from(square):
            target = i64(visible)
            chance = ahead if is_in_arc(view[target], marine.facing) else aside
            if chance > danger[target] and self._has_line(position, marine, square, target, view[target]):
                danger[target] = chance

    def _flame_from(self, position: Position, marine: Piece, square: i64, points: i64) -> None:
        section_of, view = position.board.section_of, self.geometry.view_from(square)
        for visible in self.geometry.visible_from(square):
            target = i64(visible)
            section = section_of[target]
            if self.under_flame[section] or section == section_of[square]:
                continue
            can_aim = points > 0 or is_in_arc(view[target], marine.facing)
            if can_aim and self._has_line(position, marine, square, target, view[target]):
                self.under_flame[section] = 1
