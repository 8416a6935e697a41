"""Getting about: the start page, tabs, the palette, panning and zooming, and what is remembered."""

import re

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from designer.app.manual import ManualWindow, pages
from designer.base.assets import MANUAL
from designer.canvas.thumbnails import Tile
from engine.formats.native.scenario_file import bundled, load_scenario, save_scenario
from engine.games import all_games
from tools.driver import CTRL, LEFT, MIDDLE, PLAIN, User


@pytest.fixture
def mission(user):
    user.window.open_scenario(load_scenario("stealers/first-contact"))
    QApplication.processEvents()
    return user


def wheel(view, pixel, keys, pixels=(0, 0), angle=(0, 0)):
    at = QPointF(pixel)
    event = QWheelEvent(
        at, at, QPoint(*pixels), QPoint(*angle), Qt.MouseButton.NoButton, keys, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(view.viewport(), event)


def test_the_start_page_opens_a_copy_of_each_bundled_scenario(user):
    user.qtbot.waitUntil(lambda: len(user.window.findChildren(Tile)) == len(bundled()))
    user.press("Halcyon Station")
    assert (user.scenario, user.document.path) == (load_scenario("intruder/halcyon-station"), None)


def test_a_dropped_file_opens_once_and_is_remembered_with_the_theme(user, open_window, qtbot, tmp_path):
    file = tmp_path / "a & b.json"
    save_scenario(load_scenario("stealers/first-contact"), file)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(file)] * 2)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(user.window, kind(QPointF(400, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    qtbot.waitUntil(lambda: bool(user.window.workspaces))
    user.command("light theme")
    assert [workspace.document.path for workspace in user.window.workspaces] == [file]
    user.window.close()

    later = User(open_window(), qtbot)
    assert not later.window.context.theme.is_dark
    later.press("a  b.json")
    assert later.document.path == file


def test_the_map_pans_by_middle_drag_space_drag_and_two_fingers(mission):
    port, place = mission.view.viewport(), mission.view.renderer.places()[0]
    before, scenario = mission.pixel(place), mission.scenario
    mission.keys("E")

    def pull(button):
        QTest.mousePress(port, button, PLAIN, QPoint(300, 200))
        QTest.mouseMove(port, QPoint(330, 210))
        QTest.mouseRelease(port, button, PLAIN, QPoint(330, 210))

    pull(MIDDLE)
    QTest.keyPress(mission.view, Qt.Key.Key_Space)
    pull(LEFT)
    QTest.keyRelease(mission.view, Qt.Key.Key_Space)
    wheel(mission.view, before, PLAIN, pixels=(30, 10))
    assert mission.pixel(place) - before == QPoint(90, 30)
    assert mission.scenario is scenario


def test_zooming_keeps_what_is_under_the_mouse_and_fit_undoes_it(mission):
    view, place = mission.view, mission.view.renderer.places()[0]
    pixel, fitted = mission.pixel(place), view.zoom
    wheel(view, pixel, CTRL, angle=(0, 240))
    wheeled, at = view.zoom, QPointF(pixel)
    pinch = Qt.NativeGestureType.ZoomNativeGesture
    device = QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(view.viewport(), QNativeGestureEvent(pinch, device, 2, at, at, at, 0.2, QPointF()))
    assert fitted < wheeled < view.zoom
    assert (mission.pixel(place) - pixel).manhattanLength() <= 4
    mission.keys("Ctrl+0")
    assert view.zoom == pytest.approx(fitted)


def test_a_click_on_a_problem_selects_its_place(mission):
    first = mission.scenario.pieces[0]
    mission.document.edit(mission.scenario.replace(pieces=(*mission.scenario.pieces, first)), "Double a piece")
    listed = mission.mode.problems.list
    mission.qtbot.waitUntil(lambda: listed.count() > 0)
    QTest.mouseClick(listed.viewport(), LEFT, PLAIN, listed.visualItemRect(listed.item(0)).center())
    assert "{},{}".format(*first.at) in mission.mode.editor.selected_places()


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_no_two_commands_share_a_key_and_every_mode_fits_a_small_screen(user, game):
    name = next(name for name in bundled() if name.startswith(game.id))
    user.window.open_scenario(load_scenario(name).replace(title="A very long title " * 20))
    for key in ("Ctrl+2", "Ctrl+3", "Ctrl+4", "F5", "F6"):
        user.keys(key)
        keys = [
            keys.toString()
            for _, action in user.window.all_commands()
            if action.isEnabled()
            for keys in action.shortcuts()
        ]
        assert sorted(keys) == sorted(set(keys))
        least = user.window.minimumSizeHint()
        assert least.width() <= 1280 and least.height() <= 690


def test_a_list_of_problems_does_not_make_the_window_too_tall(user):
    user.window.open_scenario(load_scenario("stealers/first-contact").replace(pieces=(), entries=(), regions=()))
    user.qtbot.waitUntil(lambda: user.mode.problems.list.count() >= 3)
    for page in "1234":
        user.keys(f"Ctrl+{page}")
        assert user.window.minimumSizeHint().height() <= 690


def test_a_stage_of_several_steps_fits_its_panel(user):
    user.window.open_scenario(load_scenario("intruder/nine-lives"))
    user.keys("Ctrl+3")
    assert not any(
        area.horizontalScrollBar().maximum() for area in user.mode.pages["objectives"].findChildren(QScrollArea)
    )


def test_a_tool_with_choices_brings_the_page_that_shows_them(user):
    user.window.open_scenario(load_scenario("stealers/first-contact"))
    user.keys("Ctrl+3")
    user.press("Object")
    assert user.mode.tool_box.options_panel.isVisible() and user.view.tool.id == "object"


def test_help_opens_every_page_of_the_manual(user):
    user.command("rules of intruder")
    manual = user.window.findChild(ManualWindow)
    assert "I24" in manual.text.toPlainText()
    for file in pages():
        manual.open_page(file)
        assert len(manual.text.toPlainText()) > 300


def test_a_menu_that_was_opened_leaves_its_keys_to_the_next_tab(user, window):
    user.keys("Ctrl+N")
    user.click(QPointF(120, 120))
    first = user.document
    for title in window.menuBar().actions():
        title.menu().aboutToShow.emit()
    user.keys("Ctrl+N")
    user.click(QPointF(120, 120))
    assert user.scenario.rows
    user.keys("Ctrl+Z")
    assert not user.scenario.rows
    user.keys("Alt+Home", "Ctrl+Z")
    assert first.scenario.rows


def test_a_link_in_the_manual_leads_to_its_heading(user):
    user.keys("F1")
    manual = user.window.findChild(ManualWindow)
    *_, heading = re.findall(r"^## ([A-Za-z ]+)$", (MANUAL / "editing-stealers.md").read_text(encoding="utf-8"), re.M)
    manual.text.anchorClicked.emit(QUrl(f"editing-stealers.md#{heading.lower().replace(' ', '-')}"))
    assert manual.contents.currentItem().text() == "Editing Stealers" and manual.text.verticalScrollBar().value() > 0
    manual.close()


def test_the_problem_list_folds_away(user):
    user.keys("Ctrl+Shift+N")
    problems = user.mode.problems
    assert not problems.list.isVisible()
    user.click(QPointF(120, 120))
    user.qtbot.waitUntil(problems.list.isVisible)
    user.press("Hide or show the list")
    assert not problems.list.isVisible() and "1 error" in problems.summary.text()
