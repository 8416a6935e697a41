"""What the lab may see of any game's map and of its course, to judge whether it is a good game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.runtime.state import State

# Where a piece is, and a number that changes when it does anything but walk. None once it is out of play.
Doing = tuple[str, int] | None


@dataclass(frozen=True)
class FloorPlan:
    """The map as `areas` of places: rooms or sections. The first side can use the `links` between them, by their
    numbers; only the other side can use `enemy_links`."""

    areas: Sequence[tuple[str, ...]]
    links: Sequence[tuple[int, int]]
    enemy_links: Sequence[tuple[int, int]] = ()


class Observer(ABC):
    """Looks at a tallied game as each turn begins. `pieces` names those that the first side starts with."""

    pieces: tuple[str, ...]

    @abstractmethod
    def standing(self, state: State) -> tuple[int, ...]:
        """A few counts that tell who is ahead, such as the pieces left."""

    @abstractmethod
    def doings(self, state: State) -> tuple[Doing, ...]:
        """One for each of `pieces`."""
