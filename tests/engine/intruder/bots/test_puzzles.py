"""The crew understand any objective: sure wins are won, and how an objective is worded or padded changes nothing."""

import pytest

from engine.api import load_scenario
from engine.core.data import from_data
from engine.intruder.game import GAME
from engine.intruder.generate.ships import ordinary_scenario
from engine.intruder.scenario.objectives import Trigger
from tests.engine.intruder.bots.playing import moves_of, seated, shares
from tests.engine.intruder.bots.puzzles import LOSE, PUZZLES, WIN, crew_in, every, no, number, on
from tests.engine.intruder.generate import random_scenario


@pytest.mark.parametrize("name", PUZZLES)
def test_the_standard_crew_win_a_sure_win(name):
    moves = moves_of(*seated(GAME.prepare(PUZZLES[name]), "standard", 0))
    assert shares(PUZZLES[name], "standard", 40)["won"] >= 0.95, moves


@pytest.mark.parametrize("name", PUZZLES)
def test_so_does_the_expert(name):
    assert shares(PUZZLES[name], "expert@20", 2)["won"] == 1


def with_trigger(scenario, trigger):
    return scenario.replace(objectives=(*scenario.objectives, from_data(Trigger, {"name": "added"} | trigger)))


@pytest.mark.parametrize(
    "impossible",
    [
        on(crew_in("lab", 12), WIN),
        on(every(number("stage", 3), no(number("stage", 2))), LOSE),
        on(number("counter"), WIN),
    ],
)
def test_an_impossible_trigger_changes_no_move(impossible):
    plain, padded = GAME.build(ordinary_scenario(2)), GAME.build(with_trigger(ordinary_scenario(2), impossible))
    for seed in range(20):
        assert moves_of(*seated(padded, "standard", seed)) == moves_of(*seated(plain, "standard", seed))


@pytest.mark.parametrize(
    ("ship", "way"),
    [
        ("halcyon-station", on(number("escaped", 8), WIN)),
        ("the-draught", on(number("stowed", 2), WIN)),
        ("the-draught", on(number("intruders", fate="frozen"), WIN)),
        ("bad-air", on(every(number("turn", 40), crew_in("hub")), WIN)),
        ("nine-lives", on(every(number("turn", 40), crew_in("bridge")), WIN)),
    ],
)
def test_an_extra_way_to_win_does_not_hurt(ship, way):
    scenario = load_scenario(f"intruder/{ship}")
    assert (
        shares(with_trigger(scenario, way), "standard", 1000)["won"] > shares(scenario, "standard", 1000)["won"] - 0.04
    )


@pytest.mark.parametrize("count", [None, 99])
def test_a_trigger_that_kills_them_all_is_a_deadline(count):
    scenario = load_scenario("intruder/the-companys-man")
    blast = [{"do": "message", "text": "The reactor blows."}, {"do": "kill-crew", "count": count}]
    lost, killed = (
        shares(with_trigger(scenario, on(number("turn", 12), *effects)), "standard", 200)["won"]
        for effects in ([LOSE], blast)
    )
    assert killed == pytest.approx(lost, abs=0.03)
    assert killed > 0.35


def test_no_fluent_leaves_its_bounds():
    """What lies outside them is dropped as impossible."""
    for seed in range(60):
        setup = GAME.prepare(random_scenario(seed))
        fluents = {atom.fluent for atom in setup.goals.atoms}
        for name in ("random", "standard"):
            state, bot = seated(setup, name, seed)
            while not state.is_over():
                state.apply(bot.choose())
                assert [each.key for each in fluents if not each.least <= each.value(state) <= each.most] == []
