"""The way that each link takes across the plan, and where the dice of a room's exits lie along them."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise, product

from PySide6.QtCore import QPointF, QRectF

from designer.intruder.draw.art import square_at
from designer.intruder.draw.figures import HALF_HEIGHT, STEP, Point
from designer.intruder.draw.link_figures import doorway
from engine.intruder.scenario.model import Link

Route = tuple[Point, ...]

_FINE = STEP / 2
# A link to the next cell, straight or diagonal, has no room in its way. One across the ship is past helping.
_SHORT, _LONG = 3 * STEP, 24 * STEP
_BESIDE = 34.0
# Where a die may be moved to, the nearest first.
_NUDGES = [QPointF(*by) for by in sorted(product(range(-48, 49, 3), repeat=2), key=lambda by: math.hypot(*by))]


def routes(links: Sequence[Link], centres: Mapping[str, Point]) -> dict[int, Route]:
    """By the link's index. A link bends round the rooms in its way, and runs beside another between the same two."""
    found: dict[int, Route] = {}
    covered: dict[tuple[int, int], str] = {}
    seen: set[tuple[str, str]] = set()
    for index, link in enumerate(links):
        one, other = link.between
        if one == other or one not in centres or other not in centres:
            continue
        route: Route = (centres[one], centres[other])
        pair = (one, other) if one < other else (other, one)
        if pair in seen:
            route = _detour(route, _BESIDE, STEP / 2)
        elif _SHORT < math.dist(*route) < _LONG:
            covered = covered or _covered(centres)
            if _rooms_hit(route, covered, pair):
                ways = (route, _detour(route, STEP, STEP), _detour(route, -STEP, STEP))
                route = min(ways, key=lambda way: _rooms_hit(way, covered, pair))
        seen.add(pair)
        found[index] = route
    return found


def _covered(centres: Mapping[str, Point]) -> dict[tuple[int, int], str]:
    cells = {room: (round(x / _FINE), round(y / _FINE)) for room, (x, y) in centres.items()}
    return {
        (x + right, y + down): room for room, (x, y) in cells.items() for right in (-1, 0, 1) for down in (-1, 0, 1)
    }


def _rooms_hit(route: Route, covered: Mapping[tuple[int, int], str], ends: tuple[str, str]) -> int:
    hits = 0
    for (x, y), (next_x, next_y) in pairwise(route):
        steps = int(math.hypot(next_x - x, next_y - y) / _FINE) + 1
        right, down = (next_x - x) / steps, (next_y - y) / steps
        for step in range(steps):
            room = covered.get((round((x + right * step) / _FINE), round((y + down * step) / _FINE)))
            hits += room is not None and room not in ends
    return hits


def _detour(route: Route, aside: float, ahead: float) -> Route:
    (x, y), (end_x, end_y) = route
    length = math.dist(*route)
    right, down = (end_x - x) / length, (end_y - y) / length
    first = (x + right * ahead - down * aside, y + down * ahead + right * aside)
    second = (end_x - right * ahead - down * aside, end_y - down * ahead + right * aside)
    return route[0], first, second, route[1]


def exit_dice(
    centre: Point, exits: Sequence[str | None], ways: Mapping[str, Route], side: float, *, beside: bool
) -> dict[int, QRectF]:
    """Where each face lies: across its link or, to leave room for the neighbour's, `beside` it.

    `ways` lead from this room to each linked one. Faces that stay lie along the foot of the room.
    """
    groups: dict[str | None, list[int]] = defaultdict(list)
    for face, other in enumerate(exits, 1):
        groups[other if other in ways else None].append(face)
    dice, pitch = {}, side * 1.08
    for other, faces in groups.items():
        for index, face in enumerate(faces):
            if other is None:
                point = QPointF(
                    centre[0] + (index - (len(faces) - 1) / 2) * pitch, centre[1] + HALF_HEIGHT - side * 0.7
                )
            else:
                wall, along = doorway(ways[other])
                row, place = divmod(index, 3)
                across = QPointF(-along.y(), along.x())
                if beside:
                    point = wall + along * side * (0.3 + row) + across * (18 + side / 2 + place * pitch)
                else:
                    across *= -1 if across.x() + across.y() < 0 else 1
                    in_row = min(3, len(faces) - 3 * row)
                    point = wall + along * (15 + row * pitch) + across * (place - (in_row - 1) / 2) * pitch
            dice[face] = square_at(point.x(), point.y(), side)
    return dice


def clear_of(dice: Mapping[int, QRectF], locks: Sequence[QRectF]) -> dict[int, QRectF]:
    """With each die that would cover one of the `locks` moved to the nearest free spot."""
    moved = dict(dice)
    for face, square in dice.items():
        if any(map(square.intersects, locks)):
            reach = square.adjusted(-STEP, -STEP, STEP, STEP)
            taken = [*filter(reach.intersects, locks), *(other for key, other in moved.items() if key != face)]
            spots = map(square.translated, _NUDGES)
            moved[face] = next((spot for spot in spots if not any(map(spot.intersects, taken))), square)
    return moved
