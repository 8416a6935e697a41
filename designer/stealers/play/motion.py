"""Counters that slide, turn, climb, lunge and fall, and objects that change hands or wander."""

import math

from PySide6.QtCore import QEasingCurve, QLineF
from PySide6.QtGui import QPainter

from designer.stealers.draw.art import ANGLES, UNIT
from designer.stealers.draw.furnishings import paint_object
from designer.stealers.draw.renderer import StealersRenderer
from designer.stealers.play.figures import distance, figures_of
from engine.core.events import Event
from engine.stealers.rules.view import PieceView, StealersView

_EASE = QEasingCurve(QEasingCurve.Type.InOutSine)


def _without(position: StealersView, counter: PieceView) -> StealersView:
    pieces = {place: other for place, other in position["pieces"].items() if other["id"] != counter["id"]}
    lurking = {entry: [o for o in queue if o["id"] != counter["id"]] for entry, queue in position["lurking"].items()}
    return {**position, "pieces": pieces, "lurking": lurking}


def _gone(before: StealersView, after: StealersView) -> dict[str, PieceView]:
    """By the place where they were."""
    left = {figure.id for figure in figures_of(after)}
    return {figure.place: figure.counter for figure in figures_of(before) if figure.id not in left}


def _counter_on(place: str, before: StealersView, after: StealersView) -> PieceView | None:
    """Whatever stood there in the course of the move, if only to be shot as it arrived."""
    if place in before["doors"] and place not in after["doors"] and place not in before["pieces"]:
        return None
    gone = _gone(before, after)
    return gone.get(place) or after["pieces"].get(place) or next(iter(gone.values()), None)


def _turned(event: Event, before: StealersView, after: StealersView) -> tuple[PieceView, PieceView] | None:
    old, new = (position["pieces"].get(event.places[0]) for position in (before, after))
    return (old, new) if old and new and old["id"] == new["id"] and old.get("facing") != new.get("facing") else None


def _actor(event: Event, before: StealersView, after: StealersView) -> PieceView | None:
    """The counter that is drawn in motion, and so not where it stands."""
    if event.kind == "move":
        return before["pieces"].get(event.places[0]) or _counter_on(event.places[-1], before, after)
    if event.kind == "action":
        return turned[1] if (turned := _turned(event, before, after)) else None
    return before["pieces"].get(event.places[0]) if event.kind == "attack" else None


def _object_moved(event: Event, before: StealersView, after: StealersView) -> str | None:
    """The id of the object that is handed over, or wanders."""
    if event.kind != "action" or len(set(event.places)) != 2:
        return None
    for name, thing in after["objects"].items():
        if name in before["objects"] and (before["objects"][name].get("at"), thing.get("at")) == tuple(event.places):
            return name
    return None


def _is_of_an_object(event: Event, before: StealersView, after: StealersView) -> bool:
    """A death, on a square where no piece fell."""
    place = event.places[0]
    lost = (name for name, thing in before["objects"].items() if thing.get("at") == place)
    is_destroyed = any(name in after["objects"] and after["objects"][name]["is"] == "destroyed" for name in lost)
    return is_destroyed and place not in _gone(before, after)


def position_during(event: Event, before: StealersView, after: StealersView) -> StealersView:
    """The dead stay until their own moment comes."""
    shown = after
    if event.kind in ("move", "attack"):
        shown = before
    elif event.kind == "fire":
        shown = {**before, "flames": after["flames"]}
    elif event.kind == "shot" and (victim := _counter_on(event.places[-1], before, after)):
        shown = {**after, "pieces": {event.places[-1]: victim, **after["pieces"]}}
    elif event.kind == "shot":
        shown = before
    elif moved := _object_moved(event, before, after):
        objects = {name: thing for name, thing in after["objects"].items() if name != moved}
        shown = {**after, "objects": objects, "pieces": before["pieces"]}
    actor = _actor(event, before, after)
    return _without(shown, actor) if actor else shown


def paint_event(
    painter: QPainter,
    renderer: StealersRenderer,
    event: Event,
    progress: float,
    before: StealersView,
    after: StealersView,
) -> bool:
    """False where the usual marks should be added."""
    eased, rect = _EASE.valueForProgress(progress), renderer.rect(event.places[-1])
    way = QLineF(renderer.centre(event.places[0]), rect.center())
    if (moved := _object_moved(event, before, after)) and (thing := renderer.furnishings.by_id.get(moved)):
        rect.moveCenter(way.pointAt(eased))
        paint_object(painter, rect, thing, renderer.theme)
        return True
    if (
        event.kind == "death"
        and not _is_of_an_object(event, before, after)
        and (dead := _counter_on(event.places[0], before, after))
    ):
        painter.save()
        painter.setOpacity(1 - eased)
        shrink = UNIT * 0.25 * eased
        renderer.paint_piece(painter, rect.adjusted(shrink, shrink, -shrink, -shrink), dead)
        painter.restore()
    if (actor := _actor(event, before, after)) is None:
        return False
    if event.kind == "move" and "@" not in event.places[0] and distance(event.places[0], event.places[-1]) > 1:
        # A climb: it fades out at one end of the ladder, and in at the other.
        painter.setOpacity(abs(1 - 2 * eased))
        renderer.paint_piece(painter, rect if eased > 0.5 else renderer.rect(event.places[0]), actor)
        return True
    angle = None
    if event.kind == "action" and (turned := _turned(event, before, after)):
        start, end = (ANGLES[counter["facing"]] for counter in turned)
        angle = start + ((end - start + 180) % 360 - 180) * eased
    rect.moveCenter(way.pointAt(0.4 * abs(math.sin(2 * math.pi * progress)) if event.kind == "attack" else eased))
    renderer.paint_piece(painter, rect, actor, angle=angle)
    return event.kind != "attack"
