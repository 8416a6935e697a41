"""Objectives in a copy: those that name a copied region, entry point, door or square go along with it."""

from collections.abc import Callable, Mapping, Set

from engine.core.references import references, with_references
from engine.stealers.edits.carrying import Objectives
from engine.stealers.edits.settling import unused_name
from engine.stealers.objectives import BringIn, Effect, SetDoor, Trigger
from engine.stealers.scenario import StealersScenario
from engine.stealers.squares import WALL

# For "region" and "entry", what each name becomes. With none, what needs it goes.
Renaming = Mapping[str, Callable[[str], str | None]]


def _names(scenario: StealersScenario) -> dict[str, Set[str]]:
    return {"region": {area.name for area in scenario.regions}, "entry": {entry.id for entry in scenario.entries}}


def _is_on(effect: Effect, clip: StealersScenario) -> bool | None:
    """Whether its square is one of the clip's. None if it has no square."""
    if isinstance(effect, SetDoor) or (isinstance(effect, BringIn) and not effect.entry):
        return effect.at is not None and clip.tile(effect.at) != WALL
    return None


def _needs(part: Trigger | Effect, clip: StealersScenario) -> bool:
    effects = part.effects if isinstance(part, Trigger) else (part,)
    is_named = any(not names.isdisjoint(references(part, ref)) for ref, names in _names(clip).items())
    return is_named or any(_is_on(effect, clip) for effect in effects)


def copied_objectives(scenario: StealersScenario, clip: StealersScenario) -> tuple[Trigger, ...]:
    """The whole floor takes them all. Those that stay behind leave their bare names, which mark the order."""
    if clip.rows and set(clip.floor()) == set(scenario.floor()):
        return scenario.objectives
    return tuple(
        trigger.replace(effects=tuple(effect for effect in trigger.effects if _is_on(effect, clip) is not False))
        if _needs(trigger, clip)
        else Trigger(name=trigger.name)
        for trigger in scenario.objectives
    )


def _renamed(trigger: Trigger, renaming: Renaming) -> Trigger | None:
    held = Objectives.model_construct(triggers=(trigger,))
    for ref, change in renaming.items():
        held = with_references(held, ref, change)
    return next(iter(held.triggers), None)


def pasted_objectives(
    onto: StealersScenario, clip: StealersScenario, moved: StealersScenario, new_names: Mapping[str, Mapping[str, str]]
) -> tuple[Trigger, ...]:
    """`moved` is the clip where it lands, and `onto` has its regions and entry points already, under `new_names`.

    An objective that is there already gets back what a cut took from it, and is not doubled.
    """
    landing: Renaming = {
        ref: ({name: name for name in names} | dict(new_names[ref])).get for ref, names in _names(onto).items()
    }
    cutting: Renaming = {
        ref: {name: name for name in names - new_names[ref].keys()}.get for ref, names in _names(onto).items()
    }
    triggers, place = list(onto.objectives), len(onto.objectives)
    for copied, shifted in reversed(list(zip(clip.objectives, moved.objectives, strict=True))):
        names = [trigger.name for trigger in triggers]
        twin = triggers[place := names.index(copied.name)] if copied.name in names else None
        if not copied.effects or (landed := _renamed(shifted, landing)) is None:
            continue
        cut = _renamed(copied.replace(effects=()), cutting) or copied
        if twin is None or twin.condition not in (copied.condition, cut.condition):
            triggers.insert(place, landed.replace(name=unused_name(landed.name, names)))
            continue
        pairs = zip(copied.effects, shifted.effects, strict=True)
        lost = tuple(new for old, new in pairs if old not in twin.effects and _needs(old, clip))
        back = _renamed(Trigger(name=twin.name, effects=lost), landing)
        triggers[place] = twin.replace(
            condition=twin.condition if twin.condition == copied.condition else landed.condition,
            effects=twin.effects + tuple(new for new in (back.effects if back else ()) if new not in twin.effects),
        )
    return tuple(triggers)
