"""Close combat (S21)."""

from typing import final

from mypy_extensions import i64

from engine.stealers.rules.board import CLOSED_DOOR, PIECE
from engine.stealers.rules.casualties import BY_CLOSE_COMBAT, destroy_door, kill
from engine.stealers.rules.directions import (
    opposite,
)
from engine.stealers.rules.narration import located, score_text, tell, tell_of_fight, thing_on
from engine.stealers.rules.position import TO_DEFEND, Piece, Position
from engine.stealers.rules.state import GameState
from engine.stealers.rules.verb import (
    Action,
)


def is_target(position: Position, piece: Piece, square: i64) -> bool:
    """An enemy or a closed door. S17: a blip is never one."""
    if position.holds(square, PIECE):
        other = position.piece_on(square)
        return other.side != piece.side and not other.is_blip
    return position.holds(square, CLOSED_DOOR)


def facing_towards_attacker(position: Position) -> i64:
    return opposite(position.pieces[position.actor].facing)


@final
class Attack(Action):
    def __init__(self) -> None:
        super().__init__("attack 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return position.numbers.attack

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        if piece.is_blip:
            return "A blip never attacks (S17)."
        if not is_target(position, piece, position.ahead_of(piece)):
            return "Close combat needs an enemy or a closed door straight ahead (S21)."
        return None

    def apply(self, state: GameState, attacker: Piece, detail: i64) -> None:
        square = state.position.ahead_of(attacker)
        if state.position.holds(square, PIECE):
            _fight(state, attacker, state.position.piece_on(square))
        else:
            _batter(state, attacker, square)


def _fight(state: GameState, attacker: Piece, defender: Piece) -> None:
    """The attacker rolls first, and the best single die wins."""
    blow, _ = state.roll(attacker.kind.combat_dice)
    parry, _ = state.roll(defender.kind.combat_dice)
    margin = blow + attacker.kind.combat_bonus - parry - defender.kind.combat_bonus
    defender.overwatch = False  # S25
    if state.log is not None:
        scores = (
            f"{score_text(blow, attacker.kind.combat_bonus)} against {score_text(parry, defender.kind.combat_bonus)}"
        )
        result = "wins" if margin > 0 else "loses" if margin < 0 else "ties"
        text = f"{located(state, attacker)} attacks {located(state, defender)} and {result}, {scores}"
        tell_of_fight(state, text, attacker, defender)
    if margin > 0:
        kill(state, defender, BY_CLOSE_COMBAT)
    elif defender.facing != facing_towards_attacker(state.position):
        state.position.ask(defender.side, TO_DEFEND, defender.number)
    elif margin < 0:
        kill(state, attacker, BY_CLOSE_COMBAT)


def _batter(state: GameState, attacker: Piece, door: i64) -> None:
    """A door rolls nothing."""
    blow, _ = state.roll(attacker.kind.combat_dice)
    breaks = blow + attacker.kind.combat_bonus >= attacker.kind.breaks_door
    if state.log is not None:
        result = f"{'breaks it' if breaks else 'fails'} with {score_text(blow, attacker.kind.combat_bonus)}"
        text = f"{located(state, attacker)} attacks {thing_on(state, door)} and {result}"
        tell(state, "attack", text, attacker.side, [attacker.square, door])
    if breaks:
        destroy_door(state, door)
