"""Weapons that hit one target: shots, sustained fire, overwatch, jams and bursts (S22 to S26, S33)."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.rules.board import CLOSED_DOOR, NONE, PIECE
from engine.stealers.rules.casualties import BY_BURST, BY_OVERWATCH, BY_SHOT, destroy, kill
from engine.stealers.rules.combat import is_target
from engine.stealers.rules.dice import has_alike, highest, reaching
from engine.stealers.rules.directions import READING_ORDER
from engine.stealers.rules.narration import located, place, tell, tell_of_piece, thing_on
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.sight import can_aim_at, in_arc, in_line, sees
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import ENDLESS
from engine.stealers.rules.verb import (
    NOTHING,
    Action,
    Square,
)


def has_free_shot(position: Position, piece: Piece) -> bool:
    """S24: a shot that directly follows the piece's own step is free."""
    return position.stepper == piece.number and piece.weapon.move_and_shoot


def why_not_firing(piece: Piece) -> str | None:
    if piece.jammed:
        return "A jammed weapon cannot shoot or go on overwatch until it is cleared (S26)."
    return "The weapon has no shot left (S27)." if piece.ammo == 0 else None


def why_not_aiming(position: Position, piece: Piece, square: i64) -> str | None:
    if not in_arc(position.board, piece.square, piece.facing, square):
        return "The target is outside the fire arc, which is the front quarter (S4)."
    if position.board.range_between(piece.square, square) > piece.weapon.range:
        return "The target is beyond the weapon's range (S22, S27)."
    if not in_line(position, piece.square, square):
        return "A wall, a closed door, a piece or fire blocks the line of sight (S5)."
    return None


def spend_rounds(state: GameState, piece: Piece, rounds: i64) -> None:
    piece.fired += rounds
    if piece.ammo != ENDLESS:
        set_ammo(piece, piece.ammo - rounds)
    state.count(state.slots.shots + piece.square, 1)


def set_ammo(piece: Piece, ammo: i64) -> None:
    piece.ammo = ammo
    if ammo == 0 and piece.weapon.empty_ends_overwatch:  # S32
        piece.overwatch = False


def dice_to_destroy(position: Position, square: i64) -> i64:
    """S37: how many of a shot's dice must reach its score."""
    return position.piece_on(square).kind.dice_to_kill if position.holds(square, PIECE) else i64(1)


def bursts_on(piece: Piece, roll: i64) -> bool:
    """S33. The rounds of this shot count too."""
    return piece.fired > piece.weapon.bursts_after and has_alike(roll, 3)


def burst(state: GameState, gunner: Piece) -> None:
    """S33: he dies, and then each adjacent piece rolls, in reading order."""
    position, centre = state.position, gunner.square
    if state.log is not None:
        tell(state, "fire", f"the {gunner.weapon.name} of {located(state, gunner)} bursts", gunner.side, [centre])
    kill(state, gunner, BY_BURST)
    for direction in READING_ORDER:
        square = position.board.beside(centre, direction)
        if position.holds(square, PIECE):
            victim = position.piece_on(square)
            if highest(state.roll(1)) >= gunner.weapon.burst_kills[victim.side]:
                kill(state, victim, BY_BURST)
            elif state.log is not None:
                tell_of_piece(state, victim, "survives the burst")


def _target_id(position: Position, square: i64) -> i64:
    """S23: the target is the piece, even if it moves. Doors get numbers below `NONE`."""
    return position.piece_on(square).number if position.holds(square, PIECE) else NONE - 1 - square


def sustained_bonus(position: Position, piece: Piece, square: i64) -> i64:
    """What a paid shot at this square adds to its dice."""
    return piece.bonus if piece.aim == _target_id(position, square) else i64(0)


@final
class _Target(Square):
    def options(self, position: Position, piece: Piece) -> vec[i64]:
        if not piece.weapon.shoots:
            return NOTHING
        squares = vec[i64]([enemy.square for enemy in position.force_of(1 - piece.side)])
        for door in position.board.doors:
            if position.holds(door, CLOSED_DOOR):
                squares = append(squares, door)
        return squares


@final
class Shoot(Action):
    def __init__(self) -> None:
        super().__init__("shoot 3,4 3,0", _Target(), is_shot=True, keeps_aim=True)

    def cost(self, position: Position, piece: Piece, square: i64) -> i64:
        return piece.weapon.ap

    def why_not(self, position: Position, piece: Piece, square: i64) -> str | None:
        if not piece.weapon.shoots:
            return "This piece has no weapon that shoots at one target (S22)."
        if not is_target(position, piece, square):
            return "A shot is at an enemy or a closed door, and never at a blip (S17, S22)."
        return why_not_firing(piece) or why_not_aiming(position, piece, square)

    def apply(self, state: GameState, piece: Piece, square: i64) -> None:
        """S23: a paid shot that misses adds to the next at the same target. A free one neither gets nor gives any."""
        weapon, free = piece.weapon, has_free_shot(state.position, piece)
        bonus: i64 = i64(0) if free else sustained_bonus(state.position, piece, square)
        roll = state.roll(weapon.dice)
        hits = reaching(roll, weapon.kill_score - bonus) >= dice_to_destroy(state.position, square)
        spend_rounds(state, piece, 1)
        piece.aim = NONE if hits or free else _target_id(state.position, square)
        piece.bonus = min(bonus + weapon.sustained_step, weapon.sustained_fire)
        if state.log is not None:
            how = " on the move" if free else f" with +{bonus} for sustained fire" if bonus else ""
            text = (
                f"{located(state, piece)} shoots at {thing_on(state, square)}{how} and {'hits' if hits else 'misses'}"
            )
            tell(state, "shot", text, piece.side, [piece.square, square])
        if hits:
            destroy(state, square, BY_SHOT)
        if bursts_on(piece, roll):
            burst(state, piece)


@final
class Overwatch(Action):
    def __init__(self) -> None:
        super().__init__("overwatch 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return position.numbers.overwatch

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        if not piece.weapon.overwatch:
            return "This piece has no weapon that can go on overwatch (S25, S27)."
        return "He is on overwatch already (S25)." if piece.overwatch else why_not_firing(piece)

    def apply(self, state: GameState, marine: Piece, detail: i64) -> None:
        marine.overwatch = True
        if state.log is not None:
            tell_of_piece(state, marine, "goes on overwatch")


def covers(position: Position, marine: Piece, square: i64) -> bool:
    """S25: he is on overwatch, and has the square in sight, in his fire arc and in range."""
    return (
        marine.overwatch
        and marine.ammo > 0
        and not marine.jammed
        and can_aim_at(position, marine, square, marine.weapon.overwatch_range)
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
        _overwatch_shot(state, position.piece_on(following), stealer)
        last = following


def _roll_on_overwatch(state: GameState, marine: Piece) -> i64:
    """Any double jams, even one that kills."""
    roll = state.roll(marine.weapon.dice)
    spend_rounds(state, marine, 1)
    if marine.weapon.jams and has_alike(roll, 2):
        marine.jammed = True
        marine.overwatch = marine.overwatch and state.position.numbers.unjam_keeps_overwatch  # S46
        state.position.jams += 1
    return roll


def _tell_overwatch(state: GameState, marine: Piece, square: i64, words: str) -> None:
    jam = f"; his {marine.weapon.name} jams" if marine.jammed else ""
    tell(
        state,
        "shot",
        f"{located(state, marine)} fires on overwatch at {words}{jam}",
        marine.side,
        [marine.square, square],
    )


def _overwatch_shot(state: GameState, marine: Piece, stealer: Piece) -> None:
    weapon, sustains = marine.weapon, state.position.numbers.overwatch_sustains  # S46
    bonus = sustained_bonus(state.position, marine, stealer.square) if sustains else i64(0)
    roll = _roll_on_overwatch(state, marine)
    hits = reaching(roll, weapon.kill_score - bonus) >= stealer.kind.dice_to_kill
    if sustains:
        marine.aim = NONE if hits else stealer.number
        marine.bonus = min(bonus + weapon.sustained_step, weapon.sustained_fire)
    if state.log is not None:
        how = f" with +{bonus} for sustained fire" if bonus else ""
        _tell_overwatch(
            state, marine, stealer.square, f"{located(state, stealer)}{how} and {'hits' if hits else 'misses'}"
        )
    if hits:
        kill(state, stealer, BY_OVERWATCH)
    if bursts_on(marine, roll):
        burst(state, marine)


def fire_at_nothing(state: GameState, square: i64) -> None:
    """S43: a false ambush counter draws a shot from every Marine on overwatch who sees it, in reading order."""
    position = state.position
    startled = [
        marine
        for marine in position.marines
        if marine.overwatch and why_not_firing(marine) is None and sees(position, marine, square)
    ]
    for marine in sorted(startled, key=lambda marine: marine.square):
        if marine.square != NONE:  # a comrade's burst may have killed him
            roll = _roll_on_overwatch(state, marine)
            marine.aim = NONE
            if state.log is not None:
                _tell_overwatch(state, marine, square, f"nothing at {place(state, square)}")
            if bursts_on(marine, roll):
                burst(state, marine)


@final
class Unjam(Action):
    def __init__(self) -> None:
        super().__init__("unjam 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return position.numbers.unjam

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        return None if piece.jammed else "The weapon is not jammed (S26)."

    def apply(self, state: GameState, marine: Piece, detail: i64) -> None:
        marine.jammed = False
        if state.log is not None:
            tell_of_piece(state, marine, f"clears his {marine.weapon.name}")
