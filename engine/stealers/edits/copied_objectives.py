"""Objectives in a copy: those that name a copied region, entry point, object, door or square go along with it."""

from collections.abc import Callable, Mapping, Set

from engine.core.edits import Cut, unused_name
from engine.core.references import references, with_references
from engine.core.stage_edits import with_objectives_of, with_pasted_stages
from engine.core.stages import mission_of
from engine.stealers.edits.geometry import Motion
from engine.stealers.edits.relocation import Objectives, carried
from engine.stealers.edits.renumbering import shift_between
from engine.stealers.edits.selection import Selection, Thing
from engine.stealers.scenario.equipment_objectives import LockDoor, PlaceObject
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.objectives import BringIn, Effect, LockExit, SetDoor, Trigger
from engine.stealers.scenario.squares import FLOOR, WALL
from engine.stealers.scenario.templates import UseConsole

# For "region", "entry" and "object", what each name becomes. With none, what needs it goes.
Renaming = Mapping[str, Callable[[str], str | None]]


def _names(scenario: StealersScenario) -> dict[str, Set[str]]:
    return {
        "region": {area.name for area in scenario.regions},
        "entry": {entry.id for entry in scenario.entries},
        "object": {thing.id for thing in scenario.objects},
    }


def _is_on(effect: Effect, clip: StealersScenario) -> bool | None:
    """Whether its square is one of the clip's. None if it has no square."""
    if isinstance(effect, LockExit) and effect.at:
        return any(way.at == effect.at for way in clip.exits)
    if isinstance(effect, SetDoor | LockDoor | PlaceObject) or (isinstance(effect, BringIn) and not effect.entry):
        unfit = (WALL, FLOOR) if isinstance(effect, SetDoor | LockDoor) else (WALL,)
        return effect.at is not None and clip.tile(effect.at) not in unfit
    return None


def _needs(part: Trigger | Effect, clip: StealersScenario) -> bool:
    effects = part.effects if isinstance(part, Trigger) else (part,)
    is_named = any(not names.isdisjoint(references(part, ref)) for ref, names in _names(clip).items())
    return is_named or any(_is_on(effect, clip) for effect in effects)


def _copied(trigger: Trigger, clip: StealersScenario, selection: Selection) -> Trigger:
    """A console that stays behind comes without its square, only to give back what a cut took from it."""
    if trigger.when == "use" and trigger.at and selection.holds(Thing("console", trigger.at)):
        return trigger
    return trigger.replace(at=None) if _needs(trigger, clip) else Trigger(name=trigger.name)


def copied_objectives(scenario: StealersScenario, clip: StealersScenario, selection: Selection) -> tuple[Trigger, ...]:
    """The whole floor takes them all. Those that stay behind leave their bare names, which mark the order.

    A step's console that is copied without its stage is a plain one, with the step's effects.
    """
    if clip.rows and set(clip.floor()) == set(scenario.floor()):
        return scenario.objectives
    consoles = (
        Trigger(name="console", when="use", at=step.at, ap=step.ap, once=True, effects=step.effects)
        for stage in scenario.stages
        for step in stage.steps
        if isinstance(step, UseConsole) and selection.holds(Thing("console", step.at))
    )
    return (*(_copied(trigger, clip, selection) for trigger in scenario.objectives), *consoles)


def with_copied_stages(scenario: StealersScenario, clip: StealersScenario) -> StealersScenario:
    """The stages go only with the whole floor. A region that one needs outlasts a cut, and is refilled by the paste."""
    is_whole = clip.rows and set(clip.floor()) == set(scenario.floor())
    return clip.replace(stages=scenario.stages, throughout=scenario.throughout) if is_whole else clip


def _renamings(onto: StealersScenario, new_names: Mapping[str, Mapping[str, str]]) -> tuple[Renaming, Renaming]:
    """What names become as a clip lands, and what they became as it was cut."""
    here = _names(onto).items()
    landing = {ref: ({name: name for name in names} | dict(new_names[ref])).get for ref, names in here}
    return landing, {ref: {name: name for name in names - new_names[ref].keys()}.get for ref, names in here}


def pasted_stages(
    onto: StealersScenario, clip: StealersScenario, moved: StealersScenario, new_names: Mapping[str, Mapping[str, str]]
) -> StealersScenario:
    """The arguments are those of `pasted_objectives`."""
    landed = StealersScenario(rows=()).replace(stages=moved.stages, throughout=moved.throughout)
    for ref, change in _renamings(onto, new_names)[0].items():
        landed = with_references(landed, ref, change)
    cut = carried(clip, Selection.everything(clip), None) if clip.stages else clip
    return with_pasted_stages(onto, clip, landed, cut)


def _effects_on_landing(
    copied: Trigger, shifted: Trigger, clip: StealersScenario, onto: StealersScenario
) -> dict[Effect, Effect]:
    """What each effect becomes. One whose square was not copied keeps it, but only in the scenario that it is from."""
    landed = {}
    for old, new in zip(copied.effects, shifted.effects, strict=True):
        if _is_on(old, clip) is not False:
            landed[old] = new
        elif clip.title == onto.title and _is_on(old, onto):
            landed[old] = old
    return landed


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
    landing, cutting = _renamings(onto, new_names)
    triggers, place = list(onto.objectives), len(onto.objectives)
    for copied, shifted in reversed(list(zip(clip.objectives, moved.objectives, strict=True))):
        names = [trigger.name for trigger in triggers]
        twin = triggers[place := names.index(copied.name)] if copied.name in names else None
        become = _effects_on_landing(copied, shifted, clip, onto)
        effects = tuple(become[effect] for effect in copied.effects if effect in become)
        is_console = copied.when == "use" and copied.at is not None
        landed = _renamed(copied.replace(at=shifted.at, effects=effects), landing)
        if landed is None or not (effects or is_console):
            continue
        cut = _renamed(copied.replace(effects=()), cutting) or copied
        if twin is None or is_console or twin.condition not in (copied.condition, cut.condition):
            if is_console or copied.when != "use":
                triggers.insert(place, landed.replace(name=unused_name(landed.name, names)))
            continue
        lost = tuple(new for old, new in become.items() if old not in twin.effects and _needs(old, clip))
        back = _renamed(Trigger(name=twin.name, effects=lost), landing)
        triggers[place] = twin.replace(
            condition=twin.condition if twin.condition == copied.condition else landed.condition,
            effects=twin.effects + tuple(new for new in (back.effects if back else ()) if new not in twin.effects),
        )
    return tuple(triggers)


def with_cut_undone(
    onto: StealersScenario,
    cut: Cut[StealersScenario, Selection],
    motion: Motion,
    new_names: Mapping[str, Mapping[str, str]],
) -> StealersScenario | None:
    """With the objectives that a move would have left. None if they have changed since the cut."""
    across, down = shift_between(cut.after, onto)
    growth, back = Motion((across, down)), Motion((-across, -down))
    if mission_of(onto) != mission_of(carried(cut.after, None, growth)):
        return None
    moved = carried(carried(cut.before, cut.selection, motion.then(back)), None, growth)
    for ref, names in new_names.items():
        moved = with_references(moved, ref, ({name: name for name in references(moved, ref)} | dict(names)).get)
    return with_objectives_of(onto, moved)
