"""Warnings: what makes a poor design that still plays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import networkx as nx

from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.core.problems import Problem, warning
from engine.intruder.scenario import roster, ship, wording
from engine.intruder.scenario.effects import LockLink, MoveCrew
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import BringCounter, BringItem, StartCountdown
from engine.intruder.scenario.people import capabilities

_NAMED = 4
# A room is a chokepoint when each side of it holds at least this many rooms and this share of the ship.
_WING_ROOMS = 3
_WING_SHARE = 0.25


def weaknesses(scenario: Scenario) -> Iterator[Problem]:
    if not scenario.rooms:
        yield warning("rooms", "The ship has no rooms yet.")
        return
    yield from _missing_pieces(scenario)
    yield from _crowded_rooms(scenario)
    yield from _doubled_links(scenario)
    yield from _counter_traps(scenario)
    if narrows := chokepoints(scenario):
        yield _about(scenario, narrows, "Chokepoint: the only way between two large parts of the ship runs through {}.")
    yield from _armed_science(scenario)
    yield from _endless_arrivals(scenario)
    if scenario.crew:
        walks = _walks_of_crew(scenario)
        reached = set(walks)
        yield from _dead_ends(scenario, walks)
        yield from _unreachable_rooms(scenario, reached)
        yield from _missing_ways_out(scenario, reached)


def _about(scenario: Scenario, rooms: Iterable[str], message: str) -> Problem:
    """A warning whose `{}` stands for these rooms' names."""
    wanted = set(rooms)
    found = [(index, room) for index, room in enumerate(scenario.rooms) if room.id in wanted]
    names = [room.title for _, room in found[:_NAMED]] + [f"{len(found) - _NAMED} more"] * (len(found) > _NAMED)
    listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    return warning(f"rooms.{found[0][0]}", message.replace("{}", listed), *(room.id for _, room in found))


def _missing_pieces(scenario: Scenario) -> Iterator[Problem]:
    if not scenario.crew:
        yield warning("crew", "There is no crew, so the game is lost as it begins.")
    in_time = [trigger for trigger in triggers_of(scenario) if scenario.stages or trigger.when == "setup"]
    brought = [effect for trigger in in_time for effect in trigger.effects]
    kinds = [counter.kind for counter in scenario.counters]
    kinds += [effect.kind for effect in brought if isinstance(effect, BringCounter)]
    if not scenario.pool.intruder and "intruder" not in kinds:
        yield warning("counters", f"There is no Intruder{', so the game is won as it begins' * (not scenario.stages)}.")


def _crowded_rooms(scenario: Scenario) -> Iterator[Problem]:
    linked = ship.links_by_room(scenario)
    for index, room in enumerate(scenario.rooms):
        if room.exits is None and len(linked[room.id]) > ship.FACES:
            message = f"{room.title} has more than six links, so every die face is stay (I3). Set its exits."
            yield warning(f"rooms.{index}.exits", message, room.id)


def _doubled_links(scenario: Scenario) -> Iterator[Problem]:
    seen = set()
    for index, link in enumerate(scenario.links):
        key = (link.between if link.one_way else frozenset(link.between), link.kind)
        if key in seen:
            one, other = (ship.room_title(scenario, end) for end in link.between)
            yield warning(f"links.{index}", f"Another {link.kind} already joins {one} and {other}.", *link.between)
        seen.add(key)


def _walks_of_crew(scenario: Scenario) -> nx.DiGraph[str]:
    """Through links that someone in the crew can pass or open, or that a trigger opens, and where triggers put them."""
    people, effects = roster.everyone(scenario), roster.effects_of(scenario)
    able = [
        (role, capabilities(scenario.rules, role, own)) for role, own in {(one.role, one.differs) for one in people}
    ]
    keys = {role for role, can in able if "unlock" in can.abilities}
    opened = {kind for _, can in able for kind in can.unlocks}
    locked = ship.locked_rooms(scenario) - {room.id for room in scenario.rooms if room.kind in opened}
    kinds = [*ship.DOORS, *["crawlway"] * any("crawl" in can.abilities for _, can in able)]
    worked = [
        {effect.one, effect.other} for effect in effects if isinstance(effect, LockLink) and effect.state != "barred"
    ]

    def is_passable(way: ship.Way) -> bool:
        link = scenario.links[way.link]
        has_key = keys.intersection(link.unlocked_by or keys)
        is_shut = link.state == "barred" or (link.state == "locked" and not has_key)
        is_let_in = way.by_duct or way.room not in locked
        return way.kind in kinds and is_let_in and (not is_shut or set(link.between) in worked)

    walks: nx.DiGraph[str] = nx.DiGraph()
    walks.add_nodes_from(room.id for room in scenario.rooms)
    for room, ways in ship.ways_from(scenario).items():
        walks.add_edges_from((room, way.room) for way in ways if is_passable(way))
    starts = {person.room for person in people} | {effect.to for effect in effects if isinstance(effect, MoveCrew)}
    return walks.subgraph(room for layer in nx.bfs_layers(walks, sorted(starts.intersection(walks))) for room in layer)


def _sinks(ways: nx.DiGraph[str]) -> Iterator[tuple[set[str], bool]]:
    """Each strongly connected set of rooms that no way leaves, and whether one leads in."""
    parts = nx.condensation(ways)
    return ((parts.nodes[part]["members"], parts.in_degree(part) > 0) for part in parts if not parts.out_degree(part))


def _dead_ends(scenario: Scenario, walks: nx.DiGraph[str]) -> Iterator[Problem]:
    """Small parts of the ship behind a one-way link. One with a shuttle is a way out."""
    bays = {room.id for room in scenario.rooms if room.kind == "shuttle"}
    for rooms, has_way_in in _sinks(walks):
        if has_way_in and 2 * len(rooms) < len(walks) and not rooms & bays:
            yield _about(scenario, rooms, "The crew can get into {}, but no way leads back to the rest of the ship.")


def _unreachable_rooms(scenario: Scenario, reached: set[str]) -> Iterator[Problem]:
    if lost := {room.id for room in scenario.rooms} - reached:
        yield _about(scenario, lost, "The crew cannot reach {}: no door leads there, or none of them has the key.")


def _missing_ways_out(scenario: Scenario, reached: set[str]) -> Iterator[Problem]:
    kinds = {room.kind for room in scenario.rooms if room.id in reached}
    for kind, loss in (("freezer", "they cannot capture an Intruder"), ("shuttle", "they cannot get away")):
        if kind not in kinds:
            places = [room.id for room in scenario.rooms if room.kind == kind]
            yield warning("rooms", f"No {kind} is within the crew’s reach, so {loss}.", *places)
    able = (capabilities(scenario.rules, one.role, one.differs).abilities for one in roster.everyone(scenario))
    can_arm = kinds & {"command", "computer"} and any("arm" in abilities for abilities in able)
    triggered = any(isinstance(part, StartCountdown) for _, part in walk(triggers_of(scenario)))
    if "shuttle" in kinds and not can_arm and not triggered:
        message = (
            "No shuttle can ever launch: nobody who may start the countdown can get to a command or computer room."
        )
        yield warning("rooms", message, *(room.id for room in scenario.rooms if room.kind == "shuttle"))


def _counter_traps(scenario: Scenario) -> Iterator[Problem]:
    """Rooms that a counter can get into, and from which it never returns to the main part of the ship."""
    exits = ship.wandering_exits(scenario)
    ways: nx.DiGraph[str] = nx.DiGraph([(room, to) for room, faces in exits.items() for to in faces])
    brought = (part.room for _, part in walk(triggers_of(scenario)) if isinstance(part, BringCounter))
    starts = sorted({*brought, *(counter.room for counter in scenario.counters)} & exits.keys())
    visited = {room for layer in nx.bfs_layers(ways, starts) for room in layer} if starts else exits.keys()
    locked = ship.locked_rooms(scenario)
    for rooms, has_way_in in _sinks(ways):
        is_small = 2 * len(rooms) <= len(exits.keys() - locked)
        can_enter = rooms & visited if starts else has_way_in
        if is_small and can_enter:
            yield _about(scenario, rooms, "A counter in {} is trapped: no exit leads back to the rest of the ship.")


def chokepoints(scenario: Scenario) -> list[str]:
    """Rooms that are the crew's only way between two large parts of the ship. One before a dead end is none."""
    doors = ship.graph(scenario, doors_only=True)
    tree: nx.Graph[str | int] = nx.Graph()
    for number, block in enumerate(nx.biconnected_components(doors)):
        tree.add_edges_from((number, room) for room in block)
    least = max(_WING_ROOMS, _WING_SHARE * len(doors))
    found: list[str] = []
    for part in nx.connected_components(tree):
        root = min(node for node in part if isinstance(node, int))
        below = nx.dfs_successors(tree, root)
        total = sum(isinstance(node, str) for node in part)
        rooms_under: dict[str | int, int] = {}
        for node in nx.dfs_postorder_nodes(tree, root):
            wings = [rooms_under[child] for child in below.get(node, ())]
            rooms_under[node] = sum(wings) + isinstance(node, str)
            if isinstance(node, str) and total - 1 - max([total - rooms_under[node], *wings]) >= least:
                found.append(node)
    return sorted(found)


def _armed_science(scenario: Scenario) -> Iterator[Problem]:
    rules = scenario.rules
    for index, member in enumerate(scenario.crew):
        lethal = sorted({item for item in member.items if item in rules.items and rules.items[item].lethal})
        if lethal and "take_lethal" not in capabilities(rules, member.role, member.differs).abilities:
            role = wording.role_title(rules, member.role)
            for item in lethal:
                message = f"{member.name or member.id} starts with a lethal {item}, which {role} never picks up (I4)."
                yield warning(f"crew.{index}.items", message, member.room)


def _endless_arrivals(scenario: Scenario) -> Iterator[Problem]:
    for index, trigger in enumerate(triggers_of(scenario)):
        brings = any(isinstance(effect, BringCounter | BringItem) for effect in trigger.effects)
        if brings and trigger.when == "always" and not trigger.once and trigger.condition is None:
            message = f"“{trigger.name}” brings something in after every single move. Make it happen once only."
            yield warning(f"objectives.{index}", message)
