import pytest

from benchmarks.stages import missions
from engine.core.data import from_data, to_data
from engine.core.stages import Stage
from engine.formats.native.scenario_file import load_scenario
from engine.stealers.game import GAME
from engine.stealers.scenario.templates import Escape, Reach
from tests.engine.stealers.bots.games import MARINES, facing, summary, written
from tests.engine.stealers.bots.puzzles import OUT, PUZZLES, WIN, acted, all_of, burns, count, east, marines, when


@pytest.mark.parametrize("name", PUZZLES)
def test_standard_wins_a_sure_win(name):
    side, scenario = PUZZLES[name]
    assert summary(scenario, 40).rate(side).value >= 0.95


@pytest.mark.parametrize("name", ["a switch disarms the trap", "swap places at a junction", "a Stealer's two stages"])
def test_expert_wins_it_too(name):
    side, scenario = PUZZLES[name]
    assert summary(scenario, 3, *facing(side, "expert@12")).rate(side).value == 1


@pytest.mark.parametrize(
    ("action", "keys"),
    [
        ("guard", {"rules": {"guard": True}}),
        ("reload", {"kinds": {"0,0": "gunner"}}),
        ("flame", {"kinds": {"0,0": "flamer"}}),
        ("take", {"objects": [{"id": "key", "at": [2, 0]}]}),
    ],
)
def test_the_check_warns_of_an_action_that_nobody_can_take(action, keys):
    def is_warned_of(**more):
        scenario = marines(">..+..", then=[when(acted(action), WIN)], **more).scenario
        return any("can never be so" in problem.message for problem in GAME.check(scenario))

    assert is_warned_of()
    assert not is_warned_of(**keys)


def test_no_marine_is_burnt_by_a_fire_that_does_not_win():
    scenario = PUZZLES["burn the target, and bring everyone home"].scenario
    unpunished = scenario.replace(objectives=tuple(each for each in scenario.objectives if each.name != "trigger 1"))
    assert summary(unpunished, 40).rate(MARINES).value == 1


def test_a_marine_who_is_short_of_time_runs_the_gauntlet():
    """Standing still would be safe, and would lose on time."""
    scenario = PUZZLES["guarded short way"].scenario
    no_way_round = scenario.replace(rows=(*scenario.rows[:3], "#" * 11), turn_limit=4)
    assert summary(no_way_round, 40).reasons().get("turn-limit", 0) == 0
    assert written(no_way_round, ("standard", "standard"), [1])[0].startswith("move")


def test_those_who_left_before_a_stage_began_do_not_count_for_it():
    stages = (Stage(steps=(Escape(marines=1),)), Stage(steps=(Reach(region="a"),)), Stage(steps=(Escape(marines=2),)))
    scenario = marines("a..>>>...", then=[], exits=east(8)).scenario.replace(stages=stages)
    assert summary(scenario, 20).rate(MARINES).value == 1


def test_one_of_a_squad_stays_aboard_if_a_later_stage_needs_him():
    stages = (Stage(steps=(Escape(marines=2, squad="Red"),)), Stage(steps=(Reach(region="a", piece="Holt"),)))
    scenario = marines("a..>>>...", "#....####", then=[], exits=east(8), squads=[{"name": "Red"}]).scenario
    holt, *others = (piece.replace(squad="Red") for piece in scenario.pieces)
    assert holt.at == (5, 0)
    scenario = scenario.replace(pieces=(holt.replace(name="Holt"), *others), stages=stages)
    assert summary(scenario, 10).rate(MARINES).value == 1


def test_they_leave_for_a_draw_only_once_they_cannot_win():
    def ending(ammo):
        flamer = {"kind": "flamer", "at": [4, 0], "facing": "W", "ammo": ammo}
        then = [when(burns("a"), WIN), when(OUT, {"do": "draw"})]
        sections = [[[0, 0]], [[x, 0] for x in range(1, 8)]]
        scenario = marines("a....>..", more=[flamer], sections=sections, exits=east(7), then=then).scenario
        return list(summary(scenario, 10).reasons())

    assert (ending(1), ending(0)) == (["trigger 0"], ["trigger 1"])


def test_marines_who_must_kill_every_lurker_let_them_in():
    none = {"compare": "at-most", "n": 0}
    gone = [count(where, side="stealers", **none) for where in ("board", "lurking")]
    cleared = when(all_of({"test": "blips-to-come"} | none, *gone), WIN, name="cleared")
    cull = load_scenario("stealers/the-cull")
    changes = {"stages": [], "objectives": [cleared], "blips": {"per_turn": 1, "total": 5}, "turn_limit": 40}
    assert summary(from_data(type(cull), to_data(cull) | changes), 100).reasons().get("turn-limit", 0) <= 3


def test_a_hunt_and_an_errand_in_any_order_are_no_harder_than_the_hunt_first():
    free, ordered = (missions("stealers", 11, ("kill", joint, "carry"))[0] for joint in ("and", "then"))
    assert summary(free, 300).rate(MARINES).value > summary(ordered, 300).rate(MARINES).value - 0.1
