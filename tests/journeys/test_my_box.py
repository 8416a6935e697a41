import json

from designer.base.home import BOX_FILE
from designer.cli.main import main
from engine import api
from engine.stealers.scenario.model import StealersScenario
from tests.designer.printing.paper import printed, words

CORNER = StealersScenario(rows=("....+...", "#######.", "#######.", "#######."))


def test_the_editor_follows_the_map_and_the_box(user, qtbot, home):
    user.window.open_scenario(CORNER)
    shown = user.mode.editor.box
    user.keys("5")
    qtbot.waitUntil(lambda: "can be laid from your box, with 4 tiles and 1 door" in shown.verdict.text())
    user.press("Use as sections")
    assert len(user.scenario.sections) == 4

    def lose_the_corners(dialog):
        user.fill(dialog.counts["corner"], 0)
        user.press("Save", dialog)

    with user.answering(lose_the_corners):
        user.press("My box…")
    qtbot.waitUntil(lambda: shown.verdict.text() == "Your box is short of 1 corner.")
    assert [tile.squares for tile in shown.layout.tiles if tile.short] == [((6, 0), (7, 0), (7, 1))]
    assert api.load_box(home / BOX_FILE).count("corner") == 0
    user.document.edit(CORNER.replace(rows=CORNER.rows[:1]), "Erase")
    qtbot.waitUntil(lambda: "can be laid" in shown.verdict.text())


def test_a_damaged_box_is_named_and_kept(user, home):
    (home / BOX_FILE).write_text('{"format": 2, "doors": "many"}')
    user.window.open_scenario(CORNER)
    user.keys("5")
    assert "box.json: doors" in user.mode.editor.box.verdict.text()
    with user.answering("Cancel"):
        user.press("My box…")
    assert "many" in (home / BOX_FILE).read_text()


def test_the_sheet_and_the_command_line_use_the_same_box(qapp, home, tmp_path, capsys):
    api.save_box(api.load_box().replace(doors=0), home / BOX_FILE)
    api.save_scenario(CORNER, tmp_path / "corner.json")
    assert main(["box", str(tmp_path / "corner.json"), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["fits"], answer["short"], len(answer["tiles"])) == (False, {"doors": 1}, 4)
    text = words(*printed(CORNER, parts=("mission",), box_file=home / BOX_FILE).pages)
    assert "4 tiles" in text and "from card: 1 door" in text
    assert main(["box", "intruder/first-watch"]) == 2


def test_suggest_stays_within_the_box(user, home):
    user.window.open_scenario(CORNER, "analyse")
    api.save_box(api.load_box().replace(doors=1), home / BOX_FILE)
    user.mode.suggest_for("balance", None)
    question = user.mode.question
    question.cancel()
    question.within_box.setChecked(True)
    wish = question.study(user.mode.plan_form.plan()).args[1]
    assert wish.allows(CORNER) and not wish.allows(CORNER.replace(rows=("+...+...", *CORNER.rows[1:])))
