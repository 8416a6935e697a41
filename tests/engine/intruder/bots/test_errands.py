"""Who goes on an errand, and in what order. Each ship is won in all of 20 games."""

import pytest

from tests.engine.intruder.bots.playing import shares
from tests.engine.intruder.bots.puzzles import SURE, WIN, on, ship
from tests.engine.intruder.bots.test_house_puzzles import DEADLY, in_turn

LEAVE = {"step": "evacuate", "crew": 1}
TOM_IS_CAUGHT = {"test": "named", "name": "Tom", "state": "caught"}


def cat_among(rooms, scenario):
    """It is dealt face down to one of these rooms, and dummies to the rest."""
    dealt = tuple(scenario.counters[0].replace(room=room, kind=None) for room in rooms.split())
    pool = scenario.pool.replace(dummy=len(dealt) - 1)
    return scenario.replace(counters=scenario.counters + dealt, pool=pool, named_animals=("Tom",))


SHIPS = {
    "all look for the cat": cat_among(
        "x y z", ship("a x, a y, a z", "command a, science a, engineer a", 1, on(TOM_IS_CAUGHT, WIN))
    ),
    "the last who can arm does not go where it waits": ship(
        "bay bridge a b c goal",
        "command a, engineer bridge, engineer bridge",
        20,
        counters="intruder goal up",
        rules=SURE | DEADLY,
        stages=in_turn({"step": "reach", "room": "goal"}, LEAVE),
    ),
}


@pytest.mark.parametrize("name", SHIPS)
def test_the_crew_win_it(name):
    assert shares(SHIPS[name], "standard", 20)["won"] == pytest.approx(1)
