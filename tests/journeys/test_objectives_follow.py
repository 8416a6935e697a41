"""Objectives keep their meaning while what they name is renamed, cut, pasted or deleted."""

import pytest
from PySide6.QtTest import QTest

from engine.core.stage_edits import add_objective
from engine.intruder.edits import moving
from engine.intruder.edits.selection import Selection as OnShip
from engine.stealers.edits import floor, relocation
from engine.stealers.edits.geometry import Motion
from engine.stealers.edits.moving import move
from engine.stealers.edits.selection import Selection, Thing
from engine.stealers.scenario.templates import Survive
from tests.engine.intruder.small_ship import SHIP
from tests.engine.stealers.test_edits import board
from tests.journeys import shipyard
from tests.journeys.drawing import at, edit, field, said

UNLOCK = {"do": "lock-door", "at": [5, 0], "to": "unlocked"}


def stages(*steps):
    return [{"steps": [step]} for step in steps]


def after_stage(number):
    done = {"test": "counter", "counter": f"stage {number} done"}
    return {"name": "alarm", "once": True, "condition": done, "effects": [{"do": "message", "text": "Alarm"}]}


def raid(**changes):
    fields = {
        "exits": [{"at": [0, 0], "side": "W"}],
        "regions": [{"name": "vault", "squares": [[7, 0]]}],
        "locked_doors": [[5, 0]],
        "objects": [{"id": "relic", "at": [6, 0]}],
        "pieces": [{"kind": "marine", "at": [0, 0], "name": "Max"}, {"kind": "marine", "at": [1, 0], "name": "Bob"}],
        "stages": stages(
            {"step": "use-console", "at": [3, 0], "effects": [UNLOCK]},
            {"step": "reach", "region": "vault"},
            {"step": "carry-out", "object": "relic"},
            {"step": "escape", "marines": 1},
        ),
        "throughout": [{"proviso": "protect", "piece": "Max"}, {"proviso": "protect", "piece": "Bob"}],
        "objectives": [after_stage(3)],
    }
    return board(".....+..", "........", **fields | changes)


def voyage():
    steps = ({"step": "reach", "room": room.id} for room in reversed(SHIP.rooms))
    protect = {"proviso": "protect", "person": SHIP.crew[0].id}
    data = {"stages": stages(*steps), "throughout": [protect], "objectives": [after_stage(2)]}
    return type(SHIP).model_validate({**dict(SHIP), **data})


def awaited(scenario):
    return [trigger.condition.counter for trigger in scenario.objectives]


def test_a_trigger_waits_for_the_same_stage_once_an_earlier_one_has_gone():
    assert awaited(floor.delete(raid(), Selection.of(Thing("console", (3, 0)))).scenario) == ["stage 2 done"]
    assert awaited(relocation.without_area(raid(), "region", "vault")) == ["stage 2 done"]
    assert awaited(floor.delete(raid(), Selection.of(Thing("object", (6, 0)))).scenario) == []
    assert awaited(moving.delete(voyage(), OnShip.of(rooms=[SHIP.rooms[-1].id]))) == ["stage 1 done"]


@pytest.mark.parametrize("thing", [Thing("console", (3, 0)), Thing("door", (5, 0)), Thing("object", (6, 0))])
def test_cut_and_paste_leaves_the_objectives_of_a_move(user, thing):
    edit(user, raid()).click(at(*thing.at))
    user.keys("Ctrl+X")
    assert user.scenario.stages != raid().stages
    user.keys("Ctrl+V")
    user.click(at(thing.at[0], 1))
    assert user.scenario == move(raid(), Selection.of(thing), Motion((0, 1))).scenario


def test_so_it_does_after_the_board_has_grown(user):
    edit(user, raid()).click(at(3, 0))
    user.keys("Ctrl+X", "B")
    user.click(at(0, -1))
    user.keys("Ctrl+V")
    user.click(at(3, 2))
    (step,) = user.scenario.stages[0].steps
    assert (step.at, step.effects[0].at, user.scenario.locked_doors) == ((3, 2), (5, 1), ((5, 1),))


def test_a_paste_undoes_no_later_change_of_the_objectives(user):
    edit(user, raid()).click(at(3, 0))
    user.keys("Ctrl+X")
    changed = user.scenario.replace(throughout=())
    user.document.edit(changed, "Change")
    user.keys("Ctrl+V")
    user.click(at(3, 1))
    assert (user.scenario.stages, user.scenario.throughout) == (changed.stages, ())
    assert [(each.at, each.effects) for each in user.scenario.consoles()] == [
        ((3, 1), raid().stages[0].steps[0].effects)
    ]


@pytest.mark.parametrize("chosen", [OnShip.of((), (), [0], (), ()), OnShip.of(rooms=[SHIP.rooms[-1].id])])
def test_cut_and_paste_keeps_a_ships_objectives(user, chosen):
    ship = voyage()
    shipyard.opened(user, ship).mode.editor.select(chosen)
    user.keys("Ctrl+X")
    assert (user.scenario.stages, user.scenario.throughout) != (ship.stages, ship.throughout)
    user.keys("Ctrl+V")
    assert (user.scenario.stages, user.scenario.throughout) == (ship.stages, ship.throughout)
    assert user.scenario.objectives == ship.objectives


@pytest.mark.parametrize("name", ["Maxim", "Ann"])
def test_objectives_follow_a_name_that_is_empty_or_anothers_on_the_way(user, name):
    edit(user, raid()).click(at(1, 0))
    box = field(user, "Name")
    box.setFocus()
    user.keys("End", *["Backspace"] * 3)
    QTest.keyClicks(box, name)
    assert [proviso.piece for proviso in user.scenario.throughout] == ["Max", name]


def test_the_status_line_tells_of_a_trigger_that_lost_a_part(user):
    both = {"test": "all", "of": [{"test": "object", "object": "relic"}, {"test": "turn", "n": 3}]}
    lines = said(edit(user, raid(stages=[], objectives=[after_stage(1) | {"condition": both}])))
    user.click(at(6, 0))
    user.keys("Del")
    assert "went too: part of “alarm”." in lines[-1]


def test_the_status_line_names_a_lost_step_as_its_card_does_and_no_step_that_only_moved(user):
    consoles = stages(*({"step": "use-console", "at": [x, 0]} for x in (2, 3, 4)))
    lines = said(edit(user, raid(stages=consoles, objectives=[])))
    user.drag(at(2, 0), at(2, 1))
    assert user.scenario.stages[0].steps[0].at == (2, 1) and not [line for line in lines if "Objectives" in line]
    user.click(at(3, 0))
    user.keys("Del")
    assert "went too: “Use the console at 3,0”." in lines[-1]


def test_the_status_line_tells_of_a_trigger_that_went_with_its_stage(user):
    lines = said(edit(user, raid()))
    user.keys("Ctrl+3")
    user.press("Delete", user.mode.pages["objectives"].steps["stages.2.steps.0"])
    assert "went too: “alarm”." in lines[-1] and lines[-1].index("undoes this") < lines[-1].index("alarm")


@pytest.mark.parametrize(("before", "limit"), [([], 40), (stages({"step": "reach", "region": "vault"}), 70)])
def test_a_long_siege_leaves_time_for_the_stages_before_it(before, limit):
    assert add_objective(raid(stages=before), Survive(turns=40))[0].turn_limit == limit
