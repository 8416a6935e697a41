"""I24: stages, played move by move."""

import pytest

from engine.core.runtime.state import NOBODY
from tests.engine.intruder.table import TAME, WHOLE_TURN, Table

REACH = {"step": "reach", "room": "lab"}
TO_THE_LAB = "move c1 hall, move c1 lab"


def mission(crew, *steps, **more):
    return Table(crew, stages=[{"steps": [step]} for step in steps], rules=TAME, **more).play("end")


def test_an_item_is_fetched_only_after_the_stage_before():
    table = mission("command bridge gas", REACH, {"step": "fetch", "item": "gas", "room": "hall"}).play(TO_THE_LAB)
    assert table.state.winner == NOBODY
    assert table.play("move c1 hall").state.reason == "fetched"


def test_clearing_the_ship_does_not_skip_the_stages():
    table = mission("command bridge", REACH, {"step": "clear-ship"}, counters="dummy den")
    assert table.state.winner == NOBODY
    assert table.play(TO_THE_LAB).state.reason == "ship-cleared"


def test_nothing_left_to_freeze_loses():
    brings = {"do": "bring-counter", "kind": "intruder", "room": "den"}
    for effects, reason in ([], "specimen-lost"), ([brings], ""):
        stages = [{"steps": [REACH | {"effects": effects}]}, {"steps": [{"step": "take-it-alive"}]}]
        table = Table("command bridge", stages=stages, rules=TAME, counters="dummy den")
        assert table.state.reason == reason


def test_a_deadline_loses():
    table = mission("command bridge", {"step": "clear-ship", "by_turn": 2}).play(WHOLE_TURN)
    assert table.state.winner == NOBODY
    assert table.play("end, end").state.reason == "out-of-time"


STOW_THE_CAT = {"step": "rescue-named", "name": "Tom", "until": "stowed"}
CAT = {"named_animals": ["Tom"], "counters": "intruder den, ? bay"}


def on_entering_the_hall(*effects):
    return [{"name": "mishap", "once": True, "condition": {"test": "crew", "room": "hall"}, "effects": list(effects)}]


@pytest.mark.parametrize(("step", "reason"), [(STOW_THE_CAT, "pet-lost"), ({"step": "rescue"}, "none-to-stow")])
@pytest.mark.parametrize("spare", ["engineer", "science"])
def test_the_death_of_the_last_who_can_stow_loses_even_before_that_stage(step, reason, spare):
    mishap = on_entering_the_hall({"do": "kill-crew", "person": "c2"})
    table = mission(f"command bridge, science lab, {spare} lab", {"step": "clear-ship"}, step, objectives=mishap, **CAT)
    assert table.play("move c1 hall").state.reason == (reason if spare == "engineer" else "")


def test_he_is_not_missed_once_the_cat_is_stowed():
    mishap = on_entering_the_hall({"do": "kill-crew", "person": "c2"})
    ship = {"objectives": mishap, "named_animals": ["Tom"], "counters": "intruder den, ? lab"}
    table = mission("command lab cage, science lab", {"step": "clear-ship"}, STOW_THE_CAT, **ship)
    table.play("end").play("catch c2 k2", [1]).play("end")
    table.play("cage-animal c2 c1, end, drop c1 caged-animal, take c2 caged-animal, end, stow c2, end, end")
    assert table.play("move c1 hall").state.winner == NOBODY and table.state.position.deaths == 1
