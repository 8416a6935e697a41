"""Where games are drawn, no sentence contradicts the figures beside it."""

from dataclasses import replace

from engine.analysis.findings.reports import report_of
from engine.analysis.findings.suggestions import experts_text
from engine.analysis.running.batch import Plan, Sample
from engine.analysis.running.trial import Trial
from engine.analysis.statistics import Difference, Rate
from engine.analysis.studies.levers import lever_for
from engine.analysis.studies.simulate import simulating
from engine.analysis.studies.study import final
from engine.analysis.studies.suggest.study import Suggestion, Suggestions
from engine.analysis.studies.suggest.wish import Wish
from engine.analysis.studies.sweep import Point, Sweep
from engine.analysis.studies.target import EVEN_GAME
from engine.analysis.studies.tune import Tuning
from engine.analysis.studies.what_matters import Effect, Influence
from tests.engine.analysis.rigs import HERE, lottery, lottery_with_draws, won

TRIAL = Trial(lottery())
LEVERS = (lever_for(TRIAL.scenario, "blips.bag.1", [2, 3]),)


def sample(*wins):
    return Sample(TRIAL, won(*wins))


POINTS = (Point({"blips.bag.1": 2}, sample(2, 98)), Point({"blips.bag.1": 3}, sample(30, 30, 40)))


def test_tune_ranks_a_near_candidate_first_though_many_of_its_games_are_drawn():
    (figure,) = report_of(Tuning(TRIAL, LEVERS, EVEN_GAME, POINTS)).figures
    assert [mark.value for mark in figure.marks] == [0.5, 0.02]


def test_tune_lists_its_candidates_by_nearness_however_many_games_they_played():
    points = (replace(POINTS[0], sample=sample(4, 196)), POINTS[1])
    (figure,) = report_of(Tuning(TRIAL, LEVERS, EVEN_GAME, points)).figures
    assert [mark.value for mark in figure.marks] == [0.5, 0.02]


def test_a_sweep_gives_the_rate_that_its_chart_shows():
    text = report_of(Sweep(TRIAL, LEVERS, POINTS)).findings[0].text
    assert "= 3: the Marines win 30% (" in text and "That is 50%, not counting draws." in text


def test_half_of_all_games_is_not_nearer_to_even():
    effect = Effect("Door", "Without the door", (), sample(50, 10, 40), Difference(20, 0, 100))
    assert report_of(Influence(sample(30, 30, 40), (effect,))).findings[0].text.endswith("to help the Marines.")


def test_advice_that_leaves_out_draws_gives_the_figures_that_it_goes_by():
    effect = Effect("Door", "Without the door", (), sample(28, 28, 44), Difference(0, 20, 100))
    text = report_of(Influence(sample(48, 22, 30), (effect,))).findings[0].text
    assert text.endswith("nearer to even, not counting draws (50% instead of 69%).")


def test_a_few_expert_games_are_not_passed_off_as_a_change():
    present = Suggestion((), sample(1, 1), Rate(1, 2), None, True, experts=sample(5, 7))
    offer = replace(present, experts=sample(8, 4), expert_shift=Difference(4, 1, 12))
    answer = Suggestions(TRIAL, Wish(EVEN_GAME), present, (offer,), "", 1, 2, False)
    assert experts_text(answer, offer).endswith("instead of 42% (19% to 68%). For them the change may be luck.")
    assert experts_text(answer, offer).startswith("In 12 games between experts: 67%")


def test_the_charts_that_leave_out_draws_say_so():
    report = report_of(final(simulating(lottery_with_draws(1, 1, 1), Plan(20), HERE)))
    titles = {figure.id: figure.value_title for figure in report.figures}
    assert (titles["settled"], titles["tension"]) == ("Games not drawn", "Share of games, not counting draws")


def test_a_game_that_the_experts_drew_was_still_played():
    offer = Suggestion((), sample(1, 1), Rate(1, 2), None, True, experts=sample(0, 0, 1))
    answer = Suggestions(TRIAL, Wish(EVEN_GAME), offer, (offer,), "", 1, 2, False)
    assert experts_text(answer, offer) == "Experts: 1 game, too few to tell."
