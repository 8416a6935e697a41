"""The symbols that a map uses, each painted as the map paints it."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from designer.base.theme import Theme
from designer.canvas.renderer import Symbol
from designer.stealers.draw.art import UNIT, paint_area, part_of, rect_of
from designer.stealers.draw.counters import kind_title, paint_counter, paint_marking
from designer.stealers.draw.deck import Seams, paint_deck
from designer.stealers.draw.fittings import Bay, markers_of, paint_door, paint_exit, paint_marker
from designer.stealers.draw.furnishings import (
    OBJECT_TITLES,
    object_art,
    paint_console,
    paint_ladder,
    paint_lock,
    paint_object,
)
from engine.core.expansion import triggers_of
from engine.stealers.rules.narration import squad_title
from engine.stealers.scenario.model import Object, Squad, StealersScenario
from engine.stealers.scenario.ruleset import AMBUSH, BLIP
from engine.stealers.scenario.squares import CLOSED_DOOR, OPEN_DOOR

_HERE = rect_of((0, 0))


def _symbol(title: str, paint: Callable[[QPainter], None], span: QRectF = _HERE) -> Symbol:
    """`paint` draws within `span`, in scene units."""

    def fitted(painter: QPainter, rect: QRectF) -> None:
        painter.save()
        painter.translate(rect.center())
        painter.scale(rect.width() / span.width(), rect.width() / span.width())
        painter.translate(-span.center())
        paint(painter)
        painter.restore()

    return Symbol(title, fitted)


def legend_of(scenario: StealersScenario, theme: Theme) -> list[Symbol]:
    def counter(kind: str) -> Symbol:
        return _symbol(kind_title(kind), lambda p: paint_counter(p, _HERE, {"kind": kind}, theme, scenario.rules))

    def badge(squad: Squad) -> Symbol:
        return _symbol(
            squad_title(squad.name), lambda p: paint_marking(p, part_of(_HERE, 0.5, 0.5, 0.7), squad.marking, theme)
        )

    def thing(example: Object) -> Symbol:
        return _symbol(OBJECT_TITLES[object_art(example)], lambda p: paint_object(p, _HERE, example, theme))

    tiles, markers = "".join(scenario.rows), markers_of(triggers_of(scenario))
    block, seam = QRectF(0, 0, 2 * UNIT, 2 * UNIT), Seams([QLineF(UNIT, 0, UNIT, 2 * UNIT)])
    unmarked = [region for region in scenario.regions if region.name not in markers]
    fittings: list[tuple[object, Symbol]] = [
        (tiles, _symbol("Seam between sections", lambda p: paint_deck(p, block, ("..", ".."), seam, theme), block)),
        (CLOSED_DOOR in tiles, _symbol("Closed door", lambda p: paint_door(p, _HERE, "closed", theme))),
        (OPEN_DOOR in tiles, _symbol("Open door", lambda p: paint_door(p, _HERE, "open", theme))),
        (
            scenario.locked_doors or any(way.locked for way in scenario.exits),
            _symbol("Locked", lambda p: paint_lock(p, _HERE, theme)),
        ),
        (scenario.ladders, _symbol("Ladder: like numbers join", lambda p: paint_ladder(p, _HERE, 1, theme))),
        (scenario.consoles(), _symbol("Console", lambda p: paint_console(p, _HERE, theme))),
        (
            scenario.entries,
            _symbol("Entry point", lambda p: Bay((1, 0), "W", 1).paint(p, "A", theme), _HERE.adjusted(0, 0, 10, 0)),
        ),
        (scenario.exits, _symbol("Exit", lambda p: paint_exit(p, (0, 1), "N", theme))),
        (scenario.zones, _symbol("Deployment zone", lambda p: paint_area(p, {(0, 0)}, theme.sides[0], 0.16, 2, True))),
        (unmarked, _symbol("Region", lambda p: paint_area(p, {(0, 0)}, theme.good, 0.16, 2))),
        ("flame" in markers.values(), _symbol("Objective: fire", lambda p: paint_marker(p, _HERE, "flame", theme))),
        ("flag" in markers.values(), _symbol("Objective: a place", lambda p: paint_marker(p, _HERE, "flag", theme))),
    ]
    kinds = [piece.kind for piece in scenario.pieces]
    if scenario.entries or BLIP in kinds:
        kinds += [BLIP, scenario.blips.become]
    if scenario.ambush:
        kinds += [AMBUSH, scenario.blips.become]
    things = map(thing, {object_art(each): each for each in scenario.objects}.values())
    manned = {piece.squad for piece in scenario.pieces}
    squads = [badge(squad) for squad in scenario.squads if squad.name in manned]
    return [*map(counter, dict.fromkeys(kinds)), *squads, *things, *(symbol for used, symbol in fittings if used)]
