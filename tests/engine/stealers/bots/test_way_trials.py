"""Of two ways to win, the Marines follow the one that wins more games, whatever the planner's guess."""

import pytest

from engine.formats.native.scenario_file import load_scenario
from engine.stealers.scenario.model import Region
from engine.stealers.scenario.objectives import Count, Kills
from engine.stealers.scenario.templates import marines_win
from tests.engine.stealers.bots.games import MARINES, summary, table

DEAD_AIR, MATRIARCH = (load_scenario(f"stealers/{name}") for name in ("dead-air", "the-matriarch"))


def with_another_way(scenario, condition, *regions):
    triggers = (*scenario.objectives, marines_win("another way", condition))
    return scenario.replace(objectives=triggers, regions=(*scenario.regions, *regions))


INTO_THE_SWARM = with_another_way(
    DEAD_AIR,
    Count(side="marines", where="region", region="far", n=3),
    Region(name="far", squares=[(19, 4), (1, 3), (19, 3)]),
)


@pytest.mark.parametrize("scenario", [INTO_THE_SWARM, with_another_way(MATRIARCH, Kills(n=22))])
def test_a_way_that_looks_likely_and_is_not_costs_them_little(scenario):
    assert summary(scenario, 40).rate(MARINES).value > 0.3


def test_the_choice_does_not_depend_on_which_game_came_first():
    used = table(INTO_THE_SWARM)
    used.play(range(2))
    assert used.record(5).moves == table(INTO_THE_SWARM).record(5).moves
