"""I24: stages, played move by move."""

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
    table = mission("command bridge", REACH, {"step": "take-it-alive"}, counters="dummy den").play(TO_THE_LAB)
    assert (table.state.winner, table.state.reason) == (1, "specimen-lost")


def test_a_deadline_loses():
    table = mission("command bridge", {"step": "clear-ship", "by_turn": 2}).play(WHOLE_TURN)
    assert table.state.winner == NOBODY
    assert table.play("end, end").state.reason == "out-of-time"
