"""S31: stages, played move by move."""

import pytest

from engine import api
from engine.core.briefing import ways_to_lose
from engine.core.checklist import checklist
from engine.core.data import to_data
from engine.formats.native.scenario_file import parse_scenario, scenario_text
from engine.stealers.game import GAME
from engine.stealers.scenario.templates import Escape
from tests.engine.stealers.table import HIT, Table, gate, pictured

ROOM = {"regions": [{"name": "room", "squares": [[0, 1]]}, {"name": "store", "squares": [[1, 1]]}]}
OUT = {"exits": [gate("0,0", "W")]}
REACH = {"step": "reach", "region": "room"}
STORE = {"step": "reach", "region": "store"}
NEXT_TURN = "end; end"


def stages(*steps):
    """A list is a stage of alternatives."""
    return [{"steps": step if isinstance(step, list) else [step]} for step in steps]


def progress(table):
    lines = checklist(table.scenario, GAME.prepare(table.scenario).triggers, table.state)
    return [(line.status, line.count_text, *line.places) for line in lines]


def getaway(marines):
    return Table("<<<", ".<.", stages=stages(REACH, {"step": "escape", "marines": marines}), **ROOM, **OUT)


def test_marines_who_left_early_do_not_count():
    table = getaway(2).do("exit 0,0")
    assert progress(table) == [("current", "", "0,1"), ("later", "")]
    table.do("move 1,1 0,1; move 1,0 0,0; exit 0,0")
    assert table.outcome is None
    assert progress(table) == [("done", ""), ("current", "1 of 2 out", "0,0")]
    assert table.do("move 2,0 1,0; move 1,0 0,0; exit 0,0").outcome == ("marines", "escaped")


def test_leaving_early_loses_once_too_few_are_left():
    table = getaway(3).do("exit 0,0")
    assert table.outcome is None
    assert table.do("move 1,0 0,0; exit 0,0").outcome == ("stealers", "too-few-to-escape")


def test_one_who_left_early_is_not_among_those_who_can_still_leave():
    table = Table("<<W", ".<#", stages=stages(REACH, {"step": "escape", "marines": 2}), **ROOM, **OUT)
    table.do("exit 0,0; move 1,1 0,1; end")
    assert table.do("attack 2,0", 6, 1, 1, 1).outcome == ("stealers", "too-few-to-escape")


def test_kills_made_early_do_not_count():
    table = Table(">WW", ".<#", stages=stages(REACH, {"step": "kill-quota", "kills": 1}), **ROOM)
    table.do("shoot 0,0 1,0", *HIT).do("move 1,1 0,1; " + NEXT_TURN)
    assert table.outcome is None
    assert table.do("shoot 0,0 2,0", *HIT).outcome == ("marines", "quota-met")


def test_a_place_that_was_visited_too_soon_must_be_reached_again():
    table = Table("###", "..<", stages=stages(REACH, STORE), **ROOM).do("move 2,1 1,1; move 1,1 0,1")
    assert table.outcome is None
    assert table.do("move 0,1 1,1").outcome == ("marines", "place-reached-2")


def test_one_end_of_turn_counts_for_only_one_stage():
    hold = {"step": "hold", "region": "room", "turns": 1}
    table = Table("#", "<", stages=stages(hold, hold), **ROOM).do(NEXT_TURN)
    assert table.outcome is None
    assert table.do(NEXT_TURN).outcome == ("marines", "place-held-2")


def test_a_stage_that_is_met_as_it_begins_is_done_before_its_deadline_can_lose():
    hold = {"step": "hold", "region": "room", "turns": 1}
    table = Table("#", "<", stages=stages(hold, REACH | {"by_turn": 1}), **ROOM)
    assert table.do(NEXT_TURN).outcome == ("marines", "place-reached")


def test_a_deadline_loses_only_while_its_step_is_undone():
    mission = stages(REACH | {"by_turn": 1}, {"step": "survive", "turns": 2})
    assert Table("##", ".<", stages=mission, **ROOM).do(NEXT_TURN).outcome == ("stealers", "out-of-time")
    table = Table("##", ".<", stages=mission, **ROOM).do("move 1,1 0,1; " + NEXT_TURN)
    assert progress(table) == [("done", ""), ("current", "1 of 2 turns")]
    assert table.do(NEXT_TURN).outcome == ("marines", "survived")


def test_alternatives_are_lost_only_together():
    def late():
        either = [STORE | {"by_turn": 1}, REACH | {"by_turn": 2}]
        return Table("###", "..<", stages=stages(either), **ROOM).do(NEXT_TURN + "; move 2,1 1,1")

    assert progress(late()) == [("missed", ""), ("current", "", "0,1")]
    assert late().do("move 1,1 0,1").outcome == ("marines", "place-reached-2")
    assert late().do(NEXT_TURN).outcome == ("stealers", "out-of-time")


@pytest.mark.parametrize(
    "stage", [{"steps": [REACH, STORE], "needs": "all"}, {"steps": [{"step": "visit", "regions": ["room", "store"]}]}]
)
def test_several_places_are_visited_in_any_order(stage):
    table = Table("###", "..<", stages=[stage], **ROOM).do("move 2,1 1,1")
    assert table.outcome is None
    assert [place for line in progress(table) for place in line[2:]] == ["0,1"]
    assert table.do("move 1,1 0,1").outcome[0] == "marines"


def test_a_step_has_its_effects_once():
    opens = REACH | {"effects": [{"do": "set-door", "at": [0, 0]}, {"do": "message", "text": "Click."}]}
    table = Table("+#", ".<", stages=stages(opens, {"step": "survive"}), **ROOM).do("move 1,1 0,1; turn 0,1 N")
    assert table.can("move 0,1 0,0")
    assert [event.text for event in table.state.log].count("Click.") == 1


def test_a_named_piece_is_killed_and_another_protected():
    named = [
        {"kind": "stealer", "at": [2, 0], "facing": "S", "name": "Grendel"},
        {"kind": "marine", "at": [2, 1], "facing": "S", "name": "Holt"},
    ]
    mission = {
        "stages": stages({"step": "kill", "piece": "Grendel"}),
        "throughout": [{"proviso": "protect", "piece": "Holt"}],
    }
    table = Table(">W.", "##.", more=named, **mission).do("shoot 0,0 1,0", *HIT)
    assert progress(table) == [("current", "", "2,0")]
    assert table.do("shoot 0,0 2,0", *HIT).outcome == ("marines", "target-killed")
    table = Table(">W.", "##.", more=named, **mission).do("end")
    assert table.do("attack 2,0", 6, 1, 1, 1).outcome == ("stealers", "not-protected")


def test_an_empty_flamer_does_not_lose_before_the_stage_that_refuels_it():
    flamer = {"kind": "flamer", "at": [2, 1], "facing": "W", "ammo": 0}
    fuel = REACH | {"effects": [{"do": "set-ammo", "kind": "flamer", "to": 1}]}
    table = Table("###", "...", more=[flamer], stages=stages(fuel, {"step": "burn", "region": "store"}), **ROOM)
    assert table.do("move 2,1 1,1; move 1,1 0,1").outcome is None


EMPTY_FLAMER = {"kind": "flamer", "at": [2, 1], "facing": "W", "ammo": 0}
BURN = {"step": "burn", "region": "store"}
FUEL = {"do": "set-ammo", "kind": "flamer", "to": 1}
NO_FLAMER = ("stealers", "no-flamer-left")
IN_THE_ROOM = {"test": "count", "where": "region", "region": "room"}


def test_an_empty_flamer_does_not_lose_while_another_step_of_its_stage_may_refuel_it():
    both = [{"steps": [REACH | {"effects": [FUEL]}, BURN], "needs": "all"}]
    assert Table("###", "...", more=[EMPTY_FLAMER], stages=both, **ROOM).do("move 2,1 1,1").outcome is None


@pytest.mark.parametrize(("once", "outcome"), [(True, NO_FLAMER), (False, None)])
def test_an_empty_flamer_loses_once_its_refill_is_spent(once, outcome):
    refill = {"name": "refill", "once": once, "condition": IN_THE_ROOM, "effects": [FUEL | {"region": "store"}]}
    table = Table("###", "...", more=[EMPTY_FLAMER], stages=stages(BURN), objectives=[refill], **ROOM)
    assert [problem.where for problem in api.check(table.scenario)] == ["entries"]
    assert table.do("move 2,1 1,1").outcome is None
    assert table.do("move 1,1 0,1").outcome == outcome
    assert table["counters"] == {}


def test_a_refill_is_no_help_to_a_dead_flamer():
    refill = {"name": "refill", "condition": IN_THE_ROOM, "effects": [FUEL]}
    table = Table(
        "#>W",
        "...",
        kinds={"1,0": "flamer"},
        more=[{"kind": "marine", "at": [2, 1]}],
        stages=stages(BURN),
        objectives=[refill],
        **ROOM,
    )
    assert table.do("end").do("attack 2,0", 6, 1, 1, 1).outcome == NO_FLAMER


def test_ammunition_for_another_weapon_is_no_fuel():
    rounds = {"name": "rounds", "when": "turn-start", "effects": [FUEL | {"kind": "gunner"}]}
    table = Table("###", "...", more=[EMPTY_FLAMER], stages=stages(BURN), objectives=[rounds], **ROOM)
    assert table.outcome == NO_FLAMER


@pytest.mark.parametrize(
    "rules",
    [
        {"kinds": {"marine": {"second_weapon": "flamer"}}},
        {"kinds": {"marine": {"weapon": "flamer"}}, "weapons": {"flamer": {"ammo": 0, "reloads": 1}}},
    ],
)
def test_a_second_weapon_or_a_reload_is_a_shot_left(rules):
    assert Table("###", "..<", stages=stages(BURN), rules=rules, **ROOM).do(NEXT_TURN).outcome is None


@pytest.mark.parametrize(("marines", "outcome"), [(1, ("marines", "survived")), (2, None)])
def test_too_few_do_not_win_by_surviving_where_another_way_keeps_the_game_going(marines, outcome):
    survive = {"step": "survive", "turns": 1, "marines": marines, "kind": "marine"}
    table = Table("#>W", "..<", stages=stages([survive, REACH]), **ROOM)
    assert table.do("end").do("attack 2,0; end", 6, 1, 1, 1).outcome == outcome


def test_too_few_lose_once_the_last_reinforcements_have_come():
    relief = {
        "name": "relief",
        "when": "turn-start",
        "turn": 2,
        "effects": [{"do": "bring-in", "kind": "marine", "at": [1, 1]}],
    }
    table = Table("###", "..<", stages=stages({"step": "escape", "marines": 3}), objectives=[relief], **ROOM)
    assert table.outcome is None
    assert table.do(NEXT_TURN).outcome == ("stealers", "too-few-to-escape")
    assert ways_to_lose(table.scenario) == [
        "fewer than three Marines can still get out and nothing still to come can change that"
    ]


@pytest.mark.parametrize("before", [(), (REACH,)])
def test_survivors_who_are_too_few_wait_for_reinforcements_in_any_stage(before):
    arrives = {"do": "bring-in", "kind": "marine", "at": [1, 1]}
    relief = {"name": "relief", "when": "turn-start", "turn": 3, "effects": [arrives]}
    survive = {"step": "survive", "turns": 1, "marines": 2}
    table = Table("###", "<..", stages=stages(*before, survive), objectives=[relief], **ROOM)
    assert table.do(NEXT_TURN).do(NEXT_TURN).outcome is None
    assert progress(table)[-1][0] == "current"
    assert table.do(NEXT_TURN).outcome == ("marines", "survived")


@pytest.mark.parametrize(("file_format", "is_late"), [(1, True), (2, False)])
def test_only_in_format_1_does_the_order_of_triggers_delay_a_win(file_format, is_late):
    there = {"test": "count", "where": "region", "region": "room"}
    triggers = [
        {"name": "won", "condition": {"test": "counter", "counter": "b"}, "effects": [{"do": "marines-win"}]},
        {
            "name": "b",
            "condition": {"test": "counter", "counter": "a"},
            "effects": [{"do": "add-to-counter", "counter": "b"}],
        },
        {"name": "a", "condition": there, "effects": [{"do": "add-to-counter", "counter": "a"}]},
    ]
    text = scenario_text(pictured("##", ".<", objectives=triggers, **ROOM)).replace(
        '"format": 2', f'"format": {file_format}'
    )
    opened = parse_scenario(text.encode(), "old")
    assert parse_scenario(scenario_text(opened).encode(), "saved") == opened
    table = Table(scenario=opened).do("move 1,1 0,1")
    assert table.outcome == (None if is_late else ("marines", "won"))
    assert table["counters"]["a"] == 1


def test_a_file_holds_the_steps_and_no_counter():
    data = to_data(getaway(2).scenario)
    assert data["stages"] == stages(REACH, {"step": "escape", "marines": 2})
    assert "objectives" not in data and getaway(2)["counters"] == {}


def test_a_problem_is_laid_at_its_step_in_its_words():
    problems = GAME.check(pictured("<<", ".<", stages=stages(REACH, {"step": "escape", "marines": 2}), **ROOM))
    told = [problem.message for problem in problems if problem.where == "stages.1.steps.0"]
    assert told == ["The objective “Get two Marines out” needs Marines to leave, but there is no exit."]
    assert GAME.check(pictured("<", stages=stages(REACH)))[0].where == "stages.0.steps.0"


def locked_in():
    key = REACH | {"effects": [{"do": "lock-exit", "at": [0, 0], "to": "unlocked"}]}
    exits = [gate("0,0", "W", locked=True), gate("2,0", "E", locked=True)]
    return pictured("<.>", ".<#", stages=stages(key, {"step": "escape", "marines": 2}), exits=exits, **ROOM)


def test_a_step_unlocks_its_own_exit_only():
    table = Table(scenario=locked_in())
    assert not table.legal("exit") and "locked" in table.state.refusal("exit 0,0")
    assert table.do("move 1,1 0,1").legal("exit") == {"exit 0,0"}
    assert progress(table)[1] == ("current", "0 of 2 out", "0,0")


def test_the_bots_make_for_the_exit_that_is_open():
    three = locked_in().stages[1].replace(steps=(Escape(marines=3),))
    played = api.simulate(locked_in().replace(stages=(locked_in().stages[0], three)), games=2, jobs=1)
    assert played.wins["marines"] == 2


def test_the_bots_go_round_a_locked_door_until_a_step_unlocks_it():
    key = REACH | {"effects": [{"do": "lock-door", "at": [5, 1], "to": "unlocked"}]}
    vault = {"step": "reach", "region": "vault"}
    regions = [*ROOM["regions"], {"name": "vault", "squares": [[6, 1]]}]
    doors = {"locked_doors": [[2, 1], [5, 1]], "regions": regions}
    mission = pictured("#...###", "..+<.+.", stages=stages(key, vault), **doors)
    assert api.simulate(mission, games=2, jobs=1).wins["marines"] == 2


@pytest.mark.parametrize(
    ("when", "region", "marines", "reason"),
    [
        ("turn-end", "room", 2, "too-few-survive"),
        ("turn-start", "room", 2, "too-few-survive"),
        ("turn-end", "ship", 1, "wiped-out"),
    ],
)
def test_those_whom_a_trigger_kills_in_the_last_turn_have_not_survived(when, region, marines, reason):
    regions = [{"name": "room", "squares": [[0, 0]]}, {"name": "ship", "squares": [[0, 0], [1, 0]]}]
    gas = {"name": "gas", "when": when, "turn": 2, "effects": [{"do": "kill", "region": region}]}
    table = Table(
        "<<", regions=regions, objectives=[gas], stages=stages({"step": "survive", "turns": 2, "marines": marines})
    )
    while table.outcome is None:
        table.do("end")
    assert table.outcome == ("stealers", reason)


def test_a_step_that_names_a_marine_asks_for_one():
    assert Escape(piece="Holt").marines == 1 < Escape().marines
