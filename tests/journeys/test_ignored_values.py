"""A region or square that an objective names is either used, or warned of with a fix."""

import pytest

from engine.stealers.game import GAME
from engine.stealers.scenario.objectives import AllOf, BringIn, Count, MarinesWin, Trigger
from tests.engine.stealers.test_edits import mission
from tests.journeys.drawing import edit, steps


def having(condition=None, effect=None):
    return mission().replace(objectives=(Trigger(name="hold", condition=condition, effects=(effect or MarinesWin(),)),))


def form_of(user, scenario):
    edit(user, scenario).keys("Ctrl+3")
    user.mode.pages["objectives"].unfold("objectives.0")
    return user.mode.pages["objectives"].cards[0].form


def fixable(scenario):
    return [problem for problem in GAME.check(scenario) if problem.fix]


def test_choosing_a_region_means_that_region(user):
    fields = form_of(user, having(Count())).field("condition").inner.fields
    for name, choice, where, region in (
        ("region", "goal", "region", "goal"),
        ("region", "—", "board", None),
        ("region", "goal", "region", "goal"),
        ("where", "Dead", "dead", None),
    ):
        user.choose(fields[name].combo, choice)
        assert user.scenario.objectives[0].condition == Count(where=where, region=region)
    assert steps(user) == 4


def test_choosing_a_square_means_that_square(user):
    entry = mission().entries[0].id
    fields = form_of(user, having(effect=BringIn(entry=entry))).field("effects").items[0].inner.fields
    user.press("Click the square on the map")
    user.click("2,2")
    assert user.scenario.objectives[0].effects == (BringIn(at=(2, 2)),)
    user.choose(fields["entry"].combo, entry)
    assert user.scenario.objectives[0].effects == (BringIn(entry=entry),)


def test_a_file_with_both_keeps_its_meaning_until_the_fix_is_clicked(user):
    both = having(AllOf(of=(Count(region="goal"),)))
    edit(user, both)
    assert user.scenario == both and "on the board" in both.objectives[0].sentence()
    assert [problem.severity for problem in fixable(both)] == ["warning"]
    user.press("Count only the region")
    assert (user.scenario, steps(user)) == (having(AllOf(of=(Count(where="region", region="goal"),))), 1)
    assert fixable(user.scenario) == []
    user.keys("Ctrl+Z")
    assert user.scenario == both


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (having(Count(where="dead", region="goal")), having(Count(where="dead"))),
        (having(effect=BringIn(entry="A", at=(2, 2))), having(effect=BringIn(entry="A"))),
    ],
)
def test_a_value_that_cannot_apply_is_dropped_by_its_fix(before, after):
    (problem,) = fixable(before)
    assert problem.fix.apply(before) == after
