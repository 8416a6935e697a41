"""What is destroyed, and how it counts (S2, S30)."""

from typing import Final

from mypy_extensions import i64

from engine.core.events import EVERYONE
from engine.stealers.rules.board import DOOR, LOCKED, PIECE
from engine.stealers.rules.narration import counted, located, place, tell
from engine.stealers.rules.objects import let_fall
from engine.stealers.rules.position import Piece
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import STEALERS

BY_CLOSE_COMBAT: Final[i64] = 0
BY_SHOT: Final[i64] = 1
BY_OVERWATCH: Final[i64] = 2
BY_FIRE: Final[i64] = 3
BY_BLAST: Final[i64] = 4
BY_FULL_AUTO: Final[i64] = 5
BY_BURST: Final[i64] = 6
BY_TRIGGER: Final[i64] = 7
CAUSES: Final = ("Close combat", "Shot", "Overwatch", "Fire", "Self-destruct", "Full auto", "Burst", "The mission")
_FATES: Final = (
    "dies in close combat",
    "is shot dead",
    "is shot dead",
    "burns to death",
    "is blown up",
    "is shot dead",
    "dies in the burst",
    "is killed",
)


def kill(state: GameState, piece: Piece, cause: i64) -> None:
    """S30: a dead Stealer is a kill, and a blip counts its value. A decoy never lived."""
    position = state.position
    value = state.values[piece.number]
    if piece.side == STEALERS:
        position.kills += value
    if value > 0:
        position.count_dead(piece)
    if state.tally is not None and value > 0:
        state.count(state.slots.deaths[piece.side] + piece.square, value)
        state.count(state.slots.losses[piece.side] + cause, value)
    if state.log is not None:
        hidden = f", with {counted(value, position.tables.hidden.name)} in it" if piece.is_blip else ""
        tell(state, "death", f"{located(state, piece)} {_FATES[cause]}{hidden}", piece.side, [piece.square])
    let_fall(state, piece)
    position.take_off(piece)


def destroy_door(state: GameState, door: i64) -> None:
    """S2: it is gone for good."""
    state.position.cells[door] &= ~(DOOR | LOCKED)
    state.position.sight_changed = True
    if state.log is not None:
        tell(state, "action", f"the door at {place(state, door)} is destroyed", EVERYONE, [door])


def destroy(state: GameState, square: i64, cause: i64) -> None:
    """The target of a shot or a blow: the piece on the square, or else its door."""
    if state.position.holds(square, PIECE):
        kill(state, state.position.piece_on(square), cause)
    else:
        destroy_door(state, square)
