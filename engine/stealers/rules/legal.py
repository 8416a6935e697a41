"""Which moves are legal. Each verb's own test decides, both for one move and for the list of them all."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.rules import moves
from engine.stealers.rules.actions import is_free_shot, why_not_action, why_not_verb
from engine.stealers.rules.deployment import zone_of as zone_of
from engine.stealers.rules.directions import (
    turned,
)
from engine.stealers.rules.moves import action, choice, detail_of, is_action, piece_of, verb_of
from engine.stealers.rules.position import (
    TO_ACT,
    TO_DEFEND,
    TO_DEPLOY,
    TO_FACE,
    TO_INTERRUPT,
    TO_PLACE,
    TO_REDRAW,
    TO_REINFORCE,
    TO_SHOOT_FREE,
    TO_SPEND_PSI,
    Piece,
    Position,
)
from engine.stealers.rules.sight import sees
from engine.stealers.rules.tables import MARINES
from engine.stealers.rules.verb import Action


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
    if decision == TO_SPEND_PSI:
        return "The close combat must first be settled: spend psi, or pass (S37)."
    if decision == TO_REDRAW:
        return "The Marines must first draw their command points again, or pass (S46)."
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
    if position.decision == TO_SHOOT_FREE and is_free_shot(position, piece, moves.ACTIONS[verb]):
        return None
    return None if position.decision == TO_ACT else awaited(position)


def why_not_move(position: Position, cp: i64, move: i64) -> str | None:
    verb, detail = verb_of(move), detail_of(move)
    if not is_action(move):
        answer = moves.choice_of(move)
        return answer.why_not(position, detail) if position.decision in answer.decisions else awaited(position)
    piece = position.pieces[piece_of(move)]
    reason = why_not_acting(position, piece, verb)
    return reason if reason is not None else why_not_action(position, piece, verb, detail, cp)


def _by_operand(verbs: list[Action]) -> vec[vec[Action]]:
    """Verbs with the same class of operand share its options, so those are worked out once."""
    groups: dict[type, list[Action]] = {}
    for verb in verbs:
        groups.setdefault(type(verb.operand), []).append(verb)
    return vec[vec[Action]]([vec[Action](group) for group in groups.values()])


_ALL: Final = _by_operand(moves.ACTIONS)
_WITHOUT_EQUIPMENT: Final = _by_operand(moves.ACTIONS[: moves.RELOAD])
_FOR_LURKERS: Final = _by_operand([verb for verb in moves.ACTIONS if verb.for_lurkers])
_SHOTS: Final = _by_operand([verb for verb in moves.ACTIONS if verb.is_shot])


def _verbs_of(position: Position) -> vec[vec[Action]]:
    """Most scenarios need not test the verbs of equipment at all."""
    return _ALL if position.tables.has_equipment else _WITHOUT_EQUIPMENT


def _add_actions(found: vec[i64], groups: vec[vec[Action]], position: Position, piece: Piece, cp: i64) -> vec[i64]:
    for verbs in groups:
        for detail in verbs[0].operand.options(position, piece):
            for verb in verbs:
                if why_not_verb(position, piece, verb, detail, cp) is None:
                    found = append(found, action(verb.number, piece.number, detail))
    return found


def legal_moves(position: Position, cp: i64) -> vec[i64]:
    found, decision = vec[i64](capacity=32), position.decision
    if decision == TO_ACT or decision == TO_INTERRUPT:
        for piece in position.force_of(position.decider):
            if (piece.side == MARINES or not piece.finished) and (decision == TO_ACT or may_interrupt(position, piece)):
                found = _add_actions(found, _verbs_of(position), position, piece, cp)
        if position.decider != MARINES:
            for piece in position.lurkers:
                found = _add_actions(found, _FOR_LURKERS, position, piece, cp)
    elif decision == TO_SHOOT_FREE:
        found = _add_actions(found, _SHOTS, position, position.pieces[position.stepper], cp)
    for verb in moves.CHOICES:
        if decision in verb.decisions:
            for detail in verb.options(position):
                if verb.why_not(position, detail) is None:
                    found = append(found, choice(verb.number, detail))
    return found


def can_pay_for_an_action(position: Position, marine: Piece, cp: i64) -> bool:
    if why_not_action(position, marine, moves.TURN, turned(marine.facing, 1), cp) is None:
        return True
    return len(_add_actions(vec[i64](), _verbs_of(position), position, marine, cp)) > 0


def has_a_target(position: Position, marine: Piece) -> bool:
    """For a shot that costs nothing."""
    return len(_add_actions(vec[i64](), _SHOTS, position, marine, 0)) > 0
