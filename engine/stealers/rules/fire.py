"""Weapons that set a section alight, and self-destruction (S27, S28)."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.rules.board import BLOCKED, DOOR, FIRE, MARKED, NONE, PIECE, SOLID
from engine.stealers.rules.casualties import BY_BLAST, BY_FIRE, destroy_door, kill
from engine.stealers.rules.dice import highest
from engine.stealers.rules.directions import (
    FACINGS,
)
from engine.stealers.rules.narration import located, place, tell
from engine.stealers.rules.objects import burn_objects
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.shooting import spend_rounds, why_not_aiming, why_not_firing
from engine.stealers.rules.sight import in_arc
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import Weapon
from engine.stealers.rules.verb import NOTHING, Action, Square


def spread_from(position: Position, target: i64) -> vec[i64]:
    """S27: edge to edge through the target's section, stopped by closed doors and crates. In reading order."""
    board, cells = position.board, position.cells
    section = board.section_of[target]
    reached = vec[i64]([target])
    cells[target] |= MARKED
    head: i64 = 0
    while head < len(reached):
        for facing in range(FACINGS):
            onward = board.ahead(reached[head], facing)
            if board.section_of[onward] == section and cells[onward] & (SOLID | MARKED) == 0:
                cells[onward] |= MARKED
                reached = append(reached, onward)
        head += 1
    head = 0
    for square in board.sections[section]:
        if cells[square] & MARKED:
            cells[square] ^= MARKED
            reached[head] = square
            head += 1
    return reached


def _set_alight(position: Position, squares: vec[i64], weapon: Weapon) -> None:
    if position.numbers.fire_rolls_again:
        position.lit_by = position.lit_by | {int(square): weapon for square in squares}
    for square in squares:
        if not position.holds(square, FIRE | BLOCKED):
            position.cells[square] |= FIRE
            position.fires = append(position.fires, square)


def _tell_fire(state: GameState, piece: Piece, words: str, squares: vec[i64]) -> None:
    tell(state, "fire", f"{located(state, piece)} {words}", piece.side, [square for square in squares])  # noqa: C416


@final
class _SquareInArc(Square):
    def options(self, position: Position, piece: Piece) -> vec[i64]:
        if not piece.weapon.burns or piece.ammo == 0 or piece.square == NONE:
            return NOTHING
        board = position.board
        return vec[i64]([square for square in range(board.size) if in_arc(board, piece.square, piece.facing, square)])


@final
class Flame(Action):
    def __init__(self) -> None:
        super().__init__("flame 3,4 3,0", _SquareInArc(), is_shot=True)

    def cost(self, position: Position, piece: Piece, target: i64) -> i64:
        return piece.weapon.ap

    def why_not(self, position: Position, piece: Piece, target: i64) -> str | None:
        if not piece.weapon.burns:
            return "This piece has no weapon that sets a section alight (S27)."
        if position.holds(target, BLOCKED):
            return "An object blocks that square, and fire stops at it as at a wall (S38)."
        if position.holds(target, SOLID):
            return "Fire is aimed at a floor square that is not a closed door (S27)."
        if position.board.section_of[target] == position.board.section_of[piece.square]:
            return "Fire may not be aimed at the Marine's own section (S27)."
        return why_not_firing(piece) or why_not_aiming(position, piece, target)

    def apply(self, state: GameState, piece: Piece, target: i64) -> None:
        """Each piece in the fire rolls, in reading order, also when the section was burning already."""
        position, weapon = state.position, piece.weapon
        squares = spread_from(position, target)
        spend_rounds(state, piece, 1)
        _set_alight(position, squares, weapon)
        if state.log is not None:
            _tell_fire(state, piece, f"flames {place(state, target)}", squares)
        for square in squares:
            if position.holds(square, PIECE):
                roll_for_fire(state, position.piece_on(square), weapon)
        burn_objects(state, squares)


def roll_for_fire(state: GameState, victim: Piece, weapon: Weapon) -> None:
    """S37: no die is rolled for a piece that fire does not kill."""
    if not victim.kind.fireproof and highest(state.roll(weapon.dice)) >= weapon.kill_score:
        kill(state, victim, BY_FIRE)
    elif state.log is not None:
        tell(state, "action", f"{located(state, victim)} survives the fire", victim.side, [victim.square])


@final
class SelfDestruct(Action):
    def __init__(self) -> None:
        super().__init__("self-destruct 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return position.numbers.self_destruct

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        if not piece.weapon.self_destruct or piece.ammo == 0:
            return "Only a flamer with a shot left can self-destruct (S28)."
        return None

    def apply(self, state: GameState, piece: Piece, detail: i64) -> None:
        """S28: every piece and door in the section is destroyed without a roll, and the section burns."""
        position = state.position
        squares = position.board.sections[position.board.section_of[piece.square]]
        _set_alight(position, squares, piece.weapon)
        if state.log is not None:
            _tell_fire(state, piece, "self-destructs", squares)
        for square in squares:
            if position.holds(square, PIECE):
                kill(state, position.piece_on(square), BY_BLAST)
            if position.holds(square, DOOR):
                destroy_door(state, square)
        burn_objects(state, squares)
        if position.tables.has_blockers:
            _set_alight(position, squares, piece.weapon)  # where a crate has just gone


def put_out_fires(position: Position) -> None:
    if len(position.fires) > 0:
        for square in position.fires:
            position.cells[square] &= ~FIRE
        position.fires = vec[i64]()
        position.sight_changed = True
