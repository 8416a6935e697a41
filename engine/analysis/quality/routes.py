"""The shape of a map, and the routes by which games are won on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import networkx as nx

from engine.analysis.running.course import Course
from engine.analysis.running.summary import Played
from engine.core.observer import FloorPlan


def _graph(plan: FloorPlan) -> nx.Graph[int]:
    graph: nx.Graph[int] = nx.Graph(plan.links)
    graph.add_nodes_from(range(len(plan.areas)))
    return graph


def is_cut_apart(before: FloorPlan, after: FloorPlan) -> bool:
    """Whether the map has fallen into more parts, for either side."""

    def parts(plan: FloorPlan) -> tuple[int, int]:
        graph = _graph(plan)
        own = nx.number_connected_components(graph)
        graph.add_edges_from(plan.enemy_links)
        return own, nx.number_connected_components(graph)

    return any(new > old for old, new in zip(parts(before), parts(after), strict=True))


@dataclass(frozen=True)
class Route:
    """`places` are those on it that could be avoided, in order; `landmarks` has one from each of its passages."""

    places: tuple[str, ...]
    landmarks: tuple[str, ...]
    games: tuple[Played, ...]


def _passages(graph: nx.Graph[int]) -> dict[frozenset[int], int]:
    """A number for each link that lies on a loop. Links between the same two forks share one."""
    loops = graph.copy()
    loops.remove_edges_from(list(nx.bridges(graph)))
    joined = nx.utils.UnionFind(map(frozenset, loops.edges))
    for area in loops:
        if len(graph[area]) == 2:
            joined.union(*(frozenset((area, other)) for other in loops[area]))
    passages = sorted(joined.to_sets(), key=lambda links: min(map(sorted, links)))
    return {link: number for number, links in enumerate(passages) for link in links}


def routes_of(plan: FloorPlan, courses: Sequence[tuple[Played, Course]]) -> list[Route]:
    """The commonest first, over the first side's wins. A game's route is that of the piece that got farthest, less any
    circles that it walked. It is empty where that piece had no choice of way."""
    graph = _graph(plan)
    area_of = {place: area for area, places in enumerate(plan.areas) for place in places}
    passages = _passages(graph)

    @cache
    def between(start: int, end: int) -> list[int]:
        return nx.shortest_path(graph, start, end) if nx.has_path(graph, start, end) else [start, end]

    def walk(trail: Sequence[str]) -> list[int]:
        areas = [area_of[place] for place in trail]
        path = areas[:1]
        for area in (area for start, end in pairwise(areas) for area in between(start, end)[1:]):
            path = path[: path.index(area) + 1] if area in path else [*path, area]
        return path

    found: dict[tuple[int, ...], tuple[list[int], list[Played]]] = {}
    for played, course in courses:
        if played.ending.winner == 0 and (trails := [trail for trail in course.trails if trail]):
            path = walk(max(trails, key=lambda trail: len(between(area_of[trail[0]], area_of[trail[-1]]))))
            taken = dict.fromkeys(passages[link] for link in map(frozenset, pairwise(path)) if link in passages)
            found.setdefault(tuple(taken), (path, []))[1].append(played)

    # A win that stops short on a commoner route, as by a shot from further off, went the same way.
    for short in sorted(filter(None, found), key=len):
        longer = max((other for other in found if other[: len(short)] == short), key=lambda way: len(found[way][1]))
        if longer != short:
            found[longer][1].extend(found.pop(short)[1])

    routes = []
    for numbers, (path, games) in found.items():
        stretches = [[b for a, b in pairwise(path) if passages.get(frozenset((a, b))) == number] for number in numbers]
        places = tuple(place for stretch in stretches for area in stretch for place in plan.areas[area])
        middles = (plan.areas[stretch[(len(stretch) - 1) // 2]] for stretch in stretches)
        routes.append(Route(places, tuple(area[len(area) // 2] for area in middles), tuple(sorted(games))))
    return sorted(routes, key=lambda route: -len(route.games))
