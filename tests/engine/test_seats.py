"""Two games that differ only in a secret must be the same in everything that can be reached from the other seat."""

from collections.abc import Mapping

import pytest

from engine.core.runtime.chance import Chance
from engine.games import game_of
from tests.engine.intruder.table import scenario_of
from tests.engine.stealers.table import gate, pictured


def reachable(value, seen):
    """All that public attributes lead to, as plain values."""
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, Mapping):
        return [(key, reachable(part, seen)) for key, part in value.items()]
    if hasattr(value, "__len__"):
        return [reachable(part, seen) for part in value]
    if id(value) in seen:
        return "seen"
    seen[id(value)] = value
    parts = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
    return {name: reachable(part, seen) for name, part in parts.items() if not callable(part)}


def known_to(side, scenario):
    """At each decision of a game in which nobody acts: the seat, and a game imagined from it."""
    state, known = game_of(scenario).prepare(scenario).start(Chance(1)), []
    while not state.is_over():
        seat = state.seat(side)
        known.append(reachable([seat, seat.imagine(5)], {}))
        state.play("end")
    assert len(known) > 4
    return known


def mission(on_board=1, lurking=1, to_board=1, to_lurk=1):
    effects = [
        {"do": "bring-in", "kind": "blip", "at": [3, 0], "value": to_board},
        {"do": "bring-in", "kind": "blip", "entry": "A", "value": to_lurk},
    ]
    return pictured(
        f"<.{on_board}...",
        more=[{"kind": "blip", "entry": "A", "value": lurking}],
        entries=[gate("5,0", "E", "A")],
        objectives=[{"name": "ambush", "when": "turn-start", "turn": 2, "effects": effects}],
        blips={"bag": {"1": 3, "2": 3, "3": 3}},
        turn_limit=3,
    )


@pytest.mark.parametrize("blip", ["on_board", "lurking", "to_board", "to_lurk"])
def test_the_marines_cannot_reach_a_preset_value(blip):
    assert known_to(0, mission(**{blip: 3})) == known_to(0, mission())
    assert known_to(1, mission(**{blip: 3})) != known_to(1, mission())


def test_the_crew_cannot_reach_which_face_down_counter_is_which():
    def ship(counters):
        return scenario_of("command hall", counters, turn_limit=2, pool={"intruder": 1, "animal": 1, "dummy": 1})

    first, second = (
        ship("intruder den, animal bay, dummy lab, ? shop"),
        ship("dummy den, intruder bay, animal lab, ? shop"),
    )
    assert known_to(0, first) == known_to(0, second)
    assert known_to(1, first) != known_to(1, second)
