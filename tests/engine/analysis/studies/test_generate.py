import networkx as nx
import pytest

from engine import api
from engine.analysis.studies import generate
from engine.core.generator import SIZES
from engine.core.loops import grid_of, loops_in
from engine.core.paths import with_value
from engine.games import GAME_IDS, generator_of
from engine.intruder.generate.ships import ordinary_scenario
from engine.intruder.scenario import ship
from engine.stealers.box.layout import fits
from engine.stealers.box.tiles import STARTING_BOX
from engine.stealers.generate.missions import GOALS, mission

OBJECTIVES = [(game, objective) for game in GAME_IDS for objective in generator_of(game).objectives]


@pytest.mark.parametrize(("game", "objective"), OBJECTIVES)
def test_every_choice_draws_a_sound_scenario_at_both_ends_of_its_dials(game, objective):
    generator = generator_of(game)
    for seed, forces in enumerate(generator.forces):
        draft = generator.draft(seed, objective, SIZES[seed % 3], forces)
        assert draft == generator.draft(seed, objective, SIZES[seed % 3], forces)
        scenario = draft.scenario
        for dial in draft.dials:
            for path, value in dial[-(seed % 2)].items():
                scenario = with_value(scenario, path, value)
        assert api.check(scenario) == []
        words = [scenario.title, scenario.summary, *dict(scenario.briefing).values()]
        assert all(text and "{" not in text for text in words)


@pytest.mark.parametrize("seed", range(30))
def test_a_deck_has_loops_and_no_stray_stub(seed):
    scenario = mission(seed, GOALS[seed % len(GOALS)], SIZES[seed % 3])
    floor = grid_of(scenario.floor())
    blocks = sum(all(at in floor for at in ((x + 1, y), (x, y + 1), (x + 1, y + 1))) for x, y in floor)
    assert nx.is_connected(floor)
    assert loops_in(floor) - blocks >= 2
    ends = {square for square in floor if floor.degree(square) == 1}
    assert ends <= {thing.at for thing in (*scenario.entries, *scenario.exits, *scenario.pieces)}


@pytest.mark.parametrize("seed", range(10))
def test_a_ship_has_two_ways_to_all_but_its_end_rooms(seed):
    scenario = ordinary_scenario(seed)
    doors = ship.graph(scenario, doors_only=True)
    assert nx.is_biconnected(doors.subgraph(room for room in doors if doors.degree(room) > 1))
    assert len({room.name for room in scenario.rooms}) == len(scenario.rooms)


@pytest.mark.parametrize("size", ["small", "medium"])
def test_a_mission_stays_within_the_box(size):
    for seed, goal in enumerate(("burn", "escape", "survive")):
        scenario = mission(seed, goal, size, box=STARTING_BOX)
        assert fits(scenario, STARTING_BOX)
        assert api.check(scenario) == []


def test_the_result_is_on_target_and_the_same_with_any_number_of_workers():
    one, two = (api.generate("intruder", 3, 0.35, size="small", jobs=jobs) for jobs in (1, 2))
    assert (one.scenario, one.rate, one.games) == (two.scenario, two.rate, two.games)
    assert api.check(one.scenario) == []
    assert api.simulate(one.scenario, games=600, seed=77, jobs=1).rate.value == pytest.approx(0.35, abs=0.08)


@pytest.mark.parametrize(
    ("objective", "forces", "target"),
    [("evacuate", "crew", 0.15), ("evacuate", "full", 0.85), ("capture", "skeleton", 0.85), ("capture", "full", 0.5)],
)
def test_the_dials_reach_far_enough_on_a_small_ship(objective, forces, target):
    found = api.generate("intruder", 1, target, size="small", objective=objective, forces=forces, jobs=1)
    assert found.rate.value == pytest.approx(target, abs=0.04)


def test_an_escape_is_not_decided_by_the_stowaway_roll():
    summary = api.generate("intruder", 1, objective="evacuate", jobs=1).summary
    assert summary.reasons()["stowaway"] < (summary.games - summary.rate().count) / 3


def test_an_even_ship_is_even_to_the_verdict_too():
    found = api.generate("intruder", 1, objective="hunt", decided=True, jobs=1)
    wins = api.simulate(found.scenario, games=2000, seed=77, jobs=1).summary.wins
    assert wins.draws > 300
    assert wins.without_draws.value == pytest.approx(0.5, abs=0.07)
    assert "not counting" in found.sentence


def test_a_spent_budget_is_an_error_and_not_an_unbalanced_scenario(monkeypatch):
    monkeypatch.setattr(type(generator_of("intruder")), "most_games", 1)
    monkeypatch.setattr(generate, "_TOLERANCE", -1)
    monkeypatch.setattr(generate, "_ROUNDS", (4,))
    with pytest.raises(api.DeckplanError, match="came to 50%"):
        api.generate("intruder", size="small", jobs=1)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"game": "chess"}, "unknown game “chess”"),
        ({"size": "huge"}, "small, medium, large"),
        ({"objective": "burn"}, "unknown objective “burn”"),
        ({"forces": "squad"}, "unknown forces “squad”"),
        ({"target": 50}, "from 0.1 to 0.9"),
        ({"target": float("nan")}, "from 0.1 to 0.9"),
        ({"box": STARTING_BOX}, "not laid from a box"),
    ],
)
def test_bad_choices_are_refused(choices, cause):
    with pytest.raises(api.DeckplanError, match=cause):
        api.generate(**{"game": "intruder"} | choices)
