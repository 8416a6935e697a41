"""Where one blip or Stealer can get to in this phase, and its chance to arrive alive."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.atlas import SEEN_SHIFT, filled
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.odds import ONE, SHIFT
from engine.stealers.rules.board import CLOSED_DOOR, FIRE, NONE, OBSTACLE, OPAQUE, PIECE
from engine.stealers.rules.position import Position
from engine.stealers.rules.sight import line_is_clear
from engine.stealers.rules.tables import NEVER, Kind

ANY_FACING: Final[i64] = 4

# What the Marines have of a square. From `_SAFETY` up: the chance to live through one action on it.
SEEN: Final[i64] = 1
AIMED_AT: Final[i64] = 2
BESIDE_MARINE: Final[i64] = 4
_SAFETY: Final[i64] = 4

LONGEST_MOVE: Final[i64] = 14
_QUEUE: Final[i64] = 8192
AP_WORTH: Final[i64] = 100  # in parts of `ONE`: a way that is one AP longer must be this much safer


def safety_of(watch: i64) -> i64:
    return watch >> _SAFETY


def facing_for(facing: i64, direction: i64) -> i64:
    """The facing that has this direction among its front three, with the least turning."""
    if direction & 1 == 0:
        return direction >> 1
    left, right = direction >> 1, ((direction + 1) >> 1) & 3
    return right if facing == right or facing == (left + 2) & 3 else left


@final
class Prowl:
    def __init__(self, lore: Lore) -> None:
        squares = lore.tables.board.size + 1
        self.lore = lore
        self.spent = filled(squares, NONE)  # `NONE` for a square out of reach
        self.alive = filled(squares, 0)
        self.facings = filled(squares, 0)
        self.before = filled(squares, NONE)
        self.watch = filled(squares, 0)  # 0 until it is looked at
        self.squares = filled(squares, 0)  # all that were looked at
        self.count: i64 = 0
        self.cp_fear: i64 = 0
        self._queue = filled(_QUEUE, 0)

    def forget(self) -> None:
        squares, spent, watch = self.squares, self.spent, self.watch
        for index in range(self.count):
            spent[squares[index]] = NONE
            watch[squares[index]] = 0
        self.count = 0

    def watch_on(self, position: Position, square: i64) -> i64:
        view = self.lore.atlas.view_from(square)
        board = position.board
        found: i64 = 0
        safety = ONE
        for marine in position.marines:
            bits = i64(view[marine.square])
            if bits == 0:
                continue
            distance = board.range_between(square, marine.square)
            if distance <= 1:
                found |= BESIDE_MARINE
            bits >>= (marine.facing + 2) & 3  # what he sees of the square is what it sees of him, turned about
            if bits & (1 << SEEN_SHIFT) and line_is_clear(board, position.cells, marine.square, square, OPAQUE):
                found |= SEEN
                weapon = marine.kind.weapon
                if bits & 1 and marine.ammo > 0 and distance <= weapon.range:
                    found |= AIMED_AT
                    if marine.overwatch and distance <= weapon.overwatch_range:
                        safety = safety * (self.lore.prowess[marine.kind.number].miss * 7 + ONE) >> (SHIFT + 3)
                    elif not marine.jammed:
                        safety = safety * (100 - self.cp_fear) // 100
        return found | max(safety, 1) << _SAFETY

    def look_at(self, position: Position, square: i64) -> i64:
        found = self.watch_on(position, square)
        self.watch[square] = found
        self.squares[self.count] = square
        self.count += 1
        return found

    def explore(
        self, position: Position, kind: Kind, start: i64, facing: i64, points: i64, enters: bool, links: vec[i64]
    ) -> None:
        """The piece must have been lifted out of `position.cells`. `points` are those left once it is on `start`."""
        self.forget()
        spent, alive, facings, before, watch = self.spent, self.alive, self.facings, self.before, self.watch
        cells, near, queue = position.cells, position.board.near, self._queue
        step, door, is_blip = kind.step_costs[0], position.numbers.door, kind.is_blip
        turn, about_turn = kind.turn, kind.about_turn
        points = min(points, LONGEST_MOVE)
        first = self.look_at(position, start)
        spent[start] = 0
        alive[start] = safety_of(first) if enters else ONE
        facings[start] = ANY_FACING if is_blip else facing
        before[start] = NONE
        queue[0] = start
        head: i64 = 0
        tail: i64 = 0 if step == NEVER else 1
        while head < tail and tail < _QUEUE - 8:
            square = queue[head]
            head += 1
            so_far, facing, safety = spent[square] + step, facings[square], safety_of(watch[square])
            barred = PIECE if cells[square] & FIRE else PIECE | FIRE
            slot = square * 9
            while links[slot] >= 0:
                link = links[slot]
                slot += 1
                onward = link >> 3
                cell = cells[onward]
                chance, cost = alive[square], so_far
                known = spent[onward]
                if cell & barred or (known != NONE and chance - cost * AP_WORTH <= alive[onward] - known * AP_WORTH):
                    continue
                turned = ANY_FACING
                if not is_blip:
                    turned = facing_for(facing, link & 7)
                    if turned != facing and facing != ANY_FACING:
                        cost += about_turn if turned == (facing + 2) & 3 else turn
                        chance = chance * safety >> SHIFT
                if cell & CLOSED_DOOR:
                    cost += door
                if cost > points:
                    continue
                if link & 1 and cells[near[square * 8 + (link & 7) - 1]] & OBSTACLE:  # noqa: SIM102
                    if cells[near[square * 8 + ((link + 1) & 7)]] & OBSTACLE:
                        continue
                there = watch[onward]
                if there == 0:
                    there = self.look_at(position, onward)
                if is_blip and there & (SEEN | BESIDE_MARINE):
                    continue
                chance = chance * safety_of(there) >> SHIFT
                if cell & CLOSED_DOOR:
                    chance = chance * safety_of(there) >> SHIFT
                if known == NONE or chance - cost * AP_WORTH > alive[onward] - known * AP_WORTH:
                    spent[onward], alive[onward], facings[onward], before[onward] = cost, chance, turned, square
                    if cost < points:
                        queue[tail] = onward
                        tail += 1

    def path_to(self, square: i64) -> vec[i64]:
        """Backward, and without the start. A step is eight times its square, plus the facing to take it in."""
        path = vec[i64]()
        while self.before[square] != NONE:
            path = append(path, square * 8 + ANY_FACING)
            square = self.before[square]
        return path
