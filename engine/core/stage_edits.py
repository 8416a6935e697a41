"""Edits of a scenario's stages and provisos, for either game."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from engine.core.edits import Refused
from engine.core.fields import shapes
from engine.core.model import Scenario
from engine.core.references import with_stages_renumbered
from engine.core.stages import MAX_STAGES, MAX_STEPS, MAX_TURNS, OBJECTIVE_FIELDS, Objective, Stage, Step, mission_of

S = TypeVar("S", bound=Scenario)


def _with_stages(scenario: S, stages: Sequence[Stage]) -> S:
    """The game is made long enough for them."""
    if len(stages) > MAX_STAGES or any(len(stage.steps) > MAX_STEPS for stage in stages):
        raise Refused(f"A mission has at most {MAX_STAGES} stages, of {MAX_STEPS} steps each.")
    known = [step for stage in mission_of(scenario).stages for step in stage.steps]
    return _long_enough(scenario.replace(stages=tuple(stages)), lambda step: step not in known)


def _long_enough(scenario: S, is_new: Callable[[Step], bool]) -> S:
    limit = dict(scenario)["turn_limit"]
    for number, stage in enumerate(mission_of(scenario).stages):
        for step in stage.steps:
            if is_new(step) and step.turns_needed() >= limit:
                for_earlier_stages = limit if number > 0 and not step.by_turn else 0
                limit = min(for_earlier_stages + step.turns_needed(), MAX_TURNS)
    return scenario.replace(turn_limit=limit)


def lengthened(changed: S, before: Scenario) -> S:
    """After values were changed: long enough for each step that now takes more turns, as if its card was edited."""
    old, new = ([step for stage in mission_of(each).stages for step in stage.steps] for each in (before, changed))
    longer = [step for step, was in zip(new, old, strict=False) if step.turns_needed() > was.turns_needed()]
    return _long_enough(changed, longer.__contains__) if longer else changed


def with_stages_kept(scenario: S, order: Sequence[int]) -> S:
    """Only the stages of these numbers, in this order."""
    stages = mission_of(scenario).stages
    kept = scenario.replace(stages=tuple(stages[number] for number in order))
    return with_stages_renumbered(kept, len(stages), order)


def add_objective(scenario: S, part: Objective, stage: int | None = None) -> tuple[S, str]:
    """A step joins `stage`, or else makes a new last one. The answer includes the path of what was added."""
    mission = mission_of(scenario)
    if not isinstance(part, Step):
        if len(mission.throughout) >= MAX_STEPS:
            raise Refused(f"At most {MAX_STEPS} things can hold throughout.")
        return scenario.replace(throughout=(*mission.throughout, part)), f"throughout.{len(mission.throughout)}"
    stages = list(mission.stages)
    if stage is None:
        stage = len(stages)
        stages.append(shapes(type(scenario))["stages"].part(0).options[0].model_construct(steps=()))
    stages[stage] = stages[stage].replace(steps=(*stages[stage].steps, part))
    return _with_stages(scenario, stages), f"stages.{stage}.steps.{len(stages[stage].steps) - 1}"


def _swapped(parts: Sequence[Any], index: int, new: Objective | None) -> tuple[Any, ...]:
    return (*parts[:index], *([new] if new else []), *parts[index + 1 :])


def change_objective(scenario: S, path: str, new: Objective | None) -> S:
    """None removes it. A stage goes with its last step."""
    mission, numbers = mission_of(scenario), [int(key) for key in path.split(".") if key.isdecimal()]
    if path.startswith("throughout"):
        return scenario.replace(throughout=_swapped(mission.throughout, numbers[0], new))
    stages, (stage, index) = list(mission.stages), numbers
    if not (steps := _swapped(stages[stage].steps, index, new)):
        return with_stages_kept(scenario, [number for number in range(len(stages)) if number != stage])
    stages[stage] = stages[stage].replace(steps=steps)
    return _with_stages(scenario, stages)


def move_stage_up(scenario: S, stage: int) -> S:
    order = list(range(len(mission_of(scenario).stages)))
    order.insert(stage - 1, order.pop(stage))
    return with_stages_kept(scenario, order)


def with_pasted_stages(onto: S, clip: Scenario, landed: Scenario, cut: Scenario) -> S:
    """Stages are one story, so they come whole or not at all: where there are none, or only what a cut left of them.

    `landed` is the clip under the names that it gets, and `cut` is what its stages come to without the copied things.
    """
    here, arriving, left = mission_of(onto), mission_of(landed), mission_of(cut)
    if here.stages == mission_of(clip).stages and here.throughout == mission_of(clip).throughout:
        return onto
    stages = arriving.stages if here.stages in ((), left.stages) else here.stages
    throughout = arriving.throughout if here.throughout in ((), left.throughout) else here.throughout
    return onto.replace(stages=stages or here.stages, throughout=throughout or here.throughout)


def with_objectives_of(scenario: S, other: Scenario) -> S:
    return scenario.replace(**{name: getattr(other, name) for name in OBJECTIVE_FIELDS})
