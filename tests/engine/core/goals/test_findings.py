import pytest

from engine import api
from engine.formats.native.scenario_file import bundled
from tests.engine.core.goals.stories import BOARDS, scenario_of
from tools.rewording import (
    add,
    all_of,
    any_of,
    counter,
    negation,
    objectives_of,
    set_to,
    trigger,
    turn,
    with_objectives,
)


@pytest.fixture(params=BOARDS)
def board(request):
    return BOARDS[request.param]


def findings(scenario):
    return {
        problem.where: problem.message for problem in api.check(scenario) if problem.where.startswith("objectives.")
    }


def only(scenario):
    ((where, message),) = findings(scenario).items()
    return f"{where}: {message}"


@pytest.mark.parametrize("name", bundled())
def test_no_bundled_scenario_has_a_finding(name):
    assert findings(api.load_scenario(name)) == {}


def test_a_win_with_no_condition_or_one_already_met_is_found(board):
    assert "“t0” has no condition" in only(scenario_of(board, [trigger(None, board.win)]))
    for when in ("turn-start", "turn-end"):
        assert "in the first turn" in only(scenario_of(board, [trigger(None, board.win, when=when)]))
        assert "already met" in only(scenario_of(board, [trigger(negation(board.at("e")), board.win, when=when)]))
    relay = [trigger(negation(board.at("e")), set_to("x", 1)), trigger(counter("x"), board.lose)]
    assert only(scenario_of(board, relay)).startswith("objectives.1: The objective “t1” is already met")


def test_a_demand_that_the_first_turn_can_answer_is_no_fault(board):
    win = trigger(None, board.win, when="turn-end", turn=5)
    assert findings(scenario_of(board, [trigger(negation(board.at("a")), board.lose, when="turn-end"), win])) == {}
    in_one_turn = [trigger(board.at("a"), board.win), trigger(None, board.lose, when="turn-end", turn=1)]
    assert findings(scenario_of(board, in_one_turn)) == {}


def test_a_loss_that_always_comes_before_the_win_is_named(board):
    trap = [trigger(board.at("e"), board.lose), trigger(all_of(board.at("e"), turn(2)), board.win)]
    assert "“t1” can never fire: “t0” always comes first" in only(scenario_of(board, trap))
    assert findings(scenario_of(board, trap[::-1])) == {}
    late = [trigger(None, board.lose, when="turn-end", turn=6), trigger(None, board.win, when="turn-end", turn=8)]
    assert "“t1” comes too late: “t0”" in only(scenario_of(board, late))


def test_a_loss_that_counts_those_who_left_as_missing_is_found():
    boat = api.load_scenario("stealers/last-boat")
    objectives = objectives_of(boat)
    objectives[3]["condition"] |= {"where": "board", "n": 3}
    assert "“escaped” can never fire: “too-few-to-escape”" in only(with_objectives(boat, objectives))


def test_a_condition_that_cannot_be_met_is_found_where_it_stands(board):
    once = trigger(board.at("a"), add("x"), once=True)
    either = trigger(any_of(board.at("e"), counter("x", 2)), board.win)
    assert only(scenario_of(board, [once, either])).startswith("objectives.1.condition.of.1")
    hold = [trigger(board.at("a"), add("x"), when="turn-end"), trigger(counter("x", 20), board.win)]
    assert "never gets above 16" in only(scenario_of(board, hold))
    both = trigger(all_of(turn(5), turn(3, "at-most")), board.win)
    assert "cannot all hold at once" in only(scenario_of(board, [both]))


def test_a_win_whose_only_step_loses_has_no_plan_and_gets_no_verdict(board):
    scenario = scenario_of(
        board,
        [
            trigger(board.at("a"), set_to("key", 1), set_to("alarm", 1)),
            trigger(counter("alarm"), board.lose),
            trigger(all_of(counter("key"), board.at("e")), board.win),
        ],
    )
    assert "“t2” seems impossible" in only(scenario)
    assert (
        "No plan was found for “t2”."
        in api.simulate(scenario, games=1, jobs=1).plans[api.game_of(scenario).sides[0].id]
    )
