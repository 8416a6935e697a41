"""The steps of a plan, as things for pieces to do."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.rules.board import NONE
from engine.stealers.rules.position import Piece
from engine.stealers.rules.tables import Kind
from engine.stealers.rules.triggers import Selection

BURN: Final[i64] = 0  # set the region alight
STAND: Final[i64] = 1  # `needed` of the selected pieces stand in the region
LEAVE: Final[i64] = 2  # `needed` more of them leave by an exit; the region is `Tables.exits`
GUARD: Final[i64] = 3  # the enemy is kept out of the region
WAIT: Final[i64] = 4  # dig in


def is_among(piece: Piece, selections: list[Selection]) -> bool:
    for selection in selections:
        if selection.takes(piece):
            return True
    return False


def anyone() -> Selection:
    return Selection(NONE, NONE, False, vec[i64]())


@final
class Task:
    """Routes are kept under `number`, which only tasks with the same deed and region share."""

    def __init__(self, number: i64, deed: i64, region: vec[i64], selection: Selection, needed: i64) -> None:
        self.number = number
        self.deed = deed
        self.region = region
        self.selection = selection
        self.needed = needed

    def suits_kind(self, kind: Kind) -> bool:
        if self.deed == BURN:
            return kind.weapon.burns
        return self.deed == GUARD or self.selection.takes_kind(kind.side, kind.number)

    def suits(self, piece: Piece, hidden: Kind) -> bool:
        """A blip will do for the `hidden` kind, since it can convert."""
        if piece.ammo == 0 and (self.deed == BURN or self.selection.armed):
            return False
        if self.deed != GUARD and not self.selection.takes_member(piece.squad, piece.name):
            return False
        return self.suits_kind(piece.kind) or (piece.is_blip and self.suits_kind(hidden))

    def is_done_by_standing(self) -> bool:
        return self.deed == STAND or self.deed == GUARD

    def is_for_anyone(self) -> bool:
        selection = self.selection
        return self.deed != BURN and selection.kind == NONE and not selection.armed and not selection.singles_out


@final
class Trap:
    """Squares that the selected pieces must keep off. One that is tested only at the end of a phase may be crossed."""

    def __init__(
        self, number: i64, selection: Selection, squares: vec[i64], may_be_crossed: bool, is_fatal: bool
    ) -> None:
        self.number = number
        self.selection = selection
        self.squares = squares
        self.may_be_crossed = may_be_crossed
        self.is_fatal = is_fatal  # otherwise it is avoided only where there is a way round

    def catches(self, piece: Piece) -> bool:
        selection = self.selection
        if selection.armed and piece.ammo == 0:
            return False
        return selection.takes_kind(piece.side, piece.kind.number) and selection.takes_member(piece.squad, piece.name)
