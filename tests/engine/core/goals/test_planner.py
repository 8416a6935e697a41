"""Each test runs on the same small lattice in both games."""

import pytest

from engine import api
from engine.core.data import from_data, to_data
from engine.core.goals.normal_form import MOST_CLAUSES
from engine.core.goals.runtime.situations import UNDOES_PROGRESS
from engine.games import game_named, game_of
from engine.stealers.rules.tables import AFTER_ACTION
from tests.engine.core.goals.stories import BOARDS, PLACES, scenario_of
from tools.rewording import add, all_of, any_of, counter, meaning, negation, set_to, trigger, turn


@pytest.fixture(params=BOARDS)
def board(request):
    return BOARDS[request.param]


def planned(board, *objectives, **counters):
    scenario = scenario_of(board, objectives)
    setup = game_of(scenario).prepare(scenario)
    state, planner = setup.after_set_up(1), setup.planner(0)
    for name, value in counters.items():
        state.marks[setup.tables.triggers.counters.index(name)] = value
    planner.replan(state)
    return planner


def places(steps):
    """The places that steps or hazards are about, in order."""
    clauses = [atom.fluent.clause(atom).lower() for step in steps for atom in step.atoms]
    return "".join(place for clause in clauses for place in PLACES if clause.rstrip("”")[-2:].lstrip(" “") == place)


def stages(board, order):
    return [
        trigger(all_of(board.at(place), counter("stage", number, "exactly")), add("stage"))
        for number, place in enumerate(order)
    ]


def test_stages_come_in_their_order_from_wherever_the_game_stands(board):
    objectives = [*stages(board, "eadb"), trigger(counter("stage", 4), board.win)]
    assert places(planned(board, *objectives).ways[0].plan.steps) == "eadb"
    assert places(planned(board, *objectives).steps) == "e"
    assert places(planned(board, *objectives, stage=2).ways[0].plan.steps) == "db"


def test_a_long_chain_of_stages_is_planned_whole(board):
    planner = planned(board, *stages(board, "ab" * 20), trigger(counter("stage", 40), board.win))
    assert places(planner.ways[0].plan.steps) == "ab" * 20


def test_of_any_two_places_the_nearest_are_chosen_and_both_are_ready(board):
    visits = [trigger(board.at(place), add("seen"), once=True) for place in "ebac"]
    planner = planned(board, *visits, trigger(counter("seen", 2), board.win))
    assert len(planner.ways) == 6
    assert len(planner.steps) == 2
    assert "e" not in places(planner.steps)


def test_a_step_that_undoes_another_comes_first(board):
    planner = planned(
        board,
        trigger(board.at("a"), set_to("a", 1)),
        trigger(board.at("e"), set_to("e", 1), set_to("a", 0)),
        trigger(all_of(counter("a"), counter("e")), board.win),
    )
    assert places(planner.ways[0].plan.steps) == "ea"
    assert places(planner.steps) == "e"


def test_a_hold_counts_its_turns_and_leaving_is_a_hazard(board):
    planner = planned(
        board,
        trigger(board.at("a"), add("held"), when="turn-end"),
        trigger(negation(board.at("a")), set_to("held", 0), when="turn-end"),
        trigger(counter("held", 4), board.win, when="turn-end"),
        held=1,
    )
    assert planner.steps[0].turns_held() == 3
    assert places(hazard for hazard in planner.hazards if hazard.harm == UNDOES_PROGRESS) == "a"


def test_a_switch_that_loses_or_shuts_the_only_way_is_a_hazard_and_no_step(board):
    planner = planned(
        board,
        trigger(board.at("a"), set_to("key", 1), set_to("alarm", 1)),
        trigger(board.at("e"), set_to("key", 1)),
        trigger(board.at("c"), set_to("jam", 1)),
        trigger(counter("alarm"), board.lose),
        trigger(all_of(counter("key"), counter("jam", 0, "at-most"), board.at("b")), board.win),
    )
    assert [places(way.plan.steps) for way in planner.ways] == ["eb"]
    assert sorted(places(hazard for hazard in planner.hazards if hazard.harm >= UNDOES_PROGRESS)) == ["a", "c"]


def test_a_loss_that_comes_by_itself_is_prevented_first(board):
    planner = planned(
        board,
        trigger(board.at("e"), set_to("safe", 1)),
        trigger(negation(counter("safe")), board.lose, when="turn-end", turn=4),
        trigger(None, board.win, when="turn-end", turn=8),
    )
    assert places(planner.steps) == "e"
    assert planner.defence.deadline == planner.steps[0].last_turn == 4


def test_a_counter_that_ticks_to_a_loss_is_a_deadline(board):
    clock = [trigger(None, add("clock"), when="turn-end"), trigger(counter("clock", 5), board.lose, when="turn-end")]
    assert planned(board, *clock, trigger(board.at("e"), board.win)).ways[0].deadline == 5


def test_every_way_of_writing_a_deadline_means_the_same(board):
    win = trigger(board.at("e"), board.win)
    losses = [
        trigger(None, board.lose, when="turn-end", turn=6),
        trigger(turn(6), board.lose, when="turn-end"),
        trigger(negation(turn(6, "at-most")), board.lose, when="turn-start"),
        trigger(turn(7), board.lose),
    ]
    meanings = [meaning(scenario_of(board, [win, loss])) for loss in losses]
    assert all(each == meanings[0] for each in meanings)
    assert meanings[0] != meaning(scenario_of(board, [win]))


def test_what_cannot_happen_changes_no_goal(board):
    win = trigger(board.at("e"), board.win)
    for impossible in (
        [trigger(board.at("a", n=2), board.lose)],
        [trigger(all_of(board.at("a"), turn(17)), board.win)],
        [
            trigger(counter("x"), set_to("y", 1)),
            trigger(counter("y"), set_to("x", 1)),
            trigger(counter("x"), board.win),
        ],
        [trigger(board.at("a"), add("x"), once=True), trigger(counter("x", 2), board.lose)],
        [trigger(board.at("a"), set_to("x", 2)), trigger(counter("x", 1, "exactly"), board.win)],
    ):
        assert meaning(scenario_of(board, [*impossible, win])) == meaning(scenario_of(board, [win]))


def test_a_condition_with_millions_of_alternatives_is_cut_to_the_limit(board):
    switches = [trigger(board.at("a"), set_to(f"{half}{n}", 1)) for n in range(24) for half in "xy"]
    pairs = all_of(*(any_of(counter(f"x{n}"), counter(f"y{n}")) for n in range(24)))
    planner = planned(board, *switches, trigger(pairs, board.win))
    assert len([goal for goal in planner.task.goals if goal.winner == 0]) == MOST_CLAUSES
    assert planner.task.cut_short == ["t48"]
    assert places(planner.steps) == "a"


def test_a_later_stage_counts_its_tally_from_where_it_began():
    mission = to_data(api.load_scenario("stealers/first-contact")) | {"objectives": [], "throughout": []}
    mission["stages"] = [{"steps": [{"step": "kill-quota", "kills": kills}]} for kills in (2, 3)]
    game = game_named("stealers")
    setup = game.prepare(from_data(game.scenario_type, mission))
    state, planner = setup.after_set_up(1), setup.planner(0)
    planner.replan(state)
    assert [atom.low for atom in planner.steps[0].atoms] == [2]
    state.position.kills = 4
    setup.tables.triggers.fire(state, AFTER_ACTION)
    planner.replan(state)
    assert [atom.low for atom in planner.steps[0].atoms] == [7]


def test_a_trigger_that_fires_along_with_a_step_needs_no_step_of_its_own(board):
    planner = planned(
        board,
        trigger(board.at("a"), add("held"), when="turn-end"),
        trigger(counter("held", 2), set_to("done", 1), set_to("held", 0), when="turn-end", once=True),
        trigger(all_of(counter("done"), board.at("e")), board.win),
    )
    assert places(planner.ways[0].plan.steps) == "ae"


def told(board, *objectives):
    scenario = scenario_of(board, objectives)
    game = game_of(scenario)
    return [" ".join(outline.sentences) for outline in game.prepare(scenario).outlines(game.sides)]


def test_a_clock_that_can_be_wound_back_is_no_deadline_even_before_it_has_ticked(board):
    clock = [trigger(None, add("air"), when="turn-end"), trigger(counter("air", 5), board.lose)]
    win, pump = trigger(turn(12), board.win), trigger(board.at("a"), set_to("air", 0))
    assert not planned(board, *clock, win).ways
    assert planned(board, *clock, win, pump).ways
    assert "unless the other side puts that off" in told(board, *clock, win, pump)[1]
    assert "unless" not in told(board, *clock, win)[1]


def test_two_places_that_score_in_every_turn_are_held_side_by_side():
    board = BOARDS["intruder"]
    scoring = [trigger(board.at(place), add("score"), when="turn-end") for place in "ab"]
    crew = [{"id": id, "role": "command", "room": "start"} for id in ("c1", "c2")]
    scenario = scenario_of(board, [*scoring, trigger(counter("score", 24), board.win)], crew=crew)
    game = game_of(scenario)
    (way,) = game.prepare(scenario).outlines(game.sides)[0].ways
    assert "at the same time, and keep it so for 12 turns" in way


def test_a_wait_is_told_as_part_of_the_intruders_win():
    board = BOARDS["intruder"]
    fuse = [trigger(board.at("a"), set_to("lit", 1)), trigger(counter("lit", 1), add("fuse"), when="turn-end")]
    sentences = told(board, *fuse, trigger(counter("fuse", 3), board.lose), trigger(board.at("e"), board.win))
    assert "and then 3 turns pass" in sentences[1]
