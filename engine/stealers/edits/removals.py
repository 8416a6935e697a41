"""The scenario without each of its doors, entry points, pieces and furnishings, for asking what each is worth."""

from collections.abc import Iterator

from engine.core.game import Removal
from engine.core.objectives import Ending
from engine.core.references import renamed
from engine.core.stages import with_effects
from engine.core.text import the
from engine.stealers.edits.relocation import named_by_objectives
from engine.stealers.scenario.equipment_objectives import LockDoor
from engine.stealers.scenario.model import Piece, StealersScenario
from engine.stealers.scenario.objectives import Effect, SetDoor
from engine.stealers.scenario.sections import sections_of
from engine.stealers.scenario.squares import FLOOR, Square, lurking_place, place_of


def without_door(scenario: StealersScenario, door: Square) -> StealersScenario:
    """The sections are listed as they were, so that fire spreads as before but for the door."""
    x, y = door
    rows = list(scenario.rows)
    rows[y] = rows[y][:x] + FLOOR + rows[y][x + 1 :]

    def others(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(effect for effect in effects if not (isinstance(effect, SetDoor | LockDoor) and effect.at == door))

    return scenario.replace(
        rows=tuple(rows),
        sections=sections_of(scenario),
        locked_doors=tuple(other for other in scenario.locked_doors if other != door),
        stages=with_effects(scenario.stages, others),
        objectives=tuple(trigger.replace(effects=others(trigger.effects)) for trigger in scenario.objectives),
    )


def without_entry(scenario: StealersScenario, entry: str) -> StealersScenario:
    """What lurks there, or would be brought there, goes with it."""
    rest = scenario.replace(entries=tuple(other for other in scenario.entries if other.id != entry))
    return renamed(rest, "entry", entry, None)


def _without_equipment(scenario: StealersScenario) -> Iterator[Removal[StealersScenario]]:
    """What the mission is about stays: objects that objectives name, and consoles that end the game."""
    for ladder in scenario.ladders:
        places, rest = tuple(map(place_of, ladder)), tuple(other for other in scenario.ladders if other != ladder)
        yield Removal(f"the ladder from {places[0]} to {places[1]}", places, scenario.replace(ladders=rest))
    for console in scenario.objectives:
        if console.when == "use" and console.at and not any(isinstance(it, Ending) for it in console.effects):
            triggers = tuple(other for other in scenario.objectives if other is not console)
            yield Removal(
                f"the console “{console.name}”", (place_of(console.at),), scenario.replace(objectives=triggers)
            )
    named = set(named_by_objectives(scenario, "object"))
    for thing in scenario.objects:
        if thing.blocks and thing.at and thing.id not in named:
            objects = tuple(other for other in scenario.objects if other is not thing)
            title = f"{the(thing.name or thing.id)} at {place_of(thing.at)}"
            yield Removal(title, (place_of(thing.at),), scenario.replace(objects=objects))
    if scenario.ambush:
        yield Removal("the ambush counters", (), scenario.replace(ambush=None))


def removals(scenario: StealersScenario) -> list[Removal[StealersScenario]]:
    doors = [
        Removal(f"the door at {place_of(door)}", (place_of(door),), without_door(scenario, door))
        for door in scenario.doors()
    ]
    entries = [
        Removal(f"entry point {entry.id}", (lurking_place(entry.id),), without_entry(scenario, entry.id))
        for entry in scenario.entries
    ]
    return [*doors, *entries, *_without_equipment(scenario)]


def piece_title(scenario: StealersScenario, index: int) -> str:
    """As a sentence names it: "Sergeant Holt", "the flamer at 2,6", "the marine in “hub” (piece 3)"."""
    piece = scenario.pieces[index]
    if piece.name or piece.at:
        return piece.name or f"the {piece.kind} at {places_of_piece(scenario, piece)[0]}"
    where = f"at entry point {piece.entry}" if piece.entry else f"in “{piece.zone}”"
    return f"the {piece.kind} {where}" + f" (piece {index + 1})" * (scenario.pieces.count(piece) > 1)


def places_of_piece(scenario: StealersScenario, piece: Piece) -> tuple[str, ...]:
    if piece.at is not None:
        return (place_of(piece.at),)
    if piece.entry:
        return (lurking_place(piece.entry),)
    return tuple(place_of(square) for zone in scenario.zones if zone.name == piece.zone for square in zone.squares)


def piece_removals(scenario: StealersScenario) -> Iterator[Removal[StealersScenario]]:
    """Of pieces that are alike, the last stands for all."""
    for piece, index in {piece: index for index, piece in enumerate(scenario.pieces)}.items():
        rest = scenario.replace(pieces=scenario.pieces[:index] + scenario.pieces[index + 1 :])
        yield Removal(piece_title(scenario, index), places_of_piece(scenario, piece), rest)
