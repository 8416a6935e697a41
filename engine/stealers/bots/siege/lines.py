"""The Marines' defence as a besieger sees it: the ways in, and what they could bring to bear on each square."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.atlas import filled
from engine.stealers.bots.hive import Hive
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.task_routes import squares_of
from engine.stealers.rules.board import CLOSED_DOOR, FAR, NONE, OBSTACLE, PIECE, SOLID, WALL
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.sight import line_is_clear

# The ways. Each counts AP from a square, and none but the last leads past a Marine.
DIRECT: Final[i64] = 0  # to the nearest blow
SOFT: Final[i64] = 1  # with a toll for overwatch, and for meeting a Marine face to face
QUIET: Final[i64] = 2  # with a toll for each Stealer who besets that Marine already
UNGUARDED: Final[i64] = 3  # to the place that must be kept
TO_SANCTUM: Final[i64] = 4
WAYS: Final[i64] = 5

# What could be brought to bear on a square if no Stealer stood in between. From `WATCHERS` up: guns on overwatch.
LANE: Final[i64] = 1  # a gun points at it
LINE: Final[i64] = 2  # a Marine need only turn
STEP_FROM_LINE: Final[i64] = 4
FLAME: Final[i64] = 8
FLAME_SOON: Final[i64] = 16  # after a turn or a step
AMONG_MARINES: Final[i64] = 32
_KNOWN: Final[i64] = 64
WATCHERS: Final[i64] = 128

BESETS_WITHIN: Final[i64] = 9
_TOLL: Final[i64] = 3
_MOST_TOLLED: Final[i64] = 6
_MATTERS_WITHIN: Final[i64] = 16


@final
class Lines:
    def __init__(self, lore: Lore) -> None:
        board = lore.tables.board
        self.lore = lore
        self.board = board
        self._far = filled(board.size + 1, FAR)
        self._blank = filled(board.size + 1, 0)
        self._sanctum = squares_of(lore.sanctum)
        self.ways = vec[vec[i64]]([self._far] * WAYS)
        self.ways[TO_SANCTUM] = vec[i64]([i64(steps) for steps in lore.to_sanctum])
        self.fronts = self._blank[:]  # where `DIRECT` leads: four times a place in `marines`, plus a side of his
        self.marines: list[Piece] = []
        self._cells = self._blank  # without the swarm
        self._squares = self._blank
        self._sections = vec[i64]()
        self._stands = vec[i64]()  # the squares that a Marine could step to
        self._flame_stands = vec[i64]()

    def survey(self, hive: Hive) -> None:
        position = hive.position
        self.marines = list(position.marines)
        self._cells = position.cells[:]
        for piece in position.swarm:
            self._cells[piece.square] &= ~PIECE
        self._squares = self._blank[:]
        self._sections = filled(len(self.board.sections), 0)
        self._stands, self._flame_stands = vec[i64](), vec[i64]()
        for marine in self.marines:
            if marine.ammo > 0:
                self._look_from(marine)
                self._note_steps(marine, hive.links)
        tolls = filled(len(self.marines), 0)
        self._lay(DIRECT, tolls, hive.links)
        self._lay(SOFT, tolls, hive.links)
        for piece in position.swarm:
            if self.ways[DIRECT][piece.square] <= BESETS_WITHIN:
                front = self.fronts[piece.square] >> 2
                tolls[front] = min(tolls[front] + _TOLL, _MOST_TOLLED * _TOLL)
        self._lay(QUIET, tolls, hive.links)
        if self.lore.has_sanctum:
            way = self._far[:]
            for square in self._sanctum:
                way[square] = 0
            self._spread(UNGUARDED, way, vec[i64]([at for at in self._sanctum if self._is_free(at)]), hive.links)

    def _is_free(self, square: i64) -> bool:
        return self._cells[square] & (WALL | PIECE) == 0

    def _look_from(self, marine: Piece) -> None:
        board, squares, weapon = self.board, self._squares, marine.kind.weapon
        view = self.lore.atlas.view_from(marine.square)
        for square in range(board.size):
            bits = i64(view[square])
            if bits != 0 and line_is_clear(board, self._cells, marine.square, square, OBSTACLE):
                distance, points_at = board.range_between(square, marine.square), bits & (1 << marine.facing) != 0
                if distance > weapon.range:
                    continue
                section = board.section_of[square]
                if not weapon.burns:
                    squares[square] |= LANE | LINE if points_at else LINE
                    if points_at and marine.overwatch and distance <= weapon.overwatch_range:
                        squares[square] += WATCHERS
                elif section != board.section_of[marine.square] and not self._cells[square] & SOLID:
                    self._sections[section] |= FLAME | FLAME_SOON if points_at else FLAME_SOON

    def _note_steps(self, marine: Piece, links: vec[i64]) -> None:
        slot = marine.square * 9
        while links[slot] >= 0:
            square = links[slot] >> 3
            slot += 1
            if self._cells[square] & OBSTACLE == 0:
                if marine.kind.weapon.burns:
                    self._flame_stands = append(self._flame_stands, square)
                else:
                    self._stands = append(self._stands, square)

    def _lay(self, which: i64, tolls: vec[i64], links: vec[i64]) -> None:
        way, queue = self._far[:], vec[i64]()
        for index in range(len(self.marines)):
            marine = self.marines[index]
            for quarters in range(i64(4)):
                side = (marine.facing + quarters) & 3
                square = self.board.beside(marine.square, side * 2)
                cost = 1 + tolls[index] + (_TOLL if which == SOFT and quarters == 0 else 0)
                if self._is_free(square) and cost < way[square]:
                    way[square] = cost
                    queue = append(queue, square)
                    if which == DIRECT:
                        self.fronts[square] = index * 4 + side
        self._spread(which, way, queue, links)

    def _spread(self, which: i64, way: vec[i64], queue: vec[i64], links: vec[i64]) -> None:
        cells, near, fronts, squares = self._cells, self.board.near, self.fronts, self._squares
        head: i64 = 0
        while head < len(queue):
            square = queue[head]
            head += 1
            cost = way[square] + (2 if cells[square] & CLOSED_DOOR else 1)
            if which == SOFT:
                cost += squares[square] // WATCHERS * _TOLL
            slot = square * 9
            while links[slot] >= 0:
                link = links[slot]
                slot += 1
                onward = link >> 3
                if cost >= way[onward] or cells[onward] & PIECE:
                    continue
                if link & 1 and cells[near[square * 8 + (link & 7) - 1]] & OBSTACLE:  # noqa: SIM102
                    if cells[near[square * 8 + ((link + 1) & 7)]] & OBSTACLE:
                        continue
                way[onward] = cost
                queue = append(queue, onward)
                if which == DIRECT:
                    fronts[onward] = fronts[square]
        self.ways[which] = way

    def reach(self, square: i64) -> i64:
        return self.ways[DIRECT][square]

    def gauntlet(self, square: i64) -> i64:
        """Roughly how many shots lie between this square and a blow."""
        return (self.ways[SOFT][square] - self.reach(square)) // _TOLL

    def bearing_on(self, square: i64) -> i64:
        found = self._squares[square]
        if not found & _KNOWN and self.reach(square) <= _MATTERS_WITHIN:
            found |= self._bearing_on_section(self.board.section_of[square])
            if not found & LINE and self._is_in_line(square, self._stands):
                found |= STEP_FROM_LINE
            self._squares[square] = found
        return found

    def _bearing_on_section(self, section: i64) -> i64:
        found = self._sections[section]
        if not found & _KNOWN:
            found |= _KNOWN
            for square in self.board.sections[section]:
                if self._cells[square] & PIECE:
                    found |= AMONG_MARINES
                elif not found & FLAME_SOON and self._is_in_line(square, self._flame_stands):
                    found |= FLAME_SOON
            self._sections[section] = found
        return found

    def _is_in_line(self, square: i64, stands: vec[i64]) -> bool:
        view = self.lore.atlas.view_from(square)
        for stand in stands:
            if view[stand] != 0 and line_is_clear(self.board, self._cells, stand, square, OBSTACLE):
                return True
        return False


def mark_of(position: Position) -> i64:
    """Changes when the lines must be surveyed again."""
    mark: i64 = NONE
    for marine in position.marines:
        guard: i64 = 1 if marine.overwatch else 2 if marine.jammed else 0
        mark = (mark * 8191 + marine.square * 16 + marine.facing * 4 + guard) & ((1 << 44) - 1)
    for door in position.board.doors:
        mark = (mark * 3 + (1 if position.holds(door, CLOSED_DOOR) else 0)) & ((1 << 44) - 1)
    return mark
