"""The steps of a plan, as things for pieces to do."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.armoury import burner_of, has_fuel
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.position import Piece
from engine.stealers.rules.tables import Kind
from engine.stealers.rules.triggers import Selection

BURN: Final[i64] = 0  # set the region alight
STAND: Final[i64] = 1  # `needed` of the selected pieces stand in the region
LEAVE: Final[i64] = 2  # `needed` more of them leave by an exit; the region is `Tables.exits`
GUARD: Final[i64] = 3  # the enemy is kept out of the region
WAIT: Final[i64] = 4  # dig in
ACT: Final[i64] = 5  # a piece in the region takes the action `verb`: it takes or drops `thing`, or uses a console
STRIKE: Final[i64] = 6  # attack `thing`, on whose square the region is
RECEIVE: Final[i64] = 7  # stand beside the carrier of `thing`, who cannot do what is wanted with it
PURPOSES: Final[i64] = 8

_NO_KINDS: Final[list[Kind]] = []  # shared, and never changed


def is_among(piece: Piece, selections: list[Selection]) -> bool:
    for selection in selections:
        if selection.takes(piece):
            return True
    return False


def anyone() -> Selection:
    return Selection(NONE, NONE, False, vec[i64]())


@final
class Task:
    """Routes are kept under `number` and `purpose`. Only tasks with the same region share a number."""

    def __init__(self, number: i64, purpose: i64, region: vec[i64], selection: Selection, needed: i64) -> None:
        self.number = number
        self.purpose = purpose
        self.region: Final = region
        self.selection = selection
        self.needed = needed
        self.verb: i64 = NONE
        self.thing: i64 = NONE  # the object that it is about
        self.bearer: i64 = NONE  # the piece that carries it, if only that one will do
        self.delivery: Task | None = None  # where that object must go, once it has been fetched
        self.mustered: i64 = 0  # how many must be there, to go on once time opens the way
        self.unfit = _NO_KINDS  # kinds that could get there, but not do what follows

    def copy(self) -> "Task":
        twin = Task(self.number, self.purpose, self.region, self.selection, self.needed)
        twin.verb, twin.thing, twin.bearer, twin.unfit = self.verb, self.thing, self.bearer, self.unfit
        twin.delivery, twin.mustered = self.delivery, self.mustered
        return twin

    def suits_kind(self, kind: Kind) -> bool:
        if self.purpose == BURN:
            return burner_of(kind).burns
        if len(self.unfit) > 0 and kind in self.unfit:
            return False
        return self.purpose == GUARD or self.selection.takes_kind(kind.side, kind.number)

    def suits(self, piece: Piece, hidden: Kind) -> bool:
        """A blip will do for the `hidden` kind, since it can convert."""
        if self.bearer != NONE:
            return piece.number == self.bearer
        if (self.purpose == BURN and not has_fuel(piece)) or (self.selection.armed and not piece.has_ammo()):
            return False
        if self.purpose == STRIKE and piece.is_blip:
            return not piece.kind.is_ambush and self.suits_kind(hidden)
        if self.purpose != GUARD and not self.selection.takes_member(piece.squad, piece.name):
            return False
        return self.suits_kind(piece.kind) or (piece.is_blip and not piece.kind.is_ambush and self.suits_kind(hidden))

    def is_done_by_standing(self) -> bool:
        return self.purpose == STAND or self.purpose == GUARD or self.purpose == RECEIVE

    def needs_a_target(self) -> bool:
        return self.purpose == ACT and self.verb in (moves.ATTACK, moves.SHOOT, moves.FULL_AUTO, moves.FLAME)

    def picks_its_piece(self) -> bool:
        """By name, kind, load or weapon."""
        selection = self.selection
        if self.bearer != NONE or self.purpose == BURN:
            return True
        return selection.kind != NONE or selection.armed or selection.singles_out

    def is_for_anyone(self) -> bool:
        return len(self.unfit) == 0 and not self.picks_its_piece()


def counted_once(tasks: list[Task]) -> list[Task]:
    """Of one step. One who must stand in a place by name, kind or load is among those whom it needs."""
    found = [task.copy() if task.purpose == STAND else task for task in tasks]
    for crowd in [task for task in found if task.purpose == STAND and task.is_for_anyone()]:
        for task in found:
            is_special = task.purpose == STAND and not task.is_for_anyone()
            if is_special and task.selection.side == crowd.selection.side and task.region == crowd.region:
                task.number = crowd.number  # so that a limit on the crowd does not keep him out
                crowd.needed -= task.needed
    return [task for task in found if task.needed > 0]


@final
class Trap:
    """Squares that the selected pieces must keep off. One that is tested only at the end of a phase may be crossed."""

    def __init__(
        self, number: i64, selection: Selection, squares: vec[i64], may_be_crossed: bool, is_fatal: bool
    ) -> None:
        self.number = number
        self.selection = selection
        self.squares: Final = squares
        self.may_be_crossed = may_be_crossed
        self.is_fatal = is_fatal  # otherwise it is avoided only where there is a way round
        self.kills = False  # it costs the piece, and not the game
        self.is_visited = False  # the task with its number takes one piece, for a moment
        self.bearer: i64 = NONE  # the one piece that it catches, for what he carries
        self.is_full = False  # it is one more piece that does the harm, so those who are there may walk on

    def catches(self, piece: Piece) -> bool:
        selection = self.selection
        if self.bearer != NONE:
            return piece.number == self.bearer
        if (selection.armed and not piece.has_ammo()) or (self.is_full and piece.square in self.squares):
            return False
        return selection.takes_kind(piece.side, piece.kind.number) and selection.takes_member(piece.squad, piece.name)
