"""What the bots know of a board before any piece moves. All of it is worked out on demand, and kept."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i16, i64, u8

from engine.stealers.rules.board import FAR, WALL, Board
from engine.stealers.rules.position import Piece
from engine.stealers.rules.sight import depth_and_breadth, line_is_clear
from engine.stealers.rules.tables import Tables

SYMMETRIES: Final[i64] = 8
LONGEST_RUN: Final[i64] = 6
SEEN_SHIFT: Final[i64] = 4

# Walks are dropped beyond this many entries, so that memory does not grow with the square of the board.
_WALK_BUDGET: Final[i64] = 8_000_000
_ENTRIES_SURVEYED: Final = 32


def filled(length: i64, value: i64) -> vec[i64]:
    return vec[i64]([value] * length)


def _marked(length: i64, squares: list[i64]) -> vec[i64]:
    marks = filled(length, 0)
    for square in squares:
        marks[square] = 1
    return marks


def _is_floor(board: Board, square: i64, direction: i64) -> bool:
    return board.beside(square, direction & 7) != board.wall


def _can_cross(board: Board, square: i64, direction: i64) -> bool:
    if not _is_floor(board, square, direction):
        return False
    return direction & 1 == 0 or _is_floor(board, square, direction - 1) or _is_floor(board, square, direction + 1)


def _is_narrow(board: Board, square: i64) -> bool:
    """Part of no block of two by two, so a piece on it bars the way."""
    for corner in range(i64(1), i64(8), 2):
        if _is_floor(board, square, corner - 1) and _is_floor(board, square, corner):  # noqa: SIM102
            if _is_floor(board, square, corner + 1):
                return False
    return True


def _run(board: Board, square: i64, facing: i64) -> i64:
    length: i64 = 0
    while length < LONGEST_RUN and _is_floor(board, square, facing * 2):
        square = board.beside(square, facing * 2)
        length += 1
    return length


@final
class Atlas:
    """A node is a square and a facing: four times the square, plus the facing."""

    def __init__(self, tables: Tables) -> None:
        board = tables.board
        size = board.size
        self.tables = tables
        self.board = board
        self.narrow = vec[i64]([1 if _is_narrow(board, square) else 0 for square in range(size + 1)])
        # For each node, the straight floor ahead.
        self.runs = vec[i64]([_run(board, node >> 2, node & 3) for node in range(size * 4)])
        self.is_entry = _marked(size + 1, [entry.square for entry in tables.entries])
        self._open_sides = vec[i64]()
        self._links = vec[vec[i64]]([vec[i64]() for _ in range(SYMMETRIES)])
        self._views = vec[vec[u8]]([vec[u8]() for _ in range(size)])
        self._walks = vec[vec[i16]]([vec[i16]() for _ in range(size)])
        self._walks_held: i64 = 0
        self._unseen = vec[u8]([u8(0)] * (size + 1))
        self._unreached = vec[i16]([i16(FAR)] * (size + 1))

    def links(self, symmetry: i64) -> vec[i64]:
        """Nine slots a square: each step that walls allow, as eight times its end plus its direction, and then -1.

        Ties go to the step that is listed first. A bot draws one of the eight orders for each game, so that it
        plays a mirrored or rotated board equally well.
        """
        if len(self._links[symmetry]) == 0:
            board = self.board
            links = filled(board.size * 9 + 1, -1)
            for square in range(board.size):
                slot = square * 9
                for rank in range(i64(8)):
                    turned = (rank * 2 + (rank >> 2)) & 7  # straight steps come before diagonals
                    direction = ((symmetry & 6) + (-turned if symmetry & 1 else turned)) & 7
                    if _can_cross(board, square, direction):
                        links[slot] = board.beside(square, direction) * 8 + direction
                        slot += 1
            self._links[symmetry] = links
        return self._links[symmetry]

    def view_from(self, square: i64) -> vec[u8]:
        """For each square that no wall hides: a bit for each facing that has it in the fire arc, and from
        `SEEN_SHIFT` up a bit for each facing that sees it."""
        view = self._views[square]
        return view if len(view) > 0 else self._look_from(square)

    def _look_from(self, square: i64) -> vec[u8]:
        board = self.board
        view = self._unseen[:]
        for target in range(board.size):
            if line_is_clear(board, board.cells, square, target, WALL):
                bits: i64 = 0
                for facing in range(i64(4)):
                    depth, breadth = depth_and_breadth(board, square, facing, target)
                    if depth > 0 and depth >= breadth:
                        bits |= 1 << facing
                    if depth >= 0:
                        bits |= 1 << (facing + SEEN_SHIFT)
                view[target] = u8(bits)
        self._views[square] = view
        return view

    def walk_from(self, square: i64) -> vec[i16]:
        """The fewest steps to each square, as if no door were closed and no piece in the way."""
        walk = self._walks[square]
        return walk if len(walk) > 0 else self._pace_from(square)

    def steps_to_nearest(self, square: i64, pieces: list[Piece]) -> i64:
        walk = self.walk_from(square)
        least = FAR
        for piece in pieces:
            least = min(least, i64(walk[piece.square]))
        return least

    def _pace_from(self, square: i64) -> vec[i16]:
        if self._walks_held > _WALK_BUDGET:
            self._walks = vec[vec[i16]]([vec[i16]() for _ in range(self.board.size)])
            self._walks_held = 0
        walk = self.walk_from_all(vec[i64]([square]))
        self._walks[square] = walk
        self._walks_held += self.board.size
        return walk

    def walk_from_all(self, origins: vec[i64]) -> vec[i16]:
        links = self.links(0)
        walk = self._unreached[:]
        queue = origins[:]
        for origin in origins:
            walk[origin] = 0
        head: i64 = 0
        while head < len(queue):
            square = queue[head]
            head += 1
            slot = square * 9
            while links[slot] >= 0:
                onward = links[slot] >> 3
                slot += 1
                if i64(walk[onward]) == FAR:
                    walk[onward] = walk[square] + 1
                    queue = append(queue, onward)
        return walk

    def open_sides(self) -> vec[i64]:
        """For each square, a bit for each facing from which Stealers will come at a Marine who stands there."""
        if len(self._open_sides) == 0:
            tables, board = self.tables, self.board
            sources = [entry.square for entry in tables.entries]
            sources += [one.square for one in tables.recruits if one.kind.side != 0 and one.square >= 0]
            sides = filled(board.size + 1, 0)
            for source in sources[:: 1 + len(sources) // _ENTRIES_SURVEYED]:
                walk = self.walk_from(source)
                for node in range(board.size * 4):
                    square = node >> 2
                    side = board.beside(square, (node & 3) * 2)
                    if i64(walk[side]) != FAR and (walk[side] <= walk[square] or not self.narrow[square]):
                        sides[square] |= 1 << (node & 3)
            self._open_sides = sides
        return self._open_sides
