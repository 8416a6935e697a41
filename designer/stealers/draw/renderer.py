"""Draws a Stealers scenario as a deck plan."""

from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from designer.base.text import one_line
from designer.canvas.renderer import Position, Renderer, Symbol
from designer.stealers.draw.art import UNIT, paint_area, paint_tag, rect_of, square_at, tag_rect
from designer.stealers.draw.counters import Counter, compass, counter_of, describe_counter, paint_counter
from designer.stealers.draw.deck import HULL, Seams, deck_of, paint_deck, seams_of
from designer.stealers.draw.fittings import (
    Bay,
    bays_of,
    markers_of,
    middle_of,
    paint_doors,
    paint_exit,
    paint_flames,
    paint_marker,
)
from designer.stealers.draw.legend import legend_of
from engine.stealers.edits.geometry import beyond, turned
from engine.stealers.edits.pieces import undeployed
from engine.stealers.edits.rows import door_angle, doors_of
from engine.stealers.edits.selection import AreaKind
from engine.stealers.scenario.model import Label, Region, StealersScenario
from engine.stealers.scenario.squares import CLOSED_DOOR, WALL, Square, lurking_place, place_of, square_of

_EMPTY_BOARD = QRectF(0, 0, 24 * UNIT, 14 * UNIT)
_LABEL_SIZE, _NAME_SIZE = 18.0, 16.0


def label_rect(label: Label) -> QRectF:
    return tag_rect(rect_of(label.at).center(), one_line(label.text), _LABEL_SIZE)


class NameTag(NamedTuple):
    kind: AreaKind
    name: str
    centre: QPointF
    text: str
    colour: str

    def rect(self) -> QRectF:
        return tag_rect(self.centre, self.text, _NAME_SIZE)


class StealersRenderer(Renderer[StealersScenario]):
    """A place is a square (`3,4`) or a lurking area (`@A`)."""

    @cached_property
    def bays(self) -> dict[str, Bay]:
        return bays_of(self.scenario)

    @cached_property
    def seams(self) -> Seams:
        return seams_of(self.scenario.rows, self.scenario.sections)

    def borrow_seams(self, before: StealersScenario, shift: Square) -> None:
        """For a preview of an edit of `before`: finding sections afresh would make a stroke lag on a large board."""
        seams = seams_of(before.rows, before.sections)
        self.seams = seams if before.rows == self.scenario.rows else seams.kept_on(self.scenario.rows, shift)

    def return_seams(self) -> None:
        self.seams = seams_of(self.scenario.rows, self.scenario.sections)

    @cached_property
    def doors(self) -> dict[Square, str]:
        return {square: "closed" if tile == CLOSED_DOOR else "open" for square, tile in doors_of(self.scenario).items()}

    @cached_property
    def set_up(self) -> Position:
        """The scenario as a position, before anything is deployed or drawn."""
        pieces: dict[str, Counter] = {}
        lurking: dict[str, list[Counter]] = {}
        for piece in self.scenario.pieces:
            counter = counter_of(piece, self.scenario.rules, secrets=self.secrets)
            if piece.at is not None:
                pieces[place_of(piece.at)] = counter
            elif piece.entry:
                lurking.setdefault(piece.entry, []).append({**counter, "facing": None})
        doors = {place_of(square): state for square, state in self.doors.items()}
        return {"pieces": pieces, "lurking": lurking, "doors": doors}

    def bounds(self) -> QRectF:
        area = QRectF(deck_of(self.scenario.rows, (0, 0)).extent)
        for bay in self.bays.values():
            area |= bay.rect()
        for way in self.scenario.exits:
            area |= rect_of(beyond(way.at, way.side))
        for piece in self.scenario.pieces:
            if piece.at is not None:
                area |= rect_of(piece.at)
        for label in self.scenario.labels:
            area |= label_rect(label)
        for tag in self.name_tags():
            area |= tag.rect()
        margin = HULL + 3
        return QRectF(_EMPTY_BOARD) if area.isEmpty() else area.adjusted(-margin, -margin, margin, margin)

    # Painting

    def paint(self, painter: QPainter, exposed: QRectF, position: Position | None = None) -> None:
        shown = self.set_up if position is None else position
        painter.save()
        self._paint_fixed(painter, exposed, shown)
        for place in shown.get("flames", ()):
            paint_flames(painter, self.rect(place), self.theme)
        if position is None:
            self._paint_undeployed(painter)
        self._paint_words(painter, counting=position is None)
        self.paint_standing(painter, exposed, shown)
        for entry, queue in shown.get("lurking", {}).items():
            if bay := self.bays.get(entry):
                for index, counter in enumerate(queue):
                    self.paint_piece(painter, bay.slot(index, len(queue)), {**counter, "facing": turned(bay.side, 2)})
        painter.restore()

    def paint_board(self, painter: QPainter, exposed: QRectF) -> None:
        painter.save()
        self._paint_fixed(painter, exposed, self.set_up)
        self._paint_words(painter, counting=False)
        painter.restore()

    def paint_standing(self, painter: QPainter, exposed: QRectF, position: Position) -> None:
        """The pieces on the board alone, for an overlay that has tinted the floor over them."""
        for place, counter in position.get("pieces", {}).items():
            if exposed.intersects(rect := self.rect(place)):
                self.paint_piece(painter, rect, counter)

    def paint_piece(self, painter: QPainter, rect: QRectF, counter: Counter, *, angle: float | None = None) -> None:
        """One counter, anywhere and at any size. See `paint_counter`."""
        paint_counter(painter, rect, counter, self.theme, self.scenario.rules, angle=angle)

    def _paint_fixed(self, painter: QPainter, exposed: QRectF, position: Position) -> None:
        scenario, theme = self.scenario, self.theme
        paint_deck(painter, exposed, scenario.rows, self.seams, theme)
        for zone in scenario.zones:
            paint_area(painter, zone.squares, theme.sides[0], 0 if theme.saves_ink else 0.16, 2, dashed=True)
        markers = markers_of(scenario.objectives)
        for region in scenario.regions:
            paint_area(painter, region.squares, self._colour_of(region), 0 if theme.saves_ink else 0.16, 2)
            if region.squares and region.name in markers:
                paint_marker(painter, rect_of(middle_of(region.squares)), markers[region.name], theme)
        states, alike = position.get("doors", {}), defaultdict(list)
        for square in self.doors:
            if exposed.intersects(rect := rect_of(square)):
                alike[states.get(place_of(square), "broken"), door_angle(scenario, square)].append(rect)
        for (state, angle), rects in alike.items():
            paint_doors(painter, rects, state, theme, angle)
        for way in scenario.exits:
            paint_exit(painter, way.at, way.side, theme)
        for entry in scenario.entries:
            shut = entry.id in position["shut"] if "shut" in position else entry.shut
            if exposed.intersects(self.bays[entry.id].rect().adjusted(-12, -12, 12, 12)):
                self.bays[entry.id].paint(painter, entry.id, theme, shut=shut)

    def _colour_of(self, region: Region) -> str:
        return self.theme.fire if markers_of(self.scenario.objectives).get(region.name) == "flame" else self.theme.good

    def _paint_undeployed(self, painter: QPainter) -> None:
        """Marines who have yet to be deployed stand in their zone as ghosts."""
        painter.save()
        painter.setOpacity(painter.opacity() * 0.5)
        for square, index in undeployed(self.scenario).items():
            self.paint_piece(
                painter, rect_of(square).adjusted(5, 5, -5, -5), {"kind": self.scenario.pieces[index].kind}
            )
        painter.restore()

    def name_tags(self, *, counting: bool = True) -> Iterator[NameTag]:
        """With `counting`, a zone's tag says how many Marines are to be deployed in it."""
        waiting = Tally(piece.zone for piece in self.scenario.pieces if piece.at is None and counting)
        for region in self.scenario.regions:
            if region.squares:
                centre = self._name_point(region, -1)
                yield NameTag("region", region.name, centre, one_line(region.name), self._colour_of(region))
        for zone in self.scenario.zones:
            if zone.squares:
                text = one_line(zone.name) + (f" · {waiting[zone.name]} to deploy" if waiting[zone.name] else "")
                yield NameTag("zone", zone.name, self._name_point(zone, 1), text, self.theme.sides[0])

    def _name_point(self, region: Region, first: int) -> QPointF:
        """Just outside its top (-1) or bottom (1) edge, whichever hides no floor."""
        points = []
        for step in (first, -first):
            y = step * max(step * y for _, y in region.squares)
            edge = [x for x, row in region.squares if row == y]
            x = (min(edge) + max(edge)) / 2
            hides = self.scenario.tile((round(x), y + step)) != WALL
            points.append((hides, QPointF((x + 0.5) * UNIT, (y + 0.5 + 0.8 * step) * UNIT)))
        return min(points, key=lambda point: point[0])[1]

    def _paint_words(self, painter: QPainter, *, counting: bool) -> None:
        for tag in self.name_tags(counting=counting):
            paint_tag(painter, tag.centre, tag.text, tag.colour, self.theme.space, _NAME_SIZE)
        for label in self.scenario.labels:
            centre = rect_of(label.at).center()
            paint_tag(painter, centre, one_line(label.text), self.theme.muted, self.theme.space, _LABEL_SIZE)

    # Places

    def places(self) -> Sequence[str]:
        return [*map(place_of, self.scenario.floor()), *map(lurking_place, self.bays)]

    def rect(self, place: str) -> QRectF:
        """Of any square, wall or not, or of a lurking area."""
        if (square := square_of(place)) is not None:
            return rect_of(square)
        return self.bays[place[1:]].rect() if place[1:] in self.bays else QRectF()

    def lurker_rect(self, entry: str, index: int, count: int) -> QRectF:
        """Where number `index`, from 0, of a queue of `count` is drawn."""
        return self.bays[entry].slot(index, count)

    def shape(self, place: str) -> QPainterPath:
        path = QPainterPath()
        if not (rect := self.rect(place)).isEmpty():
            path.addRect(rect)
        return path

    def place_at(self, point: QPointF) -> str | None:
        if self.scenario.tile(square := square_at(point)) != WALL:
            return place_of(square)
        return next((lurking_place(name) for name, bay in self.bays.items() if bay.rect().contains(point)), None)

    def describe(self, place: str, position: Position | None = None) -> str:
        shown, scenario = self.set_up if position is None else position, self.scenario
        if (square := square_of(place)) is None:
            queue = shown.get("lurking", {}).get(place[1:], ())
            lurkers = [f"{number}. {describe_counter(counter)}" for number, counter in enumerate(queue, 1)]
            return "\n".join([f"Lurking area of entry point {place[1:]}", *(lurkers or ["Nothing lurks here"])])
        lines = [f"Square {place}"]
        if counter := shown.get("pieces", {}).get(place):
            lines.append(describe_counter(counter))
        if square in self.doors:
            lines.append(f"Door, {shown.get('doors', {}).get(place, 'destroyed')}")
        if place in shown.get("flames", ()):
            lines.append("Burning")
        lines += [f"Entry point {entry.id}" for entry in scenario.entries if entry.at == square]
        lines += [f"Exit to the {compass(way.side)}" for way in scenario.exits if way.at == square]
        lines += [f"Region “{region.name}”" for region in scenario.regions if square in region.squares]
        lines += [f"Deployment zone “{zone.name}”" for zone in scenario.zones if square in zone.squares]
        return "\n".join(lines)

    def legend(self) -> Sequence[Symbol]:
        return legend_of(self.scenario, self.theme)


PART = StealersRenderer
