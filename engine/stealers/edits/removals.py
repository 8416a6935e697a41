"""The scenario without each of its doors and entry points, for asking what each is worth."""

from engine.core.game import Removal
from engine.core.references import renamed
from engine.core.stages import with_effects
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.objectives import Effect, SetDoor
from engine.stealers.scenario.sections import sections_of
from engine.stealers.scenario.squares import FLOOR, Square, lurking_place, place_of


def without_door(scenario: StealersScenario, door: Square) -> StealersScenario:
    """The sections are listed as they were, so that fire spreads as before but for the door."""
    x, y = door
    rows = list(scenario.rows)
    rows[y] = rows[y][:x] + FLOOR + rows[y][x + 1 :]

    def others(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(effect for effect in effects if not (isinstance(effect, SetDoor) and effect.at == door))

    return scenario.replace(
        rows=tuple(rows),
        sections=sections_of(scenario),
        stages=with_effects(scenario.stages, others),
        objectives=tuple(trigger.replace(effects=others(trigger.effects)) for trigger in scenario.objectives),
    )


def without_entry(scenario: StealersScenario, entry: str) -> StealersScenario:
    """What lurks there, or would be brought there, goes with it."""
    rest = scenario.replace(entries=tuple(other for other in scenario.entries if other.id != entry))
    return renamed(rest, "entry", entry, None)


def removals(scenario: StealersScenario) -> list[Removal[StealersScenario]]:
    doors = [
        Removal(f"the door at {place_of(door)}", (place_of(door),), without_door(scenario, door))
        for door in scenario.doors()
    ]
    return doors + [
        Removal(f"entry point {entry.id}", (lurking_place(entry.id),), without_entry(scenario, entry.id))
        for entry in scenario.entries
    ]
