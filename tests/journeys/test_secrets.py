"""The window shows a player only what that side may know."""

from PySide6.QtWidgets import QLabel

from designer.canvas.thumbnails import Tile
from designer.playtest.storage.report import report_html
from engine.core.runtime.state import NOBODY
from engine.formats.pack.model import About, Pack, member_of
from engine.formats.pack.writer import save_pack
from tests.engine.test_secrets import AMBUSH, WON, mission
from tests.journeys.playing import Gamer

DOOM = {"name": "doom", "when": "turn-end", "turn": 9, "effects": [{"do": "stealers-win", "secrecy": "secret"}]}
MISSION = mission(title="Hush", objectives=[WON, AMBUSH, DOOM], briefing={}, blips={"start": 0, "per_turn": 0})


def shown(gamer):
    labels = [label.text() for label in gamer.mode.findChildren(QLabel) if label.isVisible()]
    tips = [gamer.view.renderer.describe(place, gamer.view.position) for place in ("4,0", "6,0")]
    return {word for word in ("TRAP", "turn 9", "value 3", "three Stealers") if word in " ".join(labels + tips)}


def test_an_installed_packs_card_plays_and_keeps_the_secrets(window, qtbot):
    (folder := window.context.home / "packs").mkdir(parents=True)
    save_pack(Pack(About(), (member_of(MISSION),)), folder / "hush.deckpack")
    window.context.library_changed.emit()
    qtbot.waitUntil(lambda: any(tile.scenario.title == "Hush" for tile in window.findChildren(Tile)))
    next(tile for tile in window.findChildren(Tile) if tile.scenario.title == "Hush").click()
    gamer = Gamer(window, qtbot)
    gamer.settle()
    gamer.picture()
    assert shown(gamer) == {"three Stealers"}
    for side, known in ((1, {"TRAP", "value 3"}), (NOBODY, {"TRAP", "value 3", "turn 9"}), (0, set())):
        gamer.playing.viewpoint.chosen = side
        gamer.playing.refresh_view()
        gamer.picture()
        assert shown(gamer) == known | {"three Stealers"}
    assert "Marines only" in report_html(gamer.session, {}, 0)
    assert "Marines only" not in report_html(gamer.session, {}, 1)
