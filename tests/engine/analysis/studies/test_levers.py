from engine import api
from engine.analysis.findings.reports import report_of
from engine.analysis.running.batch import Plan
from engine.analysis.studies.levers import lever_for, lever_title, with_values
from engine.analysis.studies.study import final
from engine.analysis.studies.sweep import sweeping
from engine.core.briefing import last_turn
from engine.games import game_of
from tests.engine.analysis.rigs import HERE, lottery

BOAT = api.load_scenario("stealers/last-boat")
DEADLINE = "stages.0.steps.0.by_turn"


def test_a_later_deadline_lengthens_the_game():
    assert with_values(BOAT, {DEADLINE: 22}).turn_limit == 22
    assert with_values(BOAT, {DEADLINE: 9}).turn_limit == BOAT.turn_limit


def test_a_turn_limit_that_is_given_stands():
    assert with_values(BOAT, {"turn_limit": 16, DEADLINE: 22}).turn_limit == 16
    assert with_values(BOAT.replace(turn_limit=9), {"stages.0.steps.0.marines": 2}).turn_limit == 9


def test_only_a_power_that_is_dealt_as_a_card_is_judged_as_one():
    ship = api.load_scenario("intruder/nine-lives")
    (powers,) = (measure for measure in game_of(ship).prepare(ship).measures if measure.id == "powers")
    assert "Frenzy" in powers.labels and "Frenzy" not in powers.dealt and "Dart immune" in powers.dealt


def test_a_sweep_says_when_a_value_spoils_an_objective():
    scenario = lottery(turn_limit=3)
    late = scenario.replace(objectives=(scenario.objectives[0].replace(turn=1), *scenario.objectives[1:]))
    swept = final(sweeping(late, [lever_for(late, "objectives.0.turn", [1, 5])], Plan(4), HERE))
    assert "= 5 brings a problem. The objective “crowd” comes too late" in report_of(swept).findings[-1].text


def test_the_last_turn_is_that_of_a_deadline_before_the_turn_limit():
    assert (BOAT.turn_limit, last_turn(BOAT)) == (15, 14)
    assert last_turn(with_values(BOAT, {DEADLINE: 22})) == 22


def test_a_lever_names_an_entry_of_a_table_in_words():
    ship = api.load_scenario("intruder/nine-lives")
    assert lever_title(ship, "rules.powers.dart-immune.from_stage") == "Powers › Immune to darts › Has it from stage"
    assert lever_title(BOAT, "rules.kinds.chain-fist.ap") == "Unit kinds › Chain fist › Action points"
