"""Answers to the decisions that need no plan: spending psi (S37) and drawing the CP again (S46)."""

from mypy_extensions import i64

from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE, PIECE
from engine.stealers.rules.combat import psi_to_better
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.position import TO_REDRAW


def reflex(seat: StealersSeat) -> i64:
    """`NONE` at any other decision."""
    position = seat.position
    combat = position.combat
    if combat is not None:
        if not position.holds(combat.square, PIECE):
            return moves.PASS  # a door waits for the next blow
        piece = position.pieces[position.subject]
        to_win = abs(int(combat.attack - combat.defence)) + 1
        kills = combat.strikes_back and to_win <= piece.psi
        return moves.choice(moves.PSI, to_win if kills else psi_to_better(position, combat, piece))
    if position.decision == TO_REDRAW:
        drawn = seat.command_points() - position.extra_cp
        return moves.REDRAW if 2 * drawn < position.numbers.fewest_cp + position.numbers.most_cp else moves.PASS
    return NONE
