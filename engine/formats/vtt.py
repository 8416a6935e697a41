"""Universal VTT (`.dd2vtt`), for virtual tabletops: a picture of a Stealers board, with its walls and doors."""

import base64
import json
import math
from collections.abc import Iterator
from typing import NamedTuple

from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.stealers.edits.rows import door_angle
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import WALL, Square, reading_order

SUFFIX = ".dd2vtt"
GAME = "stealers"

Point = tuple[float, float]

_CLOCKWISE = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Frame(NamedTuple):
    """What the picture shows, in whole squares, and how many pixels each has."""

    left: int
    top: int
    width: int
    height: int
    pixels: int

    def point(self, at: Point) -> dict[str, float]:
        return {"x": at[0] - self.left, "y": at[1] - self.top}


def _wall_edges(board: StealersScenario) -> Iterator[tuple[Square, Square]]:
    """Each edge between floor and wall, as its first corner and its direction. The floor lies to its right."""
    for x, y in board.floor():
        for corner, (dx, dy) in zip(((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)), _CLOCKWISE, strict=True):
            if board.tile((x + dy, y - dx)) == WALL:
                yield corner, (dx, dy)


def outlines_of(board: StealersScenario) -> Iterator[list[Square]]:
    """Each outline of the floor as one closed line, by its corners.

    Foundry's importer adds a wall of no length wherever one line ends at the start of another. Each outline starts at
    its top left corner, which no two share.
    """
    edges = set(_wall_edges(board))
    unused = edges.copy()
    for edge in sorted(edges, key=lambda edge: reading_order(edge[0])):
        corners = [edge[0]]
        while edge in unused:
            unused.remove(edge)
            (x, y), (dx, dy) = edge
            end = x + dx, y + dy
            # A right turn comes first, so that squares which touch only at a corner keep their own outlines.
            edge = next((end, way) for way in ((-dy, dx), (dx, dy), (dy, -dx)) if (end, way) in edges)
            if edge[1] != (dx, dy):
                corners.append(end)
        if len(corners) > 1:
            yield corners


def _portals(board: StealersScenario, frame: Frame) -> Iterator[dict[str, object]]:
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
        "line_of_sight": [list(map(frame.point, outline)) for outline in outlines_of(board)],
        "objects_line_of_sight": [],
        "portals": list(_portals(board, frame)),
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": base64.b64encode(png).decode(),
    }
    return json.dumps(data).encode()
