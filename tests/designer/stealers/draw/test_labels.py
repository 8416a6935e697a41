import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from designer.base.theme import PAPER
from designer.canvas.renderer import renderer_for
from designer.lab.heat import HeatOverlay
from designer.stealers.draw.art import rect_of
from engine.analysis.findings.model import HeatMap
from engine.analysis.running.summary import Count
from engine.formats.native.scenario_file import bundled, load_scenario
from tests.engine.stealers.test_edits import board

pytestmark = pytest.mark.usefixtures("qapp")

ROOM = [[x, y] for x in (1, 2, 3) for y in (2, 3)]
HEMMED_IN = board(
    *("##.##", "##+##", "#...#", "#...#", "##+##", "##.##"),
    regions=[{"name": "the reactor hall", "squares": ROOM}, {"name": "its twin", "squares": ROOM}],
    entries=[{"id": "A", "at": [1, 2], "side": "N"}],
    pieces=[{"kind": "marine", "at": [2, 2]}],
    objects=[{"id": "case", "at": [3, 3]}],
    labels=[{"text": "Keep out", "at": [2, 4]}, {"text": "Stores", "at": [3, 3]}],
)
MISSIONS = [HEMMED_IN, *(load_scenario(name) for name in bundled() if name.startswith("stealers/"))]


def drawn(renderer, overlay=None):
    bounds = renderer.bounds().toAlignedRect()
    image = QImage(bounds.size(), QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.translate(-bounds.topLeft())
        renderer.paint(painter, QRectF(bounds))
        if overlay:
            overlay.paint(painter, QRectF(bounds))
    return lambda rect: image.copy(rect.toRect().translated(-bounds.topLeft()))


@pytest.mark.parametrize("mission", MISSIONS, ids=lambda mission: mission.title)
def test_words_cover_no_door_entry_piece_object_or_other_words(mission):
    renderer = renderer_for(mission, PAPER)
    things = (*mission.pieces, *mission.entries, *mission.objects)
    squares = [*mission.doors(), *(thing.at for thing in things if thing.at)]
    taken = [*map(rect_of, squares), *(bay.rect() for bay in renderer.bays.values())]
    for words in renderer.label_rects():
        assert not any(words.adjusted(1, 1, -1, -1).intersects(rect) for rect in taken)
        taken.append(words)


@pytest.mark.parametrize(("row", "centre"), [("...", (1, 0)), (".+.", (1, -1))])
def test_a_label_leaves_its_square_only_for_what_it_would_hide(row, centre):
    renderer = renderer_for(board(row, labels=[{"text": "Keep out", "at": [1, 0]}]), PAPER)
    assert [rect.center() for rect in renderer.label_rects()] == [rect_of(centre).center()]


def test_a_locked_exit_is_drawn_with_its_lock():
    boards = (board("...", exits=[{"at": [0, 0], "side": "W", "locked": locked}]) for locked in (False, True))
    free, locked = (drawn(renderer_for(each, PAPER))(rect_of((-1, 0))) for each in boards)
    assert free != locked


@pytest.mark.parametrize(
    "scenario",
    [board(".....", labels=[{"text": "Hall", "at": [2, 0]}]), load_scenario("intruder/first-watch")],
    ids=["stealers", "intruder"],
)
def test_heat_hides_no_label(scenario):
    renderer = renderer_for(scenario, PAPER)
    counts = dict.fromkeys(renderer.places(), Count(total=5, games=1))
    cold, hot = drawn(renderer), drawn(renderer, HeatOverlay(HeatMap("x", "X", "x", counts, 1), renderer))
    assert cold(renderer.bounds()) != hot(renderer.bounds())
    for rect in renderer.label_rects():
        assert cold(rect.adjusted(1, 1, -1, -1)) == hot(rect.adjusted(1, 1, -1, -1))
