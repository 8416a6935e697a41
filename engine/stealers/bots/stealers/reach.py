"""The squares that one blip or Stealer can get to in this phase, and its chance to survive the way."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.board_copy import TRAP, is_squeezed
from engine.stealers.bots.geometry import BY_LADDER, LINK_SLOTS, NO_LINK, filled, link_direction, link_end
from engine.stealers.bots.stealers.exposure import BESIDE_MARINE, SEEN, ExposureMap, safety_of
from engine.stealers.rules.board import BLOCKED, CLOSED_DOOR, FIRE, LOCKED, NONE, OBSTACLE, PIECE
from engine.stealers.rules.directions import EVERY_FACING, has_facing, node_of, turned, with_facing
from engine.stealers.rules.odds import ONE, SHIFT
from engine.stealers.rules.position import Position
from engine.stealers.rules.tables import Kind

NOT_LOOKED_AT: Final[i64] = 0

_LONGEST_MOVE: Final[i64] = 24
_AP_WORTH: Final[i64] = 102  # a way that is one AP longer must be this much safer, in parts of `ONE`


def _facings_towards(direction: i64) -> i64:
    """Those that have the direction among their front three."""
    return with_facing(with_facing(0, direction >> 1), turned(direction >> 1, direction & 1))


def _after_a_quarter_turn(facings: i64) -> i64:
    return (facings << 1 | facings << 3 | facings >> 1 | facings >> 3) & EVERY_FACING


def _nearest_facing(facings: i64, facing: i64) -> i64:
    """The one of `facings` that needs the least turning to this one."""
    if has_facing(facings, facing):
        return facing
    if has_facing(facings, turned(facing, 1)):
        return turned(facing, 1)
    return turned(facing, -1 if has_facing(facings, turned(facing, -1)) else 2)


@final
class Reach:
    """A square's label holds every facing with which the piece can arrive by its best way.

    A turn out of the Marines' sight is free and safe, so this finds the ways in that need no turn under fire.
    """

    def __init__(self, exposure: ExposureMap, squares: i64) -> None:
        self.exposure: Final = exposure
        self.spent: Final = filled(squares, NONE)  # `NONE` for a square out of reach
        self.survival: Final = filled(squares, 0)
        self.facings: Final = filled(squares, 0)
        self.before: Final = filled(squares, NONE)
        self.watch: Final = filled(squares, NOT_LOOKED_AT)  # as `ExposureMap.watch_on` gives it
        self.squares: Final = filled(squares, 0)  # the first `count` were looked at
        self.count: i64 = 0
        self.turn: i64 = 0  # the piece's costs
        self.about_turn: i64 = 0
        self.first_turn: i64 = 0
        self._queue: Final = filled(squares * 4 + LINK_SLOTS, 0)

    def _look_at(self, position: Position, cells: vec[i64], square: i64) -> i64:
        watch = self.watch[square] = self.exposure.watch_on(position, cells, square)
        self.squares[self.count] = square
        self.count += 1
        return watch

    def begin(self, position: Position, cells: vec[i64], start: i64, facings: i64, enters: bool) -> None:
        """`cells` is a copy without the piece."""
        for index in range(self.count):
            self.spent[self.squares[index]] = NONE
            self.watch[self.squares[index]] = NOT_LOOKED_AT
        self.count = 0
        watch = self._look_at(position, cells, start)
        self.spent[start] = 0
        self.survival[start] = safety_of(watch) if enters else ONE
        self.facings[start] = facings
        self.before[start] = NONE

    def explore(
        self, position: Position, cells: vec[i64], kind: Kind, points: i64, has_turned: bool, links: vec[i64]
    ) -> None:
        """After `begin`. `points` are those left once it is on the first square."""
        spent, survival, facings, before, watch = self.spent, self.survival, self.facings, self.before, self.watch
        board, queue, step, is_blip = position.board, self._queue, kind.step_costs[0], kind.is_blip
        self.turn, self.about_turn = kind.turn, kind.about_turn
        self.first_turn = position.numbers.repeated_turn if has_turned and kind.turn == 0 else kind.turn
        points = min(points, _LONGEST_MOVE)
        queue[0] = self.squares[0]
        head: i64 = 0
        tail: i64 = 1 if step <= points else 0
        while head < tail and tail < len(queue) - LINK_SLOTS:
            square = queue[head]
            head += 1
            held, safety = facings[square], safety_of(watch[square])
            turn = self.first_turn if head == 1 else kind.turn
            quarter = _after_a_quarter_turn(held)
            if safety == ONE and turn == 0:
                held |= quarter
            barred = PIECE | TRAP | BLOCKED if cells[square] & FIRE else PIECE | TRAP | BLOCKED | FIRE
            slot = square * LINK_SLOTS
            while links[slot] != NO_LINK:
                onward, direction = link_end(links[slot]), link_direction(links[slot])
                slot += 1
                cell, known = cells[onward], spent[onward]
                chance, cost = survival[square], spent[square] + step
                if cell & barred or (
                    known != NONE and chance - cost * _AP_WORTH <= survival[onward] - known * _AP_WORTH
                ):
                    continue
                if direction == BY_LADDER:
                    cost += kind.climb - step
                arrives = EVERY_FACING if is_blip or direction == BY_LADDER else _facings_towards(direction)
                if arrives & held:
                    arrives &= held
                else:
                    cost += turn if arrives & quarter else kind.about_turn
                    chance = chance * safety >> SHIFT
                    arrives = arrives & quarter or arrives
                if cell & CLOSED_DOOR:
                    if cell & LOCKED or direction == BY_LADDER:
                        continue
                    cost += position.numbers.door
                if cost > points or is_squeezed(board, cells, square, direction, OBSTACLE):
                    continue
                there = watch[onward] if watch[onward] != NOT_LOOKED_AT else self._look_at(position, cells, onward)
                if is_blip and there & (SEEN | BESIDE_MARINE) and not kind.is_ambush:
                    continue
                chance = chance * safety_of(there) >> SHIFT
                if cell & CLOSED_DOOR:
                    chance = chance * safety_of(there) >> SHIFT
                if known == NONE or chance - cost * _AP_WORTH > survival[onward] - known * _AP_WORTH:
                    spent[onward], survival[onward], facings[onward], before[onward] = cost, chance, arrives, square
                    if cost + step <= points and not (is_blip and there & SEEN):  # S43: there it is shown
                        queue[tail] = onward
                        tail += 1

    def facing_cost(self, square: i64, facing: i64) -> i64:
        """The AP for a last turn to this facing, or `NONE` if it can arrive so."""
        if has_facing(self.facings[square], facing):
            return NONE
        if not has_facing(_after_a_quarter_turn(self.facings[square]), facing):
            return self.about_turn
        return self.first_turn if self.before[square] == NONE else self.turn

    def path_to(self, square: i64, facing: i64) -> vec[i64]:
        """Backward, and without the start: each square, with the facing in which to step onto it."""
        path = vec[i64]()
        while self.before[square] != NONE:
            facing = _nearest_facing(self.facings[square], facing)
            path = append(path, node_of(square, facing))
            square = self.before[square]
        return path
