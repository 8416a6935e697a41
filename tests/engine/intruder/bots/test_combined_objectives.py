"""Conditions that must hold together or in a row: the crew meet those that can be met, and `check` tells the rest."""

import pytest

from benchmarks.stages import missions
from engine import api
from engine.intruder.game import GAME
from engine.intruder.scenario.templates import Evacuate, Fetch, HoldRoom, Reach, Rescue, RescueNamed, Stage
from tests.engine.intruder.bots.playing import moves_of, seated
from tests.engine.intruder.bots.puzzles import LOSE, SURE, WIN, crew_in, every, fuse, item_in, number, on, set_to, ship
from tests.engine.intruder.bots.test_house_puzzles import links, person

TRIO = "command a, science a cage, engineer a"
ROOMS = "bay bridge a b c d lab"
TOM_IS_CAUGHT = RescueNamed(name="Tom", until="caught")
UNREACHABLE = [Reach(room="den")]  # with a stage, a clear ship does not win by itself


def tom(state, **more):
    return {"test": "named", "name": "Tom", "state": state} | more


def mission(*objectives, stages=(), rooms=ROOMS, crew=TRIO, counters="animal b up, animal d up, intruder den", **more):
    """The first counter is Tom."""
    scenario = ship(rooms, crew, 20, *objectives, counters=counters, **more)
    first, *rest = scenario.counters
    return scenario.replace(counters=(first.replace(name="Tom"), *rest), stages=[Stage(steps=each) for each in stages])


def together(*conditions, **more):
    return mission(on(every(*conditions), WIN), **more)


def in_a_row(first, second, **more):
    is_open = number("counter", counter="first")
    return mission(on(first, set_to("first"), once=True), on(every(is_open, second), WIN), **more)


DEAD = person("c2", status="dead")
CLEAR = {"test": "ship-clear"}
LONG_HAUL = "lock a b c d e f g h i j cold, den"
FAR_FREEZER = {"rooms": "lock a b c d cold, den", "crew": "command a prod", "stages": [UNREACHABLE]}
GAS_IMMUNE = {"test": "power", "power": "gas-immune"}
POSSIBLE = {
    "alone, anywhere": together(person("c1", company="alone"), crew_in("a", 2)),
    "alone, away from the cat's room": together(
        person("c1", company="alone"), tom("caught", room="a"), crew="command a, engineer b"
    ),
    "in company, anywhere": together(person("c1", company="not-alone"), crew="command a, science lab"),
    "the cat is not stowed to make up a number": mission(stages=[[Rescue()], [TOM_IS_CAUGHT]]),
    "nor because it is in hand": together(tom("caught"), number("stowed")),
    "the animal in hand is not the one to stow": in_a_row(
        number("item", item="animal"),
        tom("stowed"),
        crew="command a, science a cage",
        counters="animal d up, animal a up, intruder den",
    ),
    "one who is needed elsewhere does not catch": together(tom("caught", room="a"), person("c1", room="lab")),
    "the cat is put down before a launch that it must miss": mission(
        on(tom("escaped"), LOSE), stages=[[TOM_IS_CAUGHT], [Evacuate(crew=3)]]
    ),
    "its holder stays behind": together(tom("caught"), number("escaped", 2)),
    "one who must leave does not catch it": together(tom("caught"), person("c1", status="escaped")),
    "the cat is kept in its room": together(
        tom("caught", room="b"),
        crew_in("c"),
        number("turn", 3, "at-most"),
        rooms="a d e f g h i j b c",
        crew="command b, science a",
        counters="animal b up, intruder den",
    ),
    "stowing comes before the cage is delivered": together(number("stowed"), item_in("cage", "a")),
    "stowing gives the cage back": mission(
        stages=[[Rescue()], [Fetch(item="cage", room="bridge")]],
        counters="animal bay up, intruder den",
        crew="command a, science a cage",
        rooms="bay a bridge b c d e f g lab",
    ),
    "a rescue by shuttle, if a later stage asks for that": mission(
        stages=[[RescueNamed(name="Tom")], [RescueNamed(name="Tom", until="escaped")]]
    ),
    "an animal is vented": together(tom("gone")),
    "or frozen": together(tom("gone"), rooms="cold a b c d"),
    "a given person dies": together(DEAD, number("deaths", 1, "exactly"), crew="command a, science d, engineer a"),
    "but stows first": together(DEAD, number("stowed")),
    "one who must leave is not the one to die": in_a_row(number("deaths"), person("c1", status="escaped")),
    "nor one who is needed later": in_a_row(number("deaths"), person("c1", room="lab")),
    "one who needs company later does not leave": in_a_row(
        number("escaped"), person("c2", company="not-alone"), crew="command a, science bay, engineer a"
    ),
    "a power is learnt": together(GAS_IMMUNE, counters="animal b up, intruder d", powers=["gas-immune"]),
    "from one in sight": together(GAS_IMMUNE, counters="animal b up, intruder d up", powers=["gas-immune"]),
    "a named Intruder": together(tom("gone"), rooms="a b c d cold", counters="intruder c, intruder den"),
    "the last Intruder is not frozen for a kill": together(
        number("intruders", fate="killed"), rooms="cold a b c lock, den", counters="intruder a up", stages=[UNREACHABLE]
    ),
    "one Intruder is killed before another is shown": together(
        number("intruders", fate="killed"),
        number("in-sight"),
        rooms="a b lock, a c d e f g h, den",
        stages=[UNREACHABLE],
        counters="intruder b up, intruder h",
    ),
    "a capture clears the ship, if one is wanted later": in_a_row(
        CLEAR, number("intruders", fate="frozen"), counters="intruder a up", **FAR_FREEZER | {"rooms": LONG_HAUL}
    ),
    "one is left to be shown, beside a named one": together(
        tom("gone"), number("in-sight"), counters="intruder d, intruder a up", **FAR_FREEZER
    ),
    "or beside a score": in_a_row(
        number("score", 11),
        number("in-sight", controlled=True, room="a"),
        rooms="cold a b c d e f g lab, den",
        crew="command a prod, science a cage",
        counters="animal lab up, intruder a up, intruder b",
        stages=[UNREACHABLE],
    ),
    "a captive stays where it is while the cat is caught": together(
        number("in-sight", controlled=True, room="a"),
        tom("escaped"),
        rooms="bay bridge a b c d e f g h, a cold, den",
        crew="engineer a prod, command a",
        counters="animal h up, intruder a up",
        stages=[UNREACHABLE],
    ),
    "a second captive keeps nobody from the shuttle": together(
        number("in-sight", controlled=True, room="a"),
        person("c2", status="escaped"),
        rooms="bay bridge a b c d e f g h, den",
        crew="engineer a prod, engineer h prod, command bridge",
        counters="animal b up, intruder a up, intruder h up",
        stages=[UNREACHABLE],
    ),
    "the cat is left in a cage": together(tom("caught", room="a"), crew_in("a", 0, "at-most")),
    "also if nobody can be spared to hold it": together(tom("caught", room="a"), crew_in("c", 3)),
    "the cat to be vented is not caged": together(
        tom("gone"), item_in("caged-animal", "a"), crew="command b, science b cage, engineer a"
    ),
    "one who must stay does not catch the cat that must leave": together(
        tom("escaped"), person("c1", company="alone"), crew="command b, science a, engineer a"
    ),
    "he is not alone in the shuttle room": together(
        number("escaped"), person("c2", company="alone"), crew="command a, science bay, engineer a"
    ),
    "the cat's holder is not posted elsewhere": together(
        tom("escaped"), crew_in("c", role="engineer"), crew="command bridge, engineer bay, engineer b"
    ),
    "nor is the cat the animal that must stay": together(tom("escaped"), item_in("animal", "a")),
    "a seal is cut on a hunt": links(ship("cold a b den", "command a prod, engineer a", 12), b_den={"state": "sealed"}),
    "a role that must stay keeps only itself aboard": mission(
        stages=[[Evacuate(crew=2)], [HoldRoom(room="lab", role="science")]]
    ),
    "someone stays to stow": in_a_row(
        number("escaped"), number("stowed"), crew="science bay cage, command bridge, engineer a, engineer a"
    ),
    "someone stays for a later turn": in_a_row(number("escaped"), number("turn", 15)),
    "the countdown is stopped in a fight": mission(
        on(None, fuse(6), when="setup"),
        on(number("turn", 5), WIN),
        rooms="bridge",
        crew="command bridge dart",
        counters="intruder bridge up",
        rules=SURE | {"crew_action": {face: {"dart": "IS" if face == "1" else "-"} for face in "123"}},
    ),
}
IMPOSSIBLE = {
    "a person in two rooms": [person("c1", room="a"), person("c1", room="b")],
    "too few of a role": [person("c2", room="a"), crew_in("b", role="science")],
    "aboard and away": [person("c1", room="a"), person("c1", status="escaped")],
    "alone and in company": [person("c1", company="alone"), person("c1", company="not-alone")],
    "alone in a room, and in company": [person("c1", room="a", company="alone"), person("c1", company="not-alone")],
    "too few for three rooms": [crew_in("a", 2), crew_in("b"), crew_in("c")],
    "an animal with two fates": [tom("stowed"), tom("escaped")],
    "an animal in two rooms": [tom("caught", room="a"), tom("found", room="b")],
    "an animal in hand in an empty room": [item_in("animal", "a"), crew_in("a", 0, "at-most")],
    "an Intruder on a clear ship": [CLEAR, number("in-sight")],
}


# With the words for what rules out the second.
TOO_LATE = {
    "Tom is stowed": (tom("stowed"), tom("found")),
    "Tom has got away": (tom("escaped"), tom("stowed")),
    "c1 has got away": (person("c1", status="escaped"), person("c1", room="lab")),
    "no Intruder is left": (CLEAR, number("in-sight")),
    "at least 1 of the crew is dead": (number("deaths", 1, "exactly"), number("deaths", 0, "exactly")),
}


def warnings_of(scenario):
    return " ".join(problem.message for problem in GAME.check(scenario))


def is_warned_of(scenario):
    return "cannot all" in warnings_of(scenario)


@pytest.mark.parametrize("name", POSSIBLE)
def test_what_can_be_done_is_done(name):
    state, bot = seated(GAME.prepare(POSSIBLE[name]), "standard", 0)
    moves = moves_of(state, bot)
    assert state.winner == 0, moves


def test_a_capture_comes_before_a_launch_that_can_wait():
    """A crew that launches first meets a grown Intruder short-handed, and wins 8%."""
    scenario, _ = missions("intruder", 7, ("freeze", "and", "evacuate-soon"))
    assert api.simulate(scenario, games=100, jobs=1).summary.rate().value > 0.2


@pytest.mark.parametrize("name", IMPOSSIBLE)
def test_what_cannot_be_done_is_warned_of(name):
    assert is_warned_of(together(*IMPOSSIBLE[name], counters="animal b up, intruder c"))


@pytest.mark.parametrize("until", ["rescued", "stowed", "escaped"])
def test_an_animal_that_is_to_be_caught_after_its_rescue_is_warned_of(until):
    scenario = mission(stages=[[RescueNamed(name="Tom", until=until)], [TOM_IS_CAUGHT]])
    assert any("seems impossible" in problem.message for problem in GAME.check(scenario))


@pytest.mark.parametrize("words", TOO_LATE)
def test_what_is_wanted_after_it_is_gone_for_good_is_warned_of(words):
    more = {"counters": "animal b up, intruder c", "stages": [[Reach(room="d")]], "powers": ["multiplies"]}
    assert f"{words}, and then it is too late" in warnings_of(in_a_row(*TOO_LATE[words], **more))


def test_it_is_traced_through_the_values_of_a_counter_unless_there_is_another_way():
    chain = [
        on(tom("stowed"), set_to("step", 2), once=True),
        on(crew_in("b"), set_to("step", 1), once=True),
        on(every(number("counter", 2, counter="step"), crew_in("c")), set_to("last")),
        on(every(number("counter", counter="last"), tom("caught")), WIN),
    ]
    assert "too late" in warnings_of(mission(*chain))
    assert "too late" not in warnings_of(mission(*chain, on(crew_in("d"), set_to("step", 2))))


def test_an_animal_that_nothing_can_destroy_is_warned_of():
    assert any("never be so" in problem.message for problem in GAME.check(together(tom("gone"), rooms="a b c d")))


def test_an_animal_that_cannot_be_left_for_want_of_a_cage_is_warned_of():
    assert is_warned_of(together(tom("caught", room="a"), crew_in("a", 0, "at-most"), crew="command a, science a"))


def test_nobody_is_killed_on_suspicion():
    scenario = together(person("traitor", status="dead"), secret_person={})
    assert not any(move.startswith("vent") for move in moves_of(*seated(GAME.prepare(scenario), "standard", 0)))


def test_what_can_hold_at_once_is_not_warned_of():
    people = [person("c1", room="a"), crew_in("b", role="engineer"), crew_in("b", 2), person("c2", company="one-other")]
    assert not is_warned_of(together(*people, crew_in("a", role="command"), tom("stowed"), tom("rescued")))
