"""All that one blip or Stealer could sensibly do next."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.hive import Hive
from engine.stealers.bots.odds import ONE
from engine.stealers.bots.prowl import ANY_FACING, facing_for, safety_of
from engine.stealers.bots.siege.lines import DIRECT, WAYS, Lines
from engine.stealers.rules.board import CLOSED_DOOR, DOOR, NONE, PIECE
from engine.stealers.rules.moves import ACTIONS
from engine.stealers.rules.moves import DOOR as USE_DOOR
from engine.stealers.rules.position import Piece

STAY: Final[i64] = 0
GO: Final[i64] = 1
STRIKE: Final[i64] = 2
CONVERT: Final[i64] = 3
OPEN: Final[i64] = 4
CLOSE: Final[i64] = 5
LURK: Final[i64] = 6

_STALKS_WITHIN: Final[i64] = 3  # steps beyond its reach
_LINGERS_WITHIN: Final[i64] = 11  # further out, a piece that moves at all moves on
_POISE: Final[i64] = 60


@final
class Option:
    """`square` is where the piece ends. `target` is a door's square or a Marine's number."""

    def __init__(self, deed: i64, square: i64, facing: i64) -> None:
        self.deed = deed
        self.square = square
        self.facing = facing
        self.target: i64 = NONE
        self.spent: i64 = 0
        self.alive = ONE
        self.blows: i64 = 0
        self.path = vec[i64]()


@final
class Options:
    """The piece must have been lifted out of `position.cells`."""

    def __init__(self, hive: Hive, lines: Lines, piece: Piece, start: i64) -> None:
        position = hive.position
        self.hive = hive
        self.lines = lines
        self.piece = piece
        self.start = start
        self.enters: bool = piece.square == NONE
        self.points: i64 = piece.ap - (position.numbers.enter if piece.square == NONE else i64(0))
        self.stalks = False
        self.found = [Option(STAY, start, ANY_FACING if piece.is_blip or piece.square == NONE else piece.facing)]

    def gather(self) -> None:
        hive, position, piece, start = self.hive, self.hive.position, self.piece, self.start
        if piece.is_blip and not piece.has_stepped:
            self.found.append(Option(CONVERT, start, ANY_FACING))
        facing = position.tables.entries[piece.entry].inward if self.enters else piece.facing
        self.stalks = not piece.is_blip and hive.gap(start) <= self.points + _STALKS_WITHIN
        if self.stalks:
            hive.stalk.explore(position, piece, start * 4 + facing, self.points, hive.links)
        else:
            hive.prowl.explore(position, piece.kind, start, facing, self.points, self.enters, hive.links)
        if self.points < 0 or (self.enters and piece.is_blip and hive.prowl.watch[start] & 7):
            return
        for index in range(hive.prowl.count):
            square = hive.prowl.squares[index]
            if (self.enters or square != start) and self._is_worth_a_thought(square):
                self._go_to(square)
        if self.stalks:
            for marine in position.marines:
                self._strike_at(marine)
        if not self.enters and self.points >= position.numbers.door and (piece.has_stepped or not piece.is_blip):
            self._use_doors()

    def _is_worth_a_thought(self, square: i64) -> bool:
        ways = self.lines.ways
        if ways[DIRECT][square] <= _LINGERS_WITHIN:
            return True
        for which in range(WAYS):
            if ways[which][square] + (0 if self.enters else 1) <= ways[which][self.start]:
                return True
        return False

    def _go_to(self, square: i64) -> None:
        prowl, stalk = self.hive.prowl, self.hive.stalk
        if self.stalks:
            best, most = NONE, -ONE
            for node in range(square * 4, square * 4 + 4):
                if stalk.spent[node] != NONE:
                    worth = stalk.alive[node] - stalk.spent[node] + _POISE * self.poise(square, node & 3)
                    if worth > most:
                        best, most = node, worth
            if best != NONE:
                self._stalk_to(GO, best)
        elif prowl.spent[square] != NONE:
            option = Option(GO, square, ANY_FACING)
            option.spent, option.alive, option.path = prowl.spent[square], prowl.alive[square], prowl.path_to(square)
            self.found.append(option)

    def poise(self, square: i64, facing: i64) -> i64:
        """2 if the way in lies straight ahead, 1 if on another of the front three squares."""
        lines, board = self.lines, self.lines.board
        reach = lines.reach(square)
        if reach == 1:
            return 2 if (lines.fronts[square] + 2) & 3 == facing else 0
        if lines.reach(board.beside(square, facing * 2)) < reach:
            return 2
        left, right = board.beside(square, (facing * 2 - 1) & 7), board.beside(square, facing * 2 + 1)
        return 1 if min(lines.reach(left), lines.reach(right)) < reach else 0

    def _stalk_to(self, deed: i64, node: i64) -> Option:
        stalk = self.hive.stalk
        option = Option(deed, node >> 2, node & 3)
        option.spent, option.alive, option.path = stalk.spent[node], stalk.alive[node], stalk.path_to(node)
        self.found.append(option)
        return option

    def _strike_at(self, marine: Piece) -> None:
        position = self.hive.position
        for side in range(i64(4)):
            node = position.board.beside(marine.square, side * 2) * 4 + ((side + 2) & 3)
            spent = self.hive.stalk.spent[node]
            blows = i64(0) if spent == NONE else (self.points - spent) // position.numbers.attack
            if blows > 0:
                option = self._stalk_to(STRIKE, node)
                option.target, option.blows = marine.number, blows

    def _use_doors(self) -> None:
        hive, position, piece = self.hive, self.hive.position, self.piece
        slot = self.start * 9
        while hive.links[slot] >= 0:
            door, direction = hive.links[slot] >> 3, hive.links[slot] & 7
            slot += 1
            if not position.holds(door, DOOR) or position.holds(door, PIECE):
                continue
            if piece.is_blip and ACTIONS[USE_DOOR].why_not(position, piece, direction) is not None:
                continue
            facing = ANY_FACING if piece.is_blip else facing_for(piece.facing, direction)
            option = Option(OPEN if position.holds(door, CLOSED_DOOR) else CLOSE, self.start, facing)
            option.target, option.spent = door, position.numbers.door
            if not piece.is_blip and facing != piece.facing:
                option.alive = safety_of(hive.prowl.watch[self.start])
            self.found.append(option)
