"""An action for its own sake, to set off a trigger that is tested only after one."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.rules import moves
from engine.stealers.rules.interface import StealersSeat

# In one phase. A chain of triggers may need an action for each link, and a turn may be free.
MOST_MARKS: Final[i64] = 8


def mark_time(seat: StealersSeat, restrictions: Restrictions) -> i64:
    """The most harmless legal action, or else the end of the phase."""
    legal = seat.legal_moves()
    for verb in (moves.TURN, moves.CONVERT, moves.MOVE):
        for move in legal:
            if moves.verb_of(move) == verb and restrictions.permits(seat, move):
                return move
    return moves.END
