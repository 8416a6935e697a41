"""Warnings about stages speak of their cards, never of the counters and triggers that run them."""

import random
import re

import pytest

from benchmarks.stages import deck, ship
from engine import api
from engine.core.stages import Step
from engine.games import game_of
from engine.intruder.scenario import templates as crew
from engine.stealers.scenario import templates as marines


class Cards:
    def __init__(self, setting, templates):
        self.board, self.named = setting(0)
        self.Stage, self.Survive = templates.Stage, templates.Survive

    def mission(self, *stages, needs="any", **keys):
        """A stage is a step, or a list of them."""
        made = [self.Stage(steps=tuple(each) if isinstance(each, list) else (each,), needs=needs) for each in stages]
        return self.board.replace(stages=tuple(made), **keys)

    def told(self, *stages, **keys):
        problems = api.check(self.mission(*stages, **keys))
        return [(each.where, each.message.partition("” ")[2]) for each in problems if each.where.startswith("stages")]


@pytest.fixture(params=[(deck, marines), (ship, crew)], ids=["stealers", "intruder"])
def cards(request):
    return Cards(*request.param)


def test_a_step_that_is_longer_than_its_own_deadline(cards):
    expected = [("stages.0.steps.0", "takes more turns than its deadline leaves.")]
    assert cards.told(cards.Survive(turns=6, by_turn=5)) == expected
    assert cards.told(cards.named["hold"].replace(turns=6, by_turn=5)) == expected
    assert cards.told([cards.Survive(turns=6, by_turn=5), cards.named["visit"]]) == expected


def test_a_later_deadline_is_named_and_the_stages_in_between_are_not_blamed(cards):
    told = cards.told(cards.Survive(turns=6), cards.named["hold"], cards.named["visit"].replace(by_turn=5))
    assert told == [("stages.0.steps.0", "cannot be done before the deadline of stage 3 ends the game, in turn 5.")]


def test_the_other_steps_of_a_stage_are_not_blamed(cards):
    told = cards.told([cards.named["visit"], cards.Survive(turns=40)], needs="all", turn_limit=30)
    assert told == [("stages.0.steps.1", "cannot be done before the turn limit ends the game, in turn 30.")]


def test_turns_that_are_held_add_up_over_the_stages(cards):
    first = cards.Survive(turns=3)
    told = cards.told(first, cards.Survive(turns=3, by_turn=5))
    assert told == [("stages.1.steps.0", "must be met by turn 5, but at best all the stages so far take until turn 6.")]
    just_enough = first, cards.Survive(turns=3, by_turn=6)
    assert cards.told(*just_enough) == []
    assert api.simulate(cards.mission(*just_enough), games=10, jobs=1).summary.rate().count > 0


def test_a_deadline_after_the_turn_limit(cards):
    told = cards.told(cards.named["hold"].replace(by_turn=40), turn_limit=30)
    assert told == [("stages.0.steps.0", "has until turn 40, but the game ends with turn 30.")]


def test_no_mix_of_cards_brings_up_the_machinery(cards):
    luck, steps = random.Random(1), [step for step in cards.named.values() if isinstance(step, Step)]
    messages = []
    for _ in range(30):
        timed = [step.replace(by_turn=luck.choice([None, 1, 2, 4, 200])) for step in luck.sample(steps, 3)]
        stages = luck.sample([timed[:2], timed[2]], 2)
        messages += [message for _, message in cards.told(*stages, needs=luck.choice(["any", "all"]))]
    assert len(messages) > 10
    assert not [message for message in messages if re.search(r"counter|“\w+(-\w+)+”", message)]


def test_a_stage_that_cannot_fail_after_all_leaves_the_verdict_alone(cards):
    mission = cards.mission(cards.Survive(turns=3, by_turn=3), cards.Survive(turns=3), cards.named["visit"])
    game = game_of(mission)
    assert [outline.unplanned for outline in game.build(mission).outlines(game.sides)] == [(), ()]


def test_a_first_turn_deadline_that_can_be_met_is_no_fault(cards):
    assert cards.told([cards.Survive(turns=1, by_turn=1), cards.named["visit"]], needs="all") == []


def test_the_stages_after_a_late_one_are_not_blamed(cards):
    told = cards.told(cards.Survive(turns=3), cards.Survive(turns=3, by_turn=5), cards.named["visit"])
    assert [where for where, _ in told] == ["stages.1.steps.0"]
