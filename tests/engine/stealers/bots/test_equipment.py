import pytest

from engine.stealers.game import GAME
from engine.stealers.generate.equipment import carry_out, equipped
from engine.stealers.generate.missions import GOALS, mission
from engine.stealers.scenario.model import Ambush, Blips
from engine.stealers.scenario.templates import CarryOut, Destroy, Escape, Stage, UseConsole
from tests.engine.stealers.bots.equipment_puzzles import PUZZLES, console, it_is, thing, with_kinds
from tests.engine.stealers.bots.games import MARINES, decisions, facing, summary, written
from tests.engine.stealers.bots.puzzles import OUT, WIN, east, marines, sets, when
from tests.engine.stealers.table import pictured

STANDARD = ("standard", "standard")
FEWER_BLIPS = {"do": "set-blips-per-turn", "change": "by", "n": -1}


def verbs(scenario, seeds=range(5)):
    return [move.split()[0] for move in written(scenario, STANDARD, seeds)]


@pytest.mark.parametrize("name", PUZZLES)
def test_standard_wins_a_sure_win(name):
    side, scenario = PUZZLES[name]
    assert summary(scenario, 20).rate(side).value >= 0.9


@pytest.mark.parametrize(
    "name", ["fetch it from the other deck", "bring the key to the console", "a Stealer smashes it"]
)
def test_expert_wins_it_too(name):
    side, scenario = PUZZLES[name]
    assert summary(scenario, 2, *facing(side, "expert@12")).rate(side).value == 1


def test_a_harmed_object_is_carried_out_for_a_draw():
    drawn = when({"test": "all", "of": [it_is("exited"), it_is("harmed")]}, {"do": "draw"})
    objects = [thing(2, hits=2, hits_taken=1)]
    scenario = marines(">....", then=[drawn, when(it_is("exited"), WIN)], objects=objects, exits=east(4)).scenario
    assert summary(scenario, 3).reasons() == {"trigger 0": 3}


def test_stealers_do_not_destroy_what_the_marines_have_come_to_destroy():
    stages = (Stage(steps=(Destroy(object="relic"),)), Stage(steps=(Escape(marines=2, by_turn=3),)))
    scenario = pictured(">>...........E..", objects=[thing(15, portable=False, hits=1)], exits=east(15), turn_limit=4)
    for state, _ in decisions(scenario.replace(stages=stages, turn_limit=4), STANDARD, range(5)):
        assert state.turn > 1 or state.view(MARINES)["objects"]["relic"]["is"] == "loose"


def test_one_marine_does_the_other_step_before_he_carries_it_out():
    stage = Stage(steps=(CarryOut(object="relic"), UseConsole(at=(0, 0))), needs="all")
    scenario = marines("........>.", then=[], objects=[thing(8, carried=True)], exits=east(9)).scenario
    assert summary(scenario.replace(stages=(stage,)), 10).rate(MARINES).value == 1


@pytest.mark.parametrize("beyond_the_wall", ["#", "W"])
def test_a_relay_takes_an_object_further_in_a_turn_than_one_marine_can_walk(beyond_the_wall):
    rows = (">...>...>...>...", "." * 16, "#" * 16, beyond_the_wall + "#" * 15)
    rules = {"command_points": {"min": 0, "max": 0}}
    scenario = pictured(*rows, objects=[thing(0, carried=True)], exits=east(15), rules=rules, turn_limit=1)
    assert summary(scenario.replace(stages=(Stage(steps=(CarryOut(object="relic"),)),)), 5).rate(MARINES).value == 1


@pytest.mark.parametrize("forces", ["squad", "two-squads"])
@pytest.mark.parametrize("seed", range(3))
def test_a_generated_object_can_be_carried_out(seed, forces):
    scenario = carry_out(seed, "medium", forces)
    assert summary(scenario.replace(blips=Blips(start=0, per_turn=0)), 2).rate(MARINES).value == 1


def test_a_marine_with_no_gun_goes_on_guard_only_when_an_enemy_can_reach_him():
    rules = with_kinds(sentry={"weapon": None, "forward": 20, "backward": 20}) | {"guard": True}
    near, far = (
        pictured(row, kinds={"0,0": "sentry"}, rules=rules, turn_limit=1) for row in (">...W", f">{'.' * 12}W")
    )
    assert verbs(near).count("guard") == 5
    assert "guard" not in verbs(far)


def test_a_flamer_with_fuel_to_spare_does_not_put_it_away_for_a_gun():
    rules = {"kinds": {"flamer": {"second_weapon": "bolter"}}}
    assert "switch" not in verbs(pictured(">.....+W", kinds={"0,0": "flamer"}, rules=rules, turn_limit=1))


def test_overwatch_is_better_than_guard_down_a_long_corridor():
    scenario = pictured(">.....+W", rules={"guard": True}, turn_limit=1)
    assert verbs(scenario).count("overwatch") > verbs(scenario).count("guard")


def test_full_auto_is_not_spent_on_one_stealer():
    assert "full-auto" not in verbs(pictured(">.........W", kinds={"0,0": "gunner"}, turn_limit=1))


@pytest.mark.parametrize(("least", "most", "redraws"), [(1, 6, True), (3, 3, False)])
def test_only_a_poor_draw_of_command_points_is_drawn_again(least, most, redraws):
    rules = {"redraw_cp": True, "command_points": {"min": least, "max": most}}
    moves = verbs(pictured(">..", kinds={"0,0": "sergeant"}, rules=rules, turn_limit=4))
    assert ("redraw" in moves) == redraws
    assert "pass" in moves


def test_a_decoy_closes_in_and_is_never_converted():
    moves = verbs(pictured("^############", ".############", "............0", turn_limit=1))
    assert "move" in moves and "convert" not in moves


def test_a_real_ambush_counter_shows_itself_and_attacks():
    rules = with_kinds(statue={"weapon": None, "ap": 1, "forward": 20, "backward": 20, "turn": 20, "about_turn": 20})
    scenario = pictured(">..#", "##.#", "##..", "##..", kinds={"0,0": "statue"}, rules=rules, turn_limit=12)
    scenario = scenario.replace(ambush=Ambush(most=1, one_in=1, distance=2))
    assert summary(scenario, 10).reasons().get("wiped-out", 0) >= 8


@pytest.mark.parametrize("seed", range(8))
def test_an_equipped_mission_is_played_to_its_end(seed):
    scenario = equipped(mission(seed, GOALS[seed]), seed)
    assert [problem for problem in GAME.check(scenario) if problem.severity == "error"] == []
    assert sum(summary(scenario, 3).reasons().values()) == 3


@pytest.mark.parametrize(
    ("effect", "more", "is_used"),
    [
        ({"do": "set-entry", "entry": "A", "to": "shut"}, {}, True),
        (FEWER_BLIPS, {}, True),
        (FEWER_BLIPS | {"n": 1}, {}, False),
        (FEWER_BLIPS, {"ap": 9}, False),
        (FEWER_BLIPS, {"condition": {"test": "roll", "n": 6}}, False),
        (FEWER_BLIPS, {"effects": [FEWER_BLIPS, sets()]}, False),
        ({"do": "message", "text": "Nothing happens."}, {}, False),
    ],
)
def test_a_console_that_no_plan_needs_is_used_if_it_helps(effect, more, is_used):
    entries = [{"id": "A", "at": [20, 0], "side": "E"}]
    siege = marines(
        "..>" + "." * 18, then=[console(1, 0, effect) | more, when(None, WIN, when="turn-end", turn=3)], entries=entries
    )
    assert ("use" in verbs(siege.scenario.replace(blips=Blips(start=0, per_turn=1)))) == is_used


def test_a_console_that_brings_help_again_and_again_is_used_once():
    recruit = console(1, 0, {"do": "bring-in", "kind": "marine", "at": [0, 0]})
    scenario = marines("..>" + "." * 12, then=[recruit, when(OUT, WIN)], exits=east(14)).scenario
    assert verbs(scenario, [1]).count("use") == 1


def test_they_set_out_for_the_next_place_while_a_quota_is_open():
    steps = [{"steps": [{"step": "kill-quota", "kills": 1}]}, {"steps": [{"step": "reach", "region": "a"}]}]
    entries = [{"id": "A", "at": [40, 0], "side": "E"}]
    scenario = marines("a" + "." * 8 + "<" + "." * 31, then=[], stages=steps, entries=entries).scenario
    made = written(scenario.replace(blips=Blips(start=0, per_turn=1)), STANDARD, [1])
    assert "move 9,0 8,0" in made[:4]


def test_the_one_whom_a_later_stage_needs_does_not_carry_it_out():
    steps = [
        {"steps": [{"step": "carry-out", "object": "relic"}]},
        {"steps": [{"step": "reach", "region": "a", "kind": "sergeant"}]},
    ]
    puzzle = marines(
        *("a.>>......", "#....#####"),
        kinds={"3,0": "sergeant"},
        then=[],
        stages=steps,
        objects=[thing(2, carried=True)],
        exits=east(9),
    )
    assert summary(puzzle.scenario, 10).rate(MARINES).value == 1
