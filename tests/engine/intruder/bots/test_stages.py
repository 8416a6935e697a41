"""A step is played as well with another beside or after it as alone."""

import pytest

from engine.intruder.generate.ships import open_rooms, ordinary_scenario
from engine.intruder.scenario.templates import ClearShip, Evacuate, Protect, Reach, Stage, Survive, TakeItAlive
from tests.engine.intruder.bots.playing import shares

SHIP = ordinary_scenario(0)


def won(*stages, ship=SHIP):
    staged = ship.replace(stages=[Stage(steps=steps, needs="all") for steps in stages])
    return shares(staged, "standard", 60)["won"]


@pytest.mark.parametrize("work", [ClearShip(), Survive(turns=15)])
def test_the_crew_launch_last_if_the_order_is_theirs_to_choose(work):
    leaving = Evacuate(crew=2)
    in_order = won([work], [leaving])
    assert in_order > 0.5
    assert min(won([work, leaving]), won([leaving, work])) > in_order - 0.15


def test_those_who_must_leave_early_leave_the_rest_aboard():
    steps = [Survive(turns=15), Evacuate(crew=2, by_turn=9)]
    assert min(won(steps), won(steps[::-1])) > 0.5


def test_the_crew_hurry_as_much_for_an_early_stage_as_for_the_last():
    ships = [ordinary_scenario(seed) for seed in range(4)]
    dashes = [(ship, Reach(room=room, crew=3, by_turn=2)) for ship in ships for room in open_rooms(ship.rooms)[::6]]
    assert max(won([dash], ship=ship) - won([dash], [Survive(turns=1)], ship=ship) for ship, dash in dashes) < 0.1


def test_somebody_stays_to_stop_the_countdown_after_a_launch():
    ships, leaving = [ordinary_scenario(seed) for seed in range(6)], [Evacuate(crew=2)]
    assert max(won(leaving, ship=ship) - won(leaving, [Survive(turns=6)], ship=ship) for ship in ships) < 0.15


def test_a_loss_that_could_come_only_after_the_win_forbids_nothing():
    hunt = ClearShip(by_turn=12)
    either = SHIP.replace(stages=[Stage(steps=[hunt, TakeItAlive()])])
    assert shares(either, "standard", 60)["won"] > won([hunt]) - 0.1


@pytest.mark.parametrize(("seed", "least"), [(4, 0.23), (10, 0.7)], ids=["he had better fight", "he had better hide"])
def test_one_who_must_stay_alive_joins_the_hunt_only_where_that_wins_more(seed, least):
    ship = ordinary_scenario(seed)
    ship = ship.replace(stages=[Stage(steps=[ClearShip()])], throughout=[Protect(person=ship.crew[0].id)])
    assert shares(ship, "standard", 400)["won"] > least
