"""A mission as its designer built it: stages of steps, and provisos that hold throughout.

`engine.core.expansion` turns these into triggers. A game subclasses `Step` and `Proviso` once for each template.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeVar

from pydantic import Field

from engine.core.model import Model, Scenario
from engine.core.objectives import AllOf, AnyOf, Condition, Effect, Ending, Not, Trigger
from engine.core.text import capital, uncapital

MAX_STAGES = 20
MAX_STEPS = 12
MAX_TURNS = 9999
# The fields of a scenario that say how it is won and lost.
OBJECTIVE_FIELDS = ("stages", "throughout", "objectives")

Turns = Annotated[int, Field(ge=1, le=MAX_TURNS)]


@dataclass(frozen=True)
class Vocabulary:
    """A game's own words for what every expansion needs."""

    trigger: type[Trigger]
    all_of: type[AllOf]
    any_of: type[AnyOf]
    negation: type[Not]
    win: Ending
    lose: Ending


@dataclass(frozen=True)
class Goal:
    """What completes a step: `condition` holds at one of `moments`, or at any time if there are none."""

    condition: Condition | None = None
    moments: tuple[str, ...] = ()
    turns_held: int = 0  # it must hold at this many ends of turn in a row
    provided: Condition | None = None  # it must hold too, at the moment of completion
    is_tally: bool = False  # it is a number that only rises, and what came before the stage does not count
    each: tuple[Condition, ...] = ()  # in place of `condition`: each must hold once, in any order
    details: Mapping[str, object] = field(default_factory=dict)  # more of its trigger's fields: a console's square


class Failure(NamedTuple):
    """When a step can no longer be done, or a proviso is broken. `clause` says so: "no flamer has a shot left"."""

    reason: str
    condition: Condition
    clause: str
    # Before the step's stage begins, this is tested instead.
    beforehand: Condition | None = None
    # The number in `condition` takes in the goal's tally, so what came before the stage is taken off it too.
    includes_tally: bool = False
    # Whether an effect could undo `condition`. The step does not fail while such an effect may still come.
    is_remedy: Callable[[Effect], bool] = lambda effect: False
    # A case of it that has fewer remedies: fuel is no help once the flamer is dead.
    worse: "Failure | None" = None


class Objective(Model):
    """A template with its values. Subclasses carry a literal as their tag, and a `label` and `hint` for menus."""

    label: ClassVar[str]
    hint: ClassVar[str]
    vocabulary: ClassVar[Vocabulary]

    words: str = Field("", max_length=500, title="In your words", description="What the players read instead.")

    def task(self) -> str:
        """As an order, in lower case: "reach the Control room"."""
        raise NotImplementedError

    def failure(self, scenario: Any) -> Failure | None:
        """It is also asked of a `titled` copy, for the clause, so put ids into the condition with `replace`."""
        return None

    def sentence(self) -> str:
        return self.words.strip() or capital(self.task())


class Step(Objective):
    """Something to do. `reason` names the ending that it wins, and `unit` follows its count: "2 of 3 out"."""

    reason: ClassVar[str]
    unit: ClassVar[str] = ""

    by_turn: Turns | None = Field(
        None, title="By turn", description="It must be done by the end of this turn. Leave it empty for no deadline."
    )
    effects: tuple[Effect, ...] = ()

    def goal(self, scenario: Any) -> Goal:
        raise NotImplementedError

    def turns_needed(self) -> int:
        """The shortest turn limit that does not cut it off."""
        return self.by_turn or 1

    def sentence(self) -> str:
        deadline = f" by turn {self.by_turn}" if self.by_turn else ""
        return self.words.strip() or capital(self.task() + deadline)


class Proviso(Objective):
    """Something that must never happen, whatever the stage. Its `failure` loses the game."""


class Stage(Model):
    steps: tuple[Step, ...]
    needs: Literal["any", "all"] = Field("any", title="Needs", description="Any one step, or all in any order.")

    def sentence(self) -> str:
        first, *others = [step.sentence().removesuffix(".") for step in self.steps] or [""]
        word = ", or " if self.is_choice else ", and "
        return word.join([first, *(uncapital(other) for other in others)])

    @property
    def is_choice(self) -> bool:
        return self.needs == "any" or len(self.steps) == 1


S = TypeVar("S", bound=Stage)


def with_effects(stages: Sequence[S], change: Callable[[tuple[Any, ...]], tuple[Any, ...]]) -> tuple[S, ...]:
    """Pass each step's effects through `change`."""
    return tuple(
        stage.replace(steps=tuple(step.replace(effects=change(step.effects)) for step in stage.steps))
        for stage in stages
    )


class Mission(NamedTuple):
    """What a scenario of either game says of winning and losing."""

    stages: Sequence[Stage]
    throughout: Sequence[Proviso]
    objectives: Sequence[Trigger]
    retest_triggers: bool


def mission_of(scenario: Scenario) -> Mission:
    """Each game declares these fields itself, with its own types and in its own order."""
    fields = dict(scenario)
    return Mission._make(fields[name] for name in Mission._fields)


RetestTriggers = Annotated[
    bool,
    Field(
        title="Test triggers again when one has fired",
        description="Then their order never makes a win come late. Without it, each is tested once, from the top.",
    ),
]
