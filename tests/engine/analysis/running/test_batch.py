import pickle
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from engine.analysis.findings.reports import report_of
from engine.analysis.running.batch import Batch, Plan
from engine.analysis.running.summary import Ending, Summary
from engine.analysis.running.trial import PreparedTrial, Trial
from engine.analysis.studies.simulate import simulating, simulating_from
from engine.analysis.studies.study import final
from engine.core.errors import DeckplanError, Unplayable
from engine.core.game import BotSpec
from engine.core.recording import Recording, replay
from engine.core.runtime.state import NOBODY
from engine.formats.native.recording_file import parse_recording, recording_text
from engine.games import game_of
from tests.engine.analysis.rigs import BUNDLED, HERE, brief, lottery
from tests.engine.intruder.generate import random_scenario as random_ship


def played_back(recording):
    played = replay(recording, game_of(recording.scenario).prepare(recording.scenario), logged=True)
    assert played.fault is None
    return played.state


@pytest.mark.parametrize("name", BUNDLED)
def test_a_summary_is_the_same_however_its_games_are_cut_and_added(name):
    trial = Trial(brief(name), seed=5)
    whole = PreparedTrial(trial).play(range(20)).summary
    pieces = [PreparedTrial(trial).play(numbers).summary for numbers in (range(7, 20), range(1), range(1, 7))]
    assert sum(pieces, Summary()) == whole
    assert whole != PreparedTrial(replace(trial, seed=6)).play(range(20)).summary


@pytest.mark.parametrize("name", BUNDLED)
def test_counting_changes_no_game(name):
    table = PreparedTrial(Trial(brief(name)))
    assert table.play(range(6), tallied=False).summary == replace(table.play(range(6)).summary, slots={}, courses=())


def test_chunks_that_come_early_or_short_are_put_in_order():
    trial, batch = Trial(lottery()), Batch(Trial(lottery()), paired=True)
    table = PreparedTrial(trial)
    batch.goal = batch.dealt = 30
    batch.take(range(10, 30), table.play(range(10, 30), tallied=False), 0.1)
    assert batch.summary.games == 0
    batch.take(range(10), table.play(range(10), tallied=False, seconds=0), 0.1)
    assert batch.summary.games == 1
    future, numbers = batch.deal(HERE)
    batch.take(numbers, future.result(), 0.1)
    whole = table.play(range(30), tallied=False)
    assert (batch.summary, batch.sample.won) == (whole.summary, whole.won)


def test_what_is_kept_hardly_grows_with_the_games():
    small, large = (len(pickle.dumps(final(simulating(lottery(), Plan(n), HERE)).sample)) for n in (500, 8000))
    assert large < 1.5 * small


def test_a_cancelled_batch_is_exactly_a_shorter_one():
    study = simulating(lottery(), Plan(10**8), HERE)
    kept = list(islice(study, 3))[-1]
    study.close()
    assert kept.games > 0 and not kept.finished
    assert kept.summary == final(simulating(lottery(), Plan(kept.games), HERE)).summary


def test_a_precision_is_reached_without_waste_whatever_the_chunks():
    plan = Plan(precision=0.04)
    even, uneven = (final(simulating(scenario, plan, HERE)) for scenario in (lottery(), lottery(1, 9)))
    assert even.summary.margin <= 0.04 and uneven.summary.margin <= 0.04
    assert uneven.games < even.games <= 800
    assert final(simulating(lottery(), plan, replace(HERE, count=3, chunk_seconds=0.001))).summary == even.summary


@pytest.mark.parametrize("name", BUNDLED)
def test_a_game_behind_any_figure_ends_as_the_batch_recorded_it(name):
    report = report_of(final(simulating(brief(name), Plan(12, seed=-3), HERE)))
    behind = [mark.games for figure in report.figures for mark in figure.marks if mark.games] + list(report.picks)
    games = {game for listed in behind for game in listed.examples}
    assert len(games) == 12
    table = PreparedTrial(report.trial)
    for game in games:
        state = played_back(parse_recording(recording_text(table.record(game.number)).encode(), "game"))
        assert Ending(state.winner, state.reason, state.turn) == game.ending


@pytest.mark.parametrize(
    ("name", "heat_id", "side"),
    [(BUNDLED[0], "marine-deaths", 0), (BUNDLED[0], "stealer-deaths", 1), (BUNDLED[1], "deaths", 0)],
)
def test_a_heat_map_holds_the_events_of_the_games_logs(name, heat_id, side):
    simulation = final(simulating(brief(name).replace(turn_limit=12), Plan(8), HERE))
    table = PreparedTrial(simulation.trial)
    events = [event for number in range(8) for event in played_back(table.record(number)).log]
    deaths = Counter()
    for event in events:
        if event.kind == "death" and event.side == side:
            hidden = re.search(r"with (\d+) \w+ in it", event.text)  # a blip counts all that it hid
            deaths[event.places[0]] += int(hidden[1]) if hidden else 1
    heat = next(heat for heat in report_of(simulation).maps if heat.id == heat_id)
    assert deaths and {place: count.total for place, count in heat.counts.items()} == deaths


def test_games_from_a_position_deal_again_only_what_the_viewer_cannot_see():
    behind_him = lottery(pieces=[{"kind": "marine", "at": [0, 1], "facing": "W"}, {"kind": "blip", "at": [4, 1]}])
    hides_one = Recording(scenario=behind_him, draws=(1,))
    plan = Plan(100, bots=(BotSpec("random"), BotSpec("random")))
    knowing, guessing = (final(simulating_from(hides_one, plan, HERE, viewer=side)).wins for side in (NOBODY, 0))
    assert knowing["stealers"] == 0 < guessing["stealers"] < 100


def test_a_position_that_is_over_stays_over():
    recording = PreparedTrial(Trial(lottery())).record(0)
    winner = played_back(recording).winner
    assert final(simulating_from(recording, Plan(20), HERE, viewer=0)).summary.rate(winner).count == 20


@pytest.mark.parametrize("tallied", [True, False])
def test_a_scenario_with_errors_is_refused(tallied):
    with pytest.raises(Unplayable, match="pieces"):
        final(simulating(lottery(pieces=[{"kind": "marine", "at": [0, 0]}]), Plan(5), HERE, tallied=tallied))


@pytest.mark.parametrize("options", [{"games": 0}, {"precision": 2}, {"precision": float("nan")}])
def test_an_impossible_plan_is_refused(options):
    with pytest.raises(DeckplanError):
        Plan(**options)


def test_stalls_are_not_judged_by_the_links_as_the_last_game_left_them():
    trial = Trial(random_ship(313), (BotSpec("random"), BotSpec()))
    used = PreparedTrial(trial)
    for number in reversed(range(12)):
        game = range(number, number + 1)
        assert used.play(game).summary.stalls == PreparedTrial(trial).play(game).summary.stalls
