"""A game in progress, a player's seat at it, and a bot in that seat.

These are native base classes, since calls through a Protocol are slow when compiled. Sides are 0 (the Marines or the
crew) and 1. Moves are numbers here and text everywhere outside the engine.
"""

from collections.abc import Mapping
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.errors import IllegalMove
from engine.core.events import Event
from engine.core.runtime.chance import Chance
from engine.core.runtime.tally import Tally

NOBODY: Final[i64] = -1
DRAW: Final[i64] = 2

# Shared code passes a view on unread. Each game's `rules/view.py` gives its keys and their types.
View = Mapping[str, object]


class State:
    """Always rests at a decision or at the end: whatever follows a move by itself is part of `apply`."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.turn: i64 = 1
        self.winner: i64 = NOBODY
        self.reason = ""
        # The triggers' own counters, then a mark for each trigger that has fired.
        self.marks = vec[i64]()
        self.log: list[Event] | None = None
        self.tally: Tally | None = None

    def to_move(self) -> i64:
        """The side that decides next, or `NOBODY` at the end."""
        raise NotImplementedError

    def phase_name(self) -> str:
        raise NotImplementedError

    def legal_moves(self) -> vec[i64]:
        """Empty only at the end."""
        raise NotImplementedError

    def apply(self, move: i64) -> None:
        """Make a legal move. Nothing is checked: moves from outside go through `play`."""
        raise NotImplementedError

    def move_text(self, move: i64) -> str:
        """As a recording writes it. Ask before the move is made."""
        raise NotImplementedError

    def refusal(self, text: str) -> str:
        """Why this move is not legal now, in the rule's words. Raises MalformedMove if it is no move at all."""
        raise NotImplementedError

    def clone(self) -> "State":
        """An independent twin with the same dice to come and a copy of the log, but no tally."""
        raise NotImplementedError

    def resample(self, side: i64, seed: i64) -> "State":
        """A twin with fresh dice and no log, in which all that `side` cannot know is dealt again.

        The result depends only on `seed` and on what `side` knows. `NOBODY` keeps every secret as it is.
        """
        raise NotImplementedError

    def view(self, side: i64) -> View:
        """What `side` sees, as JSON values. `NOBODY` sees everything."""
        raise NotImplementedError

    def as_seen_by(self, side: i64) -> "State":
        """This state or, while the other side makes a decision whose very offer is secret, a twin that declined it."""
        return self

    def seat(self, side: i64) -> "Seat":
        raise NotImplementedError

    def survivors(self) -> i64:
        """How many of the first side are alive, with those who have left."""
        raise NotImplementedError

    def is_over(self) -> bool:
        return self.winner != NOBODY

    def finish(self, winner: i64, reason: str) -> None:
        """End the game, unless it has ended already."""
        if self.winner == NOBODY:
            self.winner = winner
            self.reason = reason

    def count(self, slot: i64, amount: i64) -> None:
        tally = self.tally
        if tally is not None:
            tally.add(slot, amount)

    def copy_common(self, twin: "State") -> None:
        """The part of `clone` that is the same in every game, chance apart."""
        twin.turn = self.turn
        twin.winner = self.winner
        twin.reason = self.reason
        twin.marks = self.marks[:]
        if self.log is not None:
            twin.log = list(self.log)

    def legal_texts(self) -> list[str]:
        return [self.move_text(move) for move in self.legal_moves()]

    def play(self, text: str) -> None:
        """Make a move given as text. Raises IllegalMove or MalformedMove, and then nothing has changed."""
        text = " ".join(text.split())
        for move in self.legal_moves():
            if self.move_text(move) == text:
                self.apply(move)
                return
        raise IllegalMove("The game is over." if self.is_over() else self.refusal(text))


class Seat:
    """All that a bot may ask of a game. Each game's subclass adds what that side can see on the table."""

    def __init__(self, state: State, side: i64) -> None:
        self._state = state
        self.side = side

    def legal_moves(self) -> vec[i64]:
        return self._state.legal_moves()

    def imagine(self, seed: i64) -> State:
        """One of the games that this could be, to think ahead in."""
        return self._state.resample(self.side, seed)


class Bot:
    def sit(self, seat: Seat, seed: i64) -> None:
        """Take over a side, at any point of a game, and forget every game before."""
        raise NotImplementedError

    def choose(self) -> i64:
        """A legal move. Called only when it is the seat's turn to decide."""
        raise NotImplementedError


def play_out(state: State, first: Bot, second: Bot) -> i64:
    """Let two seated bots finish the game. Returns the number of moves."""
    moves: i64 = 0
    while state.winner == NOBODY:
        state.apply(first.choose() if state.to_move() == 0 else second.choose())
        moves += 1
    return moves
