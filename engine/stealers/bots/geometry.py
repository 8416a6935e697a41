"""Steps, distances and lines of sight on the bare board. Each table is made when it is first asked for."""

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i16, i64

from engine.stealers.rules.board import DOOR, FAR, NONE, WALL, Board
from engine.stealers.rules.directions import (
    DIRECTIONS,
    EVERY_FACING,
    FACINGS,
    direction_of,
    facing_of,
    has_facing,
    is_diagonal,
    opposite,
    rotated,
    square_of,
    with_facing,
)
from engine.stealers.rules.equipment_triggers import PlaceObject, RemoveObject
from engine.stealers.rules.movement import step_cost
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.sight import depth_and_breadth, line_is_clear
from engine.stealers.rules.tables import MARINES, Tables
from engine.stealers.rules.triggers import ShutEntry

SYMMETRIES: Final[i64] = 8  # the rotations and reflections of a square
LONGEST_RUN: Final[i64] = 6
SIGHT_RANGE: Final[i64] = 20  # the bots look no further, so that an open hall costs no more than its floor

# In `links`, a square has a slot for each step from it, and then `NO_LINK`.
BY_LADDER: Final[i64] = 8  # the direction of a climb, after those of the compass
LINK_SLOTS: Final[i64] = BY_LADDER + 2
_LINK_DIRECTION_BITS: Final[i64] = 4
_LINK_DIRECTIONS: Final[i64] = 1 << _LINK_DIRECTION_BITS
NO_LINK: Final[i64] = -1

# Walks are dropped beyond this many entries, so that memory does not grow with the square of the board.
_WALK_BUDGET: Final[i64] = 8_000_000
_ENTRIES_SURVEYED: Final = 32

_SEES_SHIFT: Final[i64] = 4
_PAST_A_DOOR: Final[i64] = 256


def filled(length: i64, value: i64) -> vec[i64]:
    return vec[i64]([value] * length)


def squares_of(region: vec[i64]) -> vec[i64]:
    """A region has a number for every square of the board, which is 0 outside it."""
    return vec[i64]([square for square in range(len(region)) if region[square]])


def overlaps(squares: vec[i64], region: vec[i64]) -> bool:
    for square in squares:
        if region[square]:
            return True
    return False


def link_end(link: i64) -> i64:
    return link >> _LINK_DIRECTION_BITS


def link_direction(link: i64) -> i64:
    return link & (_LINK_DIRECTIONS - 1)


def arcs_of(sight: i16) -> i64:
    """The facings that have the square in the fire arc. `sight` is an entry of `Geometry.view_from`."""
    return i64(sight) & EVERY_FACING


def is_in_arc(sight: i16, facing: i64) -> bool:
    return has_facing(i64(sight), facing)


def is_in_sight(sight: i16, facing: i64) -> bool:
    return has_facing(i64(sight), facing + _SEES_SHIFT)


def is_aimed_back(sight: i16, facing: i64) -> bool:
    """Whether a piece on the far square, with this facing, has the near one in its fire arc."""
    return is_in_arc(sight, opposite(facing))


def passes_a_door(sight: i16) -> bool:
    return i64(sight) & _PAST_A_DOOR != 0


def _is_floor(board: Board, square: i64, direction: i64) -> bool:
    return board.beside(square, direction) != board.wall


def _floor_beside(board: Board, square: i64, diagonal: i64) -> i64:
    """How many of the two squares that flank a diagonal step are floor."""
    return i64(_is_floor(board, square, rotated(diagonal, -1))) + i64(_is_floor(board, square, rotated(diagonal, 1)))


def _is_narrow(board: Board, square: i64) -> bool:
    """Part of no block of two by two, so a piece on it bars the way."""
    for diagonal in range(i64(1), DIRECTIONS, 2):
        if _is_floor(board, square, diagonal) and _floor_beside(board, square, diagonal) == 2:
            return False
    return True


def _run(board: Board, square: i64, facing: i64) -> i64:
    length: i64 = 0
    while length < LONGEST_RUN and board.ahead(square, facing) != board.wall:
        square = board.ahead(square, facing)
        length += 1
    return length


def _ways_out(board: Board, square: i64) -> i64:
    """The sides that are not wall: 2 in a corridor, more at a junction or in a room."""
    ways = i64(board.ladders[square] != NONE)
    for facing in range(FACINGS):
        ways += i64(_is_floor(board, square, direction_of(facing)))
    return ways


def _useful_facings(tables: Tables, square: i64) -> i64:
    """Those in which a piece that cannot step sideways could go anywhere or see anything."""
    if tables.board.ladders[square] != NONE:
        return EVERY_FACING
    facings = tables.exits[square] if square != tables.board.wall else i64(0)
    for facing in range(FACINGS):
        for eighths in range(i64(-1), i64(2)):
            if _is_floor(tables.board, square, rotated(direction_of(facing), eighths)):
                facings = with_facing(with_facing(facings, facing), opposite(facing))
    return facings


def _entries_in_use(tables: Tables) -> vec[i64]:
    """The squares of the entry points that are ever open."""
    effects = [effect for rule in tables.triggers.rules for effect in rule.effects]
    opened = [effect.entry for effect in effects if isinstance(effect, ShutEntry) and not effect.shut]
    return vec[i64]([entry.square for number, entry in enumerate(tables.entries) if not entry.shut or number in opened])


def _fixed_blocks(tables: Tables) -> vec[i64]:
    """The region of wall, and of objects that block and that nothing ever harms or moves."""
    effects = [effect for rules in tables.triggers.by_moment for rule in rules for effect in rule.effects]
    moved = [effect.number for effect in effects if isinstance(effect, (PlaceObject, RemoveObject))]
    fixed = filled(tables.board.size + 1, 0)
    fixed[tables.board.wall] = 1
    for thing in tables.objects:
        stays = thing.hits == 0 and thing.wanders == 0 and not thing.carried and thing.number not in moved
        if thing.blocks and stays and thing.square != NONE:
            fixed[thing.square] = 1
    return fixed


def _make_links(board: Board, walls: vec[i64], symmetry: i64) -> vec[i64]:
    links = filled((board.size + 1) * LINK_SLOTS, NO_LINK)
    first, is_mirrored = direction_of(symmetry // 2), symmetry % 2 == 1
    for square in range(board.size):
        if walls[square]:
            continue
        slot = square * LINK_SLOTS
        for rank in range(DIRECTIONS):
            eighths = rank * 2 + rank // FACINGS  # straight steps come before diagonals
            direction = rotated(first, -eighths if is_mirrored else eighths)
            left, right = board.beside(square, rotated(direction, -1)), board.beside(square, rotated(direction, 1))
            is_squeezed = is_diagonal(direction) and walls[left] + walls[right] == 2
            if not walls[board.beside(square, direction)] and not is_squeezed:
                links[slot] = board.beside(square, direction) * _LINK_DIRECTIONS + direction
                slot += 1
        if board.ladders[square] != NONE and not walls[board.ladders[square]]:
            links[slot] = board.ladders[square] * _LINK_DIRECTIONS + BY_LADDER
    return links


def climbs_to(board: Board, piece: Piece, square: i64) -> bool:
    """Whether its way to the next square of a path is by a ladder. The two ends may also be adjacent."""
    if board.ladders[piece.square] != square:
        return False
    direction = board.direction_to(piece.square, square)
    return direction == NONE or piece.kind.climb < step_cost(piece, direction)


@final
class Geometry:
    def __init__(self, tables: Tables) -> None:
        board = tables.board
        size = board.size
        self.tables: Final = tables
        self.board: Final = board
        self.narrow: Final = vec[i64]([i64(_is_narrow(board, square)) for square in range(size + 1)])
        # For each node, the straight floor ahead.
        self.runs: Final = vec[i64]([_run(board, square_of(node), facing_of(node)) for node in range(size * FACINGS)])
        self.useful_facings: Final = vec[i64]([_useful_facings(tables, square) for square in range(size + 1)])
        self.ways_out: Final = vec[i64]([_ways_out(board, square) for square in range(size + 1)])
        entry_squares = filled(size + 1, 0)
        entries = _entries_in_use(tables)
        self.entries: Final = entries
        for square in entries:
            entry_squares[square] = 1
        self.entry_squares: Final = entry_squares
        starts = [one.square for one in tables.recruits if one.kind.side != MARINES and one.square >= 0]
        self.sources: Final = extend(entries[:], starts)  # of the Stealers
        self.walls: Final = _fixed_blocks(tables)
        self._open_sides = vec[i64]()
        self._links: Final = vec[vec[i64]]([vec[i64]() for _ in range(SYMMETRIES)])
        self._views: Final = vec[vec[i16]]([vec[i16]() for _ in range(size)])
        self._visible: Final = vec[vec[i16]]([vec[i16]() for _ in range(size)])
        self._walks = vec[vec[i16]]([vec[i16]() for _ in range(size)])
        self._walks_held: i64 = 0
        self._unseen: Final = vec[i16]([i16(0)] * (size + 1))
        self._unreached: Final = vec[i16]([i16(FAR)] * (size + 1))
        self.from_entries: Final = self.walk_from_all(squares_of(entry_squares))
        self._from_open_entries: dict[tuple[int, ...], vec[i16]] = {}

    def links(self, symmetry: i64) -> vec[i64]:
        """Each step that the walls allow, and each climb, from slot `square * LINK_SLOTS` on.

        Ties go to the step that is listed first. A bot draws one of the eight orders for each game, so that it
        plays a mirrored or rotated board equally well.
        """
        if len(self._links[symmetry]) == 0:
            self._links[symmetry] = _make_links(self.board, self.walls, symmetry)
        return self._links[symmetry]

    def view_from(self, square: i64) -> vec[i16]:
        """For each square, 0 if a wall hides it, and otherwise what `is_in_arc` and its like read."""
        view = self._views[square]
        return view if len(view) > 0 else self._look_from(square)

    def visible_from(self, square: i64) -> vec[i16]:
        """The squares that no wall hides."""
        self.view_from(square)
        return self._visible[square]

    def _look_from(self, square: i64) -> vec[i16]:
        board = self.board
        view, visible = self._unseen[:], vec[i16]()
        for target in range(board.size):
            if board.range_between(square, target) > SIGHT_RANGE or target == square:
                continue
            if line_is_clear(board, board.cells, square, target, WALL):
                sight: i64 = 0 if line_is_clear(board, board.cells, square, target, WALL | DOOR) else _PAST_A_DOOR
                for facing in range(FACINGS):
                    depth, breadth = depth_and_breadth(board, square, facing, target)
                    if depth >= 0:
                        sight = with_facing(sight, facing + _SEES_SHIFT)
                    if depth >= breadth:
                        sight = with_facing(sight, facing)
                view[target] = i16(sight)
                visible = append(visible, i16(target))
        self._views[square] = view
        self._visible[square] = visible
        return view

    def walk_from(self, square: i64) -> vec[i16]:
        """The fewest steps to each square, as if no door were closed and no piece in the way."""
        walk = self._walks[square]
        return walk if len(walk) > 0 else self._keep_walk_from(square)

    def _keep_walk_from(self, square: i64) -> vec[i16]:
        if self._walks_held > _WALK_BUDGET:
            self._walks = vec[vec[i16]]([vec[i16]() for _ in range(self.board.size)])
            self._walks_held = 0
        walk = self.walk_from_all(vec[i64]([square]))
        self._walks[square] = walk
        self._walks_held += self.board.size
        return walk

    def walk_from_all(self, origins: vec[i64]) -> vec[i16]:
        """Breadth-first search."""
        links = self.links(0)
        walk = self._unreached[:]
        queue = origins[:]
        for origin in origins:
            walk[origin] = 0
        head: i64 = 0
        while head < len(queue):
            square = queue[head]
            head += 1
            slot = square * LINK_SLOTS
            while links[slot] != NO_LINK:
                onward = link_end(links[slot])
                slot += 1
                if i64(walk[onward]) == FAR:
                    walk[onward] = walk[square] + 1
                    queue = append(queue, onward)
        return walk

    def from_open_entries(self, position: Position) -> vec[i16]:
        """As `from_entries`, without those that are shut for now."""
        if 1 not in position.shut:
            return self.from_entries
        squares = tuple([int(entry.square) for n, entry in enumerate(self.tables.entries) if not position.shut[n]])
        if squares not in self._from_open_entries:
            if len(self._from_open_entries) * self.board.size > _WALK_BUDGET:
                self._from_open_entries.clear()
            self._from_open_entries[squares] = self.walk_from_all(vec[i64](squares))
        return self._from_open_entries[squares]

    def steps_between(self, origin: i64, square: i64) -> i64:
        """A walk is kept for each `origin`, so that should be the one of the two that varies less."""
        return i64(self.walk_from(origin)[square])

    def steps_to_nearest(self, square: i64, pieces: list[Piece]) -> i64:
        walk = self.walk_from(square)
        least = FAR
        for piece in pieces:
            least = min(least, i64(walk[piece.square]))
        return least

    def nearest(self, piece: Piece, others: list[Piece]) -> Piece | None:
        """Of those that it could walk to."""
        walk, least = self.walk_from(piece.square), FAR
        nearest: Piece | None = None
        for other in others:
            if other is not piece and i64(walk[other.square]) < least:
                nearest, least = other, i64(walk[other.square])
        return nearest

    def region_at(self, square: i64) -> vec[i64]:
        region = filled(self.board.size + 1, 0)
        region[square] = 1
        return region

    def region_beside(self, square: i64) -> vec[i64]:
        """The floor that is edge to edge with it."""
        region = filled(self.board.size + 1, 0)
        for facing in range(FACINGS):
            beside = self.board.ahead(square, facing)
            region[beside] = 1 - self.walls[beside]
        return region

    def square_near(self, piece: Piece) -> i64:
        """Its own square, or the one by which a lurker would enter."""
        return piece.square if piece.entry < 0 else self.tables.entries[piece.entry].square

    def open_sides(self) -> vec[i64]:
        """For each square, the facings from which Stealers will come at a Marine who stands there."""
        if len(self._open_sides) == 0:
            board, sources = self.board, self.sources
            sides = filled(board.size + 1, 0)
            for index in range(0, len(sources), 1 + len(sources) // _ENTRIES_SURVEYED):
                walk = self.walk_from(sources[index])
                for square in range(board.size):
                    for facing in range(FACINGS):
                        side = board.ahead(square, facing)
                        if i64(walk[side]) != FAR and (walk[side] <= walk[square] or not self.narrow[square]):
                            sides[square] = with_facing(sides[square], facing)
            self._open_sides = sides
        return self._open_sides
