import pytest
from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from designer.base.theme import DARK, INK_SAVING, LIGHT, PAPER
from designer.canvas.renderer import renderer_for
from designer.stealers.draw.counters import free_spots, paint_counter
from designer.stealers.draw.deck import seams_of
from designer.stealers.draw.renderer import StealersRenderer
from engine.stealers.edits import floor
from engine.stealers.edits.selection import Selection
from tests.engine.stealers.test_edits import EMPTY, board, mission

pytestmark = pytest.mark.usefixtures("qapp")


def pixels(paint):
    image = QImage(64, 64, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        paint(painter, QRectF(8, 8, 48, 48))
    return image


@pytest.mark.parametrize("theme", [DARK, LIGHT, PAPER, INK_SAVING], ids=lambda theme: theme.name)
def test_counters_and_symbols_differ_even_without_colour(theme):
    rules = mission().rules
    counters = [
        {"kind": kind, "facing": facing} for kind in rules.kinds if not rules.is_blip(kind) for facing in "NESW"
    ]
    counters += [{"kind": kind, "value": value} for kind in ("blip", "ambush") for value in (None, 0, 1, 3)]
    counters += [{"kind": "marine", mark: value} for mark, value in (("overwatch", 1), ("jammed", 1), ("ammo", 0))]
    images = [pixels(lambda p, r, c=counter: paint_counter(p, r, c, theme, rules)) for counter in counters]
    symbols = [pixels(symbol.paint) for symbol in StealersRenderer(mission(), theme).legend()]
    for group in (images, symbols):
        greys = [image.convertToFormat(QImage.Format.Format_Grayscale8) for image in group]
        assert len({bytes(grey.constBits()) for grey in greys}) == len(group) > 8


def test_a_blips_value_is_a_secret():
    def picture(value, secrets):
        scenario = board("..", pieces=[{"kind": "blip", "at": [0, 0], "value": value}])
        renderer = renderer_for(scenario, DARK, "designer" if secrets else "players")
        return renderer.picture(QSize(120, 80)), renderer.describe("0,0")

    assert picture(1, False) == picture(3, False)
    assert all(first != second for first, second in zip(picture(1, True), picture(3, True), strict=True))


def test_print_is_all_vectors():
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    with QPainter(generator) as painter:
        StealersRenderer(mission(), PAPER).paint_fitted(painter, QRectF(0, 0, 400, 300))
    text = bytes(buffer.data().data()).decode()
    assert "<image" not in text and "Hold" in text


def test_every_place_is_found_at_its_centre_and_lies_in_bounds():
    renderer = StealersRenderer(mission(), DARK)
    assert len(renderer.places()) == 20
    for place in renderer.places():
        assert renderer.place_at(renderer.centre(place)) == place and renderer.bounds().contains(renderer.rect(place))
    assert renderer.shape("@nowhere").isEmpty() and not StealersRenderer(EMPTY, DARK).bounds().isEmpty()


def test_a_preview_drops_the_seams_of_erased_floor():
    corridor = board("." * 15)
    renderer = StealersRenderer(floor.delete(corridor, Selection.of_floor([(5, 0)])).scenario, DARK)
    renderer.borrow_seams(corridor, (0, 0))
    assert renderer.seams.lines == seams_of(corridor.rows, ()).lines[1:] != []


def test_a_preview_that_has_grown_the_board_looks_as_the_result_will():
    grown = floor.paint(mission(), [(-3, -2)])
    preview = StealersRenderer(grown.scenario, DARK)
    preview.borrow_seams(mission(), grown.shift)
    size = QSize(*(round(side) for side in preview.bounds().size().toTuple()))
    assert preview.picture(size, 0) == StealersRenderer(grown.scenario, DARK).picture(size, 0)


@pytest.mark.parametrize("facing", "NESW")
def test_what_a_piece_stands_on_is_shown_clear_of_its_badges(facing):
    bare = {"kind": "flamer", "facing": facing}
    badged = bare | {"ammo": 6, "overwatch": True}
    plain, marked = (
        pixels(lambda painter, rect, look=look: paint_counter(painter, rect, look, DARK, mission().rules))
        for look in (bare, badged)
    )

    def is_covered(x, y):
        patch = (round(8 + 48 * x) - 4, round(8 + 48 * y) - 4, 8, 8)
        return plain.copy(*patch) != marked.copy(*patch)

    assert is_covered(*free_spots(bare)[0])
    assert not any(is_covered(*spot) for spot in free_spots(badged)[:2])
