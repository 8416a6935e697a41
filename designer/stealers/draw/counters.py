"""The counters. A Marine is a shield and a Stealer a clawed dart, each with a bright nose; a blip is round."""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from designer.base.theme import Theme
from designer.canvas.renderer import SMOOTH
from designer.stealers.draw.art import ANGLES, draw_art, paint_cached, paint_tag, paint_text, part_of, tint_of
from designer.stealers.draw.emblems import PLAIN, Emblem, emblem_of
from engine.stealers.rules.narration import squad_title
from engine.stealers.rules.view import PieceLook
from engine.stealers.scenario.model import Marking, Piece
from engine.stealers.scenario.ruleset import KINDS, Rules
from engine.stealers.scenario.squares import AHEAD, Facing, SideId

_DRAWN = ("kind", "facing", "value", "overwatch", "jammed", "waiting", "ammo", "guard", "psi")
_STATUS_BADGES = {
    "overwatch": ("overwatch", "#ffd75e"),
    "guard": ("guard", "#8fe3c0"),
    "jammed": ("jam", "#ff7b72"),
    "waiting": ("waiting", "#dfe6ee"),
}
_MARKING_COLOURS: dict[Marking, str] = {
    "circle": "#2fd6a0",
    "square": "#f0703c",
    "triangle": "#ffffff",
    "diamond": "#f0e442",
    "cross": "#ff9aa8",
    "star": "#e69f00",
    "bar": "#b9a2ff",
    "chevron": "#b5e655",
}
_COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}


def counter_of(piece: Piece, rules: Rules) -> PieceLook:
    if rules.is_blip(piece.kind):
        return {"kind": piece.kind, "value": piece.value}
    weapon = rules.weapon_of(piece.kind)
    counter: PieceLook = {"kind": piece.kind, "facing": piece.facing, "name": piece.name}
    if piece.squad:
        counter["squad"] = piece.squad
    if weapon is not None and weapon.ammo is not None:
        counter["ammo"] = weapon.ammo if piece.ammo is None else piece.ammo
    if psi := piece.psi if piece.psi is not None else rules.kinds[piece.kind].psi if piece.kind in rules.kinds else 0:
        counter["psi"] = psi
    return counter


def kind_title(kind: str) -> str:
    return kind[:1].upper() + kind[1:].replace("-", " " if kind in KINDS else "-")


def compass(facing: str) -> str:
    return _COMPASS[facing]


def describe_counter(counter: PieceLook) -> str:
    kind = kind_title(counter["kind"])
    parts = [f"{counter['name']} ({kind})" if counter.get("name") else kind]
    if counter.get("squad"):
        parts.append(squad_title(counter["squad"]))
    if counter.get("value") is not None:
        parts.append(f"value {counter['value']}" if counter["value"] else "hides nothing")
    if counter.get("weapon"):
        parts.append(f"{counter['weapon']} in hand")
    if counter.get("facing"):
        parts.append(f"facing {compass(counter['facing'])}")
    if counter.get("ap") is not None:
        parts.append(f"{counter['ap']} AP")
    if counter.get("ammo") is not None:
        parts.append(f"{counter['ammo']} shot{'' if counter['ammo'] == 1 else 's'} left")
    if "psi" in counter:
        parts.append(f"{counter['psi']} psi")
    states = {"overwatch": "on overwatch", "guard": "on guard", "jammed": "jammed", "waiting": "waiting"}
    return ", ".join(parts + [words for key, words in states.items() if counter.get(key)])


def paint_counter(
    painter: QPainter,
    rect: QRectF,
    counter: PieceLook,
    theme: Theme,
    rules: Rules,
    *,
    angle: float | None = None,
    marking: Marking | None = None,
) -> None:
    """Fills the square `rect`. `angle`, in degrees clockwise from north, overrides the facing while a piece turns."""
    marks = tuple((key, value) for key, value in counter.items() if key in _DRAWN and value is not None)  # a cache key
    side, emblem = rules.side_of(counter["kind"]), emblem_of(rules, counter["kind"], counter.get("weapon"))
    if angle is None or angle % 90 == 0:
        paint_cached(painter, [rect], _draw_counter, marks, side, emblem, theme, angle, marking)
    else:
        _draw_counter(painter, rect, marks, side, emblem, theme, angle, marking)


def _draw_counter(
    painter: QPainter,
    rect: QRectF,
    marks: tuple[tuple[str, object], ...],
    side: SideId | None,
    emblem: Emblem,
    theme: Theme,
    angle: float | None,
    marking: Marking | None,
) -> None:
    counter = cast(PieceLook, dict(marks))
    colour = theme.error if side is None else theme.sides[side == "stealers"]
    tint = tint_of(colour, theme)
    facing: Facing = counter.get("facing") or "N"
    angle = ANGLES[facing] if angle is None else angle
    dx, dy = AHEAD[facing]
    body, middle = part_of(rect, 0.5, 0.5, 0.94), part_of(rect, 0.5 - dx * 0.09, 0.5 - dy * 0.09, 0.5)
    if emblem.art in ("blip", "ambush"):
        draw_art(painter, body, emblem.art, tint)
        ink, value = tint.white if theme.is_dark else tint.black, counter.get("value")
        paint_text(painter, body, "?" if value is None else str(value), ink, rect.width() * 0.42)
    else:
        draw_art(painter, body, "stealer" if side == "stealers" else "marine", tint, angle)
        if emblem.initials and emblem.art in PLAIN:
            room = part_of(middle, 0.5, 0.5, 0.76) if side == "stealers" else middle
            paint_text(painter, room, emblem.initials, tint.gray, rect.width() * 0.38)
        elif side == "stealers":
            draw_art(painter, body, emblem.art, tint, angle)
        else:
            draw_art(painter, middle, emblem.art, tint)
    if emblem.initials and emblem.art not in PLAIN:
        tail = part_of(rect, 0.5 - dx * 0.4, 0.5 - dy * 0.4, 0).center()
        paint_tag(painter, tail, emblem.initials, theme.text, theme.space, rect.width() * 0.19)
    if marking:  # on the left shoulder, which the badges leave free
        paint_marking(painter, part_of(rect, 0.5 + 0.31 * (dx + dy), 0.5 + 0.31 * (dy - dx), 0.38), marking, theme)
    _paint_badges(painter, rect, counter, theme)


def paint_marking(painter: QPainter, rect: QRectF, marking: Marking, theme: Theme) -> None:
    draw_art(painter, rect, f"squad-{marking}", tint_of(_MARKING_COLOURS[marking], theme))


def free_spots(counter: PieceLook) -> list[tuple[float, float]]:
    """Where more can be shown at the edge of a counter, in parts of its square: bare corners, then the flanks."""
    dx, dy = AHEAD[counter.get("facing") or "N"]
    is_taken = {  # by steps ahead and to the right
        (-1, 1): counter.get("ammo") is not None or "psi" in counter,
        (-1, -1): any(counter.get(key) for key in _STATUS_BADGES),
        (1, 1): "carries" in counter,
        (1, -1): "squad" in counter,
    }
    free = [*(corner for corner, taken in is_taken.items() if not taken), (0, 1.3), (0, -1.3), (-1.3, 0)]
    return [(0.5 + 0.32 * (ahead * dx - right * dy), 0.5 + 0.32 * (ahead * dy + right * dx)) for ahead, right in free]


def _paint_badges(painter: QPainter, rect: QRectF, counter: PieceLook, theme: Theme) -> None:
    # They keep to the rear corners, so as never to hide the facing.
    facing: Facing = counter.get("facing") or "N"
    dx, dy = AHEAD[facing]
    left = part_of(rect, 0.5 + 0.33 * (dy - dx), 0.5 - 0.33 * (dx + dy), 0.42)
    right = part_of(rect, 0.5 - 0.33 * (dy + dx), 0.5 + 0.33 * (dx - dy), 0.42)
    for key, (art, colour) in _STATUS_BADGES.items():
        if counter.get(key):
            draw_art(painter, left, art, tint_of(colour, theme))
    if counter.get("ammo") is not None:
        colour = theme.text if counter["ammo"] else theme.error
        paint_tag(painter, right.center(), str(counter["ammo"]), colour, theme.space, rect.width() * 0.25)
    elif "psi" in counter:
        paint_tag(painter, right.center(), str(counter["psi"]), theme.sides[1], theme.space, rect.width() * 0.22)


def painted_icon(paint: Callable[[QPainter, QRectF], None]) -> QIcon:
    picture = QPixmap(QSize(96, 96))
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHints(SMOOTH)
        paint(painter, QRectF(picture.rect()))
    return QIcon(picture)


def counter_icon(counter: PieceLook, theme: Theme, rules: Rules) -> QIcon:
    return painted_icon(lambda painter, rect: paint_counter(painter, rect, counter, theme, rules))


def marking_icon(marking: Marking, theme: Theme) -> QIcon:
    return painted_icon(lambda painter, rect: paint_marking(painter, rect, marking, theme))
