"""The fixed geometry of a board (S1).

Floor squares are numbered in reading order, and one more number, `Board.wall`, stands for every wall.
"""

from typing import Final, Literal, final

from librt.vecs import append, vec
from mypy_extensions import i16, i64, u8

from engine.stealers.rules.directions import DIRECTIONS, direction_of

NONE: Final[i64] = -1
FAR: Final[i64] = 30_000

# What a square holds, as flags. All the higher bits are free for more.
WALL: Final[i64] = 1
CLOSED_DOOR: Final[i64] = 2
OPEN_DOOR: Final[i64] = 4
FIRE: Final[i64] = 8
PIECE: Final[i64] = 16
MARKED: Final[i64] = 32  # only while a flood fill runs
BLOCKED: Final[i64] = 64  # by an object (S38)
LOCKED: Final[i64] = 128  # of a door, open or closed
LOCKED_EXIT: Final[i64] = 256
DOOR: Final[i64] = CLOSED_DOOR | OPEN_DOOR
SOLID: Final[i64] = WALL | CLOSED_DOOR | BLOCKED
OBSTACLE: Final[i64] = SOLID | PIECE
OPAQUE: Final[i64] = OBSTACLE | FIRE

FACING_NAMES: Final[tuple[Literal["N", "E", "S", "W"], ...]] = ("N", "E", "S", "W")
OFFSETS: Final = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

# Distance fields are dropped beyond this many entries, so that memory does not grow with the square of the board.
_FIELD_BUDGET: Final[i64] = 8_000_000


def magnitude(number: i64) -> i64:
    return -number if number < 0 else number


def _floor_directions(near: vec[i64], square: i64, wall: i64) -> vec[i64]:
    return vec[i64]([way for way in range(DIRECTIONS) if near[square * DIRECTIONS + way] != wall])


@final
class Board:
    def __init__(self, rows: list[str], sections: list[list[tuple[int, int]]]) -> None:
        floor = [(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != "#"]
        numbers = {square: number for number, square in enumerate(floor)}
        size = len(floor)
        section_of = [-1] * (size + 1)
        for section, squares in enumerate(sections):
            for square in squares:
                section_of[numbers[square]] = section
        near = vec[i64]([numbers.get((x + dx, y + dy), size) for x, y in floor for dx, dy in OFFSETS] + [size] * 8)
        tiles = {".": 0, "+": int(CLOSED_DOOR), "/": int(OPEN_DOOR)}

        self.size: i64 = size
        self.wall: i64 = size
        self.numbers: Final = numbers
        self.places: Final = [f"{x},{y}" for x, y in floor]
        self.xs: Final = vec[i64]([x for x, _ in floor])
        self.ys: Final = vec[i64]([y for _, y in floor])
        self.cells: Final = vec[i64]([tiles[rows[y][x]] for x, y in floor] + [int(WALL)])
        self.doors: Final = vec[i64]([number for number, (x, y) in enumerate(floor) if rows[y][x] != "."])
        self.near: Final = near
        self.floor_directions: Final = vec[vec[i64]]([_floor_directions(near, square, size) for square in range(size)])
        self.section_of: Final = vec[i64](section_of)
        self.sections: Final = vec[vec[i64]](
            [vec[i64](sorted([numbers[square] for square in part])) for part in sections]
        )
        self.ladders: Final = vec[i64]([int(NONE)] * (size + 1))  # S42: by square, the far end
        self._unreached: Final = vec[i16]([i16(FAR)] * (size + 1))
        self._fields = vec[vec[i16]]([vec[i16]() for _ in floor])
        self._fields_held: i64 = 0
        self._sightlines: Final = vec[vec[u8]]([vec[u8]() for _ in floor])

    def add_ladder(self, first: i64, second: i64) -> None:
        """Before any distance is asked for."""
        self.ladders[first] = second
        self.ladders[second] = first

    def beside(self, square: i64, direction: i64) -> i64:
        return self.near[square * DIRECTIONS + direction]

    def ahead(self, square: i64, facing: i64) -> i64:
        return self.beside(square, direction_of(facing))

    def range_between(self, first: i64, second: i64) -> i64:
        """S1: the larger of the x and y differences."""
        return max(magnitude(self.xs[first] - self.xs[second]), magnitude(self.ys[first] - self.ys[second]))

    def direction_to(self, square: i64, neighbour: i64) -> i64:
        """`NONE` if the squares are not adjacent."""
        for direction in range(DIRECTIONS):
            if self.beside(square, direction) == neighbour:
                return direction
        return NONE

    def sightlines_from(self, origin: i64) -> vec[u8]:
        """For `sight` to note which squares the walls hide. Each is 0 until it does."""
        if len(self._sightlines[origin]) == 0:
            self._sightlines[origin] = vec[u8](bytes(self.size))
        return self._sightlines[origin]

    def steps_from(self, origin: i64) -> vec[i16]:
        """S15: the fewest steps to each square, diagonals and ladders included, ignoring doors, pieces and S3."""
        if len(self._fields[origin]) == 0:
            self._measure_from(origin)
        return self._fields[origin]

    def _measure_from(self, origin: i64) -> None:
        if self._fields_held > _FIELD_BUDGET:
            self._fields = vec[vec[i16]]([vec[i16]() for _ in self.places])
            self._fields_held = 0
        self._fields[origin] = self.steps_round(origin, self.cells, WALL)
        self._fields_held += self.size

    def steps_round(self, origin: i64, cells: vec[i64], walls: i64) -> vec[i16]:
        """As `steps_from`, where every square that holds one of `walls` is wall. It is not remembered."""
        steps = self._unreached[:]
        steps[origin] = 0
        queue = vec[i64]([origin])
        head: i64 = 0
        while head < len(queue):
            square = queue[head]
            head += 1
            for way in range(DIRECTIONS + i64(self.ladders[square] != NONE)):
                onward = self.beside(square, way) if way < DIRECTIONS else self.ladders[square]
                if not cells[onward] & walls and i64(steps[onward]) == FAR:
                    steps[onward] = steps[square] + 1
                    queue = append(queue, onward)
        return steps
