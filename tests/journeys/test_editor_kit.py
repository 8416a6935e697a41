"""What the editor kit does for every tool and page."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from designer.base import document
from designer.canvas.tool import Pointer
from designer.stealers.edit.base_tools import PlacingTool
from engine.core.errors import DataError
from engine.stealers.edits import floor
from engine.stealers.edits.board import Edited
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import OPEN_DOOR
from tests.engine.intruder.small_ship import SHIP
from tests.engine.stealers.test_edits import mission
from tests.journeys import shipyard
from tests.journeys.drawing import at, edit, field, said, steps

USED_BY_THE_EXAMPLE = (StealersScenario, Pointer, Edited)


@pytest.fixture
def at_a_limit(user, monkeypatch):
    """The document refuses every edit, and the dialog that would say so stays shut."""

    def refuse(before, after):
        raise DataError("", "it is over a limit")

    monkeypatch.setattr(document, "check_edit", refuse)
    monkeypatch.setattr("designer.app.workspace.Workspace._explain_refusal", lambda *_: None)
    return user


def test_the_manuals_example_is_a_whole_tool(user):
    manual = (Path(__file__).parents[2] / "docs" / "extending.md").read_text(encoding="utf-8")
    names = {kind.__name__: kind for kind in USED_BY_THE_EXAMPLE} | {"floor": floor, "OPEN_DOOR": OPEN_DOOR}
    names["PlacingTool"] = PlacingTool
    exec(re.search(r"class OpenDoorTool.*?(?=```)", manual, re.DOTALL)[0], names)
    messages = said(edit(user, mission()))
    user.view.set_tool(names["OpenDoorTool"](user.mode.editor))
    user.click(at(4, 2))
    user.click(at(12, 6))
    assert (user.scenario.tile((4, 2)), steps(user)) == (OPEN_DOOR, 1)
    assert messages == ["A door goes on the floor, or next to it."]


def test_a_refused_drag_leaves_the_ship_and_selection_as_they_were(at_a_limit):
    user = shipyard.opened(at_a_limit, SHIP)
    user.keys("B")
    user.drag(shipyard.at(4, 2), shipyard.at(6, 2))
    assert user.document.shown is SHIP and not user.mode.editor.selection


def test_refused_controls_show_the_old_values_again(at_a_limit):
    user = edit(at_a_limit, mission())
    user.click(at(2, 2))
    before = [field(user, "Kind").currentText(), field(user, "Shots").text(), field(user, "Name").text()]
    user.fill(field(user, "Shots"), 3)
    user.fill(field(user, "Name"), "Brand")
    user.choose(field(user, "Kind"), "Sergeant")
    assert [field(user, "Kind").currentText(), field(user, "Shots").text(), field(user, "Name").text()] == before
    assert steps(user) == 0


def test_the_arrow_keys_step_through_a_list_whose_page_is_made_anew(user):
    shipyard.opened(user, SHIP).click(shipyard.at(2, 2))
    kinds = field(user, "Kind")
    first = kinds.currentIndex()
    kinds.setFocus()
    user.keys("Down", "Down")
    assert (field(user, "Kind").currentIndex(), user.scenario.rooms[2].at) == (first + 2, SHIP.rooms[2].at)


def test_a_damaged_clipboard_is_refused(user):
    messages = said(shipyard.opened(user, SHIP))
    data = QMimeData()
    data.setData("application/x-deckplan-intruder", b'{"rooms": 5}')
    QApplication.clipboard().setMimeData(data)
    user.keys("Ctrl+V")
    assert user.scenario is SHIP and "expected a list" in messages[-1]
