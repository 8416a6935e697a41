"""Carrying a game on outside its own scenario: in a new one that starts where it stands, or in an edited one."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.errors import Unplayable
from engine.core.expansion import triggers_of
from engine.core.model import Scenario
from engine.core.runtime.state import State
from engine.core.runtime.triggers import Triggers
from engine.core.stages import mission_of

S = TypeVar("S", bound=Scenario)


@dataclass(frozen=True)
class Snapshot(Generic[S]):
    """A position as a scenario. `caveats` say in sentences what could not be carried over, and tell no secret."""

    scenario: S
    caveats: tuple[str, ...]


class Continuation(ABC, Generic[S]):
    """For games of `scenario`. A game's subclass must know all that its position holds."""

    def __init__(self, scenario: S) -> None:
        self.scenario = scenario

    @abstractmethod
    def snapshot(self, state: State, viewer: int) -> Snapshot[S]:
        """Its first turn is the present one, begun again. Nothing in it depends on what `viewer` cannot know."""

    @abstractmethod
    def move_over(self, state: State, edited: S, fresh: State) -> None:
        """Put `state` under the rules and map of `edited`, of which `fresh` is a new game.

        Raises Unplayable for an edit that has no meaning in the middle of a game.
        """

    @abstractmethod
    def translation(self, edited: S) -> Callable[[str], str]:
        """Writes a move as it would be in `edited`, where places may have other numbers or names."""

    @abstractmethod
    def places_in(self, edited: S) -> Callable[[str], str]:
        """What each place is called in `edited`."""

    def drawn_places(self, state: State) -> set[str]:
        """Where pieces stand whose place is drawn from the whole map, so that any edit of it changes the draw."""
        return set()

    def _check_same(self, edited: S, parts: dict[str, Callable[[S], object]]) -> None:
        stages = [
            [list(map(type, stage.steps)) for stage in mission_of(each).stages] for each in (self.scenario, edited)
        ]
        changed = [name for name, part in parts.items() if part(self.scenario) != part(edited)]
        for name in changed + ["the stages"] * (stages[0] != stages[1]):
            raise Unplayable(f"{name} cannot be changed in the middle of a game")

    def _move_marks(self, state: State, old: Triggers, edited: S, new: Triggers) -> None:
        """Counters, and triggers that have fired, are known by their names."""
        if state.turn > dict(edited)["turn_limit"]:
            raise Unplayable(f"the game is in turn {state.turn} already, which is past the turn limit")
        values = {name: state.marks[mark] for name, mark in _marks(self.scenario, old).items()}
        state.marks = vec[i64]([values.get(name, 0) for name in _marks(edited, new)])


def _marks(scenario: Scenario, triggers: Triggers) -> dict[tuple[str, int], int]:
    """In the order of `State.marks`. A counter is its name and 0; the nth trigger of a name is that name and n."""
    marks = {(name, 0): mark for mark, name in enumerate(triggers.counters)}
    seen: Counter[str] = Counter()
    for trigger, rule in zip(triggers_of(scenario), triggers.rules, strict=True):
        seen[trigger.name] += 1
        if rule.mark >= 0:
            marks[trigger.name, seen[trigger.name]] = rule.mark
    return marks
