import pytest

from engine.core.data import from_data
from engine.core.problems import errors_in
from engine.stealers.edits.removals import removals
from engine.stealers.game import GAME
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.sections import sections_of
from tests.engine.stealers.generate import random_scenario

check = GAME.check

MARINE = {"kind": "marine", "at": [0, 0], "facing": "E"}
ENTRY = {"id": "A", "at": [5, 0], "side": "E"}
WIN = {"name": "won", "condition": {"test": "kills"}, "effects": [{"do": "marines-win"}]}
SOUND = {"rows": ["...+.."], "entries": [ENTRY], "pieces": [MARINE], "objectives": [WIN]}
SPLIT = ["...+..#."]
TARGET = [{"name": "target", "squares": [[4, 0]]}]
FAR_TARGET = [{"name": "target", "squares": [[7, 0]]}]


def scenario(**changes):
    return from_data(StealersScenario, SOUND | changes)


def also(**piece):
    return {"pieces": [MARINE, piece]}


def wins_if(**condition):
    return {"objectives": [WIN | {"condition": condition}]}


def does(**effect):
    return {"objectives": [WIN, {"name": "event", "effects": [effect]}]}


def test_a_sound_scenario_has_no_problem():
    assert check(scenario()) == []
    assert check(scenario(**also(kind="blip", at=[4, 0]))) == []


@pytest.mark.parametrize(
    ("changes", "where", "words"),
    [
        (also(kind="stealer", at=[0, 0]), "pieces.1.at", "Two pieces"),
        (also(kind="stealer", at=[3, 0]), "pieces.1.at", "closed door"),
        (also(kind="stealer", at=[-1, 0]), "pieces.1.at", "no floor"),
        (also(kind="steeler", at=[1, 0]), "pieces.1.kind", 'nearest known one is "stealer"'),
        (also(kind="stealer"), "pieces.1", "nowhere"),
        (also(kind="marine", entry="A"), "pieces.1.entry", "never lurk"),
        (also(kind="blip", entry="Z"), "pieces.1.entry", "unknown entry point"),
        (also(kind="marine", zone="lock"), "pieces.1.zone", "unknown deployment zone"),
        (also(kind="blip", zone="target") | {"zones": TARGET}, "pieces.1.zone", "only Marines"),
        ({"entries": [ENTRY, ENTRY | {"side": "N"}]}, "entries.1.id", "already"),
        ({"regions": TARGET * 2}, "regions.1.name", "already"),
        ({"entries": [ENTRY | {"at": [9, 9]}]}, "entries.0.at", "no floor"),
        ({"exits": [{"at": [9, 9], "side": "N"}]}, "exits.0.at", "no floor"),
        (wins_if(test="not", of={"test": "burns"}), "objectives.0.condition.of.region", "unknown region"),
        (wins_if(test="count", where="region"), "objectives.0.condition.region", "which"),
        (does(do="set-door", at=[1, 0]), "objectives.1.effects.0.at", "there is none"),
        (does(do="bring-in"), "objectives.1.effects.0", "neither"),
        (does(do="bring-in", at=[0, 5]), "objectives.1.effects.0.at", "no floor"),
        (does(do="bring-in", kind="marine", entry="A"), "objectives.1.effects.0.entry", "never lurk"),
        ({"blips": {"bag": {"1": 0}}}, "blips.bag", "empty"),
        ({"blips": {"become": "marine"}}, "blips.become", "kind of Stealer"),
        ({"rules": {"command_points": {"min": 7}}}, "rules.command_points.min", "more than"),
        ({"rules": {"kinds": {"gunner": {"weapon": "gun"}}}}, "rules.kinds.gunner.weapon", "unknown weapon"),
    ],
)
def test_errors(changes, where, words):
    (found,) = errors_in(check(scenario(**changes)))
    assert found.where == where
    assert words in found.message


@pytest.mark.parametrize(
    ("changes", "words", "place"),
    [
        ({"rows": [], "entries": [], "pieces": []}, "no floor yet", None),
        ({"pieces": []}, "no Marine", None),
        ({"objectives": []}, "no objective", None),
        ({"objectives": [WIN | {"effects": [{"do": "draw"}]}]}, "lets the Marines win", None),
        ({"objectives": [WIN | {"turn": 31}]}, "ends with turn 30", None),
        ({"entries": []}, "no entry point", None),
        ({"blips": {"per_turn": 0}}, "No blip or Stealer", None),
        ({"rows": SPLIT, "entries": [ENTRY | {"at": [7, 0]}]}, "cut off", "7,0"),
        ({"rows": ["...+..", "######."]}, "joined to no place", "6,1"),
        ({"entries": [ENTRY | {"shut": True}]}, "ever opens it", "5,0"),
        ({"entries": [ENTRY | {"side": "W"}]}, "points at floor", "5,0"),
        ({"rows": SPLIT, "exits": [{"at": [7, 0], "side": "E"}]}, "reach the exit", "7,0"),
        (also(kind="blip", at=[2, 0]), "starts in sight", "2,0"),
        (wins_if(test="burns") | {"regions": TARGET}, "nobody has a flamer", "4,0"),
        (wins_if(test="burns") | {"regions": TARGET} | also(kind="flamer", at=[1, 0], ammo=0), "ammunition", "4,0"),
        (
            wins_if(test="burns") | {"rows": SPLIT, "regions": FAR_TARGET} | also(kind="flamer", at=[1, 0]),
            "no flamer can reach",
            "7,0",
        ),
        (
            wins_if(test="count", side="marines", where="region", region="target")
            | {"rows": SPLIT, "regions": FAR_TARGET},
            "none can reach",
            "7,0",
        ),
        (wins_if(test="count", where="exited"), "there is no exit", None),
        (wins_if(test="count", side="marines", n=2), "the mission has 1", None),
        (wins_if(test="count", kind="sergeant"), "never is one", None),
        (wins_if(test="kills", n=7) | {"blips": {"total": 2}}, "never gets above 6", None),
        (wins_if(test="counter"), "nothing ever changes", None),
        ({"zones": TARGET, "pieces": [{"kind": "marine", "zone": "target"}] * 2}, "too small", "4,0"),
        ({"regions": FAR_TARGET}, "no floor", "7,0"),
        ({"sections": [[[0, 0]], [[0, 0]]]}, "earlier section", "0,0"),
    ],
)
def test_warnings(changes, words, place):
    problems = check(scenario(**changes))
    assert not errors_in(problems)
    (found,) = (problem for problem in problems if words in problem.message)
    assert place is None or place in found.places


def test_generated_scenarios_have_no_errors_and_wrecked_ones_never_raise():
    for seed in range(60):
        whole, other = random_scenario(seed), random_scenario(seed + 1)
        assert not errors_in(check(whole))
        assert errors_in(check(whole.replace(rows=(), regions=(), zones=())))
        for key in ("rows", "rules", "pieces", "objectives", "entries"):
            assert all(problem.where for problem in check(whole.replace(**{key: getattr(other, key)})))


def test_each_door_and_entry_point_can_be_removed_and_nothing_else_changes():
    for seed in range(25):
        whole = random_scenario(seed, is_equipped=False)
        found = removals(whole)
        assert len(found) == len(list(whole.doors())) + len(whole.entries)
        for removal in found:
            rest = removal.scenario
            assert len(list(rest.doors())) + len(rest.entries) == len(found) - 1
            assert sections_of(rest) == sections_of(whole)
            assert not errors_in(check(rest))
