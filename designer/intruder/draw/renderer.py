"""Draws an Intruder ship as a deck plan."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import QWidget

from designer.canvas.renderer import Renderer, Symbol
from designer.intruder.draw import names, pieces
from designer.intruder.draw.art import paint_die, square_at
from designer.intruder.draw.figures import (
    HALF_HEIGHT,
    HALF_WIDTH,
    STEP,
    DeckFloor,
    DeckLabel,
    Figure,
    Point,
    RoomFigure,
    outline,
    padlock_rect,
    paint_figures,
)
from designer.intruder.draw.legend import legend_of
from designer.intruder.draw.link_figures import LinkFigure
from designer.intruder.draw.pieces import Piece, Token
from designer.intruder.draw.routes import Route, clear_of, exit_dice, routes
from designer.intruder.draw.screen_cache import ScreenCache
from engine.intruder.rules.view import IntruderView
from engine.intruder.scenario import ship, wording
from engine.intruder.scenario.grid import Spot
from engine.intruder.scenario.layout import positions
from engine.intruder.scenario.model import Room, Scenario

_EMPTY = QRectF(-STEP, -STEP, 14 * STEP, 8 * STEP)
_SCREEN = ScreenCache()


class ShipRenderer(Renderer[Scenario, IntruderView]):
    """A place is a room's id."""

    UNIT = STEP

    _drawn: tuple[IntruderView | None, list[Figure]] | None = None
    _found: tuple[IntruderView | None, pieces.Contents] | None = None

    @cached_property
    def rooms(self) -> dict[str, Room]:
        return {room.id: room for room in reversed(self.scenario.rooms)}

    @cached_property
    def spots(self) -> dict[str, Spot]:
        return positions(self.scenario)

    @cached_property
    def centres(self) -> dict[str, Point]:
        return {room: (x * STEP, y * STEP) for room, (x, y) in self.spots.items()}

    @cached_property
    def routes(self) -> dict[int, Route]:
        return routes(self.scenario.links, self.centres)

    @cached_property
    def ways(self) -> dict[str, dict[str, Route]]:
        """From each room, the route to each that is linked to it."""
        ways: dict[str, dict[str, Route]] = defaultdict(dict)
        for index, route in self.routes.items():
            one, other = self.scenario.links[index].between
            ways[one].setdefault(other, route)
            ways[other].setdefault(one, route[::-1])
        return ways

    @cached_property
    def exits(self) -> dict[str, ship.Exits]:
        return ship.exit_tables(self.scenario)

    @cached_property
    def decks(self) -> dict[DeckLabel, list[DeckFloor]]:
        """Each label stands over its deck's top left room."""
        decks = {}
        for number, (title, rooms) in enumerate(ship.decks(self.scenario).items()):
            floors = [DeckFloor(*self.centres[room], number) for room in rooms]
            decks[DeckLabel(*min(floors, key=lambda floor: (floor.y, floor.x)), title)] = floors
        return decks

    def bounds(self) -> QRectF:
        if not self.centres:
            return _EMPTY
        bends = [point for route in self.routes.values() for point in route[1:-1]]
        xs, ys = zip(*self.centres.values(), strict=True)
        area = QRectF(QPointF(min(xs) - STEP, min(ys) - STEP), QPointF(max(xs) + STEP, max(ys) + STEP))
        for x, y in bends:
            area = area.united(square_at(x, y, 24))
        for label in self.decks:
            area = area.united(label.rect())
        return area

    def places(self) -> Sequence[str]:
        return list(self.centres)

    def centre(self, place: str) -> QPointF:
        return QPointF(*self.centres.get(place, (0, 0)))

    def shape(self, place: str) -> QPainterPath:
        if place not in self.centres:
            return QPainterPath()
        return outline(self.rooms[place].kind).translated(*self.centres[place])

    def place_at(self, point: QPointF) -> str | None:
        at_x, at_y = point.x(), point.y()
        for room, (x, y) in self.centres.items():
            if abs(x - at_x) <= HALF_WIDTH and abs(y - at_y) <= HALF_HEIGHT:
                return room
        return None

    def link_at(self, point: QPointF, reach: float = 16) -> int | None:
        """The index of the nearest link within `reach`."""
        here = complex(point.x(), point.y())
        nearest = None
        for index, route in self.routes.items():
            for start, end in pairwise(complex(*corner) for corner in route):
                share = min(1.0, max(0.0, ((here - start) / (end - start or 1)).real))
                if (distance := abs(start + (end - start) * share - here)) < reach:
                    nearest, reach = index, distance
        return nearest

    # Pieces

    def contents(self, position: IntruderView | None) -> pieces.Contents:
        if self._found is None or self._found[0] is not position:
            found = pieces.in_play(self.scenario.rules, position) if position else pieces.set_up(self.scenario)
            self._found = (position, found)
        return self._found[1]

    def tokens(self, place: str, position: IntruderView | None = None) -> tuple[Token, ...]:
        return pieces.arranged(tuple(self.contents(position).get(place, ())))

    def squares(self, place: str, position: IntruderView | None = None) -> Iterator[tuple[Piece, QRectF]]:
        """Each piece in a room, and where it lies."""
        if place in self.centres:
            x, y = self.centres[place]
            for token in self.tokens(place, position):
                yield token.piece, square_at(x + token.x, y + token.y, token.side)

    def piece_at(self, point: QPointF, position: IntruderView | None = None) -> Piece | None:
        lying = self.squares(self.place_at(point) or "", position)
        under = {
            (square.center() - point).manhattanLength(): piece
            for piece, square in lying
            if piece.keys and square.contains(point)
        }
        return under[min(under)] if under else None

    # Painting

    def _figures(self, position: IntruderView | None, contents: pieces.Contents) -> list[Figure]:
        locks = {
            room: "locked" if position is None or room in position["locked"] else "unlocked"
            for room in ship.locked_rooms(self.scenario)
        }
        notes = {
            room: ", ".join(self._work_note(item, turns) for item, turns in work.items() if turns)
            for room, work in (position["work"] if position else {}).items()
        }
        launched = position["launched"] if position else []
        notes |= dict.fromkeys(launched, "launched")
        states = (
            {index: link.state for index, link in enumerate(self.scenario.links)}
            if position is None
            else {each["link"]: each["state"] for each in position.get("links", ())}
        )
        figures: list[Figure] = [floor for floors in self.decks.values() for floor in floors]
        for index, route in self.routes.items():
            link = self.scenario.links[index]
            is_barred = "locked" in map(locks.get, link.between)
            figures.append(LinkFigure(route, link.kind, is_barred, states.get(index, "open"), link.one_way))
        figures += self.decks
        for place, (x, y) in self.centres.items():
            room = self.rooms[place]
            tokens = pieces.arranged(tuple(contents[place])) if place in contents else ()
            lock, note = locks.get(place, ""), notes.get(place, "")
            figures.append(RoomFigure(x, y, room.kind, room.title, lock, tokens, note, place in launched))
        return figures

    def _work_note(self, item: str, turns: int) -> str:
        rules = self.scenario.rules
        return f"{wording.item_noun(rules, item)[:5].strip()} {turns}/{rules.work_for(item)[0]}"

    def paint(self, painter: QPainter, exposed: QRectF, position: IntruderView | None = None) -> None:
        if self._drawn is None or self._drawn[0] is not position:
            self._drawn = (position, self._figures(position, self.contents(position)))
        if _is_map_view(painter, exposed):
            _SCREEN.paint(painter, self._drawn[1], self.theme)
        else:
            paint_figures(painter, self._drawn[1], exposed, self.theme, _detail(painter))

    def label_rects(self) -> Sequence[QRectF]:
        return [
            figure.name_rect() for figure in self._figures(None, self.contents(None)) if isinstance(figure, RoomFigure)
        ]

    @cached_property
    def _board(self) -> list[Figure]:
        figures = self._figures(None, {})
        return [each._replace(is_printed=True) if isinstance(each, RoomFigure) else each for each in figures]

    def paint_board(self, painter: QPainter, exposed: QRectF) -> None:
        paint_figures(painter, self._board, exposed, self.theme, 1)
        self.paint_exits(painter, exposed)

    @cached_property
    def locks(self) -> list[QRectF]:
        """The padlocks of rooms, and the plates of links."""
        links = (each for each in self._board if isinstance(each, LinkFigure))
        rooms = (padlock_rect(each.x, each.y) for each in self._board if isinstance(each, RoomFigure) and each.lock)
        return [*rooms, *(link.plate_rect() for link in links if link.one_way or link.state != "open")]

    def dice(self, place: str, side: float, *, beside: bool = False) -> dict[int, QRectF]:
        """Where each of a room's six exits is drawn."""
        dice = exit_dice(self.centres[place], self.exits[place], self.ways[place], side, beside=beside)
        return clear_of(dice, list(filter(square_at(*self.centres[place], 5 * STEP).intersects, self.locks)))

    def paint_exits(self, painter: QPainter, exposed: QRectF, skip: str | None = None) -> None:
        """Every room's exits, as small dice on the right of the way out. A face that is not shown stays."""
        near = exposed.adjusted(-2 * STEP, -2 * STEP, 2 * STEP, 2 * STEP)
        for place, centre in self.centres.items():
            if place != skip and near.contains(*centre):
                for face, square in self.dice(place, 14, beside=True).items():
                    if self.exits[place][face - 1]:
                        paint_die(painter, square, face, self.theme.text, self.theme.field)

    # Words

    def describe(self, place: str, position: IntruderView | None = None) -> str:
        room = self.rooms.get(place)
        if room is None:
            return ""
        kind = names.ROOM_KINDS[room.kind]
        heading = room.title if kind.lower() in room.title.lower() else f"{room.title} ({kind.lower()})"
        if place in ship.locked_rooms(self.scenario):
            heading += ", locked" if position is None or place in position["locked"] else ", unlocked"
        heading += f" · {room.deck}" if room.deck else ""
        lines = [self.describe_piece(piece, position) for piece in self.contents(position).get(place, [])]
        lines += pieces.belongings(self.scenario.rules, position, place) if position else []
        return "\n".join([heading, *lines[:16], *[f"and {len(lines) - 16} more"] * (len(lines) > 16)])

    def describe_piece(self, piece: Piece, position: IntruderView | None) -> str:
        look, key, scenario, rules = piece.look, piece.keys[0], self.scenario, self.scenario.rules
        if look.family == "item":
            item = key if isinstance(key, str) else scenario.items[key].kind
            return f"Lying here: {names.item_list(rules, [item] * look.number)}"
        if look.family == "counter":
            kind = names.COUNTERS[look.kind] + (f" {key}" if position else "")
            name = position["counters"][str(key)].get("name") if position else scenario.counters[int(key)].name
            wounds = names.counted(look.wounds, "wound") + " if it is the Intruder" * (not look.kind)
            notes = [name, kind, "" if look.face_up else "face down", look.control, wounds if look.wounds else ""]
            return ", ".join(filter(None, notes))
        member = pieces.people(scenario, position)[str(key)] if position else scenario.crew[int(key)]
        held = list(Counter(position["crew"][member.id]["items"]).elements() if position else member.items)
        return wording.person_title(rules, member) + (f": {names.item_list(rules, held)}" if held else "")

    def legend(self) -> Sequence[Symbol]:
        return legend_of(self.scenario, self.theme)


def _is_map_view(painter: QPainter, exposed: QRectF) -> bool:
    """The map is to fill a widget, so the widget's last picture can be used again."""
    device = painter.device()
    if not isinstance(device, QWidget):
        return False
    return painter.worldTransform().mapRect(exposed).adjusted(-2, -2, 2, 2).contains(QRectF(device.rect()))


def _detail(painter: QPainter) -> float:
    """A picture made of pixels leaves out what is too small to see. Paper and SVG keep everything."""
    engine = painter.paintEngine()
    if engine.type() != engine.Type.Raster:
        return 1
    return abs(painter.deviceTransform().determinant()) ** 0.5  # type: ignore[no-any-return]


PART = ShipRenderer
