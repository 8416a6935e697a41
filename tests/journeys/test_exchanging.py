"""Other tools' files, out of the window and back in."""

import json

import pytest
from PySide6.QtWidgets import QComboBox

from engine.formats.native.scenario_file import load_scenario


@pytest.mark.parametrize(
    ("name", "entry", "file"),
    [("stealers/first-contact", "Tiled map", "map.tmx"), ("intruder/halcyon-station", "GraphML", "ship.graphml")],
)
def test_an_export_is_imported_whole_as_unsaved_work(user, tmp_path, name, entry, file):
    exported = user.window.open_scenario(load_scenario(name)).document
    with user.answering(tmp_path / file):
        user.command(entry)
    with user.answering(tmp_path / file):
        user.keys("Ctrl+I")
    assert user.document is not exported and user.scenario == exported.scenario
    assert user.document.path is None and user.document.is_modified


def test_a_foreign_map_asks_for_its_floor_and_says_what_was_left_out(user, tmp_path):
    layers = [
        {"type": "tilelayer", "name": name, "width": 3, "height": 1, "data": data}
        for name, data in (("Sky", [1, 1, 1]), ("Deck", [1, 1, 0]))
    ]
    size = {"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8}
    path = tmp_path / "theirs.tmj"
    path.write_text(json.dumps({"type": "map", "orientation": "orthogonal", **size, "layers": layers, "tilesets": []}))

    def choose_deck(dialog):
        dialog.findChild(QComboBox).setCurrentText("Deck")
        dialog.accept()

    with user.answering(path, choose_deck, "OK") as said:
        user.keys("Ctrl+I")
    assert len(list(user.scenario.floor())) == 2 and "Sky" in said[0]
