from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from designer.base.theme import DARK, INK_SAVING, LIGHT, PAPER
from designer.canvas.renderer import renderer_for
from designer.canvas.view import MapView
from designer.intruder.draw.art import Look, icon_of
from designer.intruder.draw.renderer import ShipRenderer
from engine.formats.native.scenario_file import load_scenario
from engine.intruder.edits import pieces
from engine.intruder.edits.moving import Lifted
from engine.intruder.scenario.kinds import ItemIcon, RoleIcon
from engine.intruder.scenario.model import Counter, Link, Room, Scenario
from engine.intruder.scenario.terms import CounterKind, RoomKind

pytestmark = pytest.mark.usefixtures("qapp")
STATION = load_scenario("intruder/halcyon-station")
SIZE = QSize(600, 340)


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


@pytest.mark.parametrize("theme", [DARK, LIGHT, PAPER, INK_SAVING], ids=lambda theme: theme.name)
def test_no_two_symbols_look_alike_even_without_colour(theme):
    subjects = [
        *get_args(RoomKind),
        *(Look("crew", role) for role in get_args(RoleIcon)),
        *(Look("item", kind) for kind in get_args(ItemIcon)),
        *(Look("counter", kind) for kind in get_args(CounterKind)),
        *(Look("counter", "intruder", control=control) for control in ("caged", "asleep", "prodded")),
        Look("counter", "", face_up=False),
    ]
    greys = [
        pixels(icon_of(one, theme).pixmap(48).toImage().convertToFormat(QImage.Format.Format_Grayscale8))
        for one in subjects
    ]
    assert all((abs(one - other) > 24).mean() > 0.01 for one, other in combinations(greys, 2))


def test_a_face_down_counter_keeps_its_secret_from_the_players():
    def seen(kind, secrets):
        plan = renderer_for(
            STATION.replace(counters=(Counter(room="hub", kind=kind),)), DARK, "designer" if secrets else "players"
        )
        return plan.picture(SIZE), plan.describe("hub")

    assert seen("intruder", False) == seen("dummy", False)
    assert seen("intruder", True)[0] != seen("dummy", True)[0]


def test_every_piece_of_a_crowded_room_can_be_pointed_at():
    ship = pieces.add_counter(pieces.add_whole_crew(STATION, "hub"), "hub")
    plan = ShipRenderer(ship, DARK)
    lying = list(plan.squares("hub"))
    assert len(lying) == 10
    assert all(plan.piece_at(square.center()) == piece for piece, square in lying)
    for _ in range(5):
        ship = pieces.add_whole_crew(ship, "hub")
    stacks = [token.piece for token in ShipRenderer(ship, DARK).tokens("hub")]
    assert [len(stack.keys) for stack in stacks] == [1, 18, 18, 18]


@pytest.mark.parametrize("count", range(1, 14))
def test_pieces_stay_within_their_room(count):
    crew = tuple(STATION.crew[0].replace(id=f"c{number}", room="hub") for number in range(count))
    plan = ShipRenderer(STATION.replace(crew=crew), DARK)
    assert all(plan.shape("hub").boundingRect().contains(square) for _, square in plan.squares("hub"))


@pytest.mark.parametrize(("side", "beside"), [(14, True), (21, False), (27, False)])
def test_exit_dice_cover_no_lock(side, beside):
    links = (STATION.links[0].replace(state="locked"), *STATION.links[1:])
    plan = ShipRenderer(STATION.replace(links=links), DARK)
    dice = [die for room in plan.places() for die in plan.dice(room, side, beside=beside).values()]
    assert len(plan.locks) == 4 and not any(die.intersects(lock) for die in dice for lock in plan.locks)


def test_the_key_explains_the_red_door():
    assert "Door of a locked room" in [symbol.title for symbol in ShipRenderer(STATION, DARK).legend()]


def test_a_link_bends_round_a_room_in_its_way():
    ship = Scenario(rooms=[Room(id=f"r{x}", at=(x, 0)) for x in (0, 2, 4)], links=[Link(between=("r0", "r4"))])
    plan = ShipRenderer(ship, DARK)
    beside = plan.centre("r2") + QPointF(0, plan.UNIT)
    assert (plan.link_at(plan.centre("r2")), plan.link_at(beside), plan.place_at(beside)) == (None, 0, None)


def test_a_ship_with_errors_is_still_drawn():
    ship = STATION.replace(rooms=(*STATION.rooms[3:], Room(id="hub", exits=("gone",)), Room(id="new", name="<b>" * 60)))
    plan = ShipRenderer(ship, LIGHT)
    assert plan.picture(SIZE) != ShipRenderer(Scenario(), LIGHT).picture(SIZE)
    assert plan.place_at(plan.centre("new")) == "new"
    assert plan.shape("sensors").isEmpty()


def test_print_is_all_vectors(tmp_path):
    svg, plan = QSvgGenerator(), ShipRenderer(STATION, PAPER)
    svg.setFileName(str(tmp_path / "ship.svg"))
    with QPainter(svg) as painter:
        painter.scale(0.1, 0.1)
        plan.paint_board(painter, plan.bounds())
        plan.paint(painter, plan.bounds())
        for symbol in plan.legend():
            symbol.paint(painter, QRectF(0, 0, 20, 20))
    text = (tmp_path / "ship.svg").read_text()
    assert text.count("Hydroponics") == 2
    assert "<image" not in text


def test_the_screen_after_a_drag_and_a_pan_is_what_a_fresh_repaint_gives(qtbot):
    view = MapView(ShipRenderer(STATION, DARK))
    qtbot.addWidget(view)
    view.resize(SIZE)
    view.look_at(view.renderer.centre("hub"), 0.6)
    first = view.grab().toImage()
    moved = Lifted(STATION, ["stores", "reactor"]).moved((-2, 2))
    view.set_renderer(ShipRenderer(moved, DARK))
    view.grab()
    view.pan_by(QPoint(37, -23))
    patched = view.grab().toImage()
    view.set_renderer(ShipRenderer(moved, LIGHT))
    view.grab()
    view.set_renderer(ShipRenderer(moved, DARK))
    assert patched != first
    assert (abs(pixels(patched) - pixels(view.grab().toImage())) > 40).mean() < 0.0005
