"""Draws a Stealers scenario as a deck plan."""

from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from designer.base.text import one_line
from designer.canvas.renderer import Renderer, Symbol
from designer.canvas.rulers import Grid
from designer.stealers.draw.art import UNIT, paint_area, paint_tag, part_of, pixel_scale, rect_of, square_at
from designer.stealers.draw.counters import compass, counter_of, describe_counter, paint_counter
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
from designer.stealers.draw.furnishings import Furnishings, paint_lock, paint_object
from designer.stealers.draw.legend import legend_of
from designer.stealers.draw.name_tags import LABEL_SIZE, NAME_SIZE, NameTag, TagPlacer, squares_under
from engine.core.expansion import triggers_of
from engine.stealers.edits.geometry import beyond, turned
from engine.stealers.edits.pieces import undeployed
from engine.stealers.edits.rows import door_angle, doors_of
from engine.stealers.rules.view import ObjectView, PieceLook, StealersView
from engine.stealers.scenario.model import Label, Region, StealersScenario
from engine.stealers.scenario.squares import AHEAD, CLOSED_DOOR, WALL, Square, lurking_place, place_of, square_of

_EMPTY_BOARD = QRectF(0, 0, 24 * UNIT, 14 * UNIT)


def _for_page(painter: QPainter, squares: Sequence[Square], near: QRectF) -> Sequence[Square]:
    """A page of a PDF stores all that is drawn on it, even what is clipped away, so it gets only what is near."""
    if pixel_scale(painter) is not None:
        return squares
    (left, top), (right, bottom) = square_at(near.topLeft()), square_at(near.bottomRight())
    return [(x, y) for x, y in squares if left <= x <= right and top <= y <= bottom]


class Layout(NamedTuple):
    """What is drawn of a view, or of the set-up."""

    pieces: Mapping[str, PieceLook]
    lurking: Mapping[str, Sequence[PieceLook]]
    doors: Mapping[str, str]
    flames: Collection[str]
    shut: Collection[str]
    objects: Mapping[str, ObjectView]
    locked: Collection[str]
    locked_exits: Collection[str]
    consoles: Collection[str] | None = None  # those that can be used now, in a game


class StealersRenderer(Renderer[StealersScenario, StealersView]):
    """A place is a square (`3,4`) or a lurking area (`@A`)."""

    @cached_property
    def bays(self) -> dict[str, Bay]:
        return bays_of(self.scenario)

    @cached_property
    def furnishings(self) -> Furnishings:
        return Furnishings(self.scenario, self.theme)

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
    def set_up(self) -> Layout:
        """Before anything is deployed or drawn."""
        pieces: dict[str, PieceLook] = {}
        lurking: dict[str, list[PieceLook]] = {}
        for piece in self.scenario.pieces:
            counter = counter_of(piece, self.scenario.rules)
            if piece.at is not None:
                pieces[place_of(piece.at)] = counter
            elif piece.entry:
                counter.pop("facing", None)
                lurking.setdefault(piece.entry, []).append(counter)
        doors = {place_of(square): state for square, state in self.doors.items()}
        objects, locked = self.furnishings.at_the_start, set(map(place_of, self.scenario.locked_doors))
        for name, seen in objects.items():
            if seen["is"] == "carried" and seen["at"] in pieces:
                pieces[seen["at"]]["carries"] = name
        shut = [entry.id for entry in self.scenario.entries if entry.shut]
        locked_exits = [place_of(way.at) for way in self.scenario.exits if way.locked]
        return Layout(pieces, lurking, doors, (), shut, objects, locked, locked_exits)

    def _layout(self, position: StealersView | None) -> Layout:
        if position is None:
            return self.set_up
        return Layout(
            position["pieces"],
            position["lurking"],
            position["doors"],
            position["flames"],
            position["shut"],
            position["objects"],
            position["locked"],
            position["locked_exits"],
            position["consoles"],
        )

    def grid(self) -> Grid | None:
        floor = deck_of(self.scenario.rows, (0, 0)).extent
        (left, top), (right, bottom) = square_at(floor.topLeft()), square_at(floor.bottomRight())
        return None if floor.isEmpty() else Grid(range(left, right), range(top, bottom))

    def bounds(self) -> QRectF:
        return QRectF(self._bounds)

    @cached_property
    def _bounds(self) -> QRectF:
        area = QRectF(deck_of(self.scenario.rows, (0, 0)).extent)
        for bay in self.bays.values():
            area |= bay.rect()
        for way in self.scenario.exits:
            area |= rect_of(beyond(way.at, way.side))
        for piece in self.scenario.pieces:
            if piece.at is not None:
                area |= rect_of(piece.at)
        for rect in self.label_rects():
            area |= rect
        margin = HULL + 3
        return QRectF(_EMPTY_BOARD) if area.isEmpty() else area.adjusted(-margin, -margin, margin, margin)

    # Painting

    def paint(self, painter: QPainter, exposed: QRectF, position: StealersView | None = None) -> None:
        shown = self._layout(position)
        painter.save()
        self._paint_fixed(painter, exposed, shown, counting=position is None)
        for place in shown.flames:
            paint_flames(painter, self.rect(place), self.theme)
        ghosts = self._ghosts if position is None else {}
        self._paint_ghosts(painter, ghosts)
        self.paint_standing(painter, exposed, shown, ghosts)
        for entry, queue in shown.lurking.items():
            if bay := self.bays.get(entry):
                for index, counter in enumerate(queue):
                    self.paint_piece(painter, bay.slot(index, len(queue)), {**counter, "facing": turned(bay.side, 2)})
        painter.restore()

    def paint_board(self, painter: QPainter, exposed: QRectF) -> None:
        painter.save()
        self._paint_fixed(painter, exposed, self.set_up._replace(pieces={}), counting=False)
        painter.restore()

    def paint_standing(
        self, painter: QPainter, exposed: QRectF, shown: Layout, ghosts: Mapping[str, PieceLook] | None = None
    ) -> None:
        """The pieces and objects alone, for an overlay that has tinted the floor over them."""
        for place, counter in shown.pieces.items():
            if exposed.intersects(rect := self.rect(place)):
                self.paint_piece(painter, rect, counter)
        near = exposed.adjusted(-UNIT, -UNIT, UNIT, UNIT)
        self.furnishings.paint_over(painter, near, shown.objects, {**(ghosts or {}), **shown.pieces})

    def paint_piece(self, painter: QPainter, rect: QRectF, counter: PieceLook, *, angle: float | None = None) -> None:
        """One counter, anywhere and at any size. See `paint_counter`."""
        marking = self.scenario.marking_of(counter.get("squad"))
        paint_counter(painter, rect, counter, self.theme, self.scenario.rules, angle=angle, marking=marking)
        if load := self.furnishings.by_id.get(counter.get("carries", "")):  # on the right shoulder
            dx, dy = AHEAD[counter.get("facing", "N")]
            paint_object(painter, part_of(rect, 0.5 + 0.3 * (dx - dy), 0.5 + 0.3 * (dy + dx), 0.62), load, self.theme)

    def _paint_fixed(self, painter: QPainter, exposed: QRectF, shown: Layout, *, counting: bool) -> None:
        """Words go on before doors, exits and entry points, so that they can hide none."""
        scenario, theme, near = self.scenario, self.theme, exposed.adjusted(-UNIT, -UNIT, UNIT, UNIT)
        paint_deck(painter, exposed, scenario.rows, self.seams, theme)
        opacity = 0 if theme.saves_ink else 0.16
        for zone in scenario.zones:
            paint_area(painter, _for_page(painter, zone.squares, near), theme.sides[0], opacity, 2, dashed=True)
        for region in scenario.regions:
            paint_area(painter, _for_page(painter, region.squares, near), self._colour_of(region), opacity, 2)
        self._paint_words(painter, near, counting=counting)
        for name, square in self._marked.items():
            if near.intersects(rect := rect_of(square)):
                paint_marker(painter, rect, self._markers[name], theme)
        states, alike = shown.doors, defaultdict(list)
        for square in self.doors:
            if exposed.intersects(rect := rect_of(square)):
                alike[states.get(place_of(square), "broken"), door_angle(scenario, square)].append(rect)
        for (state, angle), rects in alike.items():
            paint_doors(painter, rects, state, theme, angle)
        for place in shown.locked:
            if place in states and near.intersects(rect := self.rect(place)):
                paint_lock(painter, rect, theme)
        self.furnishings.paint_fixed(painter, near, shown.consoles, shown.pieces)
        for way in scenario.exits:
            if near.intersects(rect_of(way.at)):
                paint_exit(painter, way.at, way.side, theme, locked=place_of(way.at) in shown.locked_exits)
        for entry in scenario.entries:
            if exposed.intersects(self.bays[entry.id].rect().adjusted(-12, -12, 12, 12)):
                self.bays[entry.id].paint(painter, entry.id, theme, shut=entry.id in shown.shut)

    def _colour_of(self, region: Region) -> str:
        return self.theme.fire if self._markers.get(region.name) == "flame" else self.theme.good

    @cached_property
    def _ghosts(self) -> dict[str, PieceLook]:
        """Marines who have yet to be deployed stand in their zone, half transparent."""
        waiting = {place_of(square): self.scenario.pieces[index] for square, index in undeployed(self.scenario).items()}
        return {place: {"kind": piece.kind, "squad": piece.squad or ""} for place, piece in waiting.items()}

    def _paint_ghosts(self, painter: QPainter, ghosts: Mapping[str, PieceLook]) -> None:
        painter.save()
        painter.setOpacity(painter.opacity() * 0.5)
        for place, ghost in ghosts.items():
            self.paint_piece(painter, self.rect(place).adjusted(5, 5, -5, -5), ghost)
        painter.restore()

    @cached_property
    def _markers(self) -> dict[str, str]:
        return markers_of(triggers_of(self.scenario))

    @cached_property
    def _marked(self) -> dict[str, Square]:
        """Where each region that an objective turns on has its emblem."""
        return {r.name: middle_of(r.squares) for r in self.scenario.regions if r.squares and r.name in self._markers}

    def _taken(self) -> Iterator[Square]:
        """The squares that no label or name tag may cover, besides doors."""
        scenario = self.scenario
        yield from (piece.at for piece in scenario.pieces if piece.at is not None)
        yield from undeployed(scenario)
        yield from self._marked.values()
        yield from self.furnishings.fixed_squares()
        yield from (thing.at for thing in scenario.objects if thing.at is not None)
        for way in scenario.exits:
            yield from (way.at, beyond(way.at, way.side))
        for bay in self.bays.values():
            yield from (bay.at, *squares_under(bay.rect()))

    @cached_property
    def labels(self) -> dict[Label, QRectF]:
        placer = TagPlacer(self.scenario, self._taken() if self.scenario.labels else ())
        return {label: placer.place_label(label) for label in dict.fromkeys(self.scenario.labels)}

    @cached_property
    def _name_tags(self) -> list[NameTag]:
        scenario, tags = self.scenario, []
        taken = chain(self._taken(), *map(squares_under, self.labels.values()))
        placer = TagPlacer(scenario, taken if scenario.regions or scenario.zones else ())
        waiting = Tally(piece.zone for piece in scenario.pieces if piece.at is None)
        for region in scenario.regions:
            if region.squares:
                text, colour = one_line(region.name), self._colour_of(region)
                tags.append(NameTag("region", region.name, placer.place(region, text, above=True), text, colour))
        for zone in scenario.zones:
            if zone.squares:
                text = one_line(zone.name) + (f" · {waiting[zone.name]} to deploy" if waiting[zone.name] else "")
                tags.append(
                    NameTag("zone", zone.name, placer.place(zone, text, above=False), text, self.theme.sides[0])
                )
        return tags

    def name_tags(self, *, counting: bool = True) -> list[NameTag]:
        """With `counting`, a zone's tag says how many Marines are to be deployed in it."""
        return self._name_tags if counting else [tag._replace(text=one_line(tag.name)) for tag in self._name_tags]

    def label_rects(self) -> list[QRectF]:
        return [*(tag.rect() for tag in self._name_tags), *self.labels.values()]

    def _paint_words(self, painter: QPainter, near: QRectF, *, counting: bool) -> None:
        for tag in self.name_tags(counting=counting):
            if near.intersects(tag.rect()):
                paint_tag(painter, tag.centre, tag.text, tag.colour, self.theme.space, NAME_SIZE)
        for label, rect in self.labels.items():
            if near.intersects(rect):
                paint_tag(painter, rect.center(), one_line(label.text), self.theme.muted, self.theme.space, LABEL_SIZE)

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

    def describe(self, place: str, position: StealersView | None = None) -> str:
        shown, scenario = self._layout(position), self.scenario
        if (square := square_of(place)) is None:
            queue = shown.lurking.get(place[1:], ())
            lurkers = [f"{number}. {describe_counter(counter)}" for number, counter in enumerate(queue, 1)]
            return "\n".join([f"Lurking area of entry point {place[1:]}", *(lurkers or ["Nothing lurks here"])])
        lines = [f"Square {place}"]
        if counter := shown.pieces.get(place):
            lines.append(describe_counter(counter))
        if square in self.doors:
            lines.append(f"Door, {shown.doors.get(place, 'destroyed')}" + " and locked" * (place in shown.locked))
        lines += self.furnishings.describe(square, shown.objects)
        if place in shown.flames:
            lines.append("Burning")
        lines += [f"Entry point {entry.id}" for entry in scenario.entries if entry.at == square]
        lines += [
            f"Exit to the {compass(way.side)}" + ", locked" * (place in shown.locked_exits)
            for way in scenario.exits
            if way.at == square
        ]
        lines += [f"Region “{region.name}”" for region in scenario.regions if square in region.squares]
        lines += [
            f"Deployment zone “{zone.name}”"
            + (f", at most {zone.per_section} in each section" if zone.per_section else "")
            for zone in scenario.zones
            if square in zone.squares
        ]
        return "\n".join(lines)

    def legend(self) -> Sequence[Symbol]:
        return legend_of(self.scenario, self.theme)


PART = StealersRenderer
