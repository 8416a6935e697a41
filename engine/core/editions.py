"""Ready-made variants of a game's rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.core.model import Scenario

S = TypeVar("S", bound=Scenario)


@dataclass(frozen=True)
class Edition(Generic[S]):
    """Offered when a scenario is made, and among the presets. `apply` leaves ordinary settings, and no mark."""

    id: str
    title: str
    blurb: str
    apply: Callable[[S], S]
