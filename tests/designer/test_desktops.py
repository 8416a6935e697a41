"""What differs on Windows, macOS and a bare Linux, as far as it can be tried anywhere."""

import ctypes
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QKeySequence

from designer.base import keys, qt_libraries
from designer.cli import common
from designer.cli.main import main
from designer.packs.builder import Builder
from engine import api

MISSION = "stealers/first-contact"


def test_wildcards_expand_on_windows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.json", "a[1].json"):
        Path(name).touch()
    monkeypatch.setattr(sys, "platform", "win32")
    assert common.expanded(["check", "*.json", "a[1].js?n", "Why?"]) == [
        "check",
        "a[1].json",
        "b.json",
        "a[1].json",
        "Why?",
    ]


def test_check_goes_through_all_its_files(tmp_path, capsys):
    broken, missing = str(tmp_path / "broken.json"), str(tmp_path / "missing.json")
    api.save_scenario(api.load_scenario(MISSION).replace(rows=()), broken)
    assert main(["check", MISSION, MISSION]) == 0
    assert main(["check", broken, MISSION]) == 1
    capsys.readouterr()
    assert main(["check", missing, broken, "--json"]) == 2
    answer = json.loads(capsys.readouterr().out)
    assert {problem["file"] for problem in answer["problems"]} == {broken} and answer["unreadable"] == [missing]


@pytest.mark.parametrize(("system", "words"), [("win32", "Visual C++"), ("darwin", "macOS 14")])
def test_advice_is_for_the_system_in_hand(monkeypatch, system, words):
    monkeypatch.setattr(sys, "platform", system)
    advice = qt_libraries.advice_on(ImportError("DLL load failed while importing QtCore"))
    assert words in advice and "apt" not in advice


@pytest.mark.skipif(sys.platform != "linux", reason="X11")
def test_a_library_that_the_x11_plugin_lacks_is_named_with_its_cure(monkeypatch, capsys):
    def lacking(_path):
        raise OSError("libxcb-cursor.so.0: cannot open shared object file: No such file or directory")

    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(ctypes, "CDLL", lacking)
    monkeypatch.setattr(shutil, "which", lambda name: name)
    assert main([]) == 2
    said = capsys.readouterr().err
    assert "libxcb-cursor.so.0 is missing" in said and qt_libraries.DEBIAN_COMMAND in said.splitlines()


def test_a_mac_needs_no_function_key_and_keeps_cmd_tab(window, monkeypatch):
    monkeypatch.setattr(keys, "IS_MAC", True)
    monkeypatch.setattr(QKeySequence, "keyBindings", lambda _standard: [])  # they would be this system's
    for mode in ("design", "playtest", "analyse"):
        window.open_scenario(api.load_scenario(MISSION), mode)
        offered = {c.id: [s.toString() for s in keys.sequences(c.keys)] for c, _ in window.all_commands() if c.keys}
        assert not [names for names in offered.values() if names[0].rpartition("+")[2][1:].isdigit()]
        assert offered["next-tab"][0] == "Meta+Tab" and "Ctrl+Tab" not in offered["next-tab"]
    assert keys.native("Ctrl+click erases; Ctrl drops; press F5.") == "Cmd+click erases; Cmd drops; press Ctrl+Alt+5."


@pytest.mark.needs_python
def test_a_file_from_finder_opens(tmp_path):
    api.save_scenario(api.load_scenario(MISSION), tmp_path / "found.json")
    program = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from designer.app import application

def from_finder(window, _files):
    app = application.Application.instance()
    app.sendEvent(app, QFileOpenEvent(sys.argv[1]))
    QTimer.singleShot(0, lambda: (print(window.context.current.path.name), window.close()))

application._begin = from_finder
application.run([])
"""
    command = [sys.executable, "-c", program, tmp_path / "found.json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, cwd=Path(__file__).parents[2])
    assert done.stdout.strip() == "found.json", done.stderr


def test_a_recordings_tab_is_marked_and_stays_out_of_a_new_pack(window, tmp_path):
    api.save_recording(api.Playthrough(api.load_scenario(MISSION)).recording(), tmp_path / "game.json")
    window.open_file(tmp_path / "game.json")
    assert window.tabs.tabText(0) == "Recording: First Contact"
    assert not Builder(window, window.context).scenarios.tree.topLevelItemCount()
    window.tab.document.edit(window.tab.document.scenario.replace(title="Mine"), "Rename")
    assert window.tabs.tabText(0) == "Mine •"
    assert Builder(window, window.context).scenarios.tree.topLevelItemCount() == 1
