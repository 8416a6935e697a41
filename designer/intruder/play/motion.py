"""Slides the counters themselves from room to room while a move is animated."""

import re
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEasingCurve, QPointF
from PySide6.QtGui import QPainter

from designer.intruder.draw.art import Look, paint_piece, square_at
from designer.intruder.draw.pieces import counter_look, crew_look
from designer.intruder.draw.renderer import ShipRenderer
from engine.core.events import Event
from engine.intruder.rules.terms import CREW_SIDE
from engine.intruder.rules.view import CounterView, IntruderView, MemberView

_EASING = QEasingCurve(QEasingCurve.Type.InOutQuad)
_FACE_DOWN = Look("counter", "", False)


def _counter_of(event: Event) -> str | None:
    """The log names a counter before any room."""
    found = re.search(r"\bk[0-9]+\b", event.text) if event.side != CREW_SIDE else None
    return found[0] if found else None


def _travellers(
    event: Event, before: Mapping[str, MemberView | CounterView], after: Mapping[str, MemberView | CounterView]
) -> list[str]:
    start, end = event.places[0], event.places[-1]
    return [
        key
        for key, old in before.items()
        if old.get("room") == start and key in after and after[key].get("room") == end
    ]


def wound_back(event: Event, log: Sequence[Event], before: IntruderView, after: IntruderView) -> IntruderView:
    """`after` as it stood at `event`, but without what is then on its way."""
    if event.kind not in ("move", "action") or (event.kind, event.side) == ("action", CREW_SIDE):
        return after
    if event.side == CREW_SIDE:
        walking = _travellers(event, before["crew"], after["crew"])
        carried = _travellers(event, before["counters"], after["counters"])
        crew = {crew_id: member for crew_id, member in after["crew"].items() if crew_id not in walking}
        return {**after, "crew": crew, "counters": {k: c for k, c in before["counters"].items() if k not in carried}}
    counters = {**before["counters"], **after["counters"]}
    for later in reversed(log):
        if later.places and (counter_id := _counter_of(later) or "") in counters:
            if later.kind == "move":
                counters[counter_id] = {**counters[counter_id], "room": later.places[0]}
            elif later.kind == "reveal" and later.only_for < 0 and counter_id in before["counters"]:
                counters[counter_id] = {**before["counters"][counter_id], "room": later.places[0]}
        if later is event:
            break
    if event.kind == "move":
        counters.pop(_counter_of(event) or "", None)
    return {**after, "counters": counters}


def paint_move(
    painter: QPainter, plan: ShipRenderer, event: Event, progress: float, before: IntruderView, after: IntruderView
) -> bool:
    """False if it cannot tell what moved."""
    looks: list[Look] = []
    if event.side == CREW_SIDE:
        looks += [
            crew_look(plan.scenario.rules, crew_id, before["crew"][crew_id])
            for crew_id in _travellers(event, before["crew"], after["crew"])
        ]
        counters = [
            key
            for key in _travellers(event, before["counters"], after["counters"])
            if before["counters"][key]["control"]
        ]
    else:
        counters = [_counter_of(event) or ""]
    looks += [counter_look(before["counters"][key]) if key in before["counters"] else _FACE_DOWN for key in counters]
    start, end = event.places[0], event.places[-1]
    route = plan.ways[start].get(end) or (plan.centres[start], plan.centres[end])
    leg, share = divmod(min(0.999, _EASING.valueForProgress(progress)) * (len(route) - 1), 1)
    point = QPointF(*route[int(leg)]) * (1 - share) + QPointF(*route[int(leg) + 1]) * share
    for index, look in enumerate(looks):
        paint_piece(
            painter, square_at(point.x() + 22 * (index - (len(looks) - 1) / 2), point.y() + 18, 44), look, plan.theme
        )
    return bool(looks)
