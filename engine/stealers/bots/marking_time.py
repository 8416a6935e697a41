"""An action for its own sake, to set off a trigger that is tested only after one."""

from typing import Final, final

from mypy_extensions import i64

from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.rules import moves
from engine.stealers.rules.interface import StealersSeat

# In one phase. A chain of triggers may need an action for each link, and a turn may be free.
_MOST_MARKS: Final[i64] = 8


@final
class MarkingTime:
    """One serves for one phase."""

    def __init__(self, seat: StealersSeat, restrictions: Restrictions) -> None:
        self.seat = seat
        self.restrictions = restrictions
        self.marks: i64 = 0

    def last_move(self, agenda: Agenda) -> i64:
        """With nothing left to do: the most harmless legal action if one is awaited, or else the end of the phase."""
        self.marks += 1
        if agenda.awaits_an_action and self.marks <= _MOST_MARKS:
            legal = self.seat.legal_moves()
            for verb in (moves.TURN, moves.CONVERT, moves.MOVE):
                for move in legal:
                    if moves.verb_of(move) == verb and self.restrictions.permits(self.seat, move):
                        return move
        return moves.END
