"""Trial games are played once, by all the workers together."""

import pytest

from benchmarks.stages import missions
from engine.analysis.running.batch import Batch, Plan, play
from engine.analysis.running.trial import Trial
from engine.analysis.running.workers import Workers
from engine.analysis.studies.simulate import gauging, simulating
from engine.analysis.studies.study import final
from engine.analysis.studies.what_matters import weighing
from engine.core.game import BotSpec
from engine.core.preferences import Shortcuts, remembered_of
from engine.games import game_of
from tests.engine.analysis.rigs import HERE, Inline


@pytest.fixture
def mission():
    """Its Marines do better with no guards, which takes some dozens of games to show."""
    scenario = missions("stealers", 8, ("reach-soon", "while", "keep-out"))[0]
    remembered_of(scenario).preference = None
    return scenario


class Watched(Inline):
    def __init__(self):
        self.answers = []

    def submit(self, fn, /, *args):
        future = super().submit(fn, *args)
        self.answers.append(future.result())
        return future

    def trial_games(self):
        played = [answer for answer in self.answers if isinstance(answer, dict)]
        return [(preference, seed) for each in played for preference, outcomes in each.items() for seed in outcomes]


def play_one(trial, workers):
    batch = Batch(trial)
    batch.goal = 1
    list(play([batch], workers))
    return batch


@pytest.mark.parametrize("count", [1, 3])
def test_workers_find_what_one_process_does_and_play_no_game_twice(mission, count):
    alone, watched = game_of(mission).prepare(mission).way_trials({}).best(), Watched()
    assert not alone.guards
    assert play_one(Trial(mission), Workers(watched, count)).trial_games.preference == alone
    games = watched.trial_games()
    assert len(games) == len(set(games)) > 20


def test_other_bots_and_other_words_need_no_more_of_them(mission):
    play_one(Trial(mission), HERE)
    watched = Watched()
    play_one(Trial(mission.replace(title="Renamed"), (BotSpec.parse("standard+no-cp"), BotSpec())), Workers(watched, 1))
    assert len(watched.answers) == 1


def test_rough_ones_are_not_taken_for_the_full_ones(mission):
    assert play_one(Trial(mission, shortcuts=Shortcuts(is_rough=True)), HERE).trial_games.preference is not None
    assert remembered_of(mission).preference is None


def test_a_small_edit_is_weighed_with_the_same_tactics(mission):
    answer = final(weighing(mission, Plan(1), HERE, restrictions=False))
    borrowed = {(each.sample.trial.scenario.throughout, each.sample.trial.shortcuts.tactics) for each in answer.effects}
    assert borrowed == {(mission.throughout, remembered_of(mission).preference), ((), None)}


def test_random_bots_need_none(mission):
    play_one(Trial(mission, (BotSpec("random"), BotSpec("random"))), HERE)
    assert remembered_of(mission).preference is None


def test_a_batch_that_was_cancelled_among_them_goes_on(mission):
    batch = Batch(Trial(mission))
    batch.goal = 1
    playing = play([batch], HERE)
    next(playing)
    playing.close()
    assert batch.trial_games.are_long()
    list(play([batch], HERE))
    assert batch.summary.games == 1


def test_the_gauge_has_a_figure_before_they_are_over_and_ends_with_the_usual_one(mission):
    play_one(Trial(mission), HERE)
    edited, plan = mission.replace(turn_limit=mission.turn_limit + 1), Plan(80)
    study = gauging(edited, mission, plan, HERE)
    rough = next(answer for answer in study if answer.games >= 20)
    assert remembered_of(edited).preference is None
    later = list(study)
    assert all(answer.games >= rough.games for answer in later)
    assert later[-1].sample.summary == final(simulating(edited, plan, HERE, tallied=False)).summary
    assert later[-1].trial == plan.trial(edited)
