from collections import Counter

import pytest

from engine.core.runtime.chance import Chance
from engine.core.runtime.state import NOBODY
from engine.formats.native.scenario_file import load_scenario
from engine.intruder.game import GAME
from engine.intruder.scenario.model import Room
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.wandering import chances_after

HALCYON = load_scenario("intruder/halcyon-station")


def test_one_turn_from_a_room_is_its_exit_table_with_locks_held():
    chances = chances_after(HALCYON, 1, {"hub": 1})
    reached = {room: chance for room, chance in chances.items() if chance}
    assert reached == pytest.approx({"fore": 1 / 6, "aft": 1 / 6, "infirmary": 1 / 6, "hub": 3 / 6})


def test_the_exact_chances_agree_with_wandering_in_real_games():
    watcher = CrewMember(id="c1", role="command", room="outside")
    setup = GAME.prepare(HALCYON.replace(rooms=(*HALCYON.rooms, Room(id="outside")), crew=(watcher,), known_powers=()))
    games, found = 3000, Counter()
    for seed in range(games):
        state = setup.start(Chance(seed))
        while state.turn < 4:
            state.play("end")
        found.update(each["room"] for each in state.view(NOBODY)["counters"].values() if each["kind"] == "intruder")
    exact = chances_after(HALCYON, 4)
    assert sum(exact.values()) == pytest.approx(1)
    for room, chance in exact.items():
        assert abs(found[room] / games - chance) <= 4 * (chance * (1 - chance) / games) ** 0.5, room
