"""Universal VTT (`.dd2vtt`), for virtual tabletops: a picture of a Stealers board, with its walls and doors."""

import base64
import json
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.stealers.edits.rows import door_angle
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import WALL

SUFFIX = ".dd2vtt"
GAME = "stealers"

Point = tuple[float, float]


class Frame(NamedTuple):
    """What the picture shows, in whole squares, and how many pixels each has."""

    left: int
    top: int
    width: int
    height: int
    pixels: int

    def point(self, at: Point) -> dict[str, float]:
        return {"x": at[0] - self.left, "y": at[1] - self.top}


def walls_of(board: StealersScenario) -> Iterator[tuple[Point, Point]]:
    """The floor's outline, each straight stretch in one piece."""
    floor = set(board.floor())
    for dx, dy in ((0, -1), (0, 1), (-1, 0), (1, 0)):
        walled = {(x, y) for x, y in floor if board.tile((x + dx, y + dy)) == WALL}
        across, down = abs(dy), abs(dx)
        for x, y in sorted(walled):
            if (x - across, y - down) not in walled:
                length = 1
                while (x + across * length, y + down * length) in walled:
                    length += 1
                start = x + max(dx, 0), y + max(dy, 0)
                yield start, (start[0] + across * length, start[1] + down * length)


def _portals(board: StealersScenario, frame: Frame) -> Iterator[dict[str, Any]]:
    for x, y in board.doors():
        angle = door_angle(board, (x, y))
        ends = ((x + 0.5, y), (x + 0.5, y + 1)) if angle else ((x, y + 0.5), (x + 1, y + 0.5))
        yield {
            "position": frame.point((x + 0.5, y + 0.5)),
            "bounds": [frame.point(end) for end in ends],
            "rotation": round(math.radians(angle), 6),
            "closed": True,  # Foundry reads an open portal as a window
            "freestanding": False,
        }


def board_of(scenario: Scenario) -> StealersScenario:
    if not isinstance(scenario, StealersScenario):
        raise DeckplanError("Universal VTT holds a grid of squares, so only a Stealers scenario can be exported to it")
    return scenario


def vtt_file(board: StealersScenario, frame: Frame, png: bytes) -> bytes:
    data = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": frame.width, "y": frame.height},
            "pixels_per_grid": frame.pixels,
        },
        "line_of_sight": [[frame.point(end) for end in wall] for wall in walls_of(board)],
        "objects_line_of_sight": [],
        "portals": list(_portals(board, frame)),
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": base64.b64encode(png).decode(),
    }
    return json.dumps(data).encode()
