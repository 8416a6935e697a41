"""What keeps every edit's result a scenario that can be saved and read again."""

from engine.core.edits import Refused
from engine.core.expansion import triggers_of
from engine.core.fields import shapes, title_of
from engine.stealers.edits.geometry import box_of
from engine.stealers.scenario.equipment_objectives import LockDoor, PlaceObject
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.objectives import BringIn, SetDoor, Trigger
from engine.stealers.scenario.squares import MAX_FLOOR

_FARTHEST = 9999
# Far more than a design needs, and small enough for the largest file that is read.
_MOST_MARKED = 200_000


def check_floor(count: int) -> None:
    if count > MAX_FLOOR:
        raise Refused(f"That would make {count:,} floor squares; a board holds at most {MAX_FLOOR:,}.")


def within_limits(scenario: StealersScenario) -> StealersScenario:
    for name, held in scenario:
        limit = shapes(StealersScenario)[name].bound("max_length")
        if limit and isinstance(held, tuple) and len(held) > limit:
            raise Refused(f"A scenario holds at most {limit:,} {title_of(StealersScenario, name).lower()}.")
    marked = [square for area in (*scenario.regions, *scenario.zones) for square in area.squares]
    if len(marked) > _MOST_MARKED:
        raise Refused(f"Regions and zones cover at most {_MOST_MARKED:,} squares in all.")
    most = shapes(Trigger)["effects"].bound("max_length")
    if most and any(len(trigger.effects) > most for trigger in scenario.objectives):
        raise Refused(f"An objective has at most {most:,} effects.")
    triggers = triggers_of(scenario)
    effects = (effect for trigger in triggers for effect in trigger.effects)
    placed = (effect for effect in effects if isinstance(effect, BringIn | SetDoor | LockDoor | PlaceObject))
    squares = marked + [effect.at for effect in placed if effect.at]
    squares += [trigger.at for trigger in triggers if isinstance(trigger, Trigger) and trigger.at]
    squares += [thing.at for thing in scenario.objects if thing.at]
    squares += [*scenario.locked_doors, *(end for ladder in scenario.ladders for end in ladder)]
    squares += [entry.at for entry in scenario.entries] + [way.at for way in scenario.exits]
    squares += [label.at for label in scenario.labels]
    squares += [piece.at for piece in scenario.pieces if piece.at]
    squares += [square for section in scenario.sections for square in section]
    if squares and max(map(abs, box_of(squares))) > _FARTHEST:
        raise Refused("That would leave something too far from the board.")
    return scenario
