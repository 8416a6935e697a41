"""What each action costs, what bars it and what it does: the one table that ties the rule files together."""

from mypy_extensions import i64

from engine.stealers.rules import blips, combat, conversion, fire, movement, shooting
from engine.stealers.rules.activation import activate, pay, price_for, why_not_paying
from engine.stealers.rules.board import NONE
from engine.stealers.rules.moves import (
    ATTACK,
    CONVERT,
    DOOR,
    ENTER,
    EXIT,
    FLAME,
    MOVE,
    OVERWATCH,
    SHOOT,
    TURN,
    UNJAM,
)
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.state import GameState


def is_free_shot(position: Position, piece: Piece, verb: i64) -> bool:
    return (verb == SHOOT or verb == FLAME) and shooting.has_free_shot(position, piece)


def _cost(position: Position, piece: Piece, verb: i64, detail: i64) -> i64:
    if verb == MOVE:
        return movement.step_cost(piece, detail)
    if verb == TURN:
        return movement.turn_cost(position, piece, detail)
    if verb == SHOOT or verb == FLAME:
        return piece.kind.weapon.ap
    if verb == DOOR:
        return position.numbers.door
    if verb == ATTACK:
        return position.numbers.attack
    if verb == OVERWATCH:
        return position.numbers.overwatch
    if verb == UNJAM:
        return position.numbers.unjam
    if verb == ENTER:
        return position.numbers.enter
    if verb == CONVERT:
        return position.numbers.convert
    return position.numbers.exit if verb == EXIT else position.numbers.self_destruct


def price_of(position: Position, piece: Piece, verb: i64, detail: i64) -> i64:
    """What this piece would pay now, in AP and CP together."""
    return i64(0) if is_free_shot(position, piece, verb) else price_for(piece, _cost(position, piece, verb, detail))


def _why_not_deed(position: Position, piece: Piece, verb: i64, detail: i64) -> str | None:
    if verb == ENTER:
        return blips.why_not_entering(position, piece)
    if verb == CONVERT:
        return conversion.why_not_converting(piece)
    if piece.square == NONE:
        return "A lurker can only enter or convert (S16)."
    if verb == MOVE:
        return movement.why_not_step(position, piece, detail)
    if verb == TURN:
        return movement.why_not_turn(piece, detail)
    if verb == DOOR:
        return movement.why_not_door(position, piece, detail)
    if verb == ATTACK:
        return combat.why_not_attack(position, piece)
    if verb == SHOOT:
        return shooting.why_not_shot(position, piece, detail)
    if verb == FLAME:
        return fire.why_not_flame(position, piece, detail)
    if verb == OVERWATCH:
        return shooting.why_not_overwatch(piece)
    if verb == UNJAM:
        return shooting.why_not_unjam(piece)
    return movement.why_not_exit(position, piece) if verb == EXIT else fire.why_not_self_destruct(piece)


def why_not_action(position: Position, piece: Piece, verb: i64, detail: i64, cp: i64) -> str | None:
    """For a piece whose side may act now, with so many CP to spend."""
    reason = _why_not_deed(position, piece, verb, detail)
    return reason if reason is not None else why_not_paying(piece, price_of(position, piece, verb, detail), cp)


def act(state: GameState, piece: Piece, verb: i64, detail: i64) -> None:
    position = state.position
    free = is_free_shot(position, piece, verb)
    price = price_of(position, piece, verb, detail)
    activate(position, piece)
    pay(state, piece, price)
    position.actor = piece.number
    position.stepper = NONE  # S24
    piece.overwatch = False  # S25
    if verb != SHOOT:
        piece.aim = NONE  # S23
    # S12. An action that costs nothing does not part two turns, or the pair could be repeated for ever.
    piece.just_turned = verb == TURN or (piece.just_turned and price == 0)

    if verb == MOVE:
        movement.step(state, piece, detail)
    elif verb == TURN:
        movement.face(state, piece, detail)
    elif verb == SHOOT:
        shooting.shoot(state, piece, detail, free)
    elif verb == DOOR:
        movement.use_door(state, piece, detail)
    elif verb == ATTACK:
        combat.attack(state, piece)
    elif verb == OVERWATCH:
        shooting.go_on_overwatch(state, piece)
    elif verb == UNJAM:
        shooting.unjam(state, piece)
    elif verb == ENTER:
        blips.enter(state, piece)
    elif verb == CONVERT:
        conversion.convert_by_choice(state, piece)
    elif verb == FLAME:
        fire.flame(state, piece, detail)
    elif verb == EXIT:
        movement.leave(state, piece)
    else:
        fire.self_destruct(state, piece)
