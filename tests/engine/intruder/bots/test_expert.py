"""What the expert crew's search is worth."""

from engine.api import load_recording, load_scenario
from engine.core.runtime.chance import Chance
from engine.core.runtime.state import play_out
from engine.core.weights import fitted_weights
from engine.intruder.bots.expert import ExpertCrew
from engine.intruder.game import GAME
from engine.intruder.generate.ships import ordinary_scenario
from tests.engine.intruder.bots.playing import moves_of, seated, with_template
from tests.engine.intruder.table import scenario_of
from tools.transcripts import GAMES

HALCYON = load_scenario("intruder/halcyon-station")
FIRST_HALCYON = next(game for game in GAMES if game.stem == "halcyon-station")


def test_even_a_small_budget_overrules_a_standard_crew_that_misjudges_the_ship():
    setup = GAME.prepare(load_recording(FIRST_HALCYON).scenario)  # where patience pays
    rash = fitted_weights("intruder", "crew") | {"impatience": 1000, "young_party": 0}
    standard, pilot, scout = (setup.standard_bot(0, rash) for _ in range(3))

    def won(bot, games):
        wins = 0
        for seed in range(games):
            state, _ = seated(setup, "", seed, bot)
            play_out(state, bot, bot)
            wins += state.winner == 0
        return wins / games

    assert won(ExpertCrew(pilot, scout, 40), 30) > won(standard, 500) + 0.1


def test_it_finds_that_a_running_countdown_keeps_a_captive_from_being_abandoned():
    setup = GAME.prepare(with_template(ordinary_scenario(8), "take-it-alive"))
    games = [seated(setup, "expert@60", seed) for seed in range(20)]
    assert any(
        "arm" in {move.split()[0] for move in moves_of(state, bot)} and state.winner == 0 for state, bot in games
    )


def test_the_budget_changes_its_play():
    setup = GAME.prepare(HALCYON)
    assert moves_of(*seated(setup, "expert@1", 3)) != moves_of(*seated(setup, "expert@100", 3))


def test_under_one_fate_a_counter_wanders_the_same_whichever_others_are_left():
    ring = {
        "rooms": [{"id": room} for room in "abcdz"],
        "links": [{"between": list(pair)} for pair in ("ab", "bc", "cd", "da")],
    }

    def path(counters, fate):
        state = GAME.prepare(scenario_of("command z", counters, **ring)).start(Chance(1))
        state.fate = fate
        rooms = []
        for _ in range(30):
            state.play("end")
            rooms.append(state.position.counters[0].room)
        return rooms

    assert path("intruder a", 7) == path("intruder a, dummy b", 7) != path("intruder a", 9)
    assert path("intruder a", 0) != path("intruder a, dummy b", 0)
