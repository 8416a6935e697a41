"""Ships on which one blunder costs the game. Each has the share of 20 games that `standard` must win."""

import pytest

from tests.engine.intruder.bots.playing import shares
from tests.engine.intruder.bots.puzzles import SURE, ship


def acid(paths, harms_on, deaths):
    return ship(
        paths,
        "command a dart, command a dart, engineer a prod",
        30,
        start_stage=3,
        rules=SURE | {"powers": {"acid": {"from_stage": 1, "harms_on": harms_on}}},
        throughout=[{"proviso": "lose-no-more", "deaths": deaths}],
    )


SHIPS = {
    "carry off one whose death would lose the game": (1, acid("den a b c cold", 6, 0)),
    "risk the last life if nothing else can win": (0.6, acid("den a", 1, 0)),
    "give a life for the kill": (1, acid("den a", 6, 1)),
}


@pytest.mark.parametrize("name", SHIPS)
def test_the_crew_win_it(name):
    share, scenario = SHIPS[name]
    assert round(shares(scenario, "standard", 20)["won"], 2) >= share
