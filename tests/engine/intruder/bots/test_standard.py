"""How the standard crew plays, on ships that it has never seen."""

from collections import Counter

import pytest

from engine.api import load_scenario
from engine.core.game import BotSpec
from engine.intruder.game import GAME
from engine.intruder.generate.ships import ordinary_scenario
from tests.engine.intruder.bots.playing import moves_of, seated, shares, verbs, with_template
from tests.engine.intruder.table import TAME, Table, scenario_of

HALCYON = load_scenario("intruder/halcyon-station")
SHIPS = [ordinary_scenario(seed) for seed in (1, 2, 3, 4, 26, 31)]  # on most ships it never pays to capture


def played(*pieces, **more):
    """The standard crew's moves on the small ship, and how the game ended."""
    more = {"rules": TAME} | more
    table = Table(*pieces, **more)
    bot = GAME.prepare(scenario_of(*pieces, **more)).bot(0, BotSpec())
    bot.sit(table.state.seat(0), 1)
    return moves_of(table.state, bot), table.ending


def winning(condition, **more):
    return {"name": "done", "condition": condition, "effects": [{"do": "win"}]} | more


def test_it_uses_the_whole_game():
    ships = [*SHIPS, *(with_template(ship, "take-it-alive") for ship in SHIPS)]
    used = {verb for ship in ships for verb in verbs(ship, "standard", 30)}
    assert {"take", "unlock", "build", "attack", "cage", "prod", "carry", "freeze", "vent", "arm", "launch"} <= used
    ends = sum((shares(ship, "standard", 100) for ship in SHIPS), Counter())
    assert min(ends["captured"], ends["killed"], ends["evacuated"]) / len(SHIPS) > 0.01


def test_it_does_not_hold_out_for_a_large_party_to_take_it_alive():
    assert shares(with_template(HALCYON, "take-it-alive"), "standard", 1000)["won"] > 0.46


def test_it_waits_for_a_grown_intruder_only_where_that_stops_it_multiplying():
    def stages_to_wait(**changes):
        return seated(GAME.prepare(SHIPS[0].replace(start_stage=3, **changes)), "standard", 1)[
            1
        ].team.agenda.stages_to_wait()

    assert stages_to_wait() > 0
    assert stages_to_wait(powers=("none",)) == stages_to_wait(turn_limit=10) == 0


def test_it_varies_its_plan_under_the_same_dice():
    setup, games = GAME.prepare(HALCYON), set()
    for seed in range(20):
        state, bot = seated(setup, "standard", 0)
        bot.sit(state.seat(0), seed)
        games.add(tuple(moves_of(state, bot)))
    assert len(games) > 10


def test_it_takes_a_young_one_alive():
    assert played("science lab cage, command hall, engineer hall")[1] == ("crew", "captured")


def test_it_vents_a_counter_without_going_in():
    moves, ending = played("command bridge", "intruder lock")
    assert (moves[-1], ending) == ("vent c1 lock", ("crew", "killed"))
    assert "move c1 lock" not in moves


def test_it_kills_with_a_weapon_that_still_works():
    moves, ending = played("command den gas blaster", start_stage=3, known_powers=["gas-immune"])
    assert ({move for move in moves if "attack" in move}, ending) == ({"attack c1 k1 blaster"}, ("crew", "killed"))


def test_it_builds_what_it_lacks():
    moves, ending = played("engineer shop")
    assert {"build c1 prod", "take c1 prod", "prod c1 k1"} <= set(moves)
    assert ending[0] == "crew"


def test_it_evacuates_when_nothing_can_harm_it():
    rules = TAME | {"crew_action": {"1": {"improvised": "-"}}, "restrictions": {"stowaways": False}}
    assert played("command lab, science lab", start_stage=5, rules=rules)[1] == ("draw", "evacuated")


def test_it_stops_a_countdown_that_it_does_not_want():
    fuse = {"name": "fuse", "when": "setup", "effects": [{"do": "start-countdown", "box": 5}]}
    assert "disarm c1" in played("science bridge, science lab cage", objectives=[fuse])[0]


@pytest.mark.parametrize(
    "condition",
    [
        {"test": "crew", "room": "core", "role": "science"},
        {"test": "item", "room": "shop", "item": "gas"},
        {"test": "escaped"},
        {"test": "stowed"},
    ],
    ids=lambda condition: condition["test"],
)
def test_it_does_what_an_objective_asks(condition):
    rules = TAME | {"restrictions": {"stowaways": False}, "stages": {"1": {"caged_awake_on": 0, "prodded_on": 0}}}
    rules["stages"]["1"] |= {"attacks_on": 0, "grows_on": 0}
    crew, counters = "command bridge, science lab cage", "intruder den, animal shop up"
    assert played(crew, counters, "gas bay", rules=rules, objectives=[winning(condition)])[1] == ("crew", "done")


def test_it_reads_an_objective_through_a_counter_and_gives_up_one_that_cannot_be_met():
    held = {"test": "crew", "room": "shop", "role": "engineer"}
    objectives = [
        {"name": "hold", "when": "turn-end", "condition": held, "effects": [{"do": "add-to-counter"}]},
        winning({"test": "counter", "n": 3}),
    ]
    assert played("engineer bridge", objectives=objectives)[1] == ("crew", "done")
    assert played("command bridge blaster", start_stage=3, objectives=objectives)[1] == ("crew", "killed")


def test_counters_that_feed_each_other_are_read_quickly():
    every = {"test": "all", "of": [{"test": "counter", "counter": f"n{n}"} for n in range(6)]}
    effects = [{"do": "add-to-counter", "counter": f"n{n}"} for n in range(6)]
    loops = [{"name": f"loop-{n}", "condition": every, "effects": effects} for n in range(20)]
    goals = GAME.build(scenario_of("command lab", objectives=[*loops, winning(every)])).goals
    assert "done" not in {goal.name for goal in goals.task.goals}


@pytest.mark.parametrize("scenario", SHIPS, ids=lambda scenario: scenario.title)
@pytest.mark.parametrize("template", [None, "take-it-alive", "beat-the-clock", "lose-no-more"])
def test_it_far_outplays_chance_and_finishes_its_games(scenario, template):
    scenario = with_template(scenario, template) if template else scenario
    ends = shares(scenario, "standard", 300)
    assert ends["won"] > shares(scenario, "random", 100)["won"] + 0.1
    assert ends["turn-limit"] < 0.02
    assert ends["specimen-destroyed"] < 0.02


def test_he_waits_for_a_weapon_that_he_lacks_the_points_to_take():
    rules = TAME | {"costs": {"take": 2}}
    moves, _ = played("command bridge", "intruder den", "blaster lab", start_stage=3, rules=rules)
    assert [move for move in moves if move != "end"][:3] == ["move c1 hall", "move c1 lab", "take c1 blaster"]


def test_nobody_pays_to_unlock_a_room_for_one_who_is_inside():
    rules = TAME | {"costs": {"points": 1, "unlock": 1}}
    moves, ending = played("command hall blaster, science core", start_stage=3, rules=rules)
    assert "unlock c1 core" not in moves
    assert ending == ("crew", "killed")


def test_a_prodder_leaves_a_costly_lock_to_another():
    rules = TAME | {"costs": {"unlock": 2}}
    moves, ending = played("science den prod, command hall", rules=rules, known_powers=["fast-reflexes"])
    assert "unlock c2 cold" in moves
    assert ending == ("crew", "captured")


def test_science_alone_haul_a_grown_one_however_far():
    assert played("science den prod", start_stage=3)[1] == ("crew", "captured")


def test_one_that_cannot_be_carried_is_killed():
    rules = TAME | {"costs": {"points": 2}, "stages": {"3": {"attacks_on": 0, "grows_on": 0, "prodded_on": 6}}}
    assert played("command hall prod blaster", "intruder hall", start_stage=3, rules=rules)[1] == ("crew", "killed")


def test_a_keeper_with_nobody_to_bring_him_animals_goes_hunting():
    objectives = [winning({"test": "stowed"})]
    moves, ending = played("science lab cage", objectives=objectives)
    assert moves.index("move c1 hall") < 3
    assert ending == ("crew", "captured")


def test_on_a_small_ship_a_short_clock_is_no_help():
    """It would be if they hid for too long, where the freezer is near and a young Intruder is soon caught."""
    plain = load_scenario("intruder/first-watch")
    plain = plain.replace(objectives=(), rules=type(plain.rules)(), powers=type(plain)().powers)
    at_leisure, hurried = (shares(plain.replace(turn_limit=turns), "standard", 600)["won"] for turns in (40, 12))
    assert at_leisure > max(0.5, hurried - 0.05)
