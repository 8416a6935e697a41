from itertools import combinations

import networkx as nx
import pytest

from engine.formats.native.scenario_file import load_scenario
from engine.intruder.scenario.layout import laid_out, placed, positions
from engine.intruder.scenario.model import Link, Room, Scenario


def ship_of(graph):
    return Scenario(
        rooms=[Room(id=f"r{node}") for node in graph], links=[Link(between=(f"r{a}", f"r{b}")) for a, b in graph.edges]
    )


def rooms_at(*spots):
    return Scenario(rooms=[Room(id=f"r{number}", at=spot) for number, spot in enumerate(spots)])


def gap(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


@pytest.mark.parametrize(
    "graph",
    [
        nx.empty_graph(0),
        nx.empty_graph(7),
        nx.path_graph(3),
        nx.complete_graph(8),
        nx.disjoint_union(nx.cycle_graph(6), nx.star_graph(9)),
        nx.random_labeled_tree(1000, seed=1),
    ],
    ids=lambda graph: f"{len(graph)} rooms",
)
def test_every_room_gets_a_cell_of_its_own(graph):
    spots = [room.at for room in laid_out(ship_of(graph)).rooms]
    assert len(set(spots)) == len(graph)
    assert all(type(value) is int and value % 2 == 0 for spot in spots for value in spot)


def test_linked_rooms_end_up_side_by_side_and_a_seed_repeats():
    station = load_scenario("intruder/halcyon-station")
    arranged = laid_out(station, 3)
    spots = positions(arranged)
    assert sum(gap(*map(spots.get, link.between)) > 2 for link in station.links) <= 2
    assert arranged == laid_out(station, 3) != laid_out(station, 4)


def test_rooms_with_a_position_keep_it_and_the_others_go_beside_their_neighbours():
    ship = rooms_at((0, 0), (20.5, 0), None).replace(links=(Link(between=("r1", "r2")),))
    spots = positions(ship)
    assert (spots["r0"], spots["r1"]) == ((0, 0), (20.5, 0))
    assert 1.75 <= gap(spots["r1"], spots["r2"]) <= 2.5
    assert [room.at for room in placed(ship).rooms] == list(spots.values())


def test_a_plan_written_for_smaller_rooms_is_spread_out_in_the_same_shape():
    assert list(positions(rooms_at((0, 0), (1, 0), (1, 1))).values()) == [(0, 0), (2, 0), (2, 2)]


@pytest.mark.parametrize(
    "spots", [[(0, 0)] * 4, [(0, 0), (0, 0), (2, 0), (4, 0)], [(100_000, 100_000), (99_999, 99_999.5)]]
)
def test_rooms_are_never_drawn_over_each_other(spots):
    drawn = positions(rooms_at(*spots)).values()
    assert all(gap(one, other) >= 1.75 for one, other in combinations(drawn, 2))
