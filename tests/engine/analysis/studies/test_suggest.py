import random
from dataclasses import replace

import pytest

from engine.analysis.findings.reports import report_of
from engine.analysis.quality.routes import is_cut_apart
from engine.analysis.running.batch import Plan, Sample
from engine.analysis.running.course import Course, nearness
from engine.analysis.running.trial import Trial
from engine.analysis.statistics import Rate
from engine.analysis.studies.simulate import simulating
from engine.analysis.studies.study import final
from engine.analysis.studies.suggest.candidates import Candidate, Editor, Score, by_turns, in_fewest_steps
from engine.analysis.studies.suggest.forecast import Forecast
from engine.analysis.studies.suggest.search import Search
from engine.analysis.studies.suggest.study import suggesting
from engine.analysis.studies.suggest.wish import Wish, kinds_of
from engine.analysis.studies.target import Target
from engine.core.changes import VALUE, Change
from engine.core.errors import DeckplanError
from engine.formats.native.scenario_file import load_scenario, scenario_from_data, scenario_text
from tests.engine.analysis.rigs import BUNDLED, HERE, lottery, lottery_with_draws

QUICK = Wish(Target(1), games=4000, seconds=None, expert_games=4)


def suggest(scenario, workers=HERE, **wishes):
    return final(suggesting(scenario, replace(QUICK, **wishes), Plan(), workers))


def test_it_finds_the_edit_that_is_needed_and_proves_it_on_fresh_seeds():
    """The Marines win half the time, but always once the blip is out of their sight."""
    answer = suggest(lottery(), change=["map"])
    best = answer.suggestions[0]
    assert abs(answer.present.rate.value - 0.5) < 0.07 and best.rate.value == 1 and len(best.changes) == 1
    assert best.sample.trial.seed != 1 and best.experts.summary.games == 4
    assert len({offer.edits[0].variety for offer in answer.suggestions}) == len(answer.suggestions)
    assert report_of(answer).data["suggestions"][0]["changes"] == best.changes


def test_the_result_does_not_depend_on_the_workers():
    one, three = (suggest(lottery(), replace(HERE, count=count), games=3000) for count in (1, 3))
    assert one.suggestions and report_of(one).data == report_of(three).data


def test_locks_and_the_filter_are_kept():
    scenario = lottery()
    offers = suggest(scenario, lock=["2,1", "marine", "start"], games=3000).suggestions
    assert offers
    for offer in offers:
        assert offer.scenario.tile((2, 1)) == "." and offer.scenario.pieces[0] == scenario.pieces[0]
    refused = suggest(scenario, allows=lambda edited: False)
    assert refused.tried == 0 and not refused.suggestions


@pytest.mark.parametrize(
    ("name", "kind", "things"),
    [
        (BUNDLED[0], "door", lambda scenario: set(scenario.doors())),
        (BUNDLED[0], "entry", lambda scenario: scenario.entries),
        ("intruder/first-watch", "link", lambda scenario: len(scenario.links)),
    ],
)
def test_a_locked_kind_is_not_changed_in_passing(name, kind, things):
    scenario = load_scenario(name)
    trial = Trial(scenario)
    editor = Editor(trial, replace(QUICK, change=["map"], lock=[kind]))
    changes = by_turns(editor.changes_after(Candidate(trial)), random.Random(1))[:30]
    edited = [trial.scenario for trial in map(editor.edited, changes) if trial]
    assert edited and all(things(each) == things(scenario) for each in edited)


def test_neighbouring_entry_points_go_together():
    scenario = load_scenario(BUNDLED[0])
    twin = scenario.entries[0].replace(id="E", side="W")
    trial = Trial(scenario.replace(entries=(*scenario.entries, twin)))
    (change,) = (change for change in trial.game.changes(trial.scenario) if "neighbouring" in change.sentence)
    assert [entry.id for entry in change.make().entries] == ["B", "C", "D"]


def test_a_forecast_carries_over_to_like_edits_and_sharpens_with_games():
    def edit(sentence):
        return Change(VALUE, sentence, lottery)

    base = Candidate(Trial(lottery()))
    tried = Candidate(base.trial, base, edit("Raise it."))
    scores = {base: Score(Rate(300, 1000), Rate(0, 0)), tried: Score(Rate(500, 1000), Rate(0, 0))}
    forecast = Forecast([tried], scores, {})
    same, alike, other = (forecast.of(base, edit(words)) for words in ("Raise it.", "Raise that.", "Lower it."))
    assert 0.5 > same.rate > 0.48 > alike.rate > other.rate == 0.3
    assert same.doubt < 0.02 < alike.doubt


def test_a_side_that_lost_came_as_near_as_its_best_chance():
    course = Course(((400,), (700,), (100,)), (), ())
    assert [nearness(course, winner, side) for winner in (0, 1) for side in (0, 1)] == [1, 0.9, 0.7, 1]


def test_an_even_game_is_left_alone():
    answer = suggest(lottery(), target=Target(0.5))
    assert not answer.tried and report_of(answer).headline.startswith("It is on target already")


def test_a_game_that_is_even_but_for_its_draws_is_left_alone_if_they_do_not_count():
    answer = suggest(lottery_with_draws(3, 3, 4), target=Target(0.5, ignores_draws=True))
    assert not answer.tried and answer.present.reached and answer.present.sample.summary.rate(0).value < 0.35


def test_what_is_found_is_there_before_the_end():
    early = next(answer for answer in suggesting(lottery(), QUICK, Plan(), HERE) if answer.suggestions)
    assert not early.finished and early.suggestions[0].changes


def test_it_can_aim_at_a_better_game():
    answer = suggest(
        lottery(), target=Target(0.5), aim="floor", change=["map"], lock=["entry"], games=3000, expert_games=0
    )
    best = answer.suggestions[0]
    assert best.figure.value < answer.present.figure.value - 0.04 and abs(best.rate.value - 0.5) < 0.08


def test_an_edit_that_works_the_other_way_for_experts_goes_last():
    search = Search(Trial(lottery()), QUICK, HERE)
    list(search.run())
    best = search.judge.offers(search.confirmed)[0]
    played = final(simulating(lottery(), Plan(40), HERE)).summary
    search.base.experts.sample = Sample(search.base.trial, played, 2**40 - 1)
    best.experts.sample = Sample(best.trial, played, 0)
    assert search.judge.experts_object(best)
    offers = search.judge.offers(search.confirmed)
    assert best not in offers[:-1]


@pytest.mark.parametrize("name", [*BUNDLED, "stealers/last-boat"])
def test_edits_of_every_kind_are_sound_and_keep_to_their_group(name):
    scenario = load_scenario(name)
    trial, kinds = Trial(scenario), set()
    game, editor = trial.game, Editor(trial, QUICK)
    for change in by_turns(editor.changes_after(Candidate(trial)), random.Random(1))[:50]:
        if (edited := editor.edited(change)) and editor.adds_no_problem(Candidate(edited)):
            after = edited.scenario
            kinds.add(change.kind)
            assert after != scenario and not game.check(after)
            assert not is_cut_apart(game.floor_plan(scenario), game.floor_plan(after))
            assert scenario_text(scenario_from_data(after.model_dump(mode="json"))) == scenario_text(after)
            changed = {key for key, value in after if value != dict(scenario)[key]}
            assert change.kind.group != "map" or not changed & {"pieces", "crew", "items", "counters", "rules", "blips"}
    assert len(kinds) >= len(kinds_of(scenario)) - 2


@pytest.mark.parametrize(
    ("wishes", "words"),
    [
        ({"aim": "comeback"}, "comebacks"),
        ({"change": ["doors"]}, "map, pieces, values"),
        ({"lock": ["99,99"]}, "no place on the map"),
        ({"change": ["values"], "lock": ["value"]}, "nothing can change"),
        ({"games": 10}, "1,000"),
        ({"seconds": 0}, "seconds"),
    ],
)
def test_a_bad_wish_is_refused(wishes, words):
    with pytest.raises(DeckplanError, match=words):
        suggest(lottery(), **wishes)


def test_a_target_in_percent_is_refused():
    with pytest.raises(DeckplanError, match=r"0\.5 is half"):
        Target(50)


def test_a_value_that_is_lowered_twice_is_told_once():
    candidate = Candidate(Trial(lottery()))
    editor = Editor(candidate.trial, QUICK)
    for ending in ("“Command points › Most” from 6 to 4.", "“Command points › Most” from 4 to 2."):
        change = next(change for change in editor.changes_after(candidate) if change.sentence.endswith(ending))
        candidate = Candidate(editor.edited(change), candidate, change)
    (step,) = in_fewest_steps(candidate.changes)
    assert step.sentence == "Lower “Command points › Most” from 6 to 2." and step.make() == candidate.trial.scenario
