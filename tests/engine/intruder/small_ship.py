"""Three rooms with one of everything, for tests of editing."""

from engine.core.data import from_data
from engine.intruder.scenario.model import Scenario

SHIP = from_data(
    Scenario,
    {
        "rooms": [
            {"id": "bridge", "name": "Bridge", "kind": "command", "at": [0, 0]},
            {"id": "hall", "name": "Great Hall", "at": [2, 0], "exits": ["bridge", "lab", "lab", None, None, None]},
            {"id": "lab", "name": "Lab", "kind": "lab", "at": [2, 2]},
        ],
        "links": [{"between": ["bridge", "hall"]}, {"between": ["hall", "lab"]}],
        "crew": [{"id": "c1", "role": "command", "room": "bridge"}, {"id": "c2", "role": "science", "room": "lab"}],
        "items": [{"kind": "cage", "room": "lab"}],
        "counters": [{"room": "hall"}],
        "objectives": [{"name": "home", "condition": {"test": "crew", "room": "lab"}, "effects": [{"do": "win"}]}],
    },
)
