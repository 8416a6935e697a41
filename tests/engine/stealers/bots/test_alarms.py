"""Marines do not bring more Stealers on themselves where trial games show that they need not."""

import pytest

from tests.engine.stealers.bots.games import MARINES, summary, table
from tests.engine.stealers.bots.puzzles import OUT, WIN, acted, adds, counter, east, marine_in, marines, when
from tests.engine.stealers.table import gate

FLOOD = {"do": "set-blips-per-turn", "n": 3}
AMBUSH = {"do": "bring-in", "count": 12, "at": [17, 0], "facing": "W"}


def raid(*alarms, goal=OUT):
    """The short way leads through a door in “a”."""
    rows = (
        ">>..a+a..................",
        *["###.###.##############..."] * 2,
        *["###.###.#################"] * 3,
        "###.....#################",
    )
    entries = [gate("23,2", "S", "A"), gate("23,0", "N", "B")]
    hall = {"a": [[5, 0]]}
    return marines(
        *rows, turns=20, then=[when(goal, WIN), *alarms], exits=east(24), entries=entries, regions_too=hall
    ).scenario


ALARMS = {
    "a room": [when(marine_in("a"), FLOOD, once=True)],
    "an ambush": [when(marine_in("a"), AMBUSH, once=True)],
    "a door": [when(acted("door", region="a"), FLOOD, once=True)],
    "a shot": [when(acted("shoot"), FLOOD, once=True)],
    "noise that adds up": [when(marine_in("a"), adds("noise")), when(counter("noise", 2), FLOOD, once=True)],
}


@pytest.mark.parametrize("name", ALARMS)
def test_they_get_out_unheard(name):
    assert summary(raid(*ALARMS[name]), 40).rate(MARINES).value == 1


def test_they_set_off_an_alarm_that_their_way_to_win_needs():
    scenario = raid(when(marine_in("a"), FLOOD, once=True), goal=marine_in("a"))
    assert not table(scenario).setup.preference.avoids_alarms
    assert summary(scenario, 10).rate(MARINES).value == 1
