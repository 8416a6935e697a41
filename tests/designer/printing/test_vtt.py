import base64
import json
from itertools import pairwise

import pytest
from PySide6.QtGui import QImage

from designer.base.theme import DARK
from designer.cli.main import main
from designer.printing.pictures import map_vtt
from engine.formats.native.scenario_file import load_scenario, save_scenario
from engine.stealers.scenario.model import StealersScenario
from tests.engine.stealers.generate import random_scenario

CORNER = StealersScenario(rows=(".+.", "##/", "##."))


def exported(board, pixels=8):
    data = json.loads(map_vtt(board, DARK, pixels))
    return data, QImage.fromData(base64.b64decode(data["image"]))


def ends(line):
    return [(point["x"], point["y"]) for point in line]


def enclosed(data):
    """The squares with an odd number of walls to their west, and those with an odd number to their north."""
    size = data["resolution"]["map_size"]
    walls = [sorted(wall) for line in data["line_of_sight"] for wall in pairwise(ends(line))]
    squares = [(x, y) for x in range(size["x"]) for y in range(size["y"])]
    by_west = {(x, y) for x, y in squares if sum(a == c <= x and b <= y < d for (a, b), (c, d) in walls) % 2}
    by_north = {(x, y) for x, y in squares if sum(b == d <= y and a <= x < c for (a, b), (c, d) in walls) % 2}
    assert by_west == by_north
    return by_west


@pytest.mark.parametrize("seed", range(8))
def test_the_walls_enclose_the_floor_and_the_picture_fits_the_grid(qapp, seed):
    board = random_scenario(seed)
    data, image = exported(board)
    floor, inside = set(board.floor()), enclosed(data)
    dx, dy = (a - b for a, b in zip(min(inside), min(floor), strict=True))
    assert inside == {(x + dx, y + dy) for x, y in floor}
    assert sorted(ends(door["position"] for door in data["portals"])) == sorted(
        (x + dx + 0.5, y + dy + 0.5) for x, y in board.doors()
    )
    size = data["resolution"]["map_size"]
    assert (image.width(), image.height()) == (size["x"] * 8, size["y"] * 8)


def test_doors_are_closed_and_reach_from_wall_to_wall(qapp):
    data, image = exported(CORNER, 48)
    assert [(ends(door["bounds"]), door["closed"]) for door in data["portals"]] == [
        ([(2.5, 1), (2.5, 2)], True),
        ([(3, 2.5), (4, 2.5)], True),
    ]
    assert [len(line) for line in data["line_of_sight"]] == [7]
    squares = [(x, y) for x in range(5) for y in range(5)]
    drawn = {(x, y) for x, y in squares if image.pixelColor(x * 48 + 24, y * 48 + 24).name() != DARK.space}
    assert drawn == enclosed(data)


def test_the_command_takes_a_board_and_refuses_a_ship(qapp, tmp_path, capsys):
    save_scenario(StealersScenario(rows=()), tmp_path / "empty.json")
    for name, doors in (("stealers/first-contact", 6), (tmp_path / "empty.json", 0)):
        assert main(["export", str(name), "-o", str(tmp_path / "a.dd2vtt"), "--pixels", "20", "--force"]) == 0
        data = json.loads((tmp_path / "a.dd2vtt").read_text())
        assert (len(data["portals"]), data["resolution"]["pixels_per_grid"]) == (doors, 20)
    assert main(["export", "intruder/halcyon-station", "-o", str(tmp_path / "b.dd2vtt")]) == 2
    assert "only a Stealers scenario" in capsys.readouterr().err
    assert not (tmp_path / "b.dd2vtt").exists()


def test_it_is_in_the_file_menu_for_stealers(user, tmp_path):
    user.window.open_scenario(CORNER)
    with user.answering("As on the screen", tmp_path / "corner.dd2vtt"):
        user.command("Universal VTT")
    assert len(json.loads((tmp_path / "corner.dd2vtt").read_text())["portals"]) == 2
    user.window.open_scenario(load_scenario("intruder/halcyon-station"))
    assert not user.window.commands["export-vtt"].isEnabled()
