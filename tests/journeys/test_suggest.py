from PySide6.QtGui import QImage, QPainter

from engine.stealers.edits import floor
from engine.stealers.edits.selection import Selection
from tests.engine.analysis.rigs import lottery


def test_suggest_from_the_verdict_with_a_lock_and_apply_as_one_step(user, lab, monkeypatch):
    mode = lab.open(lottery(1, 3), "200")
    monkeypatch.setattr(type(user.document.game), "suggest_games", 4000)
    lab.turn_to("Suggest")
    user.drag("0,1", "5,1")
    assert mode.suggest.locked == {f"{x},1" for x in range(6)}
    user.drag("5,1", "0,1")
    user.drag("3,0", "5,0")
    user.click("4,0")
    assert mode.suggest.locked == {"3,0", "5,0"}
    lab.turn_to("Is it fair?")
    lab.run()
    user.press("Suggest a change")
    assert mode.question is mode.suggest and mode.suggest.is_running
    user.press("Cancel")
    user.fill(mode.suggest.target, 100)
    lab.run()
    best = mode.suggest.answer.suggestions[0]
    assert {"3,0", "5,0"} <= set(mode.suggest.answer.wish.lock) and mode.map.isVisible()
    assert best.changes[0] in mode.suggest.list.cards[0].accessibleName()
    assert "Suggestion 1" in user.view.tip_at(user.pixel(best.edits[0].places[0]).toPointF())
    glass = QImage(user.view.viewport().size(), QImage.Format.Format_ARGB32)
    glass.fill(0)
    with QPainter(glass) as painter:
        user.view.overlays[-1].paint_on_glass(painter, glass.rect().toRectF())
    assert not glass.pixelColor(0, 0).alpha(), "the ghost must not dim the rulers under the glass"

    mode.suggest.list.cards[0].setFocus()
    assert mode.suggest.list.cards[0].hasFocus()
    renamed = user.scenario.replace(title="Renamed meanwhile")
    user.document.edit(renamed, "Rename")
    user.press("Apply")
    assert user.scenario == best.scenario.replace(title="Renamed meanwhile") and not mode.banner.warning.isVisible()
    user.document.undo_stack.undo()
    assert user.scenario == renamed


def test_locks_follow_their_squares_and_are_there_the_next_day(user, lab, tmp_path):
    mode = lab.open(lottery(), "200")
    lab.turn_to("Suggest")
    user.click("3,0")
    user.press(mode.suggest.kinds["door"])
    user.document.edit(floor.delete(user.scenario, Selection.of_floor([(3, 0)])).scenario, "Wall it up")
    assert not mode.suggest.locked
    user.document.undo_stack.undo()
    user.document.edit(floor.paint(user.scenario, [(3, -1)]).scenario, "Grow northwards")
    assert mode.suggest.locked == {"3,1"}

    user.document.save(tmp_path / "locked.json")
    user.window.close_tab(user.window.tab)
    user.window.context.file_asked.emit(tmp_path / "locked.json")
    user.keys("F6")
    assert user.mode is not mode and user.mode.suggest.locked == {"3,1"}
    assert [kind for kind, box in user.mode.suggest.kinds.items() if not box.isChecked()] == ["door"]
