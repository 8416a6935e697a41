"""The skeleton of a generated map: cells of a grid, joined so that there are two ways between any two."""

import random
from collections.abc import Iterable, Sequence

import networkx as nx

Cell = tuple[int, int]
Edge = tuple[Cell, Cell]


def cells_around(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def grid_of(cells: Iterable[Cell]) -> "nx.Graph[Cell]":
    grid: nx.Graph[Cell] = nx.Graph()
    grid.add_nodes_from(cells)
    grid.add_edges_from([(cell, other) for cell in grid for other in cells_around(cell) if other in grid])
    return grid


def loops_in(graph: "nx.Graph[Cell]") -> int:
    return graph.number_of_edges() - len(graph) + 1


def thin_out(graph: "nx.Graph[Cell]", groups: Sequence[Sequence[Edge]], loops: int, rng: random.Random) -> None:
    """Take out groups of edges at random, down to so many loops, but never so that one cell cuts the graph in two."""
    for group in rng.sample(groups, len(groups)):
        graph.remove_edges_from(group)
        if loops_in(graph) < loops or not nx.is_biconnected(graph):
            graph.add_edges_from(group)
