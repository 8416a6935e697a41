"""Escapes that the crew can always make, and throw away by arming too soon or too late, or by a wrong launch."""

import pytest

from engine.intruder.game import GAME
from engine.intruder.scenario.templates import Evacuate, Reach, RescueNamed, RescuePerson, Stage
from tests.engine.intruder.bots.playing import moves_of, seated, shares
from tests.engine.intruder.bots.puzzles import LOSE, SURE, WIN, at_end, crew_in, every, fuse, no, number, on, ship
from tests.engine.intruder.bots.test_house_puzzles import links, person

PAIR = "command bridge, engineer bridge"
CAT = RescueNamed(name="Tom", until="escaped")
TOM_IS_AWAY = {"test": "named", "name": "Tom", "state": "escaped"}
C1_IS_AWAY = person("c1", status="escaped")
LONG_WAY = " ".join(f"r{number}" for number in range(15))  # five turns


def staged(scenario, *stages):
    return scenario.replace(stages=[Stage(steps=steps, needs="all") for steps in stages])


def with_cat(crew=PAIR, *objectives):
    """It is too far off to be fetched while the countdown runs."""
    scenario = ship(f"bay bridge {LONG_WAY} loft", crew, 30, *objectives, counters="intruder den, animal loft up")
    return scenario.replace(counters=(scenario.counters[0], scenario.counters[1].replace(name="Tom")))


def haunted(turns, *objectives):
    """A harmless Intruder that cannot be hurt sits at the only console."""
    rules = SURE | {"crew_action": {"1": {"improvised": "-"}}, "self_defence": {"1": {"improvised": "-"}}}
    return ship("bridge a bay", "command a", turns, *objectives, counters="intruder bridge up", rules=rules)


ESCAPES = {
    "the cat and a person": staged(with_cat(), [CAT, RescuePerson(person="c1")]),
    "the cat and a number": staged(with_cat(), [Evacuate(crew=2), CAT]),
    "both in one trigger": with_cat(PAIR, on(every(TOM_IS_AWAY, C1_IS_AWAY), WIN)),
    "a later stage's cat shares the only shuttle": staged(with_cat(), [RescuePerson(person="c1")], [CAT]),
    "the countdown is stopped for the cat": staged(
        with_cat(PAIR, on(None, fuse(0), when="setup")), [CAT, Evacuate(crew=2)]
    ),
    "a kill in the same trigger": ship(
        f"bay bridge {LONG_WAY} a lock",
        PAIR,
        30,
        on(every(number("intruders", fate="killed"), number("escaped")), WIN),
        counters="intruder lock up, intruder den",
    ),
    "an Intruder at the console, and a deadline": haunted(6, on(number("escaped"), WIN)),
    "an Intruder at the console, and time enough": haunted(40, on(number("escaped"), WIN)),
    "it is armed during the stage before": staged(
        ship("bridge a b c d e f g h i j k l bay", "command bridge, engineer a", 20),
        [Reach(room="bay")],
        [Evacuate(crew=1, by_turn=7)],
    ),
    "a fuse that is too short is lit again": ship(
        "bridge a b c d e f g h i bay", "command bridge", 20, on(None, fuse(6), when="setup"), on(C1_IS_AWAY, WIN)
    ),
    "a late box": ship("bridge a bay", PAIR, 12, on(every(number("countdown", 6), number("escaped", 2)), WIN)),
    "the explosion": ship("bridge a bay", PAIR, 12, on(every(number("countdown", 8), number("escaped")), WIN)),
    "the countdown stopped": ship(
        "bridge a bay", PAIR, 12, on(every(no(number("countdown", 0)), number("escaped")), WIN)
    ),
    "the end of a turn": ship("bridge a bay", PAIR, 12, at_end(number("escaped"), WIN)),
    "one who must leave holds no post": ship(
        "bay bridge a b c", "command a, engineer bay", 12, on(every(C1_IS_AWAY, crew_in("c")), WIN)
    ),
}


@pytest.mark.parametrize("name", ESCAPES)
def test_a_sure_escape_is_made(name):
    assert shares(ESCAPES[name], "standard", 2)["won"] == 1, moves_of(
        *seated(GAME.prepare(ESCAPES[name]), "standard", 0)
    )


@pytest.mark.parametrize("state", ["open", "sealed"])
def test_those_who_are_enough_keep_to_their_shuttle_and_no_other_is_launched(state):
    scenario = ship(
        f"bay {LONG_WAY} bridge pod", "command bridge" + ", engineer bay" * 4, 9, on(number("escaped", 4), WIN)
    )
    rooms = [room.replace(kind="shuttle") if room.id == "pod" else room for room in scenario.rooms]
    moves = moves_of(
        *seated(GAME.prepare(links(scenario.replace(rooms=rooms), bridge_pod={"state": state})), "standard", 0)
    )
    assert [move for move in moves if "launch" in move or (move != "end" and "c1" not in move)] == ["launch c2"]


def test_one_who_must_leave_is_not_sent_for_the_cat():
    scenario = staged(with_cat("command r3, engineer bridge"), [CAT, RescuePerson(person="c1")])
    assert "catch c2 k2" in moves_of(*seated(GAME.prepare(scenario), "standard", 0))


def test_what_an_earlier_stage_forbids_does_not_rule_out_the_escape():
    scenario = staged(ship("bridge a bay", PAIR, 20), [Reach(room="a")], [Evacuate(crew=2)])
    forbidden = scenario.replace(objectives=ship("a", "command a", 1, on(number("escaped"), LOSE)).objectives)
    ways = [seated(GAME.prepare(each), "standard", 0)[1].planner.ways for each in (scenario, forbidden)]
    assert [any(way.chance > 0 for way in each) for each in ways] == [True, False]
