"""Saving, closing, crashes and other programs: the user's work survives them all."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from designer.app.application import ErrorReporter
from designer.app.recovery import Recovery
from engine.core.expansion import triggers_of
from engine.formats.native.scenario_file import load_scenario, read_scenario, save_scenario
from tests.journeys.drawing import field
from tools.driver import User

CRASH = """
import os, signal, sys
from pathlib import Path
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from designer.base.context import Context
from designer.base.home import home_folder
from designer.app.window import Window
from tools.driver import User

app = QApplication([])
window = Window(Context(home_folder()))
window.show()
user = User(window, None)
ways = {"Changed": lambda: window.open_file(Path(sys.argv[1])), "Fresh": lambda: user.keys("Ctrl+N")}
for title, opening in ways.items():
    opening()
    user.keys("Ctrl+2")
    user.fill(user.mode.pages["scenario"].fields["title"].line, title)
while len(list(home_folder().glob("recovery/*/*.json"))) < 2:
    QTest.qWait(50)
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture
def file(tmp_path):
    save_scenario(load_scenario("stealers/first-contact"), tmp_path / "mine.json")
    return tmp_path / "mine.json"


def retitle(user, title):
    user.keys("Ctrl+2")
    user.fill(user.mode.pages["scenario"].fields["title"].line, title)


@pytest.fixture
def edited(user, file):
    user.window.open_file(file)
    retitle(user, "Changed")
    return user


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.needs_python
def test_a_killed_process_loses_no_work_and_writes_no_file_unasked(open_window, qtbot, file, home):
    before = file.read_bytes()
    (home / "settings.ini").write_text("[General]\ngauge=false\n")
    crashed = subprocess.run([sys.executable, "-c", CRASH, file], cwd=Path(__file__).parents[2], timeout=120)
    assert crashed.returncode == -signal.SIGKILL

    user = User(open_window(), qtbot)
    with user.answering("Recover") as said:
        user.window.file_actions.offer_recovery()
    assert "never saved" in said[0]
    recovered = {(d.scenario.title, d.path, d.is_modified) for d in user.window.context.documents}
    assert recovered == {("Changed", file, True), ("Fresh", None, True)}
    assert file.read_bytes() == before
    assert len(list(home.glob("recovery/*/*.json"))) == 2  # the new window's own copies


def test_a_running_windows_work_is_not_offered_to_another(edited, open_window):
    edited.window.context.service(Recovery).write_now()
    assert open_window().context.service(Recovery).left_behind() == ([], [])


def test_saving_removes_the_recovery_copy(edited, file, home):
    edited.qtbot.waitUntil(lambda: any(home.glob("recovery/*/*.json")))
    edited.keys("Ctrl+S")
    assert read_scenario(file).title == "Changed"
    assert not edited.document.is_modified
    assert not any(home.glob("recovery/*/*.json"))


def test_a_failed_save_keeps_the_old_file_and_the_open_work(edited, file, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    before = file.read_bytes()
    with monkeypatch.context() as patch, edited.answering("OK") as said:
        patch.setattr(os, "fsync", full)
        edited.keys("Ctrl+S")
    assert "mine.json: cannot be written: no space left" in said[0]
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    assert (edited.scenario.title, edited.document.is_modified) == ("Changed", True)


@pytest.mark.parametrize(
    ("answer", "tabs", "title"),
    [("Cancel", 1, "First Contact"), ("Don't save", 0, "First Contact"), ("Save", 0, "Changed")],
)
def test_closing_asks(edited, file, answer, tabs, title):
    with edited.answering(answer):
        edited.keys("Ctrl+W")
    assert (len(edited.window.workspaces), read_scenario(file).title) == (tabs, title)


def test_quitting_can_be_cancelled(edited):
    with edited.answering("Cancel"):
        edited.keys("Ctrl+Q")
    assert edited.window.isVisible()
    assert edited.scenario.title == "Changed"


def test_a_change_on_disk_is_noticed_and_reloading_it_can_be_undone(edited, file):
    save_scenario(read_scenario(file).replace(title="Theirs"), file)
    edited.qtbot.waitUntil(edited.window.workspace.disk.isVisible)
    edited.press("Reload")
    assert (edited.scenario.title, edited.document.is_modified) == ("Theirs", False)
    edited.keys("Ctrl+Z")
    assert edited.scenario.title == "Changed"


def test_saving_over_anothers_change_asks_first(edited, file):
    save_scenario(read_scenario(file).replace(title="Theirs"), file)
    with edited.answering("Cancel"):
        edited.keys("Ctrl+S")
    assert read_scenario(file).title == "Theirs"


def test_an_unexpected_exception_shows_a_report_and_keeps_the_document(edited, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", ErrorReporter(edited.window))
    monkeypatch.setattr(edited.view, "zoom_to_fit", lambda: 1 / 0)
    reports = []
    with edited.answering(lambda box: (reports.append(box.detailedText()), box.accept())):
        edited.keys("Ctrl+0")
    assert "ZeroDivisionError" in reports[0]
    assert edited.scenario.title == "Changed"


def test_a_damaged_file_gets_a_message_and_no_tab(user, file):
    file.write_bytes(file.read_bytes()[:200])
    with user.answering(file, "OK") as said:
        user.keys("Ctrl+O")
    assert "mine.json: line" in said[0]
    assert user.window.workspaces == []


def left_by_a_crash(user, home):
    user.window.context.service(Recovery).write_now()
    folder = shutil.copytree(next(home.glob("recovery/*")), home / "recovery" / "crashed")
    (folder / "lock").unlink()
    return folder


@pytest.mark.parametrize("changed", [True, False])
def test_recovered_work_asks_before_replacing_a_newer_file(edited, file, home, open_window, changed):
    left_by_a_crash(edited, home)
    if changed:
        save_scenario(read_scenario(file).replace(title="Theirs"), file)
    user = User(open_window(), edited.qtbot)
    with user.answering("Recover"):
        user.window.file_actions.offer_recovery()
    if changed:
        user.qtbot.waitUntil(user.window.workspace.disk.isVisible)
    with user.answering(*["Cancel"] * changed):
        user.window.file_actions.save(user.window.workspace)
    assert read_scenario(file).title == ("Theirs" if changed else "Changed")


@pytest.mark.parametrize(
    "damage",
    [Path.touch, Path.mkdir, lambda lock: lock.write_bytes(b"\0\xff" * 9), lambda lock: lock.touch(mode=0)],
)
def test_work_beside_a_damaged_lock_is_offered(edited, home, damage):
    damage(left_by_a_crash(edited, home) / "lock")
    unsaved, _ = edited.window.context.service(Recovery).left_behind()
    assert [work.scenario.title for work in unsaved] == ["Changed"]


def test_an_edit_past_a_limit_is_refused_with_the_limit(edited):
    before = edited.scenario
    with edited.answering("OK") as said:
        assert not edited.document.edit(before.replace(objectives=triggers_of(before)[:1] * 1001), "Copy an objective")
        edited.qtbot.waitUntil(lambda: bool(said))
    assert "the limit is 1,000" in said[0] and edited.scenario is before


@pytest.mark.parametrize("bad", ["", "NaN", "-7", "a, b", "@Invalid()", "@Variant(\\0\\0)", "@ByteArray(x)"])
def test_a_bad_setting_is_its_default(open_window, home, file, bad):
    layout = "".join(f"{key}={bad}\n" for key in ("analyse-0", "window"))
    (home / "settings.ini").write_text(f"[General]\ngauge=false\nrecent={bad}\nflag={bad}\n[layout]\n{layout}")
    window = open_window()
    window.open_file(file)
    window.workspace.show_mode("analyse")
    assert window.workspace.mode.map.width() > 100
    assert [window.context.setting("flag", default) for default in (True, False)] == [True, False]


def test_a_setting_may_be_typed_with_a_capital(open_window, home):
    (home / "settings.ini").write_text("[General]\ngauge=False\n")
    assert open_window().context.setting("gauge", True) is False


@pytest.mark.parametrize(("box", "text"), [("Animal’s name", "Jonesy"), ("Intruders", "3")])
def test_what_is_still_being_typed_is_saved(user, tmp_path, box, text):
    save_scenario(load_scenario("intruder/nine-lives"), file := tmp_path / "mine.json")
    user.window.open_file(file)
    field(user, box).setFocus()
    field(user, box).selectAll()
    QTest.keyClicks(field(user, box), text)
    user.keys("Ctrl+S")
    saved = read_scenario(file)
    assert text in (*saved.named_animals, str(saved.pool.intruder))
