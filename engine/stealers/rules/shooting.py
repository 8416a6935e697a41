"""Weapons that hit one target: shots, sustained fire, overwatch and jams (S22 to S26)."""

from mypy_extensions import i64

from engine.stealers.rules.board import NONE, PIECE
from engine.stealers.rules.casualties import BY_OVERWATCH, BY_SHOT, destroy, kill
from engine.stealers.rules.combat import is_target
from engine.stealers.rules.narration import located, tell, tell_deed, thing_on
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.sight import can_aim_at, in_arc, in_line
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import ENDLESS


def has_free_shot(position: Position, piece: Piece) -> bool:
    """S24: a shot that directly follows the piece's own step is free."""
    return position.stepper == piece.number and piece.kind.weapon.move_and_shoot


def why_not_firing(piece: Piece) -> str | None:
    if piece.jammed:
        return "A jammed weapon cannot shoot or go on overwatch until it is cleared (S26)."
    return "The weapon has no shot left (S27)." if piece.ammo == 0 else None


def why_not_aiming(position: Position, piece: Piece, square: i64) -> str | None:
    if not in_arc(position.board, piece.square, piece.facing, square):
        return "The target is outside the fire arc, which is the front quarter (S4)."
    if position.board.range_between(piece.square, square) > piece.kind.weapon.range:
        return "The target is beyond the weapon's range (S22, S27)."
    if not in_line(position, piece.square, square):
        return "A wall, a closed door, a piece or fire blocks the line of sight (S5)."
    return None


def why_not_shot(position: Position, piece: Piece, square: i64) -> str | None:
    if not piece.kind.weapon.shoots:
        return "This piece has no weapon that shoots at one target (S22)."
    if not is_target(position, piece, square):
        return "A shot is at an enemy or a closed door, and never at a blip (S17, S22)."
    return why_not_firing(piece) or why_not_aiming(position, piece, square)


def spend_shot(state: GameState, piece: Piece) -> None:
    if piece.ammo != ENDLESS:
        piece.ammo -= 1
    state.count(state.slots.shots + piece.square, 1)


def _aim_at(position: Position, square: i64) -> i64:
    """S23: the target is the piece, even if it moves. Doors get numbers below `NONE`."""
    return position.piece_on(square).number if position.holds(square, PIECE) else NONE - 1 - square


def sustained_bonus(position: Position, piece: Piece, square: i64) -> i64:
    """What a paid shot at this square adds to its dice."""
    return piece.bonus if piece.aim == _aim_at(position, square) else i64(0)


def shoot(state: GameState, piece: Piece, square: i64, free: bool) -> None:
    """S23: each paid shot that misses adds to the next at the same target. A free one gets no bonus and builds none."""
    weapon = piece.kind.weapon
    bonus: i64 = i64(0) if free else sustained_bonus(state.position, piece, square)
    best, _ = state.roll(weapon.dice)
    hits = best + bonus >= weapon.kill_score
    spend_shot(state, piece)
    piece.aim = NONE if hits or free else _aim_at(state.position, square)
    piece.bonus = min(bonus + weapon.sustained_step, weapon.sustained_fire)
    if state.log is not None:
        how = " on the move" if free else f" with +{bonus} for sustained fire" if bonus else ""
        text = f"{located(state, piece)} shoots at {thing_on(state, square)}{how} and {'hits' if hits else 'misses'}"
        tell(state, "shot", text, piece.side, [piece.square, square])
    if hits:
        destroy(state, square, BY_SHOT)


def why_not_overwatch(piece: Piece) -> str | None:
    if not piece.kind.weapon.overwatch:
        return "This piece has no weapon that can go on overwatch (S25, S27)."
    return "He is on overwatch already (S25)." if piece.overwatch else why_not_firing(piece)


def go_on_overwatch(state: GameState, marine: Piece) -> None:
    marine.overwatch = True
    if state.log is not None:
        tell_deed(state, marine, "goes on overwatch")


def covers(position: Position, marine: Piece, square: i64) -> bool:
    """S25: he is on overwatch, and has the square in sight, in his fire arc and in range."""
    return (
        marine.overwatch
        and marine.ammo > 0
        and can_aim_at(position, marine, square, marine.kind.weapon.overwatch_range)
    )


def fire_overwatch(state: GameState, stealer: Piece) -> None:
    """S25: every Marine who covers it fires one free shot, in reading order, until it is dead."""
    position = state.position
    last = NONE
    while stealer.square != NONE:
        following = ENDLESS
        for marine in position.marines:
            if last < marine.square and marine.square < following and covers(position, marine, stealer.square):
                following = marine.square
        if following == ENDLESS:
            return
        _snap_shot(state, position.piece_on(following), stealer)
        last = following


def _snap_shot(state: GameState, marine: Piece, stealer: Piece) -> None:
    """Any double jams, even one that kills."""
    weapon = marine.kind.weapon
    best, double = state.roll(weapon.dice)
    hits = best >= weapon.kill_score
    spend_shot(state, marine)
    if double and weapon.jams:
        marine.jammed = True
        marine.overwatch = False
        state.position.jams += 1
    if state.log is not None:
        result = ("hits" if hits else "misses") + (f"; his {weapon.name} jams" if marine.jammed else "")
        text = f"{located(state, marine)} fires on overwatch at {located(state, stealer)} and {result}"
        tell(state, "shot", text, marine.side, [marine.square, stealer.square])
    if hits:
        kill(state, stealer, BY_OVERWATCH)


def why_not_unjam(piece: Piece) -> str | None:
    return None if piece.jammed else "The weapon is not jammed (S26)."


def unjam(state: GameState, marine: Piece) -> None:
    marine.jammed = False
    if state.log is not None:
        tell_deed(state, marine, f"clears his {marine.kind.weapon.name}")
