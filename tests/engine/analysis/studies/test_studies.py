import pytest

from engine.analysis.findings.reports import report_of
from engine.analysis.findings.verdict import NO_EDIT_HELPS
from engine.analysis.running.batch import Plan
from engine.analysis.studies.compare import comparing
from engine.analysis.studies.levers import lever_for, lever_paths, lever_title, parse_lever, values_near
from engine.analysis.studies.simulate import checking_bots, simulating
from engine.analysis.studies.study import final
from engine.analysis.studies.sweep import sweeping
from engine.analysis.studies.target import Target
from engine.analysis.studies.tune import tuning
from engine.analysis.studies.what_matters import weighing
from engine.core.errors import DataError, DeckplanError, Unplayable
from engine.core.game import BotSpec
from engine.formats.native.scenario_file import load_scenario
from tests.engine.analysis.rigs import BUNDLED, HERE, brief, hidden_lottery, lottery, lottery_with_draws


def levers(scenario, *texts):
    return [parse_lever(scenario, text) for text in texts]


def tuned(scenario, target, *texts, games=1000):
    return final(tuning(scenario, levers(scenario, *texts), Target(target), Plan(games), HERE))


@pytest.mark.parametrize("name", BUNDLED)
def test_a_scenario_differs_from_itself_by_exactly_nothing(name):
    comparison = final(comparing(brief(name), brief(name).replace(title="A copy"), Plan(15), HERE))
    assert comparison.a.summary == comparison.b.summary
    assert (comparison.difference.value, comparison.difference.interval) == (0, (0, 0))


def test_pairing_finds_a_difference_that_two_separate_rates_would_hide():
    comparison = final(comparing(lottery(50, 50), lottery(54, 46), Plan(600), HERE))
    low, high = comparison.difference.interval
    assert 0 < low < 0.04 < high
    assert comparison.a.summary.rate().interval[1] > comparison.b.summary.rate().interval[0]
    assert "more often in B" in report_of(comparison).headline


def test_a_change_that_does_nothing_is_no_clear_difference():
    comparison = final(comparing(lottery(), lottery(turn_limit=9), Plan(precision=0.02), HERE))
    low, high = comparison.difference.interval
    assert -0.02 <= low < 0 < high <= 0.02
    assert report_of(comparison).headline == "No clear difference between A and B."


def test_different_games_cannot_be_compared():
    with pytest.raises(DeckplanError, match="cannot be compared"):
        final(comparing(*map(brief, BUNDLED), Plan(5), HERE))


def test_the_door_that_decides_ranks_first_and_the_idle_one_is_not_clear():
    influence = final(weighing(hidden_lottery(), Plan(120), HERE))
    first, *rest = influence.effects
    assert first.places == ("2,1",) and influence.is_clear(first)
    assert first.difference.interval[0] < -0.5 < first.difference.interval[1]
    assert ("2,4",) in [effect.places for effect in rest] and "Marines: no overwatch" in [e.name for e in rest]
    assert not any(map(influence.is_clear, rest))
    assert report_of(influence).headline.startswith("Without the door at 2,1")


def test_a_restriction_goes_with_the_entry_point_that_it_names():
    scenario = lottery(entries=[{"id": "A", "at": [0, 4], "side": "W"}, {"id": "B", "at": [5, 4], "side": "E"}])
    plan = Plan(5, bots=(BotSpec(), BotSpec("standard", ("no-entry:A",))))
    effects = {effect.name: effect for effect in final(weighing(scenario, plan, HERE)).effects}
    assert effects["Entry point A"].sample.trial.bots[1].restrictions == ()
    assert effects["Entry point B"].sample.trial.bots[1].restrictions == ("no-entry:A",)
    assert "Stealers: never entry point A" not in effects


def test_a_sweep_finds_the_known_rates_and_marks_what_cannot_be_played():
    sweep = final(sweeping(lottery(), levers(lottery(), "blips.bag.1=0,1,3", "blips.bag.3=0..1"), Plan(300), HERE))
    assert [tuple(point.values.values()) for point in sweep.points] == [(a, b) for a in (0, 1, 3) for b in (0, 1)]
    empty_bag, *points = sweep.points
    assert empty_bag.fault and not empty_bag.rate.games
    assert [point.rate.value for point in points] == pytest.approx([0, 1, 0.5, 1, 0.75], abs=0.08)
    assert sweep.points[3].wins == final(simulating(lottery(), Plan(300), HERE)).wins
    assert "1 combination cannot be played" in report_of(sweep).findings[-1].text


def test_a_sweep_with_nothing_playable_is_refused():
    with pytest.raises(Unplayable):
        final(sweeping(lottery(1, 0), levers(lottery(), "blips.bag.1=0"), Plan(5), HERE))


def test_tuning_takes_the_smallest_of_the_changes_that_reach_the_target():
    # Any ones = threes is even; (3, 3) and (6, 6) change one value, and the latter by less of its range.
    result = tuned(lottery(6, 3), 0.5, "blips.bag.1=3..6", "blips.bag.3=3,6,12")
    assert result.changes == {"blips.bag.3": 6} and result.scenario == lottery(6, 6)
    assert result.reached and result.rate.margin <= 0.02
    assert result.confirmation.trial.seed != result.base.seed
    assert result.rate == result.confirmation.summary.rate()


def test_tuning_leaves_a_fair_scenario_alone():
    result = tuned(lottery(20, 20), 0.5, "blips.bag.1=19..21", games=400)
    assert result.reached and not result.changes
    report = report_of(result)
    assert report.headline.startswith("It is on target already") and not report.tone
    assert any(each.text.startswith("The verdict is “Looks even") for each in report.findings)


def test_with_draws_a_target_may_be_of_all_games_or_of_those_not_drawn():
    scenario = lottery_with_draws(2, 6, 8)
    vary = levers(scenario, "blips.bag.1=2,6,14")
    of_all, even = (final(tuning(scenario, vary, Target(0.5, each), Plan(200), HERE)) for each in (False, True))
    assert (of_all.values, even.values) == ({"blips.bag.1": 14}, {"blips.bag.1": 6}) and of_all.reached and even.reached
    assert "not counting draws" in report_of(even).headline
    assert any("would then be “Uneven" in each.text for each in report_of(of_all).findings)
    sweep = report_of(final(sweeping(scenario, vary, Plan(300), HERE)))
    assert "most even" in sweep.findings[0].text and "= 6:" in sweep.findings[0].text


def test_a_sweep_finds_the_difference_that_compare_does():
    scenario = lottery(50, 50)
    sweep = final(sweeping(scenario, levers(scenario, "blips.bag.1=50,58"), Plan(600), HERE))
    low, high = (point.rate for point in sweep.points)
    assert low.interval[1] > high.interval[0] and report_of(sweep).headline.startswith("The Marines win from")


def test_where_there_can_be_no_verdict_no_range_is_advised():
    scenario = lottery(objectives=[{"name": "over", "when": "marines-end", "effects": [{"do": "stealers-win"}]}])
    vary = levers(scenario, "blips.bag.1=1,2")
    for study in (sweeping(scenario, vary, Plan(40), HERE), tuning(scenario, vary, Target(), Plan(40), HERE)):
        report = report_of(final(study))
        assert report.headline == "No verdict: the Marines have no way to win."
        assert [each.text for each in report.findings] == [NO_EDIT_HELPS]


def test_tuning_says_when_the_target_is_out_of_reach():
    result = tuned(lottery(1, 19), 0.9, "blips.bag.1=1,3", games=200)
    assert result.values == {"blips.bag.1": 3} and not result.reached
    assert "out of reach" in report_of(result).headline


def test_tuning_walks_through_a_space_too_large_to_try():
    result = tuned(lottery(1, 12), 0.9, "blips.bag.1=1..9", "blips.bag.3=1..12", "turn_limit=29..30", games=200)
    assert len(result.tried) < 9 * 12 * 2 / 2
    ones, threes, turns = result.values.values()
    assert result.reached and ones / (ones + threes) == pytest.approx(0.9, abs=0.04) and turns == 30


def test_other_bots_are_tried_on_each_side_that_decides():
    checked = final(checking_bots(final(simulating(lottery(), Plan(40), HERE)), 4, HERE))
    assert [[bot.name for bot in other.trial.bots] for other in checked.other_bots] == [
        ["expert", "standard"],
        ["standard", "expert"],
        ["expert", "expert"],
    ]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("turn_limit=1..4", (1, 2, 3, 4)),
        (" turn_limit = 10..30:10, 5, 10", (10, 20, 30, 5)),
        ("blips.put_back=yes,False", (True, False)),
        ("blips.total=none,2", (None, 2)),
        ("at_turn_limit=Draw,marines", ("draw", "marines")),
    ],
)
def test_values_are_read_as_people_write_them(text, values):
    assert parse_lever(lottery(), text).values == values


@pytest.mark.parametrize(
    "text",
    [
        "turn_limit",
        "turn_limit=",
        "turn_limit=4..1",
        "turn_limit=1..",
        "turn_limit=0..2",
        "turn_limit=1..999999999",
        "turn_limit=1..4:0",
        "turn_limt=1",
        "blips=1",
        "turn_limit=soon",
    ],
)
def test_bad_values_are_refused(text):
    with pytest.raises(DataError):
        parse_lever(lottery(), text)


@pytest.mark.parametrize("name", BUNDLED)
def test_every_lever_has_a_title_of_its_own_and_values_that_fit(name):
    scenario = load_scenario(name)
    paths = lever_paths(scenario)
    assert len({lever_title(scenario, path) for path in paths}) == len(paths) > 30
    for path in paths[:8] + paths[8::7]:
        assert len(lever_for(scenario, path, values_near(scenario, path)).values) > 1


def test_tuning_offers_no_change_that_is_only_nearer_by_luck():
    result = tuned(lottery(77, 23), 0.5, "blips.bag.3=24..25", games=200)
    assert result.rejected and not result.changes and not result.reached and result.scenario == lottery(77, 23)
    assert result.rate.value == pytest.approx(0.77, abs=0.03)
    assert report_of(result).headline.startswith("No change of these values clearly helps")


def test_tuning_drops_the_part_of_a_change_that_does_nothing():
    assert tuned(lottery(9, 1), 0.5, "blips.bag.3=9", "turn_limit=20", games=100).changes == {"blips.bag.3": 9}


def test_an_unfinished_tuning_offers_nothing():
    answers = tuning(lottery(9, 1), levers(lottery(), "blips.bag.3=9"), Target(), Plan(20), HERE)
    assert next(answer for answer in answers if answer.best).changes == {}


@pytest.mark.parametrize(("games", "verdict"), [(2, "too few games"), (120, " clear ")])
def test_no_study_finds_no_difference_from_a_few_games(games, verdict):
    plan, scenario = Plan(games), lottery(1, 0)
    studies = [
        comparing(scenario, scenario.replace(turn_limit=9), plan, HERE),
        sweeping(scenario, levers(scenario, "turn_limit=8..9"), plan, HERE),
        weighing(scenario, plan, HERE, parts=False),
    ]
    said = [report_of(final(study)).headline for study in studies]
    checked = final(checking_bots(final(simulating(scenario, Plan(120), HERE)), games, HERE))
    said += [finding.text for finding in report_of(checked).findings if finding.figure == "bots"]
    assert len(said) == 4 and all(verdict in text.lower() for text in said)


def test_a_cancelled_comparison_does_not_find_no_difference():
    answers = comparing(lottery(1, 0), lottery(1, 0, turn_limit=9), Plan(1000), HERE)
    assert "Too few" in report_of(next(answer for answer in answers if answer.difference.games)).headline


@pytest.mark.parametrize("empty", [lottery(rows=[], pieces=[], objectives=[]), brief(BUNDLED[0]).replace(pieces=())])
def test_a_board_without_marines_has_no_win_shares(empty):
    report = report_of(final(simulating(empty, Plan(5), HERE)))
    assert report.headline.startswith("Nothing to measure") and report.shares is None


def test_no_other_study_gives_rates_for_a_board_without_marines():
    empty, plan = lottery(pieces=[], objectives=[]), Plan(5)
    vary = levers(empty, "turn_limit=2,3")
    studies = comparing(lottery(), empty, plan, HERE), sweeping(empty, vary, plan, HERE), weighing(empty, plan, HERE)
    for study in (*studies, tuning(empty, vary, Target(), plan, HERE)):
        report = report_of(final(study))
        assert report.headline.startswith("Nothing to measure")
        assert not (report.shares or report.findings or report.figures)


def test_a_value_that_leaves_no_marine_is_neither_charted_nor_recommended():
    scenario = lottery(objectives=[], turn_limit=1, at_turn_limit="marines")
    report = report_of(final(sweeping(scenario, levers(scenario, "count.marine=0,1"), Plan(5), HERE)))
    assert [point["rate"] is None for point in report.data["points"]] == [True, False]
    assert not tuned(scenario, 0, "count.marine=0,1", games=20).changes


@pytest.mark.parametrize("name", ["A+", "+", "A+B", "A++", "a:b@2=,", "A+no-cp", "A+no-entry:B"])
def test_an_entry_point_of_any_name_can_be_forbidden(name):
    for restrictions in [(f"no-entry:{name}",), (f"no-entry:{name}", "no-entry:B"), ("no-cp", f"no-entry:{name}")]:
        spec = BotSpec("expert", restrictions, 5)
        assert BotSpec.parse(str(spec)) == spec
    assert BotSpec.parse("standard+no-entry:A++no-entry:B").restrictions == ("no-entry:A+", "no-entry:B")


def test_the_turn_limit_is_not_called_undecided_when_it_names_a_winner():
    scenario = lottery(objectives=[], turn_limit=1, at_turn_limit="marines", pieces=[{"kind": "marine", "at": [0, 1]}])
    said = report_of(final(simulating(scenario, Plan(5), HERE))).figures[0].marks[0].tip
    assert "the Marines win at the turn limit" in said and "undecided" not in said
