from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from designer.canvas.thumbnails import Tile
from designer.packs import contents, scenario_list
from designer.packs.balance import balance_text
from designer.packs.builder import Builder
from designer.packs.commands import installed_packs
from engine.analysis.running.batch import Plan
from engine.core.recording import Recording
from engine.formats.native import scenario_file
from engine.formats.native.recording_file import recording_text, save_recording
from engine.formats.native.scenario_file import load_scenario, save_scenario
from engine.formats.pack.model import About, Balance, Pack, load_member
from engine.formats.pack.reader import read_pack
from engine.formats.pack.writer import save_pack
from engine.games import game_of
from tools.driver import LEFT, PLAIN, find_button

MISSION, SHIP = load_scenario("stealers/first-contact"), load_scenario("intruder/halcyon-station")
SLOW = 60_000


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(contents, "PLAN", Plan(games=4))


@pytest.fixture
def packed(tmp_path):
    def member(name):
        made = load_member(name)
        game = recording_text(Recording(scenario=made.scenario)).encode()
        balance = Balance(seed=7, wins={"marines": 3, "crew": 3, "draw": 1})
        return replace(made, thumbnail=b"png", sheets=b"pdf", report=b"html", recordings=(game,), balance=balance)

    members = (member("stealers/first-contact"), member("intruder/halcyon-station"))
    about = About(title="<b>Dark</b> & 船", description="Trailing space \r\n")
    save_pack(Pack(about, members, {"read me.txt": b"hello"}), tmp_path / "dark.deckpack", notes=True)
    return tmp_path / "dark.deckpack"


def from_file_menu(user, *entries):
    bar = user.window.menuBar()
    QTest.mouseClick(bar, LEFT, PLAIN, bar.actionGeometry(bar.actions()[0]).center())
    for entry in entries:
        user.qtbot.waitUntil(
            lambda entry=entry: entry in [a.text() for a in QApplication.activePopupWidget().actions()]
        )
        user.pick_from_menu(entry)


def click_row(view, number):
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, view.visualRect(view.model().index(number, 0)).center())


def labels(widget):
    return [label.text() for label in widget.findChildren(QLabel)]


def test_print_sheets_with_a_preview(user, qtbot, tmp_path):
    user.window.open_scenario(MISSION.replace(notes="the twist"))

    def choose(dialog):
        qtbot.waitUntil(lambda: not dialog.preview.paper.pixmap().isNull(), timeout=SLOW)
        first = dialog.preview.paper.pixmap().toImage()
        click_row(dialog.pages, 1)
        qtbot.waitUntil(lambda: dialog.preview.paper.pixmap().toImage() != first, timeout=SLOW)
        for box in dialog.parts.values():
            user.press(box)
        qtbot.waitUntil(lambda: "nothing to print" in dialog.preview.paper.text(), timeout=SLOW)
        assert not find_button(dialog, "Save PDF…").isEnabled()
        user.press("Mission sheet", dialog)
        user.choose(dialog.paper, "Letter")
        user.choose(dialog.copy, "Designer’s copy")
        qtbot.waitUntil(lambda: "1 page" in dialog.summary.text(), timeout=SLOW)
        user.press("Save PDF…", dialog)

    with user.answering(choose, tmp_path / "sheets"):
        user.keys("Ctrl+P")
    (page,) = PdfReader(tmp_path / "sheets.pdf").pages
    assert page.mediabox[2:] == [612, 792]
    assert "the twist" in page.extract_text()


def test_printing_can_be_stopped_and_leaves_no_file(user, qtbot, tmp_path):
    user.window.open_scenario(MISSION)

    def stop(dialog):
        qtbot.waitUntil(lambda: dialog.booklet is not None, timeout=SLOW)
        watch = QTimer(interval=0)
        watch.timeout.connect(
            lambda: dialog.progress.isVisible() and QTest.mouseClick(find_button(dialog, "Stop"), LEFT)
        )
        watch.start()
        user.press("Save PDF…", dialog)
        watch.stop()
        user.press("Close", dialog)

    with user.answering(stop, tmp_path / "sheets.pdf"):
        user.keys("Ctrl+P")
    assert not list(tmp_path.iterdir())


def test_export_the_map_as_a_picture(user, tmp_path):
    user.window.open_scenario(SHIP)
    with user.answering("For paper", tmp_path / "map.png"):
        from_file_menu(user, "Export", "Map as PNG…")
    assert QImage(str(tmp_path / "map.png")).pixelColor(0, 0).name() == "#ffffff"
    with user.answering("As on the screen", tmp_path / "map.svg"):
        from_file_menu(user, "Export", "Map as SVG…")
    assert user.window.context.theme.space in (tmp_path / "map.svg").read_text()


def test_build_a_pack(user, qtbot, tmp_path):
    user.window.open_scenario(MISSION)
    save_scenario(SHIP, tmp_path / "ship.json")
    save_scenario(MISSION.replace(title="Broken", pieces=MISSION.pieces * 2), tmp_path / "broken.json")
    save_recording(Recording(scenario=SHIP), tmp_path / "game.json")

    def build(dialog):
        tree, save = dialog.scenarios.tree, find_button(dialog, "Save pack…")
        user.fill(dialog.fields["title"], "Two nights")
        for _ in range(2):
            user.press("add", dialog)
            user.pick_from_menu("From files…")
        qtbot.waitUntil(lambda: not save.isEnabled())
        assert "Broken" in dialog.status.text()
        assert dialog.scenarios.details.toPlainText().startswith("Error: ")
        user.press("remove", dialog)
        click_row(tree, 1)
        user.press("up", dialog)
        user.press("examples", dialog)
        user.pick_from_menu("From files…")
        qtbot.waitUntil(lambda: "Marines win" in tree.topLevelItem(1).text(2), timeout=SLOW)
        user.choose(dialog.sheets, "Letter, ink-saving")
        user.choose(dialog.reports, dialog.reports.itemText(1))
        user.press(save)

    with user.answering(build, *(tmp_path / name for name in ("ship.json", "broken.json", "game.json", "two"))):
        from_file_menu(user, "New pack…")
    pack = read_pack(tmp_path / "two.deckpack").pack
    assert pack.about.title == "Two nights"
    packed = [(m.scenario, len(m.recordings), m.balance.games) for m in pack.members]
    assert packed == [(SHIP.replace(notes=""), 1, 4), (MISSION.replace(notes=""), 0, 4)]
    assert all(member.thumbnail and member.sheets and member.report for member in pack.members)
    assert all(member.balance.verdict.startswith(f"{member.balance.word}:") for member in pack.members)


def test_a_packs_balance_tells_of_draws():
    assert balance_text(game_of(SHIP), {"crew": 470, "intruder": 330, "draw": 200}) == "Crew win 47% ±3 and draw 20%"


def test_a_reopened_pack_loses_nothing(user, packed, tmp_path):
    with user.answering("Change the pack…", "Save pack…", tmp_path / "again.deckpack"):
        user.window.open_file(packed)
    assert (tmp_path / "again.deckpack").read_bytes() == packed.read_bytes()


def test_a_new_revision_takes_the_old_ones_place(user, packed, tmp_path):
    user.window.open_scenario(revised := MISSION.replace(turn_limit=5))

    def update(dialog):
        user.press("add", dialog)
        user.pick_from_menu("First Contact (open)")
        user.choose(dialog.reports, "None")
        user.press("Cancel", dialog)
        user.press("Save pack…", dialog)

    with user.answering("Change the pack…", update, "Replace it", "Go back", tmp_path / "again.deckpack"):
        user.window.open_file(packed)
    first, second = read_pack(tmp_path / "again.deckpack").pack.members
    assert (first.scenario, first.sheets[:4], len(first.recordings), first.report) == (revised, b"%PDF", 1, None)
    assert (second.scenario, second.sheets) == (SHIP, b"pdf")


def test_edit_and_play_from_the_gallery(user, packed):
    def edit(dialog):
        assert "<b>Dark</b> & 船" in labels(dialog)
        click_row(dialog.scenarios, 1)
        assert SHIP.summary in labels(dialog)
        user.press("Edit a copy", dialog)

    with user.answering(packed, edit):
        from_file_menu(user, "Open pack…")
    assert (user.scenario, user.document.path, type(user.mode).__module__) == (SHIP, None, "designer.design.mode")
    for choice in ("Example game 1", "Play"):
        with user.answering(lambda dialog, choice=choice: user.press(choice, dialog)):
            user.window.open_file(packed)
        assert (user.scenario, type(user.mode).__module__) == (MISSION, "designer.playtest.mode")


def test_install_unpack_and_uninstall(user, qtbot, packed, tmp_path):
    def tiles():
        found = user.window.findChildren(QAbstractButton)
        return sum(tile.accessibleName() == SHIP.title and tile.isVisible() for tile in found)

    def keep(dialog):
        for action in actions:
            user.press(action, dialog)

    actions = ("Install", "Close")
    with user.answering(keep):
        user.window.open_file(packed)
    actions = ("Install", "Unpack…", "Unpack…", "Close")
    with user.answering(keep, "Replace it", tmp_path, tmp_path, "Cancel") as said:
        user.window.open_file(packed)
    assert "already" in said[-1]
    assert (tmp_path / "b-dark-b-船" / "read me.txt").read_text() == "hello"
    (installed,) = installed_packs(user.window.context)
    assert installed.scenarios == (MISSION, SHIP)
    qtbot.waitUntil(lambda: tiles() == 2, timeout=SLOW)
    with user.answering("Uninstall", "Uninstall"):
        user.window.open_file(installed.path)
    assert not installed_packs(user.window.context)
    assert packed.exists()


def test_a_damaged_pack_is_refused_in_words(user, packed):
    packed.write_bytes(packed.read_bytes()[:-200])
    with user.answering("OK") as said:
        user.window.open_file(packed)
    assert "damaged" in said[0]


def test_an_unreadable_bundled_scenario_hides_no_other(user, monkeypatch, home, qtbot):
    files = {"stealers/lost": home / "lost.json", "stealers/last-boat": scenario_file.bundled()["stealers/last-boat"]}
    for module in (scenario_file, scenario_list):
        monkeypatch.setattr(module, "bundled", lambda: files)
    page = user.window.start_page
    page.refill()
    qtbot.waitUntil(lambda: [tile.scenario.title for tile in page.findChildren(Tile)] == ["Last Boat"])
    assert any("lost.json" in text.text() for text in page.findChildren(QLabel))
    builder = Builder(user.window, user.window.context)
    builder.show()
    user.press("Add", builder)
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()[-1].menu().actions() if action.text()] == ["Last Boat"]
    menu.close()
    builder.reject()
