import pytest

from engine.core.objectives import SetCounter
from engine.stealers.game import GAME
from engine.stealers.scenario.equipment_objectives import object_is
from engine.stealers.scenario.objectives import BringIn, Count, SetAmmo, Trigger
from engine.stealers.scenario.templates import (
    BurnTarget,
    CarryOut,
    Escape,
    KillQuota,
    Reach,
    Stage,
    all_of,
    marines_win,
)
from tests.engine.stealers.bots.games import summary
from tests.engine.stealers.table import gate, pictured, run

A, B, C = (CarryOut(object=name) for name in "abc")
NEAR, FAR, FARTHER = (BurnTarget(region=name) for name in ("near", "far", "farther"))


def mission(*stages, row=">>..........", shots=1, **keys):
    """A list is a stage that needs all of its steps, and a tuple one that needs any."""
    places = {"near": run(5, 6), "far": run(9, 9), "farther": run(10, 11)}
    made = pictured(
        row,
        kinds={"1,0": "flamer"},
        exits=[gate("11,0", "E")],
        regions=[{"name": name, "squares": squares} for name, squares in places.items()],
        sections=[run(0, 3), run(4, 7), run(8, 11)],
        objects=[{"id": name, "at": [2 + index, 0]} for index, name in enumerate("abc")],
    )
    return made.replace(
        pieces=tuple(piece.replace(ammo=shots) if piece.kind == "flamer" else piece for piece in made.pieces),
        stages=tuple(Stage(steps=tuple(each), needs="all" if isinstance(each, list) else "any") for each in stages),
        **keys,
    )


def told(scenario):
    return {each.where: each.message for each in GAME.check(scenario) if each.where.startswith("stages")}


@pytest.mark.parametrize(
    ("stages", "where", "lack"),
    [
        ([[A, B, C]], "0.steps.2", "3 Marines, since each carries out one object, but the mission has 2"),
        ([[A], [B], [C]], "2.steps.0", "3 Marines, since each carries out one object, but the mission has 2"),
        ([[A], [Escape(marines=2)]], "1.steps.0", "3 Marines, since those who have left do not come back"),
        ([[Escape(marines=1)], [Reach(marines=2, region="near")]], "1.steps.0", "3 Marines, since those who have left"),
        ([[NEAR, FAR]], "0.steps.1", "fire in 2 sections, but the flamers have one shot"),
        ([[NEAR], (A, FAR)], "1.steps.1", "fire in 2 sections, but the flamers have one shot"),
    ],
)
def test_the_first_step_that_there_is_not_enough_for_is_named(stages, where, lack):
    assert f" and those before it need {lack}" in told(mission(*stages))[f"stages.{where}"]


@pytest.mark.parametrize(
    "scenario",
    [
        mission([A, B]),
        mission([A, Escape(marines=2)]),
        mission([Escape(marines=1)], [A]),
        mission((A, B, C)),
        mission([FAR, FARTHER]),
        mission([FAR], [FARTHER]),
        mission([FAR, NEAR], shots=2),
        mission([NEAR.replace(effects=(SetAmmo(to=1),))], [FAR]),
        mission([A.replace(effects=(BringIn(kind="marine", at=(0, 0), facing="E"),))], [B, C]),
    ],
)
def test_just_enough_gets_no_warning_and_can_be_won(scenario):
    assert told(scenario) == {}
    assert summary(scenario, 3).rate().value > 0


def test_a_stage_that_can_be_skipped_uses_up_nothing():
    skip = Trigger(name="skip", when="turn-end", turn=2, effects=(SetCounter(counter="stage 1 done", to=1),))
    assert told(mission([NEAR], [FAR], objectives=(skip,))) == {}
    assert told(mission([KillQuota(kills=2)], [KillQuota(kills=2)], row=">>.......WWW", objectives=(skip,))) == {}


def test_the_kills_of_all_stages_come_from_the_same_stealers():
    def quotas(*stages):
        return told(mission(*(type(each)(KillQuota(kills=n) for n in each) for each in stages), row=">>.......WWW"))

    assert quotas([2], [2]) == {
        "stages.1.steps.0": "The objective “Kill two Stealers” makes 4 with the earlier stages, "
        "but that number never gets above 3."
    }
    assert quotas([2], [1]) == quotas((1, 2), [2]) == {}
    assert list(quotas([1, 2], [2])) == ["stages.1.steps.0"]


def box(state, region=None):
    return object_is("a", state, region)


FLAMER_NEAR = Count(kind="flamer", where="region", region="near")


@pytest.mark.parametrize(
    ("parts", "is_possible"),
    [
        ((box("region", "near"), box("exited")), False),
        ((box("region", "near"), box("loose", "far")), False),
        ((box("carried"), box("loose")), False),
        ((FLAMER_NEAR, Count(kind="flamer", where="exited")), False),
        ((FLAMER_NEAR, FLAMER_NEAR.replace(region="far")), False),
        ((FLAMER_NEAR, Count(side="marines", where="exited", n=2)), False),
        ((box("region", "near"), box("carried")), True),
        ((FLAMER_NEAR, Count(side="marines", where="exited")), True),
    ],
)
def test_nothing_is_in_two_places_at_once(parts, is_possible):
    problems = GAME.check(mission(objectives=(marines_win("both", all_of(parts)),)))
    assert any("cannot all hold at once" in problem.message for problem in problems) != is_possible
