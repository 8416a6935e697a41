"""Which moves are legal. `why_not_move` alone decides; the list of moves only proposes candidates to it."""

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.rules import moves
from engine.stealers.rules.actions import is_free_shot, why_not_action
from engine.stealers.rules.blips import why_not_reinforcing
from engine.stealers.rules.board import CLOSED_DOOR, DOOR, NONE, OBSTACLE
from engine.stealers.rules.combat import facing_towards_attacker
from engine.stealers.rules.conversion import why_not_placing
from engine.stealers.rules.directions import (
    DIRECTIONS,
    FACINGS,
    square_of,
    turned,
)
from engine.stealers.rules.moves import action, choice, deployment, detail_of, is_action, piece_of, verb_of
from engine.stealers.rules.position import (
    TO_ACT,
    TO_DEFEND,
    TO_DEPLOY,
    TO_FACE,
    TO_INTERRUPT,
    TO_PLACE,
    TO_REINFORCE,
    TO_SHOOT_FREE,
    Piece,
    Position,
)
from engine.stealers.rules.sight import in_arc, sees
from engine.stealers.rules.tables import MARINES


def zone_of(position: Position, marine: Piece) -> vec[i64]:
    return position.tables.recruits[marine.recruit].zone


def awaited(position: Position) -> str:
    """Why a move of another sort must wait."""
    decision = position.decision
    if decision == TO_DEPLOY:
        return "The next Marine must be deployed first (S7)."
    if decision == TO_REINFORCE:
        return "The drawn blip must be placed at an entry point first (S14)."
    if decision == TO_PLACE:
        return "The next Stealer of the converted blip must be placed first (S20)."
    if decision == TO_FACE:
        return "The new Stealer must be given its facing first (S20)."
    if decision == TO_DEFEND:
        return "The defender must first turn to the attacker, or pass (S21)."
    if decision == TO_INTERRUPT:
        return "The Marines must first interrupt with one action, or pass (S29)."
    if decision == TO_SHOOT_FREE:
        return "The Marine who stepped must first take his free shot, or pass (S29)."
    if position.decider == MARINES:
        return "It is the Marines' phase: a Marine acts, or the phase ends (S7)."
    return "It is the Stealers' phase: a blip or a Stealer acts, or the phase ends (S7)."


def may_interrupt(position: Position, marine: Piece) -> bool:
    """S29: only a Marine who sees the Stealer that acted."""
    return sees(position, marine, position.pieces[position.actor].square)


def why_not_acting(position: Position, piece: Piece, verb: i64) -> str | None:
    """Whether this piece is one that may act at all at this decision."""
    if piece.side != position.decider:
        return awaited(position)
    if position.decision == TO_INTERRUPT:
        return None if may_interrupt(position, piece) else "Only a Marine who sees the Stealer may interrupt (S29)."
    if position.decision == TO_ACT or (position.decision == TO_SHOOT_FREE and is_free_shot(position, piece, verb)):
        return None
    return awaited(position)


def _why_not_choice(position: Position, verb: i64, detail: i64) -> str | None:
    decision = position.decision
    if verb == moves.END and decision == TO_ACT:
        return None
    if verb == moves.PASS and (decision == TO_DEFEND or decision == TO_INTERRUPT or decision == TO_SHOOT_FREE):
        return None
    if verb == moves.FACE and decision == TO_FACE:
        return None
    if verb == moves.FACE and decision == TO_DEFEND:
        return None if detail == facing_towards_attacker(position) else "A defender turns only to the attacker (S21)."
    if verb == moves.REINFORCE and decision == TO_REINFORCE:
        return why_not_reinforcing(position, detail)
    if verb == moves.PLACE and decision == TO_PLACE:
        direction = position.board.direction_to(position.origin, detail)
        return (
            "A new Stealer goes next to the blip (S20)." if direction == NONE else why_not_placing(position, direction)
        )
    if verb == moves.DEPLOY and decision == TO_DEPLOY:
        if square_of(detail) not in zone_of(position, position.pieces[position.subject]):
            return "A Marine is deployed in his own zone (S7)."
        return "A Marine is deployed on a free square (S7)." if position.holds(square_of(detail), OBSTACLE) else None
    return awaited(position)


def why_not_move(position: Position, cp: i64, move: i64) -> str | None:
    verb, detail = verb_of(move), detail_of(move)
    if not is_action(move):
        return _why_not_choice(position, verb, detail)
    piece = position.pieces[piece_of(move)]
    reason = why_not_acting(position, piece, verb)
    return reason if reason is not None else why_not_action(position, piece, verb, detail, cp)


def _shots(position: Position, piece: Piece, found: vec[i64]) -> vec[i64]:
    board, weapon = position.board, piece.kind.weapon
    if weapon.shoots:
        for enemy in position.force_of(1 - piece.side):
            found = append(found, action(moves.SHOOT, piece.number, enemy.square))
        for door in board.doors:
            if position.holds(door, CLOSED_DOOR):
                found = append(found, action(moves.SHOOT, piece.number, door))
    if weapon.burns and piece.ammo > 0:
        for square in range(board.size):
            if in_arc(board, piece.square, piece.facing, square):
                found = append(found, action(moves.FLAME, piece.number, square))
    return found


def _deeds(position: Position, piece: Piece, found: vec[i64]) -> vec[i64]:
    number = piece.number
    if piece.square == NONE:
        return append(append(found, action(moves.ENTER, number, 0)), action(moves.CONVERT, number, 0))
    for direction in range(DIRECTIONS):
        beside = position.board.beside(piece.square, direction)
        if not position.holds(beside, OBSTACLE):
            found = append(found, action(moves.MOVE, number, direction))
        if position.holds(beside, DOOR):
            found = append(found, action(moves.DOOR, number, direction))
    if piece.is_blip:
        return append(found, action(moves.CONVERT, number, 0))
    for facing in range(FACINGS):
        found = append(found, action(moves.TURN, number, facing))
    found = append(found, action(moves.ATTACK, number, 0))
    for verb in range(moves.OVERWATCH, moves.EXIT + 1):
        found = append(found, action(verb, number, 0))
    return _shots(position, piece, found)


def _candidates(position: Position) -> vec[i64]:
    found = vec[i64]()
    decision = position.decision
    if decision == TO_ACT or decision == TO_INTERRUPT:
        for piece in position.force_of(position.decider):
            if piece.side == MARINES or not piece.finished:
                found = _deeds(position, piece, found)
        if position.decider != MARINES:
            for piece in position.lurkers:
                found = _deeds(position, piece, found)
    elif decision == TO_SHOOT_FREE:
        found = _shots(position, position.pieces[position.stepper], found)
    elif decision == TO_DEPLOY:
        for square in zone_of(position, position.pieces[position.subject]):
            for facing in range(FACINGS):
                found = append(found, deployment(square, facing))
    elif decision == TO_REINFORCE:
        for entry in range(i64(len(position.tables.entries))):
            found = append(found, choice(moves.REINFORCE, entry))
    elif decision == TO_PLACE:
        for direction in range(DIRECTIONS):
            found = append(found, choice(moves.PLACE, position.board.beside(position.origin, direction)))
    else:
        for facing in range(FACINGS):
            found = append(found, choice(moves.FACE, facing))
    return append(append(found, moves.PASS), moves.END)


def legal_moves(position: Position, cp: i64) -> vec[i64]:
    found = _candidates(position)
    kept: i64 = 0
    for index in range(len(found)):
        if why_not_move(position, cp, found[index]) is None:
            found[kept] = found[index]
            kept += 1
    return found[:kept]


def _any_allowed(position: Position, piece: Piece, cp: i64, candidates: vec[i64]) -> bool:
    for move in candidates:
        if why_not_action(position, piece, verb_of(move), detail_of(move), cp) is None:
            return True
    return False


def can_pay_for_an_action(position: Position, marine: Piece, cp: i64) -> bool:
    if why_not_action(position, marine, moves.TURN, turned(marine.facing, 1), cp) is None:
        return True
    return _any_allowed(position, marine, cp, _deeds(position, marine, vec[i64]()))


def has_a_target(position: Position, marine: Piece) -> bool:
    """For a shot that costs nothing."""
    return _any_allowed(position, marine, 0, _shots(position, marine, vec[i64]()))
