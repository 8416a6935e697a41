import pytest

from engine import api
from engine.formats.native.scenario_file import bundled, scenario_from_data, scenario_text
from engine.games import game_of
from engine.secrets import copies

AMBUSH = {
    "name": "AMBUSH",
    "condition": {"test": "count", "side": "marines", "where": "region", "region": "TRAP"},
    "once": True,
    "effects": [{"do": "bring-in", "kind": "lurcher", "entry": "A"}, {"do": "message", "text": "TWIST"}],
}
WON = {"name": "won", "condition": {"test": "kills", "n": 3}, "effects": [{"do": "marines-win"}]}
MISSION = {
    "format": 2,
    "game": "stealers",
    "notes": "NOTE",
    "briefing": {"marines": "MARINEBRIEF", "stealers": "STEALERBRIEF"},
    "rows": ["...+...."],
    "entries": [{"id": "A", "at": [7, 0], "side": "E"}],
    "regions": [{"name": "TRAP", "squares": [[4, 0]]}, {"name": "hall", "squares": [[1, 0]]}],
    "pieces": [{"kind": "marine", "at": [0, 0], "facing": "E"}, {"kind": "blip", "at": [6, 0], "value": 3}],
    "objectives": [WON, AMBUSH],
    "rules": {"kinds": {"lurcher": {"side": "stealers", "weapon": "spit"}}, "weapons": {"spit": {"dice": 1}}},
}
WORDS = {"NOTE", "MARINEBRIEF", "STEALERBRIEF", "AMBUSH", "TRAP", "TWIST", "lurcher", "spit", '"value"', "hall", "won"}


def mission(**changes):
    return scenario_from_data(MISSION | changes)


@pytest.mark.parametrize(
    ("reader", "known"),
    [
        ("players", set()),
        ("marines", {"MARINEBRIEF"}),
        ("stealers", {"STEALERBRIEF", "TRAP", "lurcher", "spit", '"value"'}),
        ("designer", WORDS),
    ],
)
def test_what_each_reader_knows(reader, known):
    text = scenario_text(api.known_to(mission(), reader))
    assert {word for word in WORDS if word in text} == known | {"hall", "won"}


@pytest.mark.parametrize(
    ("effect", "readers"),
    [
        ({"do": "message", "text": "x", "secrecy": "known"}, {"players", "marines", "stealers"}),
        ({"do": "bring-in", "kind": "blip", "entry": "A"}, {"stealers"}),
        ({"do": "bring-in", "kind": "blip", "entry": "A", "secrecy": "secret"}, set()),
        ({"do": "bring-in", "kind": "marine", "at": [1, 0]}, {"players", "marines", "stealers"}),
        ({"do": "set-entry", "entry": "A"}, {"players", "marines", "stealers"}),
        ({"do": "stealers-win", "secrecy": "secret"}, set()),
    ],
)
def test_an_effect_is_secret_or_known(effect, readers):
    scenario = mission(objectives=[{"name": "x", "effects": [effect]}])
    assert {who for who in ("players", "marines", "stealers") if api.known_to(scenario, who).objectives} == readers


def test_a_known_arrival_keeps_its_value_secret():
    arrival = {"do": "bring-in", "kind": "blip", "entry": "A", "value": 2, "secrecy": "known"}
    scenario = mission(objectives=[{"name": "x", "effects": [arrival]}])
    assert [api.known_to(scenario, who).objectives[0].effects[0].value for who in ("marines", "stealers")] == [None, 2]


def test_only_face_down_counters_lose_their_kind():
    counters = [
        {"room": "hub"},
        {"room": "hub", "kind": "intruder"},
        {"room": "lab", "kind": "animal", "face_up": True},
    ]
    ship = api.with_value(api.load_scenario("intruder/halcyon-station"), "counters", counters)
    known = api.known_to(ship.replace(pool=ship.pool.replace(animal=0, dummy=0)), "players")
    assert [counter.kind for counter in known.counters] == [None, None, "animal"]
    assert [problem for problem in api.check(known) if problem.severity == "error"] == []


def test_a_side_does_not_see_a_counter_that_changes_in_secret():
    effects = [{"do": "set-counter", "counter": "doom", "secrecy": "secret"}, {"do": "set-counter", "counter": "open"}]
    game = api.Playthrough(mission(objectives=[{"name": "x", "effects": effects}]))
    assert [list(game.position(side)["state"]["counters"]) for side in ("marines", None)] == [
        ["open"],
        ["doom", "open"],
    ]


@pytest.mark.parametrize("name", bundled())
def test_every_copy_of_a_bundled_scenario_is_free_of_errors(name):
    scenario = api.load_scenario(name)
    for reader in copies(game_of(scenario)):
        assert [problem for problem in api.check(api.known_to(scenario, reader)) if problem.severity == "error"] == []
