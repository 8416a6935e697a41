import random

import pytest

from engine.analysis.findings.reports import report_of
from engine.analysis.quality.chances import arcs_of
from engine.analysis.quality.routes import routes_of
from engine.analysis.running.batch import Plan
from engine.analysis.running.course import Course
from engine.analysis.running.summary import Ending, Played
from engine.analysis.studies.levers import lever_paths, present_value, with_values
from engine.analysis.studies.simulate import simulating
from engine.analysis.studies.study import final
from engine.analysis.studies.what_matters import weighing
from engine.core.observer import FloorPlan
from engine.formats.native.scenario_file import load_scenario
from engine.games import game_of
from tests.engine.analysis.rigs import BUNDLED, HERE, brief, lottery


def games(standings_of):
    dice = random.Random(1)
    winners = [dice.randrange(2) for _ in range(300)]
    return arcs_of([(Played(n, Ending(w, "", 6)), Course(standings_of(w, n), (), ())) for n, w in enumerate(winners)])


def test_a_game_is_settled_when_its_standing_tells_the_winner():
    early = games(lambda winner, _: ((0,),) * 2 + ((2 * winner - 1,),) * 4)
    assert {arc.settled_in for arc in early} == {2} and not any(arc.ends_close or arc.is_comeback for arc in early)
    toss = games(lambda *_: ((0,),) * 6)
    assert all(arc.settled_in == 6 and arc.ends_close and not arc.is_comeback for arc in toss)


def test_a_win_from_a_standing_that_mostly_loses_is_a_comeback():
    arcs = games(lambda winner, number: ((0,),) + (((2 * winner - 1) * (1 if number % 10 else -1),),) * 5)
    assert [arc.played.number for arc in arcs if arc.is_comeback] == list(range(0, 300, 10))


def test_routes_are_told_apart_only_where_there_is_a_choice():
    names = ["start", "fork", "north", "south", "join", "goal"]
    plan = FloorPlan([(name,) for name in names], [(0, 1), (1, 2), (1, 3), (2, 4), (3, 4), (4, 5)])
    trails = [("start", "north", "goal")] * 3 + [("start", "north", "fork", "south", "goal")]
    courses = [(Played(n, Ending(0, "", 3)), Course((), (("start",), trail), ())) for n, trail in enumerate(trails)]
    assert [(route.landmarks, len(route.games)) for route in routes_of(plan, courses)] == [
        (("north",), 3),
        (("south",), 1),
    ]


def test_a_marine_who_is_walled_in_has_nothing_to_do():
    mission = brief(BUNDLED[0])
    walled_in = mission.pieces[0].replace(at=(0, 0), name="Pike")
    mission = mission.replace(rows=("." + mission.rows[0][1:], *mission.rows[1:]), pieces=(*mission.pieces, walled_in))
    idle = next(f for f in report_of(final(simulating(mission, Plan(40), HERE))).findings if f.aim == "idle")
    assert idle.text.startswith("Pike has nothing to do in 100%") and idle.places[0] == "0,0"


@pytest.mark.parametrize("name", BUNDLED)
def test_every_count_can_be_raised_and_lowered(name):
    scenario = brief(name)
    paths = [path for path in lever_paths(scenario) if path.startswith("count.")]
    assert len(paths) >= 4
    for path in paths:
        more = with_values(scenario, {path: present_value(scenario, path) + 2})
        assert present_value(more, path) == present_value(scenario, path) + 2
        game_of(more).prepare(more)
        assert present_value(with_values(more, {path: 1}), path) == 1


def test_what_matters_tries_crew_cards_and_rules_but_does_not_cut_the_ship_in_two():
    influence = final(weighing(load_scenario("intruder/first-watch"), Plan(1), HERE))
    choices = " ".join(effect.name for effect in influence.effects if not effect.is_tactic)
    assert all(words in choices for words in ("” card", "Panic: off"))
    assert "Never" not in choices and any("door between" in title for title in influence.skipped)
    assert [figure.id for figure in report_of(influence).figures] == ["effects", "tactics"]


def test_what_matters_tries_pieces_and_triggers_and_drops_rules_that_do_nothing():
    scenario = with_values(lottery(at_turn_limit="stealers"), {"count.blip": 2})
    influence = final(weighing(scenario, Plan(100), HERE, restrictions=False))
    assert {"Blip at 4,1", "Trigger “Crowd”"} <= {effect.name for effect in influence.effects}
    assert "Weapons › Bolter › Jams: off" in influence.idle


def test_findings_leave_out_what_is_as_it_should_be_or_follows_from_the_rules():
    report = report_of(final(simulating(load_scenario("intruder/first-watch"), Plan(300), HERE)))
    assert "bridge" not in report.maps[-1].counts  # the crew start there
    assert {"beaten", "stages"}.isdisjoint(finding.figure for finding in report.findings)
