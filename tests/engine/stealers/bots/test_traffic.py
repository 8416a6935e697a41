"""With no enemy on the board, Marines neither block each other nor walk to their deaths."""

import pytest

from engine.stealers.scenario.templates import BurnTarget, CarryOut, Destroy, Escape, HoldPlace, Reach, Stage
from tests.engine.stealers.bots.equipment_puzzles import WEST, vent
from tests.engine.stealers.bots.games import MARINES, summary
from tests.engine.stealers.bots.puzzles import LOSE, count, east, marine_in, marines, no, when
from tests.engine.stealers.table import gate

SQUADS = [{"name": "Red"}, {"name": "Blue"}]
NO_DEATHS = when(count("dead", side="marines"), LOSE)
GAS = [when(marine_in("t"), vent("t"), when="turn-end"), NO_DEATHS]
PLATE = [
    when(marine_in("p"), {"do": "lock-exit", "to": "unlocked"}),
    when(no(marine_in("p")), {"do": "lock-exit", "to": "locked"}),
]


def mission(*rows, steps, then=(), turns=20, **keys):
    """Those who face east are Red, and the rest Blue."""
    scenario = marines(*rows, then=then, turns=turns, squads=SQUADS, **keys).scenario
    pieces = [piece.replace(squad="Red" if piece.facing == "E" else "Blue") for piece in scenario.pieces]
    return scenario.replace(pieces=tuple(pieces), stages=(Stage(steps=steps, needs="all"),))


def core(x, y, **more):
    return [{"id": "core", "at": [x, y]} | more]


SWAP = (Reach(region="a", squad="Red", marines=2), Reach(region="b", squad="Blue", marines=2))
EGG = (CarryOut(object="core"), BurnTarget(region="a"))
ROOM = [[[x, y] for x in range(7, 10) for y in range(3)]]

MISSIONS = {
    "two squads swap ends": mission(
        *("######...############", "bb......>############", "######...><<.......aa"), steps=SWAP
    ),
    "one who has arrived stands in the doorway": mission(
        *("#########<aa", "bb......>>^a", "#########<aa"),
        regions_too={"a": [[9, 0], [9, 1], [9, 2], [10, 1]]},
        steps=SWAP,
    ),
    "the exit is behind a squad that must go forward": mission(
        *("#######.####aaa", ">>><<.......aaa", "#######.####aaa"),
        exits=[gate("0,1", "W")],
        steps=(Escape(squad="Blue", marines=2), HoldPlace(region="a", squad="Red", marines=3, turns=2)),
    ),
    "the flamer is ahead of the fetcher": mission(
        *("##.####aaa", ">>....+aaa", "##.####aaa"),
        kinds={"1,1": "flamer"},
        exits=[gate("0,1", "W")],
        sections=ROOM,
        objects=core(9, 0, hits=1),
        steps=EGG,
    ),
    "the flamer must fetch it himself": mission(
        *("#" * 30 + ".####aaa", ">" + "." * 32 + ">.aaa", "#" * 30 + ".####aaa"),
        kinds={"33,1": "flamer"},
        exits=[gate("30,0", "N")],
        sections=[[[x, y] for x in range(35, 38) for y in range(3)]],
        objects=core(37, 0, hits=1),
        steps=EGG,
    ),
    "the flamer starts in his target": mission(
        *("###.###aa>", "......>aaa", "###.###aaa"),
        kinds={"9,0": "flamer"},
        regions_too={"a": [[9, 0]]},
        then=[NO_DEATHS],
        sections=ROOM,
        steps=(BurnTarget(region="a"),),
    ),
    "fetch from the gas": mission(">...tt", then=GAS, exits=WEST, objects=core(5, 0), steps=(CarryOut(object="core"),)),
    "visit the gas": mission(
        ">.....tt.",
        regions_too={"t": [[8, 0]], "a": [[8, 0]]},
        then=GAS,
        exits=WEST,
        turns=30,
        steps=(Reach(region="a"), Escape(marines=1)),
    ),
    "break something in the gas": mission(
        ">..tt",
        then=GAS,
        objects=core(4, 0, hits=4, toughness=3, portable=False),
        steps=(Destroy(object="core"),),
    ),
    "one holds the exit open": mission(
        *("#####p#####", ">>>........"), then=PLATE, exits=east(10, 1), steps=(Escape(marines=2),)
    ),
    "the one who must leave is nearest to the plate": mission(
        *("#####p#######", "#####.#######", ">...<........"),
        then=PLATE,
        exits=east(12, 2),
        steps=(Escape(marines=1, squad="Blue"),),
    ),
}


@pytest.mark.parametrize("name", MISSIONS)
def test_they_always_win(name):
    assert summary(MISSIONS[name], 10).rate(MARINES).value == 1
