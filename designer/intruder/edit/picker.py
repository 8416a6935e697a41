"""Picking a room for an objective."""

from typing import ClassVar

from designer.canvas.picker import Picker, Stroke
from engine.core.edits import Refused
from engine.intruder.scenario.model import Scenario


class ShipPicker(Picker[Scenario]):
    requests: ClassVar[dict[str, str]] = {"room": "Click the room on the map."}

    def named(self, scenario: Scenario, ref: str, stroke: Stroke) -> tuple[Scenario, str]:
        if stroke.end.place is None:
            raise Refused("There is no room there.")
        return scenario, stroke.end.place


PART = ShipPicker
