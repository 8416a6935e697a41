"""Objects, ladders, consoles and locks. `relocation` moves and deletes them."""

from engine.core.edits import Refused, checked, unused_id, unused_name
from engine.stealers.edits.board import Edited, fitted
from engine.stealers.edits.relocation import in_order, with_name_changed
from engine.stealers.edits.selection import Selection, Thing
from engine.stealers.scenario.model import Object, StealersScenario
from engine.stealers.scenario.objectives import Trigger
from engine.stealers.scenario.squares import CLOSED_DOOR, OPEN_DOOR, WALL, Square


def _check_floor(scenario: StealersScenario, square: Square, what: str) -> None:
    if scenario.tile(square) == WALL:
        raise Refused(f"{what} goes on the floor.")


def _with_object(scenario: StealersScenario, index: int, thing: Object) -> Edited:
    others = scenario.objects[:index] + scenario.objects[index + 1 :]
    if thing.hits_taken >= (thing.hits or 1):
        thing = thing.replace(hits_taken=(thing.hits or 1) - 1)
    if thing.at is not None:
        _check_floor(scenario, thing.at, "An object")
    piece = next((piece for piece in scenario.pieces if thing.at and piece.at == thing.at), None)
    if thing.blocks and piece:
        raise Refused("An object that blocks cannot share its square with a piece.")
    if thing.carried and (piece is None or scenario.rules.side_of(piece.kind) != "marines"):
        raise Refused("Only a Marine on the object's square can start with it.")
    if thing.carried and any(other.carried and other.at == thing.at for other in others):
        raise Refused("A Marine carries at most one object.")
    after = scenario.replace(objects=(*others[:index], thing, *others[index:]))
    return fitted(after, selection=Selection.of(Thing("object", thing.at)) if thing.at else Selection())


def add_object(scenario: StealersScenario, thing: Object) -> Edited:
    """It gets a free id, made from its own."""
    new = thing.replace(id=unused_id(thing.id, {other.id for other in scenario.objects}))
    return _with_object(scenario, len(scenario.objects), new)


def change_object(scenario: StealersScenario, index: int, **changes: object) -> Edited:
    """Objectives follow it to a new id."""
    old = scenario.objects[index]
    new, others = checked(old, **changes), [other.id for other in scenario.objects if other is not old]
    if new.id != old.id and new.id in others:
        raise Refused(f"There is an object “{new.id}” already.")
    if new.id != old.id and old.id not in others:
        scenario = with_name_changed(scenario, "object", old.id, new.id)
    return _with_object(scenario, index, new)


def remove_object(scenario: StealersScenario, index: int) -> Edited:
    """What the objectives say of it goes too."""
    gone, rest = scenario.objects[index], scenario.objects[:index] + scenario.objects[index + 1 :]
    after = scenario.replace(objects=rest)
    return Edited(after if any(o.id == gone.id for o in rest) else with_name_changed(after, "object", gone.id, None))


def add_ladder(scenario: StealersScenario, first: Square, second: Square) -> Edited:
    for end in (first, second):
        _check_floor(scenario, end, "Each end of a ladder")
    if first == second:
        raise Refused("A ladder joins two different squares.")
    if any(end in (first, second) for ladder in scenario.ladders for end in ladder):
        raise Refused("A square has at most one ladder.")
    chosen = Selection.of(Thing("ladder", first), Thing("ladder", second))
    return fitted(scenario.replace(ladders=(*scenario.ladders, (first, second))), selection=chosen)


def add_console(scenario: StealersScenario, square: Square) -> Edited:
    """It does nothing yet. If the square has one, that is chosen instead."""
    _check_floor(scenario, square, "A console")
    if all(console.at != square for console in scenario.consoles()):
        name = unused_name("Console 1", (trigger.name for trigger in scenario.objectives))
        scenario = scenario.replace(objectives=(*scenario.objectives, Trigger(name=name, when="use", at=square)))
    return fitted(scenario, selection=Selection.of(Thing("console", square)))


def change_console(scenario: StealersScenario, index: int, **changes: object) -> Edited:
    """`index` is among the designer's own triggers."""
    triggers = list(scenario.objectives)
    triggers[index] = checked(triggers[index], **changes)
    return Edited(scenario.replace(objectives=tuple(triggers)))


def set_lock(scenario: StealersScenario, door: Square, is_locked: bool) -> Edited:
    if scenario.tile(door) not in (CLOSED_DOOR, OPEN_DOOR):
        raise Refused("Only a door can be locked.")
    locked = {*scenario.locked_doors, door} if is_locked else set(scenario.locked_doors) - {door}
    return Edited(scenario.replace(locked_doors=in_order(locked)), selection=Selection.of(Thing("door", door)))


def limit_zone(scenario: StealersScenario, index: int, per_section: int | None) -> Edited:
    """S45: so many Marines in each of its sections, or any number."""
    zones = list(scenario.zones)
    zones[index] = checked(zones[index], per_section=per_section)
    return Edited(scenario.replace(zones=tuple(zones)), selection=Selection.of_area("zone", zones[index].name))
