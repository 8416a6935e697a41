"""Who goes on an errand, and in what order. Each ship is won in all of 20 games."""

import pytest

from tests.engine.intruder.bots.playing import shares
from tests.engine.intruder.bots.puzzles import SURE, ship
from tests.engine.intruder.bots.test_house_puzzles import DEADLY, in_turn

LEAVE = {"step": "evacuate", "crew": 1}

SHIPS = {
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
