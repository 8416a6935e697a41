"""What a verb declares: its notation, cost, test and effect. `moves` lists the verbs.

A move carries one number, its `detail`, whose meaning is the verb's `Operand`. Throughout the rules, a function named
`why_not…` gives the reason why a move is not allowed, or None.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.errors import IllegalMove
from engine.stealers.rules.board import FACING_NAMES, NONE
from engine.stealers.rules.directions import FACINGS
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.state import GameState

SQUARE_PATTERN: Final = r"-?[0-9]{1,9},-?[0-9]{1,9}"
LURKER_PATTERN: Final = r"[^\s#]+#[0-9]{1,9}"
FACING_PATTERN: Final = "[NESWnesw]"
NODE_PATTERN: Final = f"{SQUARE_PATTERN} {FACING_PATTERN}"

NOTHING: Final = vec[i64]()
EVERY_FACING: Final = vec[i64]([facing for facing in range(FACINGS)])  # noqa: C416
_NO_DETAIL: Final = vec[i64]([0])


def read_square(position: Position, text: str) -> i64:
    x, y = text.split(",")
    if (int(x), int(y)) not in position.board.numbers:
        raise IllegalMove(f"{text} is not a floor square (S1).")
    return position.board.numbers[int(x), int(y)]


def read_facing(text: str) -> i64:
    return "NESW".index(text.upper())


def read_entry(position: Position, name: str) -> i64:
    names = [entry.name for entry in position.tables.entries]
    if name not in names:
        raise IllegalMove(f"There is no entry point {name} (S6).")
    return names.index(name)


class Operand:
    """How a move's detail is written. This base class is for a verb that has none.

    `origin` is the square of the piece that acts, or `NONE`.
    """

    pattern = ""

    def text(self, position: Position, origin: i64, detail: i64) -> str:
        return ""

    def read(self, position: Position, origin: i64, text: str) -> i64:
        """`text` matches the pattern. Raises IllegalMove if it names what is not there."""
        return 0

    def options(self, position: Position, piece: Piece) -> vec[i64]:
        """For an action: the details worth testing. Every legal one must be among them."""
        return _NO_DETAIL


@final
class Facing(Operand):
    pattern = FACING_PATTERN

    def text(self, position: Position, origin: i64, detail: i64) -> str:
        return FACING_NAMES[detail]

    def read(self, position: Position, origin: i64, text: str) -> i64:
        return read_facing(text)

    def options(self, position: Position, piece: Piece) -> vec[i64]:
        return NOTHING if piece.is_blip else EVERY_FACING


@final
class Direction(Operand):
    """Written as the adjacent square that lies that way."""

    pattern = SQUARE_PATTERN

    def __init__(self, not_adjacent: str) -> None:
        self.not_adjacent = not_adjacent

    def text(self, position: Position, origin: i64, detail: i64) -> str:
        return position.board.places[position.board.beside(origin, detail)]

    def read(self, position: Position, origin: i64, text: str) -> i64:
        direction = position.board.direction_to(origin, read_square(position, text))
        if direction == NONE:
            raise IllegalMove(self.not_adjacent)
        return direction

    def options(self, position: Position, piece: Piece) -> vec[i64]:
        return NOTHING if piece.square == NONE else position.board.floor_directions[piece.square]


class Square(Operand):
    """An action subclasses this to give its own `options`."""

    pattern = SQUARE_PATTERN

    def text(self, position: Position, origin: i64, detail: i64) -> str:
        return position.board.places[detail]

    def read(self, position: Position, origin: i64, text: str) -> i64:
        return read_square(position, text)


class Verb:
    """`written` is an example of its notation."""

    def __init__(self, written: str, operand: Operand | None) -> None:
        self.written = written
        self.name = written.split()[0]
        self.operand = operand or Operand()
        self.number: i64 = NONE  # given by `moves`


class Action(Verb):
    """What a piece does for AP or CP. Whose turn it is, and paying, are seen to in `actions`."""

    def __init__(
        self,
        written: str,
        operand: Operand | None = None,
        *,
        piece_pattern: str = SQUARE_PATTERN,
        for_lurkers: bool = False,
        is_step: bool = False,
        is_shot: bool = False,
        keeps_aim: bool = False,
    ) -> None:
        super().__init__(written, operand)
        self.piece_pattern = piece_pattern
        self.for_lurkers = for_lurkers
        self.is_step = is_step  # S24: it earns a free shot
        self.is_shot = is_shot  # S24: it can be that free shot
        self.keeps_aim = keeps_aim  # S23

    def cost(self, position: Position, piece: Piece, detail: i64, /) -> i64:
        raise NotImplementedError

    def why_not(self, position: Position, piece: Piece, detail: i64, /) -> str | None:
        raise NotImplementedError

    def apply(self, state: GameState, piece: Piece, detail: i64, /) -> None:
        """Carry it out, and tell it to the log if there is one."""
        raise NotImplementedError


class Choice(Verb):
    """A player's answer to one of the `decisions`, which is no action of a piece."""

    def __init__(self, written: str, decisions: list[int], operand: Operand | None = None) -> None:
        super().__init__(written, operand)
        self.decisions = vec[i64](decisions)

    def options(self, position: Position) -> vec[i64]:
        """The details worth testing. Every legal one must be among them."""
        return _NO_DETAIL

    def why_not(self, position: Position, detail: i64, /) -> str | None:
        return None

    def apply(self, state: GameState, decision: i64, detail: i64, /) -> None:
        raise NotImplementedError
