"""Moves or removes all that stands on the floor, and all that refers to it. The rows are left to the caller."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from engine.core.model import Model
from engine.core.references import references, with_references
from engine.core.stage_edits import with_stages_kept
from engine.core.stages import with_effects
from engine.stealers.edits.geometry import Motion
from engine.stealers.edits.selection import AreaKind, Selection, Thing, areas_in, way_thing
from engine.stealers.scenario.equipment_objectives import LockDoor, PlaceObject
from engine.stealers.scenario.model import Entry, Exit, Object, Piece, Region, StealersScenario
from engine.stealers.scenario.objectives import BringIn, Effect, LockExit, SetDoor, Trigger
from engine.stealers.scenario.squares import Square, reading_order
from engine.stealers.scenario.templates import AnyProviso, Stage, UseConsole

Way = TypeVar("Way", Entry, Exit)


class Objectives(Model):
    """Holds only the objectives, so that following references need not walk every square of the board."""

    triggers: tuple[Trigger, ...]
    stages: tuple[Stage, ...] = ()
    throughout: tuple[AnyProviso, ...] = ()


def objectives_in(scenario: StealersScenario) -> Objectives:
    return Objectives.model_construct(
        triggers=scenario.objectives, stages=scenario.stages, throughout=scenario.throughout
    )


def in_order(squares: Iterable[Square]) -> tuple[Square, ...]:
    return tuple(sorted(set(squares), key=reading_order))


def named_by_objectives(scenario: StealersScenario, ref: str) -> list[str]:
    return references(objectives_in(scenario), ref)


def with_name_changed(scenario: StealersScenario, ref: str, old: str, new: str | None) -> StealersScenario:
    """What refers to a `region`, `zone`, `entry`, `squad`, `piece` or `object` follows its name, or goes with it."""
    after = with_references(objectives_in(scenario), ref, lambda name: new if name == old else name)
    waits = [{"entry": piece.entry, "zone": piece.zone}.get(ref) == old for piece in scenario.pieces]
    pieces = tuple(
        piece.replace(**{ref: new}) if is_there else piece
        for piece, is_there in zip(scenario.pieces, waits, strict=True)
        if new is not None or piece.at is not None or not is_there
    )
    return scenario.replace(objectives=after.triggers, stages=after.stages, throughout=after.throughout, pieces=pieces)


def _effects_after(
    effects: tuple[Effect, ...],
    floor_to: Callable[[Square], Square | None],
    door_to: Callable[[Square], Square | None],
    exit_to: Callable[[Square], Square | None],
) -> tuple[Effect, ...]:
    kept: list[Effect] = []
    for effect in effects:
        at = effect.at if isinstance(effect, BringIn | SetDoor | LockDoor | LockExit | PlaceObject) else None
        follow = exit_to if isinstance(effect, LockExit) else floor_to
        to = None if at is None else door_to(at) if isinstance(effect, SetDoor | LockDoor) else follow(at)
        if to == at:
            kept.append(effect)
        elif to is not None or (isinstance(effect, BringIn) and effect.entry):
            kept.append(effect.replace(at=to))
    return tuple(kept)


def _piece_after(piece: Piece, at: Square, motion: Motion, is_blip: bool) -> Piece:
    return piece.replace(at=motion(at), facing=piece.facing if is_blip else motion.face(piece.facing))


def _objects_after(
    scenario: StealersScenario, holds: Callable[[Thing], bool], motion: Motion | None
) -> Iterator[Object]:
    """One that is carried goes with its Marine."""
    for thing in scenario.objects:
        is_borne = thing.at is not None and thing.carried and holds(Thing("piece", thing.at))
        if thing.at is None or not (holds(Thing("object", thing.at)) or (is_borne and motion)):
            yield thing
        elif motion:
            yield thing.replace(at=motion(thing.at), carried=is_borne)


def _with_consoles_moved(scenario: StealersScenario, console_to: Callable[[Square], Square | None]) -> StealersScenario:
    """A console that is removed takes its trigger or its step with it."""
    triggers = []
    for trigger in scenario.objectives:
        to = trigger.at and console_to(trigger.at)
        if to == trigger.at:
            triggers.append(trigger)
        elif to is not None or trigger.when != "use":
            triggers.append(trigger.replace(at=to))
    stages = []
    for stage in scenario.stages:
        moved = (step.replace(at=console_to(step.at)) if isinstance(step, UseConsole) else step for step in stage.steps)
        stages.append(stage.replace(steps=tuple(step for step in moved if not isinstance(step, UseConsole) or step.at)))
    after = scenario.replace(objectives=tuple(triggers), stages=tuple(stages))
    kept = [number for number, stage in enumerate(stages) if stage.steps]
    return after if len(kept) == len(stages) else with_stages_kept(after, kept)


def with_loads_settled(scenario: StealersScenario) -> StealersScenario:
    """An object whose Marine has gone lies loose."""
    if not any(thing.carried for thing in scenario.objects):
        return scenario
    marines = {piece.at for piece in scenario.pieces if scenario.rules.side_of(piece.kind) == "marines"}
    settled = (thing if thing.at in marines else thing.replace(carried=False) for thing in scenario.objects)
    return scenario.replace(objects=tuple(settled))


def carried(scenario: StealersScenario, selection: Selection | None, motion: Motion | None) -> StealersScenario:
    """With no `selection`, all is carried. With no `motion`, it is removed."""

    def holds(thing: Thing) -> bool:
        return selection is None or selection.holds(thing)

    def moved(square: Square) -> Square | None:
        return motion(square) if motion else None

    def floor_to(square: Square) -> Square | None:
        return square if selection is not None and square not in selection.floor else moved(square)

    def door_to(square: Square) -> Square | None:
        return moved(square) if holds(Thing("door", square)) else square

    def ladder_to(square: Square) -> Square | None:
        return moved(square) if holds(Thing("ladder", square)) else square

    def console_to(square: Square) -> Square | None:
        return moved(square) if holds(Thing("console", square)) else square

    def squares_after(squares: tuple[Square, ...]) -> tuple[Square, ...]:
        if selection is not None and selection.floor.isdisjoint(squares):
            return squares
        if motion and selection is None and motion == Motion(motion.offset):
            dx, dy = motion.offset  # the board has grown, perhaps in the middle of a stroke
            return tuple([(x + dx, y + dy) for x, y in squares])
        return in_order(filter(None, map(floor_to, squares)))

    def areas_after(kind: AreaKind) -> tuple[Region, ...]:
        return tuple(
            area.replace(
                squares=in_order(map(motion, area.squares) if motion else ())
                if selection and (kind, area.name) in selection.areas
                else squares_after(area.squares)
            )
            for area in areas_in(scenario, kind)
        )

    def ways_after(ways: tuple[Way, ...]) -> tuple[Way, ...]:
        if motion is None:
            return tuple(way for way in ways if not holds(way_thing(way)))
        return tuple(
            way.replace(at=motion(way.at), side=motion.face(way.side)) if holds(way_thing(way)) else way for way in ways
        )

    pieces = []
    for piece in scenario.pieces:
        if piece.at is None or not holds(Thing("piece", piece.at)):
            pieces.append(piece)
        elif motion:
            pieces.append(_piece_after(piece, piece.at, motion, scenario.rules.is_blip(piece.kind)))
    labels = []
    for label in scenario.labels:
        if not holds(Thing("label", label.at)):
            labels.append(label)
        elif motion:
            labels.append(label.replace(at=motion(label.at)))
    exits = {way.at: moved(way.at) for way in scenario.exits if holds(way_thing(way))}
    effects_after = partial(_effects_after, floor_to=floor_to, door_to=door_to, exit_to=lambda at: exits.get(at, at))
    triggers = ((trigger, effects_after(trigger.effects)) for trigger in scenario.objectives)
    ladders = ((ladder_to(first), ladder_to(second)) for first, second in scenario.ladders)
    after = scenario.replace(
        sections=tuple(filter(None, map(squares_after, scenario.sections))),
        entries=ways_after(scenario.entries),
        exits=ways_after(scenario.exits),
        regions=areas_after("region"),
        zones=areas_after("zone"),
        labels=tuple(labels),
        objects=tuple(_objects_after(scenario, holds, motion)),
        ladders=tuple(ladder for ladder in ladders if None not in ladder),
        locked_doors=tuple(filter(None, map(door_to, scenario.locked_doors))),
        pieces=tuple(pieces),
        stages=with_effects(scenario.stages, effects_after),
        objectives=tuple(
            old.replace(effects=effects) for old, effects in triggers if effects or not old.effects or old.when == "use"
        ),
    )
    after = with_loads_settled(_with_consoles_moved(after, console_to))
    return after if motion else _without_the_lost(scenario, after, selection)


def without_area(scenario: StealersScenario, kind: AreaKind, name: str) -> StealersScenario:
    rest = tuple(area for area in areas_in(scenario, kind) if area.name != name)
    return with_name_changed(scenario.replace(**{f"{kind}s": rest}), kind, name, None)


def _without_the_lost(before: StealersScenario, after: StealersScenario, chosen: Selection | None) -> StealersScenario:
    """A region that has only lost its floor stays while an objective needs it, so that it can be pasted or redrawn."""
    for entry in {entry.id for entry in before.entries} - {entry.id for entry in after.entries}:
        after = with_name_changed(after, "entry", entry, None)
    for thing in {thing.id for thing in before.objects} - {thing.id for thing in after.objects}:
        after = with_name_changed(after, "object", thing, None)
    for zone, left in zip(before.zones, after.zones, strict=True):
        if zone.squares and not left.squares:
            after = without_area(after, "zone", zone.name)
    for old, new in zip(before.regions, after.regions, strict=True):
        if old.squares and not new.squares and old.name not in named_by_objectives(after, "region"):
            after = without_area(after, "region", old.name)
    for kind, name in chosen.areas if chosen else ():
        after = without_area(after, kind, name)
    return after
