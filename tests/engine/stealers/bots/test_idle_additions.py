"""What cannot matter to a mission must not change how the bots play it."""

from itertools import permutations

import pytest

from engine.core.runtime.chance import Chance
from engine.formats.native.scenario_file import load_scenario
from engine.stealers.scenario.equipment_objectives import Kill
from engine.stealers.scenario.model import Region
from engine.stealers.scenario.objectives import Trigger
from engine.stealers.scenario.templates import HoldPlace
from tests.engine.stealers.bots.games import MARINES, summary, table
from tests.engine.stealers.table import pictured, run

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


@pytest.mark.parametrize("listed", list(permutations(["sergeant", "marine", "flamer"])))
def test_the_order_in_which_marines_of_one_zone_are_listed(listed):
    corridor = pictured(
        "." * 20,
        more=[{"kind": kind, "zone": "start"} for kind in listed],
        zones=[{"name": "start", "squares": run(0, 2)}],
        regions=[{"name": "target", "squares": run(17, 19)}],
    )
    prepared = table(HoldPlace(marines=3).apply(corridor))
    state, bot = prepared.setup.start(Chance(1)), prepared.bots[MARINES]
    bot.sit(state.seat(MARINES), 1)
    while state.phase_name() == "setup":
        state.apply(bot.choose())
    pieces = state.view(MARINES)["pieces"]
    assert [pieces[f"{x},0"]["kind"] for x in range(3)] == ["flamer", "marine", "sergeant"]
