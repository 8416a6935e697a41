"""What shared code may ask of a game's generator. `engine.games.generator_of` hands one out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from engine.core.model import Model, Scenario

ANY = "any"
SIZES = ("small", "medium", "large")

# One way to make a scenario harder for the first side: values by their paths, from the easiest to the hardest.
Dial = Sequence[Mapping[str, object]]


@dataclass(frozen=True)
class Draft:
    """A scenario that is yet to be balanced. The first dial is the coarsest; each later one goes on from it."""

    scenario: Scenario
    dials: tuple[Dial, ...]


class Generator(ABC):
    # From id to title. The first of the forces is the usual one.
    objectives: ClassVar[Mapping[str, str]]
    forces: ClassVar[Mapping[str, str]]
    # Whether its maps are laid from a box of tiles.
    uses_box: ClassVar[bool] = False
    # Generate gives up after so many, which two cores play in under a minute.
    most_games: ClassVar[int] = 20_000

    @abstractmethod
    def draft(self, seed: int, objective: str, size: str, forces: str, box: Model | None = None) -> Draft:
        """The same arguments always give the same draft. Given a `box`, its map can be laid from it."""
