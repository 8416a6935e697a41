import re
from itertools import product
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPainter

from designer.base.theme import PAPER
from designer.canvas.renderer import renderer_for
from designer.printing.booklet import Booklet
from designer.printing.options import Options
from designer.printing.pictures import map_png, map_svg, thumbnail
from designer.printing.sheets import sheets_for
from designer.printing.tiling import tile_name
from engine.core.errors import DeckplanError
from engine.core.paths import with_value
from engine.formats.native.scenario_file import bundled, load_scenario
from engine.games import all_games
from tests.designer.printing.paper import MM, marks, printed, words
from tests.engine.intruder import generate as ships
from tests.engine.stealers import generate as boards

pytestmark = pytest.mark.usefixtures("qapp")

MISSION, SHIP = load_scenario("stealers/first-contact"), load_scenario("intruder/halcyon-station")
BOTH = pytest.mark.parametrize("scenario", [MISSION, SHIP], ids=["stealers", "intruder"])


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_mission_sheet_is_one_page_on_either_paper(name):
    for paper in ("a4", "letter"):
        assert len(Booklet(load_scenario(name), Options(("mission",), paper)).pages) == 1


@BOTH
@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_every_page_is_the_papers_size_and_in_vectors(scenario, paper, size):
    for page in printed(scenario, paper=paper, square=15).pages:
        assert sorted(float(side) * MM for side in page.mediabox[2:]) == pytest.approx(size, abs=0.15)
        assert not page["/Resources"].get("/XObject")


def test_the_mission_sheet_says_what_the_scenario_holds():
    changed = with_value(with_value(MISSION, "rules.weapons.flamer.ammo", 4), "rules.costs.door", 2)
    text = words(*printed(changed, parts=("mission",), copy="designer").pages)
    expected = [MISSION.briefing.marines, MISSION.briefing.stealers, *(stage.sentence() for stage in MISSION.stages)]
    expected += ["1 flamer with 4 shots", "Ammunition: 4 (normally 6)", "Open or close a door: 2 (normally 1)"]
    expected += ["Closed door", f"{len(list(MISSION.floor()))} squares"]
    for part in expected:
        assert "".join(part.split()) in text.replace(" ", "")


def test_a_long_briefing_runs_on_and_loses_no_word():
    briefing = "\n\n".join(" ".join(f"w{line}x{n}" for n in range(60)) for line in range(40))
    pages = printed(with_value(SHIP, "briefing.crew", briefing), parts=("mission",)).pages
    assert len(pages) > 1
    assert re.findall(r"w\d+x\d+", words(*pages)) == briefing.split()


def test_the_aid_has_the_scenarios_own_numbers_and_marks_their_source():
    text = words(*printed(with_value(SHIP, "rules.stages.2.kills_on", 1), parts=("aid",)).pages).replace(" ", "")
    assert "13‡3‡4†2†522†25†1*3†" in text
    assert "*setbythisscenario" in text
    armed = with_value(MISSION, "rules.weapons", {"bolter": {"dice": 3}})
    assert "Bolter one 1 3* 6" in words(*printed(armed, parts=("aid",)).pages)


@pytest.mark.parametrize(("paper", "square", "overlap"), [("a4", 30, 10), ("letter", 30, 10), ("a4", 25.4, 5)])
def test_tiles_cover_the_board_in_squares_of_the_right_size(paper, square, overlap):
    """Each tile's floor is measured in the PDF, cut at the tile's edge, and laid where the plan says."""
    options = {"parts": ("board",), "paper": paper, "square": square, "overlap": overlap}
    tiling, covered = sheets_for(MISSION, Options(**options)).tiling, []
    for page, tiles in zip(printed(MISSION, **options).pages[1:], tiling.pages, strict=True):
        drawn, windows = marks(page), []
        for tile in tiles:
            assert f"Tile {tile_name(tile.cell)}" in words(page)
            size = tile.squares.size() * square + QSizeF(overlap, overlap)
            size = size.transposed() if tile.placing.turned else size
            at, window = next(
                (at, box)
                for at, (kind, _, box) in enumerate(drawn)
                if kind == "clip"
                and (box.width(), box.height()) == pytest.approx(size.toTuple(), abs=0.03)
                and not any(box.intersects(other) for other in windows)
            )
            windows.append(window)
            assert min(window.left(), window.top(), tiling.paper.width() - window.right()) >= 8
            end = next(n for n in range(at, len(drawn)) if drawn[n][:2] == ("stroke", PAPER.text))  # its cut marks
            floor = [box for kind, colour, box in drawn[at:end] if (kind, colour) == ("fill", PAPER.floor)]
            for x, y in product(range(round(tile.squares.width())), range(round(tile.squares.height()))):
                left, top = (
                    (window.width() - (y + 1) * square, x * square) if tile.placing.turned else (x * square, y * square)
                )
                inner = QRectF(left, top, square, square).adjusted(0.1, 0.1, -0.1, -0.1)
                if any(box.contains(inner.translated(window.topLeft())) for box in floor):
                    covered.append((round(tile.squares.left()) + x, round(tile.squares.top()) + y))
    assert sorted(covered) == sorted(MISSION.floor())


def test_small_tiles_share_a_page():
    tiling = sheets_for(MISSION, Options()).tiling
    areas = [sum(tile.squares.width() * tile.squares.height() for tile in page) for page in tiling.pages]
    assert len(tiling.pages) < len(tiling.tiles) and min(areas) > 9


@BOTH
@pytest.mark.parametrize("pages", [1, 3])
def test_the_board_shrinks_to_fit_so_many_pages(scenario, pages):
    booklet = Booklet(scenario, Options(("board",), board_pages=pages))
    assert len(booklet.sheets.tiling.pages) <= pages and len(booklet.pages) <= pages + (pages > 1)
    larger = sheets_for(scenario, Options(square=booklet.sheets.square + 0.5))
    assert not larger.tiling.fits_on(pages)
    assert sheets_for(scenario, Options(board_pages=99)).square == 30


@BOTH
@pytest.mark.parametrize("overlap", [0, 10, 30])
def test_nothing_that_the_board_draws_is_left_off_its_tiles(scenario, overlap):
    sheets = sheets_for(scenario, Options(overlap=overlap))
    board, bounds, spill = sheets.board, sheets.board.bounds(), overlap / 30
    image = QImage(bounds.size().toSize(), QImage.Format.Format_ARGB32)
    image.fill(0)
    blank = image.copy()
    with QPainter(image) as painter:
        painter.translate(-bounds.topLeft())
        board.paint_board(painter, bounds)
        painter.scale(board.UNIT, board.UNIT)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
        for tile in sheets.tiling.tiles:
            painter.fillRect(tile.squares.adjusted(-0.03, -0.03, spill + 0.03, spill + 0.03), "black")
    assert image == blank


def test_a_board_that_cannot_fit_says_how_many_pages_it_needs():
    with pytest.raises(DeckplanError, match=r"needs \d pages"):
        Booklet(MISSION.replace(rows=("." * 250,) * 16), Options(("board",), board_pages=1))


def test_every_room_is_on_a_tile():
    text = words(*printed(SHIP, parts=("board",)).pages[1:]).replace(" ", "")
    assert all(room.title.replace(" ", "") in text for room in SHIP.rooms)


def test_tiles_are_named_as_cells_are():
    assert [tile_name(tile) for tile in ((0, 0), (25, 1), (26, 11))] == ["A1", "Z2", "AA12"]


@BOTH
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_counters_back_lies_behind_its_front(scenario, paper):
    front, back = printed(scenario, parts=("counters",), paper=paper).pages[:2]
    pitch = round(30 * sheets_for(scenario, Options()).TOKEN_SHARE) + 2
    fronts, backs = (
        [(colour, box) for kind, colour, box in marks(page) if kind == "fill" and abs(box.width() - pitch) < 0.02]
        for page in (front, back)
    )
    assert len(fronts) == len(backs) > 40
    for (colour, one), (other_colour, other) in zip(fronts, backs, strict=True):
        assert one.left() + other.right() == pytest.approx(float(front.mediabox.width) * MM, abs=0.03)
        assert one.top() == pytest.approx(other.top())
        assert colour == other_colour or scenario is SHIP  # a power's back has a colour of its own


def test_the_counters_are_the_scenarios_own():
    tokens = sheets_for(with_value(MISSION, "blips.bag", {"1": 2, "4": 3}), Options()).tokens()
    counts = {(token.front.caption, token.back.caption): token.count for token in tokens if token.count}
    assert {back: n for (front, back), n in counts.items() if front == "Blip"} == {"Hides 1": 2, "Hides 4": 3}
    assert counts["Closed", "Destroyed"] == len(list(MISSION.doors()))
    assert counts["Marine", "On overwatch"] == sum(piece.kind == "marine" for piece in MISSION.pieces)


def secret_mission(value):
    blips = [{"kind": "blip", "at": [12, 4], "value": value}, {"kind": "blip", "entry": "A", "value": value}]
    arrival = {"name": "more", "effects": [{"do": "bring-in", "kind": "blip", "entry": "B", "value": value}]}
    return with_value(with_value(MISSION, "pieces", blips), "objectives", [arrival]).replace(notes=f"note {value}")


def secret_ship(value):
    kind = ("dummy", "intruder", "animal")[value]
    arrival = {"name": "more", "effects": [{"do": "bring-counter", "room": "lab", "kind": kind}]}
    ship = with_value(SHIP, "counters.0", {"room": "sensors", "kind": kind})
    return with_value(ship, "objectives", [arrival]).replace(notes=f"note {value}")


@pytest.mark.parametrize("make", [secret_mission, secret_ship])
def test_the_players_open_pages_are_the_same_whatever_the_secrets(make):
    one, other = make(1), make(2)
    open_pages = Options(("mission", "aid", "counters", "board"), square=15)
    assert Booklet(one, open_pages).pdf() == Booklet(other, open_pages).pdf()
    assert thumbnail(one) == thumbnail(other)
    for part in ("mission", "counters"):
        options = Options((part,), copy="designer")
        assert Booklet(one, options).pdf() != Booklet(other.replace(notes=one.notes), options).pdf()
    assert "note 1" in words(*printed(one, parts=("mission",), copy="designer").pages)


def test_a_sides_copy_has_only_what_that_side_knows():
    marines, stealers = (
        words(*printed(secret_mission(2), parts=("mission",), copy=c).pages) for c in ("marines", "stealers")
    )
    for own, other, text in (
        (marines, stealers, MISSION.briefing.marines),
        (stealers, marines, MISSION.briefing.stealers),
    ):
        assert text[:20] in own
        assert text[:20] not in other
    assert "Secret values" in stealers
    assert "Secret values" not in marines
    assert "note 2" not in marines + stealers


@pytest.mark.parametrize("title", ["Épave à la dérive", "幽霊船", "<b>Fire & steel</b>", "=1+1 / (2\\"])
def test_awkward_titles_stay_text(title):
    scenario = MISSION.replace(title=title)
    pdf = printed(scenario, parts=("mission",))
    assert pdf.metadata.title == title
    assert pdf.metadata.creation_date is pdf.xmp_metadata is None
    assert "Mission sheet" in pdf.pages[0].extract_text()  # with a space, where Qt says a tab
    if title.isascii():  # other letters need a font that has them
        assert title in words(*pdf.pages)
    assert ElementTree.fromstring(map_svg(renderer_for(scenario, PAPER))).findtext("{*}title") == title


@BOTH
def test_the_ink_saving_style_saves_ink(scenario):
    def ink(saving):
        booklet = Booklet(scenario, Options(ink_saving=saving))
        pages = [booklet.picture(n, QSize(150, 150)) for n in range(len(booklet.pages))]
        greys = [page.convertToFormat(QImage.Format.Format_RGBA8888) for page in pages]
        return sum(255 * grey.sizeInBytes() - sum(bytes(grey.constBits())) for grey in greys)

    assert ink(True) < 0.6 * ink(False)


def test_generated_empty_and_faulty_scenarios_print():
    faulty = with_value(MISSION, "pieces", [{"kind": "nobody", "at": [-3, 90]}, {"kind": "blip"}])
    made = [maker.random_scenario(seed) for maker in (ships, boards) for seed in range(3)]
    for scenario in (*made, faulty, SHIP.replace(rooms=SHIP.rooms[5:]), *(game.new_scenario() for game in all_games())):
        assert Booklet(scenario, Options(copy="designer", square=12)).pdf().startswith(b"%PDF")


def test_a_board_of_absurd_size_is_refused():
    far = with_value(SHIP, "rooms.0.at", [90_000, 0])
    with pytest.raises(DeckplanError, match="leave the board out"):
        Booklet(far, Options(("board",)))


@BOTH
def test_the_map_as_png_and_svg(scenario):
    renderer = renderer_for(scenario, PAPER)
    picture = QImage.fromData(map_png(renderer, 24))
    assert picture.width() == pytest.approx(renderer.bounds().width() / renderer.UNIT * 24 + 32, abs=2)
    assert len({picture.pixel(x, picture.height() // 2) for x in range(picture.width())}) > 5
    drawing = ElementTree.fromstring(map_svg(renderer))
    assert len(drawing.findall(".//{*}path")) > 20
    assert drawing.find(".//{*}image") is None


def test_a_pdf_holds_no_date():
    assert b"Date" not in Booklet(MISSION, Options(("mission",))).pdf()


def test_a_boards_pdf_grows_no_faster_than_its_pages():
    def bytes_a_page(side):
        rows = tuple("." * side if y % 3 == 0 else (".##" * side)[:side] for y in range(side))
        booklet = Booklet(MISSION.replace(rows=rows, sections=(), pieces=()), Options(("board",)))
        return len(booklet.pdf()) / len(booklet.pages)

    assert bytes_a_page(40) < 1.2 * bytes_a_page(19)


def test_the_aid_has_a_track_for_all_that_a_marine_spends():
    kinds = ("flamer", "gunner", "librarian", "marine")
    mission = load_scenario("stealers/first-contact")
    pieces = tuple(piece.replace(kind=kind, name="") for piece, kind in zip(mission.pieces, kinds, strict=False))
    text = words(*printed(mission.replace(pieces=(pieces[0].replace(ammo=3), *pieces[1:])), parts=("aid",)).pages)
    assert "Flamer: flamer shots 3 2 1 " in text and "Librarian: psi 20 19 " in text and "Marine:" not in text
    assert "Gunner: cannon shots after reload 1 10 9 " in text
    refuelled = words(*printed(load_scenario("stealers/long-watch"), parts=("aid",)).pages)
    assert "flamer shots after a refill 6 5 " in refuelled
