from dataclasses import replace

from engine import api
from engine.analysis.findings.html_report import report_html
from engine.analysis.findings.reports import report_of
from engine.analysis.running.batch import Sample
from engine.analysis.running.trial import Trial
from engine.analysis.studies.simulate import Simulation
from engine.games import game_of
from engine.stealers.scenario.model import Blips
from engine.stealers.scenario.templates import Blockading, KillQuota, Stage
from tests.engine.analysis.rigs import summary
from tests.engine.core.goals.stories import BOARDS, scenario_of
from tools.rewording import counter, set_to, trigger

DECK, SHIP = BOARDS["stealers"], BOARDS["intruder"]


def report(scenario, **options):
    return report_of(api.simulate(scenario, games=12, jobs=1, **options))


def test_a_report_tells_each_sides_plan():
    told = report(api.load_scenario("stealers/the-matriarch"))
    plan = "Get the sergeant into “vault”, then get the sergeant out by an exit, by turn 18."
    assert told.data["plans"]["marines"] == (plan,)
    assert "Or hold out until the end of turn 18." in told.data["plans"]["stealers"]
    assert [line for line in told.data["plans"]["stealers"] if "sergeant" in line] == ["Kill the sergeant by turn 18."]
    assert plan in report_html(told)
    assert told.data["doubt"] is None


def test_a_side_that_the_rules_move_has_conditions_and_a_trap_is_a_caution():
    told = report(scenario_of(SHIP, [trigger(SHIP.at("a"), SHIP.lose), trigger(SHIP.at("b"), SHIP.win)]))
    assert told.data["plans"]["crew"] == ("Reach b.", "They lose if at least 1 of the crew is in a.")
    assert told.data["plans"]["intruder"] == ("If at least 1 of the crew is in a.",)


def test_there_is_no_verdict_without_a_way_to_win():
    told = report(api.load_scenario("stealers/first-contact").replace(objectives=(), stages=(), throughout=()))
    assert told.headline == "No verdict: the Marines have no way to win."


def test_there_is_no_verdict_without_a_plan():
    objectives = [
        trigger(DECK.at("a"), set_to("key", 1), set_to("alarm", 1)),
        trigger(counter("alarm"), DECK.lose),
        trigger(counter("key"), DECK.win),
    ]
    told = report(scenario_of(DECK, objectives))
    assert told.headline == "No verdict: the bots have no plan for “t2”, by which the Marines win."


def test_a_side_that_stalls_gets_no_verdict_and_one_that_is_beaten_does():
    corridor = scenario_of(
        DECK,
        [trigger(None, DECK.win, when="turn-end", turn=12)],
        entries=[{"id": "A", "at": [4, 2], "side": "E"}],
        blips={"start": 1, "per_turn": 0},
    )
    assert "Stealers stop making progress" in report(corridor, bots={"stealers": "standard+no-entry:A"}).headline
    swamped = api.with_value(api.load_scenario("stealers/first-contact"), "blips.per_turn", 9)
    assert report(swamped).headline.startswith(("Lopsided", "Too few"))


def test_a_way_that_only_the_other_side_can_open_is_told():
    told = report(api.load_scenario("stealers/black-box"))
    assert told.data["plans"]["stealers"][-1] == "Or destroy the recorder, once the other side has got that far."


def test_stealers_who_need_only_wait_are_blamed_and_not_the_marines_or_the_entry_points():
    quota = api.load_scenario("stealers/first-contact").replace(stages=(Stage(steps=[KillQuota(kills=3, by_turn=10)]),))
    told = report_of(api.simulate(quota, games=60, jobs=1))
    assert told.headline.startswith("No verdict: the Stealers win on time by never coming in")
    assert not [finding for finding in told.findings if finding.figure == "entries"]


def test_one_objective_that_is_tested_at_two_moments_is_one_way_to_win():
    easy = api.load_scenario("stealers/first-contact").replace(
        stages=(Stage(steps=[Blockading()]),), blips=Blips(start=0, per_turn=0)
    )
    told = report_of(api.simulate(easy, games=40, jobs=1))
    assert told.shares.rate(0).count >= 30 and len(told.data["plans"]["marines"]) == 2
    assert not [finding for finding in told.findings if "the same way" in finding.text]


def plans_of(name):
    scenario = api.load_scenario(name)
    game = game_of(scenario)
    return [outline.sentences for outline in game.prepare(scenario).outlines(game.sides)]


def test_ways_that_differ_only_in_the_suspect_are_told_once_and_a_plain_loss_plainly():
    crew, intruder = plans_of("intruder/the-companys-man")
    assert len(crew) == 2 and all("the agent" in way and "Vasquez" not in way for way in crew)
    assert intruder[0] == "If at least 3 of the crew are dead."


def test_every_ending_gets_a_line_before_any_gets_a_second():
    assert "Or if at least 3 of the crew are dead." in plans_of("intruder/nine-lives")[1]


def test_a_side_that_makes_no_choices_has_its_commonest_win_first_and_the_untold_ones_last():
    ship = api.load_scenario("intruder/nine-lives")
    game = game_of(ship)
    played = summary((1, "pet-lost", 5), *[(1, "too-many-dead", 5)] * 2)
    played = replace(played, outlines=game.prepare(ship).outlines(game.sides))
    first, *_, stowaway, last = Simulation(Sample(Trial(ship), played)).plans["intruder"]
    assert first == "If at least 3 of the crew are dead." and "stows away" in stowaway and "other ways" in last


def test_a_deadline_that_the_other_side_can_lift_is_no_sure_win():
    assert (
        "Hold out until the end of turn 9, unless the other side puts that off." in plans_of("stealers/iron-vigil")[1]
    )


def test_a_side_with_no_way_to_win_gets_the_cause_and_no_advice_on_the_map():
    (finding,) = report(api.load_scenario("stealers/last-boat").replace(exits=())).findings
    assert "there is no exit" in finding.text
