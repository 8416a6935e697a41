"""What some weapons add to shooting: reloading (S32), full auto (S34), and changing to a second weapon."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.rules.board import CLOSED_DOOR, PIECE
from engine.stealers.rules.casualties import BY_FULL_AUTO, destroy
from engine.stealers.rules.dice import reaching
from engine.stealers.rules.narration import located, tell, tell_of_piece, thing_on
from engine.stealers.rules.position import Piece, Position, Stowed, is_interrupt
from engine.stealers.rules.shooting import burst, bursts_on, dice_to_destroy, spend_rounds, why_not_firing
from engine.stealers.rules.sight import can_aim_at
from engine.stealers.rules.state import GameState
from engine.stealers.rules.verb import Action


@final
class Reload(Action):
    def __init__(self) -> None:
        super().__init__("reload 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return piece.weapon.reload_ap

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        if piece.weapon.reloads == 0:
            return "This piece has no weapon that can be reloaded (S32)."
        if piece.reloads == 0:
            return "He has no reload left (S32)."
        return None if piece.ammo < piece.weapon.ammo else "The weapon is full (S32)."

    def apply(self, state: GameState, piece: Piece, detail: i64) -> None:
        piece.reloads -= 1
        piece.ammo = piece.weapon.ammo
        if state.log is not None:
            tell_of_piece(state, piece, f"reloads his {piece.weapon.name}")


def full_auto_targets(position: Position, piece: Piece) -> vec[i64]:
    """S34: every piece and closed door in his sight and fire arc, in reading order."""
    found = vec[i64]()
    for square in range(position.board.size):
        if position.holds(square, PIECE | CLOSED_DOOR) and can_aim_at(position, piece, square, piece.weapon.range):
            found = append(found, square)
    return found


def _sweep(state: GameState, piece: Piece) -> bool:
    """One pass. True if it destroyed something."""
    position, weapon = state.position, piece.weapon
    has_hit = False
    for square in full_auto_targets(position, piece):
        hits = reaching(state.roll(weapon.dice), weapon.full_auto_score) >= dice_to_destroy(position, square)
        if state.log is not None:
            text = f"{located(state, piece)} rakes {thing_on(state, square)} and {'hits' if hits else 'misses'}"
            tell(state, "shot", text, piece.side, [piece.square, square])
        if hits:
            destroy(state, square, BY_FULL_AUTO)
            has_hit = True
    return has_hit


@final
class FullAuto(Action):
    def __init__(self) -> None:
        super().__init__("full-auto 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return piece.weapon.full_auto_ap

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        if not piece.weapon.full_auto:
            return "This piece has no weapon that fires on full auto (S34)."
        if is_interrupt(position, piece):
            return "Full auto is never an interrupt (S34)."
        if piece.ammo < piece.weapon.full_auto_rounds:
            return "Too few rounds are left for full auto (S34)."
        if len(full_auto_targets(position, piece)) == 0:
            return "Full auto needs a piece or a closed door in his sight and fire arc (S34)."
        return why_not_firing(piece)

    def apply(self, state: GameState, piece: Piece, detail: i64) -> None:
        """Passes repeat until one destroys nothing. Then a worn weapon rolls once more, for a burst."""
        spend_rounds(state, piece, piece.weapon.full_auto_rounds)
        if state.log is not None:
            tell_of_piece(state, piece, "fires on full auto")
        while _sweep(state, piece):
            pass
        if piece.fired > piece.weapon.bursts_after:
            if bursts_on(piece, state.roll(piece.weapon.dice)):
                burst(state, piece)
            elif state.log is not None:
                tell_of_piece(state, piece, f"is lucky: his {piece.weapon.name} does not burst")


@final
class Switch(Action):
    """Every other rule deals with the weapon in hand, so a second weapon can do all that a first can."""

    def __init__(self) -> None:
        super().__init__("switch 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        """As with turns (S12), it is not free twice running, or it could be repeated for ever."""
        return max(position.numbers.switch, i64(piece.just_switched))

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        return "This piece has no second weapon (S47)." if piece.stowed is None else None

    def apply(self, state: GameState, piece: Piece, detail: i64) -> None:
        drawn = piece.stowed
        assert drawn is not None
        piece.stowed = Stowed(piece.weapon, piece.ammo, piece.fired, piece.reloads, piece.jammed)
        piece.weapon, piece.ammo, piece.jammed = drawn.weapon, drawn.ammo, drawn.jammed
        piece.fired, piece.reloads = drawn.fired, drawn.reloads
        piece.just_switched = True
        if state.log is not None:
            tell_of_piece(state, piece, f"switches to the {piece.weapon.name}")
