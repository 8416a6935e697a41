from random import Random

import pytest

from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.sections import division_of, kind_at, section_at, sections_of
from tests.engine.stealers.generate import random_floor, random_rows


def picture(*rows, listed=()):
    """The board with a letter for each section."""
    numbers = division_of(StealersScenario(rows=rows, sections=listed)).numbers
    return [
        "".join(chr(ord("a") + numbers[x, y]) if tile != "#" else "#" for x, tile in enumerate(row))
        for y, row in enumerate(rows)
    ]


@pytest.mark.parametrize(
    ("length", "runs"),
    [(1, [1]), (5, [5]), (6, [3, 3]), (7, [2, 3, 2]), (10, [5, 5]), (11, [4, 3, 4]), (18, [4, 5, 5, 4])],
)
def test_a_corridor_is_cut_into_runs_that_read_the_same_from_both_ends(length, runs):
    assert [len(run) for run in sections_of(StealersScenario(rows=("." * length,)))] == runs


def test_a_room_takes_its_doors_and_a_junction_its_arms():
    assert picture("...####.###", "...+.......", "...####.###", "#######.###") == [
        "aaa####b###",
        "aaaaccbbbdd",
        "aaa####b###",
        "#######e###",
    ]


def test_a_door_between_two_rooms_and_a_square_between_two_hubs_stand_alone():
    assert picture("..#..", "..+..") == ["aa#bb", "aacbb"]
    assert picture("#.#.#", ".....") == ["#a#b#", "aacbb"]


def test_a_run_follows_a_bend_and_a_ring_is_opened_at_its_first_square():
    assert picture("...", "##.", "##.") == ["aaa", "##a", "##a"]
    assert picture("...", ".#.", "...") == ["aaa", "b#a", "bbb"]


def test_listed_sections_come_first_and_the_rest_is_divided_around_them():
    listed = (((1, 0), (1, 1), (9, 9), (-1, 1)), ((1, 1), (2, 1)), ((7, 7),))
    assert picture("...", "...", listed=listed) == ["cad", "cab"]


def test_kinds():
    scenario = StealersScenario(rows=("..###.#", "..+...."))
    assert [kind_at(scenario, (x, 1)) for x in (0, 2, 3, 4)] == ["room", "room", "corridor", "junction"]
    assert kind_at(scenario, (2, 0)) is None
    assert section_at(scenario, (6, 1)) == ((5, 0), (4, 1), (5, 1), (6, 1))


@pytest.mark.parametrize("seed", range(40))
def test_every_square_has_one_section_however_the_board_is_turned(seed):
    rng = Random(seed)
    rows = tuple(random_rows(rng, random_floor(rng)))
    scenario = StealersScenario(rows=rows)
    division = division_of(scenario)
    assert sorted(square for section in division.sections for square in section) == sorted(scenario.floor())
    assert all(len(it) <= 5 for it, kind in zip(division.sections, division.kinds, strict=True) if kind != "room")

    def shapes(rows, back):
        return {frozenset(back(*square) for square in it) for it in sections_of(StealersScenario(rows=tuple(rows)))}

    upright = shapes(rows, lambda x, y: (x, y))
    assert shapes((row[::-1] for row in rows), lambda x, y: (scenario.width - 1 - x, y)) == upright
    assert shapes(map("".join, zip(*rows, strict=True)), lambda x, y: (y, x)) == upright
