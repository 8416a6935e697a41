"""Ships such as a designer might draw: a mirrored hull with loops of doors, and special rooms in berths around it."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.core.generator import SIZES
from engine.core.loops import Cell, Edge, cells_around, grid_of, loops_in, thin_out
from engine.intruder.generate import stories
from engine.intruder.scenario.grid import CELL
from engine.intruder.scenario.kinds import ROLES
from engine.intruder.scenario.model import Counter, Item, Link, Room, Scenario
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.terms import RoomKind

if TYPE_CHECKING:
    import networkx as nx

# Column by column from stern to bow, how many rooms lie on each side of the keel.
_HULLS = {
    "small": ((1, 1, 1), (1, 1, 1), (1, 1, 1, 1)),
    "medium": ((1, 1, 1, 1, 1), (1, 1, 1, 1, 1, 1), (2, 2, 1, 1), (1, 2, 2, 1)),
    "large": ((1, 2, 2, 2, 1, 1), (2, 2, 1, 1, 1, 1, 1), (2, 2, 1, 1, 2, 2), (2, 2, 2, 2, 1, 1), (1, 1, 2, 2, 2, 1)),
}
# The rooms of a pair lie opposite each other.
_BERTHS: tuple[tuple[tuple[RoomKind, str], tuple[RoomKind, str]], ...] = (
    (("shuttle", "Port Shuttle"), ("shuttle", "Starboard Shuttle")),
    (("freezer", "Freezer"), ("airlock", "Airlock")),
    (("arms", "Arms Room"), ("computer", "Computer Room")),
)
_OPEN_ROOMS = ("room", "corridor", "command", "lab", "workshop")
_ARMOURY: tuple[str, ...] = ("dart", "dart", "blaster", "blaster", "blaster", "gas", "gas")
_ROOMS_TO_A_DUCT = 7


def _mirrored(cell: Cell) -> Cell:
    return cell[0], -cell[1]


def _doors(hull: Sequence[int], luck: random.Random) -> "nx.Graph[Cell]":
    graph = grid_of((x, y) for x, half in enumerate(hull) for y in range(-half, half + 1))
    pairs = [[(a, b), (_mirrored(a), _mirrored(b))] for a, b in graph.edges if a[1] + b[1] <= 0]
    thin_out(graph, pairs, max(2, round(loops_in(graph) * luck.uniform(0.4, 0.7))), luck)
    return graph


def _berth(graph: "nx.Graph[Cell]", hull: list[Cell], luck: random.Random) -> Edge:
    """A room of the hull on the port side, and a free cell beside it."""
    free = [(cell, out) for cell in hull for out in cells_around(cell) if out not in graph and out[1] < 0]
    return luck.choice(free)


def _passage_name(cell: Cell, length: int, is_junction: bool) -> str:
    along = ("Aft", "Mid", "Fore")[cell[0] * 3 // length]
    side = "" if cell[1] == 0 else "Port " if cell[1] < 0 else "Starboard "
    return f"{along} {side}{'Junction' if is_junction else 'Passage'}"


def _inner_rooms(graph: "nx.Graph[Cell]", cells: list[Cell], luck: random.Random) -> dict[Cell, tuple[RoomKind, str]]:
    """The busiest cells are corridors."""
    quiet_first = sorted(luck.sample(cells, len(cells)), key=lambda cell: len(graph[cell]))
    rooms: dict[Cell, tuple[RoomKind, str]] = {quiet_first[0]: ("lab", "Lab"), quiet_first[1]: ("workshop", "Workshop")}
    names, length = luck.sample(stories.ROOMS, len(stories.ROOMS)), cells[-1][0] + 1
    for number, cell in enumerate(quiet_first[2:], 2):
        passage = ("corridor", _passage_name(cell, length, len(graph[cell]) > 2))
        is_passage = number >= len(cells) // 2 and passage not in rooms.values()
        rooms[cell] = ("corridor", passage[1]) if is_passage else ("room", names.pop())
    return rooms


def _ducts(graph: "nx.Graph[Cell]", cells: list[Cell], luck: random.Random) -> list[Edge]:
    """Short cuts between neighbours that no door joins. No room has two, and no two cross."""
    near = [(a, (a[0] + dx, a[1] + dy)) for a in cells for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))]
    near = [(a, b) for a, b in near if b in cells and not graph.has_edge(a, b)]
    ducts: list[Edge] = []
    for a, b in luck.sample(near, len(near)):
        if not any({a, b} & {c, d} or (a[0] + b[0], a[1] + b[1]) == (c[0] + d[0], c[1] + d[1]) for c, d in ducts):
            ducts.append((a, b))
    return ducts[: len(graph) // _ROOMS_TO_A_DUCT]


def _deck_plan(luck: random.Random, size: str) -> tuple[list[Room], list[Link]]:
    hull = luck.choice(_HULLS[size])
    graph = _doors(hull, luck)
    cells, bow = sorted(graph), (len(hull), 0)
    graph.add_edge((bow[0] - 1, 0), bow)
    kinds: dict[Cell, tuple[RoomKind, str]] = {bow: ("command", "Command")}
    for port, starboard in _BERTHS:
        cell, berth = _berth(graph, cells, luck)
        graph.add_edges_from([(cell, berth), (_mirrored(cell), _mirrored(berth))])
        kinds |= {berth: port, _mirrored(berth): starboard}
    graph.add_edge((0, 0), (-1, 0))
    kinds[-1, 0] = ("room", stories.ENGINES)
    kinds |= _inner_rooms(graph, cells, luck)
    ids = {cell: name.lower().replace(" ", "-") for cell, (_, name) in kinds.items()}
    top = min(y for _, y in kinds)
    rooms = [
        Room(id=ids[x, y], name=name, kind=kind, at=(CELL * (x + 1), CELL * (y - top)))
        for (x, y), (kind, name) in sorted(kinds.items())
    ]
    links = [Link(between=(ids[a], ids[b])) for a, b in graph.edges]
    ducts = _ducts(graph, [cell for cell, (kind, _) in kinds.items() if kind in _OPEN_ROOMS], luck)
    return rooms, links + [Link(between=(ids[a], ids[b]), kind="duct") for a, b in ducts]


def open_rooms(rooms: Sequence[Room]) -> list[str]:
    """Those with no lock, switch or shuttle."""
    return [room.id for room in rooms if room.kind in _OPEN_ROOMS]


def crewed_ship(luck: random.Random, size: str, *, crew: int, counters: int, weapons: int, cages: int) -> Scenario:
    """Under the default rules, and with no objective but the game's own. No counter begins among the crew."""
    rooms, links = _deck_plan(luck, size)
    starts, roles = open_rooms(rooms), tuple(ROLES)
    luck.shuffle(starts)
    manned = min(crew, len(starts) // 3)
    people = [
        CrewMember(id=name.lower(), name=name, role=roles[number % len(roles)], room=starts[number % manned])
        for number, name in enumerate(luck.sample(stories.NAMES, crew))
    ]
    lairs = starts[manned:]
    arms = [Item(kind=kind, room="arms-room") for kind in luck.sample(_ARMOURY, weapons)]
    return Scenario(
        rooms=tuple(rooms),
        links=tuple(links),
        crew=tuple(people),
        items=(*arms, *[Item(kind="cage", room="lab")] * cages),
        counters=tuple(Counter(room=lairs[number % len(lairs)]) for number in range(counters)),
    )


def ordinary_scenario(seed: int) -> Scenario:
    """A ship of any size, for training and tests."""
    luck = random.Random(seed)
    crew, counters, weapons, cages = luck.randint(4, 9), luck.randint(3, 9), luck.randint(2, 7), luck.randint(0, 3)
    ship = crewed_ship(luck, luck.choice(SIZES), crew=crew, counters=counters, weapons=weapons, cages=cages)
    return ship.replace(title=f"Ship {seed}")
