"""What cannot matter to a mission must not change how the bots play it."""

import pytest

from engine.formats.native.scenario_file import load_scenario
from engine.stealers.scenario.equipment_objectives import Kill
from engine.stealers.scenario.model import Region
from engine.stealers.scenario.objectives import Trigger
from tests.engine.stealers.bots.games import summary

MISSION = load_scenario("stealers/first-contact")


def plays_alike(changed):
    before, after = summary(MISSION, 10), summary(changed, 10)
    return (before.moves, before.reasons()) == (after.moves, after.reasons())


@pytest.mark.parametrize("safe", [(), MISSION.regions[0].squares])
def test_a_ship_that_will_be_vented_long_after_the_fight(safe):
    floor = [(x, y) for y, row in enumerate(MISSION.rows) for x, tile in enumerate(row) if tile != "#"]
    ship = Region(name="ship", squares=[square for square in floor if square not in safe])
    vent = Trigger(name="vented", when="turn-end", turn=20, effects=[Kill(region="ship")])
    assert plays_alike(MISSION.replace(regions=(*MISSION.regions, ship), objectives=(vent,)))


def test_an_entry_point_that_never_opens():
    beside_the_squad = MISSION.entries[0].replace(id="Z", at=MISSION.pieces[0].at, shut=True)
    assert plays_alike(MISSION.replace(entries=(*MISSION.entries, beside_the_squad)))
