"""Answers to the decisions that need no route: spending psi (S37), and drawing the CP again (S46)."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.tasks import is_among
from engine.stealers.rules import moves
from engine.stealers.rules.board import CLOSED_DOOR, NONE, PIECE
from engine.stealers.rules.combat import dice_score, psi_to_better, score_needed
from engine.stealers.rules.dice import NO_DICE, with_die
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.objects import breakable_on
from engine.stealers.rules.position import TO_REDRAW, Combat, Piece, Position

_SPARE_SHARE: Final[i64] = 4  # a blow that saves no life is worth this part of the psi that is left


def _psi_for_a_blow(position: Position, combat: Combat, piece: Piece, agenda: Agenda) -> i64:
    """At a door or an object. If his dice alone can never do it, he waits for a roll that leaves psi for every hit."""
    points, kind = psi_to_better(position, combat, piece), piece.kind
    thing = None if position.holds(combat.square, CLOSED_DOOR) else breakable_on(position, combat.square)
    hits = i64(1) if thing is None else thing.hits
    best = with_die(NO_DICE, 6) if kind.combat_dice == 1 else with_die(with_die(NO_DICE, 6), 6)
    is_needed = dice_score(kind, best) + kind.combat_bonus < score_needed(position, kind, combat.square)
    is_the_goal = thing is not None and int(thing.rules.number) in agenda.cargo.targets
    return points if points * (hits if is_needed or is_the_goal else _SPARE_SHARE) <= piece.psi else i64(0)


def _psi_for_a_fight(position: Position, combat: Combat, piece: Piece, agenda: Agenda) -> i64:
    """Enough to live, and more to kill. An attacker bids first, so he outbids the defender if he can."""
    is_attacker, least = piece.number == position.actor, psi_to_better(position, combat, piece)
    enemy = position.piece_on(combat.square) if is_attacker else position.pieces[position.actor]
    behind = combat.defence - combat.attack if is_attacker else combat.attack - combat.defence
    if is_among(enemy, agenda.spared):
        return behind if combat.strikes_back or not is_attacker else i64(0)
    if not is_attacker and not combat.strikes_back:
        return least
    to_kill = behind + 1 + (enemy.psi if is_attacker else i64(0))
    return to_kill if to_kill <= piece.psi else least if combat.strikes_back else i64(0)


def reflex(seat: StealersSeat, agenda: Agenda) -> i64:
    """`NONE` at any other decision."""
    position = seat.position
    combat = position.combat
    if combat is not None:
        piece = position.pieces[position.subject]
        if position.holds(combat.square, PIECE):
            points = _psi_for_a_fight(position, combat, piece, agenda)
        else:
            points = _psi_for_a_blow(position, combat, piece, agenda)
        return moves.choice(moves.PSI, points) if points > 0 else moves.PASS
    if position.decision == TO_REDRAW:
        drawn = seat.command_points() - position.extra_cp
        return moves.REDRAW if 2 * drawn < position.numbers.fewest_cp + position.numbers.most_cp else moves.PASS
    return NONE
