"""The previews are checked against what the rules really do with every roll."""

from fractions import Fraction
from itertools import product

import pytest

from engine.core.data import from_data
from engine.core.recording import Recording, replay
from engine.formats.native.scenario_file import load_scenario
from engine.intruder.game import GAME
from engine.intruder.previews import odds
from engine.intruder.scenario.model import Scenario
from engine.intruder.walks import Walks

STAY = [None] * 6


def meeting(item, kind="intruder", **more):
    return from_data(
        Scenario,
        {
            "rooms": [{"id": "a", "exits": STAY}, {"id": "lock", "kind": "airlock", "exits": STAY}],
            "links": [{"between": ["a", "lock"]}],
            "crew": [{"id": "c1", "role": "command", "room": "a", "items": [item] * (item != "improvised")}],
            "counters": [{"room": "a", "kind": kind}, {"room": "lock", "kind": "intruder"}],
            "pool": {"intruder": 0},
            "powers": [],
            **more,
        },
    )


def played(scenario, setup, dice, moves=(), seed=1):
    result = replay(Recording(scenario=scenario, dice=dice, moves=moves, seed=seed), setup)
    assert result.fault is None
    return result.state


def foretold_and_found(scenario, opening, move, happened, rolls=1):
    setup = GAME.prepare(scenario)
    state = played(scenario, setup, opening)
    ends = [played(scenario, setup, (*opening, *dice), [move]).view(0) for dice in product(range(1, 7), repeat=rolls)]
    return next(iter(odds(state, state.view(0), move).values())), Fraction(sum(map(happened, ends)), len(ends))


@pytest.mark.parametrize("weapon", ["dart", "blaster", "gas", "flamethrower", "improvised"])
@pytest.mark.parametrize("powers", [[], ["blaster-resistant", "fire-immune", "dart-immune"]])
def test_the_chance_of_living_through_an_attack(weapon, powers):
    scenario = meeting(weapon, known_powers=powers, start_stage=2)
    foretold, found = foretold_and_found(scenario, (1, 1, 1), f"defend c1 {weapon}", lambda end: not end["deaths"], 2)
    assert foretold == found


@pytest.mark.parametrize(
    ("scenario", "move", "happened"),
    [
        (
            meeting("blaster", start_stage=3, known_powers=["blaster-resistant"]),
            "attack c1 k1 blaster",
            lambda end: end["killed"],
        ),
        (meeting("dart"), "attack c1 k1 dart", lambda end: end["counters"]["k1"]["asleep"]),
        (meeting("cage"), "cage c1 k1", lambda end: end["counters"]["k1"]["control"] == "caged"),
        (meeting("prod"), "prod c1 k1", lambda end: end["counters"]["k1"]["control"] == "prodded"),
    ],
)
def test_the_chance_that_an_action_works(scenario, move, happened):
    foretold, found = foretold_and_found(scenario, (1, 1, 6), move, happened)
    assert 0 < foretold == found < 1


def test_venting_allows_for_powers_that_are_still_unknown():
    scenario = meeting("dart", "animal", powers=["fast-reflexes", "none", "none", "gas-immune", "none"])
    setup = GAME.prepare(scenario)
    state = played(scenario, setup, ())
    assert list(odds(state, state.view(0), "vent c1 lock").values()) == [Fraction(3, 5)]
    vented = sum(played(scenario, setup, (), ["vent c1 lock"], seed).view(0)["killed"] for seed in range(400))
    assert vented / 400 == pytest.approx(0.6, abs=0.07)


def test_every_room_within_reach_can_be_walked_to_at_the_cost_shown():
    scenario = load_scenario("intruder/halcyon-station")
    state = played(scenario, GAME.prepare(scenario), (1,) * 9, ["end"])
    reaches = {}
    for crew_id in state.view(0)["crew"]:
        walks = Walks(scenario, state.view(0), crew_id)
        reaches[crew_id] = walks.within_reach()
        for room, cost in reaches[crew_id].items():
            twin = state.clone()
            for move in (move for step in walks.towards(room) for move in step.moves):
                twin.play(move)
            member = twin.view(0)["crew"][crew_id]
            assert (member["room"], member["points"]) == (room, 3 - cost)
    assert reaches["c2"]["arms"] == 3
    assert "arms" not in reaches["c4"]
    assert reaches["c4"]["computer"] == 3
    assert "computer" not in reaches["c7"]
