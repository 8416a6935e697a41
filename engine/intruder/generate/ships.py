"""Ships such as a designer might draw, under the default rules. The same seed always gives the same ship."""

import random
from typing import get_args

from engine.intruder.scenario.model import Counter, Item, Link, Room, Scenario
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.terms import ItemKind, Role, RoomKind

_SPECIAL_ROOMS: tuple[RoomKind, ...] = (
    "command",
    "arms",
    "lab",
    "freezer",
    "shuttle",
    "airlock",
    "workshop",
    "computer",
    "shuttle",
)
_PLAIN_ROOMS: tuple[RoomKind, ...] = ("room", "corridor")
_OPEN_ROOMS = (*_PLAIN_ROOMS, "command", "lab", "workshop")
_ARMOURY: tuple[ItemKind, ...] = ("dart", "dart", "blaster", "blaster", "blaster", "gas", "gas")
_ROOMS_IN_A_ROW = 7


def _deck_plan(luck: random.Random, size: int) -> tuple[list[Room], list[Link]]:
    """A tree of doors with the special rooms mostly at its tips, then loops and ducts."""
    specials = _SPECIAL_ROOMS[: size // 2]
    plain = size - len(specials)
    kinds = [*(luck.choice(_PLAIN_ROOMS) for _ in range(plain)), *specials]
    rooms = [
        Room(id=f"r{number}", kind=kind, at=(2 * (number % _ROOMS_IN_A_ROW), 2 * (number // _ROOMS_IN_A_ROW)))
        for number, kind in enumerate(kinds)
    ]
    is_duct = {(luck.randrange(max(0, number - 4), number), number): False for number in range(1, plain)}
    is_duct |= {(luck.randrange(plain), number): False for number in range(plain, size)}
    for _ in range(size // 3):
        first, second = sorted(luck.sample(range(size), 2))
        if sum(first in pair or second in pair for pair in is_duct) < 6:
            is_duct.setdefault((first, second), luck.choice((False, False, True)))
    links = [Link(between=(f"r{a}", f"r{b}"), kind="duct" if duct else "door") for (a, b), duct in is_duct.items()]
    return rooms, links


def open_rooms(rooms: tuple[Room, ...] | list[Room]) -> list[str]:
    """Those with no lock, switch or shuttle."""
    return [room.id for room in rooms if room.kind in _OPEN_ROOMS]


def ordinary_scenario(seed: int) -> Scenario:
    luck = random.Random(seed)
    rooms, links = _deck_plan(luck, luck.randint(12, 40))
    of_kind, starts = {room.kind: room.id for room in rooms}, open_rooms(rooms)
    weapons = [Item(kind=kind, room=of_kind["arms"]) for kind in luck.sample(_ARMOURY, luck.randint(2, 7))]
    roles = get_args(Role)
    crew = [
        CrewMember(id=f"c{number + 1}", role=roles[number % len(roles)], room=luck.choice(starts))
        for number in range(luck.randint(4, 9))
    ]
    cages = [Item(kind="cage", room=of_kind["lab"])] * luck.randint(0, 3)
    return Scenario(
        title=f"Ship {seed}",
        rooms=tuple(rooms),
        links=tuple(links),
        crew=tuple(crew),
        items=(*weapons, *cages),
        counters=tuple(Counter(room=luck.choice(starts)) for _ in range(luck.randint(3, 9))),
    )
