"""What Sweep, What matters? and Compare advise, from made-up counts of games."""

from dataclasses import replace

from engine import api
from engine.analysis.findings.reports import report_of
from engine.analysis.findings.sentences import causes_first
from engine.analysis.findings.verdict import NO_EDIT_HELPS
from engine.analysis.running.batch import Sample
from engine.analysis.running.trial import Trial
from engine.analysis.statistics import Difference
from engine.analysis.studies.compare import Comparison
from engine.analysis.studies.levers import Lever, with_values
from engine.analysis.studies.sweep import Point, Sweep
from engine.analysis.studies.target import Target
from engine.analysis.studies.tune import Tuning
from engine.analysis.studies.what_matters import Effect, Influence
from engine.core.goals.outline import Outline
from tests.engine.analysis.rigs import won

BOAT = api.load_scenario("stealers/last-boat")
DEADLINE, LEAVING = "stages.0.steps.0.by_turn", "stages.0.steps.0.marines"


def sample(wins, values=None):
    """The Marines win the first `wins` of 100 games."""
    return Sample(Trial(with_values(BOAT, values or {})), won(wins, 100 - wins), 2**wins - 1)


def swept(paths, wins):
    """`wins` are by the values of the `paths`."""
    values = [dict(zip(paths, key, strict=True)) for key in wins]
    points = tuple(Point(each, sample(count, each)) for each, count in zip(values, wins.values(), strict=True))
    levers = tuple(Lever(path, tuple(dict.fromkeys(each[path] for each in values))) for path in paths)
    return [finding.text for finding in report_of(Sweep(Trial(BOAT), levers, points, finished=True)).findings]


def test_a_sweep_of_a_deadline_doubts_a_small_lead_sorts_its_values_and_says_that_the_game_grows():
    even, _, step, longer = swept([DEADLINE], {(22,): 45, (10,): 10, (None,): 90, (14,): 43})
    assert even.startswith("The most even is “Get three Marines out › By turn” = 22:") and "may be luck" in even
    assert "from 10 to 14" in step and step.endswith("Try the values between them.")
    assert longer.endswith("= 22, the turn limit grows from 15 to 22.")
    assert "Try it" in swept([DEADLINE], {(14,): 20, (15,): 45})[0]


def test_a_spoilt_end_is_checked_once_and_blamed_on_its_own_value(monkeypatch):
    game, checked = type(Trial(BOAT).game), []
    check = game.check
    monkeypatch.setattr(game, "check", lambda self, scenario: checked.append(scenario) or check(self, scenario))
    wins = {(16, 9): 0, (16, 3): 44, (15, 9): 0, (15, 3): 43}
    problem = swept(["turn_limit", LEAVING], wins)[-1]
    assert problem.startswith("“Get three Marines out › Marines who must leave” = 9 brings") and "needs 9" in problem
    assert len(checked) == 3
    swept([LEAVING], {(9,): 0})
    assert len(checked) == 5


def test_a_stage_that_cannot_be_done_comes_before_the_triggers_that_it_spoils():
    first, *others = causes_first(Trial(with_values(BOAT, {LEAVING: 9})))
    assert "needs 9 Marines" in first.message and others


def test_a_change_that_overshoots_is_not_called_nearer_to_even():
    effect = Effect("Door", "Without the door", (), sample(86), Difference(75, 0, 100))
    assert report_of(Influence(sample(11), (effect,))).findings[0].text.endswith("past even. Try a smaller change.")


def test_what_matters_and_compare_say_when_a_side_cannot_win():
    lost = sample(0)
    lost = replace(lost, summary=replace(lost.summary, outlines=(Outline(), Outline(("wait",)))))
    effect = Effect("Door", "Without the door", (), lost, Difference(0, 0, 100))
    told = report_of(Influence(lost, (effect,), finished=True))
    assert told.headline == "No verdict: the Marines have no way to win."
    assert [finding.text for finding in told.findings] == [NO_EDIT_HELPS]
    compared = report_of(Comparison(sample(40), lost, ("the old", "the new")))
    assert compared.findings[2].text.startswith("In B, the Marines have no way to win.")


def test_no_part_is_called_needless_while_one_side_always_wins():
    effect = Effect("Door", "Without the door", (), sample(100), Difference(0, 0, 100))
    (finding,) = report_of(Influence(sample(100), (effect,), idle=("Panic: off",), finished=True)).findings
    assert finding.text.startswith("The Marines win so surely")


def test_tune_charts_a_finalist_by_its_fresh_games():
    def points(wins):
        return tuple(Point({DEADLINE: turn}, sample(count, {DEADLINE: turn})) for turn, count in wins.items())

    raced, fresh = points({12: 55, 13: 51}), points({12: 58, 13: 65})
    levers = (Lever(DEADLINE, (12, 13)),)
    tuning = Tuning(Trial(BOAT), levers, Target(), raced, raced[0], fresh[0].sample, finalists=fresh, finished=True)
    assert [mark.value for mark in report_of(tuning).figures[0].marks] == [0.58, 0.65]
