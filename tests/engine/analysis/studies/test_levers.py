from engine import api
from engine.analysis.studies.levers import with_values
from engine.games import game_of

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
