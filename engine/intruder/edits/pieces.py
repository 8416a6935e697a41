"""Crew, items and counters, the pool that counters are dealt from, and the powers."""

import random
from collections.abc import Collection, Container
from itertools import count
from typing import Literal

import networkx as nx

from engine.core.edits import Refused, checked
from engine.core.references import renamed
from engine.intruder.edits.limits import within_limits
from engine.intruder.edits.rooms import room_of
from engine.intruder.scenario import kinds, ship
from engine.intruder.scenario.checks import errors
from engine.intruder.scenario.model import Counter, Item, Scenario
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.terms import CounterKind

PieceList = Literal["crew", "items", "counters"]

_EACH_ROLE = 3
_USUAL_COUNTERS = 9
_WEAPONS: tuple[str, ...] = ("dart", "dart", "blaster", "blaster", "blaster", "gas", "gas")
_CAGES: tuple[str, ...] = ("cage",) * 3


def piece_lists(scenario: Scenario) -> dict[PieceList, tuple[CrewMember | Item | Counter, ...]]:
    return {"crew": scenario.crew, "items": scenario.items, "counters": scenario.counters}


def free_crew_id(taken: Container[str]) -> str:
    return next(f"c{number}" for number in count(1) if f"c{number}" not in taken)


def add_crew(scenario: Scenario, room_id: str, role: str) -> Scenario:
    crew_id = free_crew_id({member.id for member in scenario.crew})
    member = CrewMember(id=crew_id, role=role, room=room_of(scenario, room_id).id)
    return within_limits(scenario.replace(crew=(*scenario.crew, member)))


def add_whole_crew(scenario: Scenario, room_id: str) -> Scenario:
    """Three of each role (I4)."""
    for role in kinds.ROLES:
        for _ in range(_EACH_ROLE):
            scenario = add_crew(scenario, room_id, role)
    return scenario


def add_item(scenario: Scenario, room_id: str, kind: str) -> Scenario:
    item = Item(kind=kind, room=room_of(scenario, room_id).id)
    return within_limits(scenario.replace(items=(*scenario.items, item)))


def add_usual_items(scenario: Scenario) -> Scenario:
    """Weapons in the arms room and cages in the lab or, failing those, with the first of the crew."""
    if not scenario.rooms:
        raise Refused("Draw a room first.")
    fallback = scenario.crew[0].room if scenario.crew else scenario.rooms[0].id
    for room_kind, items in (("arms", _WEAPONS), ("lab", _CAGES)):
        room_id = next((room.id for room in scenario.rooms if room.kind == room_kind), fallback)
        for item in items:
            scenario = add_item(scenario, room_id, item)
    return scenario


def add_counter(scenario: Scenario, room_id: str, kind: CounterKind | None = None, face_up: bool = False) -> Scenario:
    counter = Counter(room=room_of(scenario, room_id).id, kind=kind, face_up=face_up)
    return with_enough_pool(within_limits(scenario.replace(counters=(*scenario.counters, counter))))


def with_enough_pool(scenario: Scenario) -> Scenario:
    """The pool gains dummies until every hidden counter can be dealt (I5)."""
    pool = scenario.pool
    short = sum(counter.kind is None for counter in scenario.counters) - scenario.pool_size()
    return scenario.replace(pool=pool.replace(dummy=pool.dummy + short)) if short > 0 else scenario


def scatter_counters(scenario: Scenario, seed: int = 0) -> Scenario:
    """Up to nine hidden counters, one to a room, in the half of the ship that is farthest from the crew."""
    doors = ship.graph(scenario, doors_only=True)
    manned = sorted({member.room for member in scenario.crew if member.room in doors})
    far = {room: steps for steps, layer in enumerate(nx.bfs_layers(doors, manned)) for room in layer}
    barred = {*manned, *ship.locked_rooms(scenario), *(counter.room for counter in scenario.counters)}
    rooms = sorted((room for room in doors if room not in barred), key=lambda room: -far.get(room, 0))
    if not rooms:
        raise Refused("No room is free for a counter: each is locked, or holds crew or a counter already.")
    rooms = rooms[: max(_USUAL_COUNTERS, len(rooms) // 2)]
    for room in random.Random(seed).sample(rooms, min(_USUAL_COUNTERS, len(rooms))):
        scenario = add_counter(scenario, room)
    return scenario


def change(scenario: Scenario, pieces: PieceList, indexes: Collection[int], field: str, value: object) -> Scenario:
    """One field of some crew, items or counters. Objectives follow a new id or a counter's new name."""
    if field == "room":
        room_of(scenario, str(value))
    changed = [
        checked(piece, **{field: value}) if index in indexes else piece
        for index, piece in enumerate(piece_lists(scenario)[pieces])
    ]
    after = scenario.replace(**{pieces: tuple(changed)})
    ids = [member.id for member in after.crew]
    if field == "id" and any(ids.count(taken := ids[index]) > 1 for index in indexes):
        raise Refused(f"Another crew member already has the id “{taken}”.")
    for index in indexes if field == "id" else ():
        after = renamed(after, "person", scenario.crew[index].id, ids[index])
    for index in indexes if (pieces, field) == ("counters", "name") else ():
        old, new = scenario.counters[index].name, after.counters[index].name
        after = renamed(after, "named", old, new) if old and new else after
    return after


def give(scenario: Scenario, indexes: Collection[int], kind: str) -> Scenario:
    """One to each of these crew, within what they can carry (I4)."""
    for index in indexes:
        scenario = change(scenario, "crew", [index], "items", (*scenario.crew[index].items, kind))
    hands = {f"crew.{index}.items" for index in indexes}
    if overload := next((problem for problem in errors(scenario) if problem.where in hands), None):
        raise Refused(overload.message.replace(" holds too much", " would hold too much"))
    return scenario


def take_away(scenario: Scenario, index: int, slot: int) -> Scenario:
    member = scenario.crew[index]
    lighter = member.replace(items=member.items[:slot] + member.items[slot + 1 :])
    return scenario.replace(crew=(*scenario.crew[:index], lighter, *scenario.crew[index + 1 :]))


def set_pool(scenario: Scenario, kind: CounterKind, number: int) -> Scenario:
    return scenario.replace(pool=checked(scenario.pool, **{kind: number}))


def set_power(scenario: Scenario, deck: Literal["powers", "known_powers"], power: str, number: int) -> Scenario:
    """How many of this power the list holds. The others keep their order."""
    powers = list(scenario.powers if deck == "powers" else scenario.known_powers)
    while powers.count(power) > number:
        del powers[len(powers) - 1 - powers[::-1].index(power)]
    powers += [power] * (number - powers.count(power))
    checked(Scenario(), **{deck: powers})  # on an empty ship, since checking a large one is slow
    return scenario.replace(**{deck: tuple(powers)})
