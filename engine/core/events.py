"""What happened in a game, for the log and for animation."""

from dataclasses import dataclass
from typing import Final, Literal

EVERYONE: Final = -1

EventKind = Literal["phase", "move", "action", "shot", "attack", "fire", "death", "reveal", "message", "end"]


@dataclass(frozen=True)
class Event:
    """One line of the log.

    `places` runs from the actor to the target: from and to for a move or a shot, all that burns for a fire.
    `side` acted or, for a death, lost the piece. A secret is an event of its own, `only_for` the side that knows it.
    A `notable` action changes the game enough to stand in a summary.
    """

    kind: EventKind
    text: str
    turn: int
    side: int = EVERYONE
    places: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    only_for: int = EVERYONE
    notable: bool = False
    defender_dice: int = 0  # how many of the last `dice` the other side rolled, to defend itself

    def rolls(self) -> list[tuple[int, tuple[int, ...]]]:
        """Each side that rolled, with its dice: first the one that acted, then any defender."""
        own = len(self.dice) - self.defender_dice
        return [(side, dice) for side, dice in ((self.side, self.dice[:own]), (1 - self.side, self.dice[own:])) if dice]

    def is_seen_by(self, side: int) -> bool:
        """`EVERYONE` stands for the designer here, who sees all."""
        return EVERYONE in (side, self.only_for) or side == self.only_for
