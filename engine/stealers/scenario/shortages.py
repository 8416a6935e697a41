"""Warnings about steps that could each be done alone, but together need more Marines or flamer shots than there are."""

from collections.abc import Iterator, Sequence

from engine.core.expansion import skippable_stages
from engine.core.problems import Problem, warning
from engine.core.runtime.triggers import UNBOUNDED
from engine.core.text import in_words
from engine.stealers.scenario.objectives import SetAmmo
from engine.stealers.scenario.ruleset import Weapon
from engine.stealers.scenario.sections import division_of
from engine.stealers.scenario.survey import Survey
from engine.stealers.scenario.templates import BurnTarget, CarryOut, Escape, HoldPlace, Reach, Step, Visit

Stages = Sequence[Sequence[Step]]


def shortages(survey: Survey) -> Iterator[Problem]:
    """Only the first step that falls short is named, for each thing that runs out."""
    for lack_of in (_lack_of_marines, _lack_of_shots):
        for path, needed in _steps_with_those_before(survey):
            if lack := lack_of(survey, needed):
                name = survey.scenario.titled(needed[-1][-1]).sentence()
                yield warning(path, f"The objective “{name}” and those before it need {lack}.")
                break


def _steps_with_those_before(survey: Survey) -> Iterator[tuple[str, Stages]]:
    """Each step comes last, after those that no win through it can do without, by stage."""
    before: Stages = []
    skippable = skippable_stages(survey.scenario)
    for number, stage in enumerate(survey.scenario.stages):
        for index, step in enumerate(stage.steps):
            beside = () if stage.is_choice else stage.steps[:index]
            yield f"stages.{number}.steps.{index}", [*before, (*beside, step)]
        if number in skippable:
            before = []
        elif stage.needs == "all" or len(stage.steps) == 1:
            before = [*before, stage.steps]


def _lack_of_marines(survey: Survey, stages: Stages) -> str | None:
    """One who has left does not come back, and he takes one object with him (S38)."""
    gone = needed = alone = 0
    carried: set[str] = set()
    for steps in stages:
        alone = max((step.marines for step in steps if isinstance(step, Reach | Visit | HoldPlace | Escape)), default=0)
        carried |= {step.object for step in steps if isinstance(step, CarryOut)}
        needed = max(gone + alone, len(carried))
        gone = max(gone + max((step.marines for step in steps if isinstance(step, Escape)), default=0), len(carried))
    there_are = len(survey.marines)
    if not max(alone, 1) <= there_are < needed or any(survey.is_marine(effect.kind) for effect in survey.arrivals):
        return None
    why = "each carries out one object" if needed == len(carried) else "those who have left do not come back"
    return f"{needed} Marines, since {why}, but the mission has {there_are}"


def _lack_of_shots(survey: Survey, stages: Stages) -> str | None:
    """A shot sets one section on fire (S27)."""
    targets = [step.region for steps in stages for step in steps if isinstance(step, BurnTarget)]
    if len(targets) < 2 or not (shots := _most_fires(survey)):
        return None
    numbers = division_of(survey.scenario).numbers
    sections = ({numbers[at] for at in survey.regions.get(target, ()) if at in numbers} for target in targets)
    apart: list[set[int]] = []
    for its in sorted(filter(None, sections), key=len):
        if all(map(its.isdisjoint, apart)):
            apart.append(its)
    if len(apart) <= shots:
        return None
    return f"fire in {len(apart)} sections, but the flamers have {in_words(shots, 'shot', one='one')}"


def _most_fires(survey: Survey) -> int:
    scenario, rules = survey.scenario, survey.scenario.rules
    comers = [scenario.blips.become, *(effect.kind for effect in survey.arrivals)]
    may_come = any(_fires_from(weapon, 1, 0) for kind in comers for weapon in rules.weapons_of(kind))
    if may_come or any(isinstance(part, SetAmmo) for _, _, part in survey.parts):
        return UNBOUNDED
    return sum(
        _fires_from(*load)
        for piece in scenario.pieces
        for load in zip(
            rules.weapons_of(piece.kind), (piece.ammo, piece.second_ammo), (piece.reloads, None), strict=False
        )
    )


def _fires_from(weapon: Weapon, ammo: int | None, reloads: int | None) -> int:
    """To self-destruct lights one fire, and is the last thing that he does (S28)."""
    if weapon.target != "section":
        return int(weapon.self_destruct)
    if weapon.ammo is None:
        return UNBOUNDED
    return (weapon.ammo if ammo is None else ammo) + weapon.ammo * (weapon.reloads if reloads is None else reloads)
