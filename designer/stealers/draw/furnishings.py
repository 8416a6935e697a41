"""Objects, ladders, consoles and locks. An object's picture goes by what it does, and never by its name."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QIcon, QPainter

from designer.base.text import one_line
from designer.base.theme import Theme, faded
from designer.stealers.draw.art import line_pen, paint_art, paint_tag, part_of, rect_of, tint_of
from designer.stealers.draw.counters import free_spots, painted_icon
from engine.analysis.findings.wording import counted
from engine.core.text import capital, the
from engine.stealers.rules.view import ObjectView, PieceLook
from engine.stealers.scenario.model import Object, StealersScenario
from engine.stealers.scenario.squares import Square, place_of, square_of

OBJECT_TITLES = {
    "object-case": "Object to carry",
    "object-crate": "Object that blocks",
    "object-machine": "Fixed object",
    "object-crawler": "Object that wanders",
}
_CRATE_COLOURS = ("#9a6b3c", "#c99a66")  # on a light floor, and on a dark one
_MOST_STACKED = 3


def object_title(scenario: StealersScenario, name: str) -> str:
    return the(next((thing.name for thing in scenario.objects if thing.id == name), "") or name)


def object_art(thing: Object) -> str:
    if thing.wanders:
        return "object-crawler"
    return "object-crate" if thing.blocks else "object-case" if thing.portable else "object-machine"


def object_traits(thing: Object, hits: int | None) -> list[str]:
    has = {
        "can be carried": thing.portable and not thing.blocks,
        "blocks steps, sight and fire": thing.blocks,
        f"takes {counted(hits or 0, 'hit')}, each on a score of {thing.toughness}": hits,
        f"wanders {counted(thing.wanders, 'step')} a turn": thing.wanders,
    }
    return [words for words, value in has.items() if value]


def hits_left(thing: Object) -> int | None:
    return thing.hits and thing.hits - thing.hits_taken


def paint_object(painter: QPainter, rect: QRectF, thing: Object, theme: Theme, hits: int | None = None) -> None:
    colour = _CRATE_COLOURS[theme.is_dark] if thing.blocks else theme.good
    paint_art(
        painter, part_of(rect, 0.5, 0.5, 0.92 if thing.blocks else 0.78), object_art(thing), tint_of(colour, theme)
    )
    if hits:
        ink = theme.text if hits == thing.hits else theme.error
        paint_tag(painter, part_of(rect, 0.8, 0.8, 0).center(), str(hits), ink, theme.space, rect.width() * 0.25)


def object_icon(thing: Object, theme: Theme) -> QIcon:
    return painted_icon(lambda painter, rect: paint_object(painter, rect, thing, theme))


def ladder_colour(number: int, theme: Theme) -> str:
    colours = (theme.text, theme.fire, theme.sides[0], theme.good, theme.sides[1])
    return colours[(number - 1) % len(colours)]


def paint_ladder(painter: QPainter, rect: QRectF, number: int, theme: Theme) -> None:
    """One end. Both ends bear the same number and colour."""
    colour = ladder_colour(number, theme)
    paint_art(
        painter, part_of(rect, 0.5, 0.5, 0.9), "ladder", tint_of(colour, theme)._replace(teal=colour, olive=theme.space)
    )
    _paint_ladder_number(painter, rect, number, theme, (0.79, 0.79))


def _paint_ladder_number(painter: QPainter, rect: QRectF, number: int, theme: Theme, spot: tuple[float, float]) -> None:
    corner = part_of(rect, *spot, 0).center()
    paint_tag(painter, corner, str(number), ladder_colour(number, theme), theme.space, rect.width() * 0.3)


def paint_console(painter: QPainter, rect: QRectF, theme: Theme, *, is_lit: bool = True) -> None:
    paint_art(painter, part_of(rect, 0.5, 0.5, 0.8), "console", tint_of(theme.good if is_lit else theme.muted, theme))


def paint_lock(painter: QPainter, rect: QRectF, theme: Theme) -> None:
    paint_art(painter, part_of(rect, 0.5, 0.47, 0.56), "lock", tint_of(theme.error, theme))


class Furnishings:
    """Those of one scenario. `objects` arguments are as a view gives them."""

    def __init__(self, scenario: StealersScenario, theme: Theme) -> None:
        self._scenario, self._theme = scenario, theme
        self.by_id = {thing.id: thing for thing in scenario.objects}
        self._consoles = {console.at: console for console in reversed(scenario.consoles()) if console.at}
        self._ladders = {end: number for number, ends in enumerate(scenario.ladders, 1) for end in ends}

    @cached_property
    def at_the_start(self) -> dict[str, ObjectView]:
        seen: dict[str, ObjectView] = {}
        for thing in self._scenario.objects:
            if thing.at is not None:
                seen[thing.id] = {"is": "carried" if thing.carried else "loose", "at": place_of(thing.at)}
                if hits := hits_left(thing):
                    seen[thing.id]["hits"] = hits
        return seen

    def fixed_squares(self) -> set[Square]:
        return {*self._consoles, *self._ladders}

    def paint_fixed(
        self, painter: QPainter, near: QRectF, lit: Collection[str] | None, occupied: Collection[str]
    ) -> None:
        """With no `lit`, every console is. Paper has no lines between a ladder's ends, since it is played on."""
        theme = self._theme
        for number, ends in enumerate(() if theme.is_paper else self._scenario.ladders, 1):
            painter.setPen(line_pen(painter, faded(ladder_colour(number, theme), 0.45), 2, (3, 7)))
            painter.drawLine(QLineF(rect_of(ends[0]).center(), rect_of(ends[1]).center()))
        for square, number in self._ladders.items():
            if place_of(square) not in occupied and near.intersects(rect := rect_of(square)):
                paint_ladder(painter, rect, number, theme)
        for square in self._consoles:
            if near.intersects(rect := rect_of(square)):
                box = part_of(rect, 0.72, 0.28, 0.65) if square in self._ladders else rect
                paint_console(painter, box, theme, is_lit=lit is None or place_of(square) in lit)

    def _loose(self, objects: Mapping[str, ObjectView]) -> dict[Square, list[tuple[Object, int | None]]]:
        stacks = defaultdict(list)
        for name, seen in objects.items():
            if seen["is"] == "loose" and name in self.by_id and (square := square_of(seen.get("at", ""))):
                stacks[square].append((self.by_id[name], seen.get("hits")))
        return stacks

    def paint_over(
        self, painter: QPainter, near: QRectF, objects: Mapping[str, ObjectView], pieces: Mapping[str, PieceLook]
    ) -> None:
        """The loose objects. What a piece stands on peeps out where the piece has no badge."""
        theme, stacks = self._theme, self._loose(objects)
        for square in sorted({*stacks, *self.fixed_squares()}):
            if not near.intersects(rect := rect_of(square)):
                continue
            if (piece := pieces.get(place_of(square))) is not None:
                spots = iter(free_spots(piece))
                if square in self._ladders:
                    _paint_ladder_number(painter, rect, self._ladders[square], theme, next(spots))
                if square in self._consoles:
                    paint_console(painter, part_of(rect, *next(spots), 0.52), theme)
                rect = part_of(rect, *next(spots), 0.55)
            elif len(stacks.get(square, ())) > 1 or square in self._ladders or square in self._consoles:
                rect = part_of(rect, 0.36, 0.64, 0.72)
            for depth, (thing, hits) in enumerate(stacks.get(square, [])[:_MOST_STACKED]):
                step = depth * rect.width() * 0.22
                paint_object(painter, rect.translated(step, -step), thing, theme, hits)

    def describe(self, square: Square, objects: Mapping[str, ObjectView]) -> Iterator[str]:
        for name, seen in objects.items():
            if seen.get("at") == place_of(square) and (thing := self.by_id.get(name)):
                traits = ["carried"] if seen["is"] == "carried" else object_traits(thing, seen.get("hits"))
                yield "; ".join([capital(one_line(thing.name or thing.id)), *traits])
        if number := self._ladders.get(square):
            ends = self._scenario.ladders[number - 1]
            yield f"Ladder {number}, to {place_of(ends[ends[0] == square])}"
        if console := self._consoles.get(square):
            yield f"Console: {console.ap} AP for the {console.side.capitalize()}"
