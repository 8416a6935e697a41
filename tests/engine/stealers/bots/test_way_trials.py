"""Of two ways to win, or two tactics, a side follows the one that wins more games, whatever the planner's guess."""

import pytest

from benchmarks.stages import deck, missions
from engine.analysis.running.trial import PreparedTrial, Trial
from engine.core.goals.runtime.atoms import TURN
from engine.core.goals.runtime.ways import Preference
from engine.core.preferences import Shortcuts
from engine.formats.native.scenario_file import load_scenario
from engine.games import game_of
from engine.stealers.scenario.model import Region
from engine.stealers.scenario.objectives import Count, Kills
from engine.stealers.scenario.templates import KeepOut, KillQuota, Stage, Survive, marines_win
from tests.engine.stealers.bots.games import MARINES, STEALERS, summary, table
from tests.engine.stealers.table import gate, pictured, run

DEAD_AIR, MATRIARCH = (load_scenario(f"stealers/{name}") for name in ("dead-air", "the-matriarch"))


def with_another_way(scenario, condition, *regions):
    triggers = (*scenario.objectives, marines_win("another way", condition))
    return scenario.replace(objectives=triggers, regions=(*scenario.regions, *regions))


INTO_THE_SWARM = with_another_way(
    DEAD_AIR,
    Count(side="marines", where="region", region="far", n=3),
    Region(name="far", squares=[(19, 4), (1, 3), (19, 3)]),
)


@pytest.mark.parametrize("scenario", [INTO_THE_SWARM, with_another_way(MATRIARCH, Kills(n=22))])
def test_a_way_that_looks_likely_and_is_not_costs_them_little(scenario):
    assert summary(scenario, 200).rate(MARINES).value > 0.3


def test_the_choice_does_not_depend_on_which_game_came_first():
    used = table(INTO_THE_SWARM)
    used.play(range(2))
    assert used.record(5).moves == table(INTO_THE_SWARM).record(5).moves


def test_they_leave_the_preferred_way_for_a_win_in_this_turn():
    near = Region(name="near", squares=[DEAD_AIR.pieces[0].at])
    scenario = with_another_way(INTO_THE_SWARM, Count(side="marines", where="region", region="near"), near)
    games = table(scenario)
    planner = games.bots[MARINES].planner
    planner.preferred = table(INTO_THE_SWARM).bots[MARINES].planner.preferred
    planner.replan(games.setup.after_set_up(1))
    assert planner.ways[0].cost < TURN


def marines_who_join(scenario, turn):
    """Their bot, once it has made its first choice."""
    games = table(scenario)
    state, bot = games.setup.after_set_up(1), games.bots[MARINES]
    while state.turn < turn:
        state.play("end" if "end" in state.legal_texts() else state.legal_texts()[0])
    bot.sit(state.seat(MARINES), 1)
    bot.choose()
    return bot


@pytest.mark.parametrize(("turn", "goal"), [(1, "place-held"), (2, "another way")])
def test_a_bot_that_joins_late_goes_by_the_position(turn, goal):
    bot = marines_who_join(INTO_THE_SWARM, turn)
    assert bot.planner.ways[0].plan.goal.name == goal


def gain_by_trials(scenario):
    """What the Marines' rate owes to the tactics that trial games have chosen, for either side."""
    games = table(scenario)
    with_tactics = games.play(range(100), tallied=False).summary.rate().value
    for bot in games.bots.values():
        bot.planner.preferred = Preference(bot.planner.preferred.way)
    return with_tactics - games.play(range(100), tallied=False).summary.rate().value


def test_they_begin_with_the_farther_step_where_that_wins_more():
    assert gain_by_trials(missions("stealers", 3, ("burn", "and", "hold"))[0]) > 0.1


def test_they_leave_a_place_unguarded_where_a_dash_wins_more():
    assert gain_by_trials(missions("stealers", 8, ("reach-soon", "while", "keep-out"))[0]) > 0.1


@pytest.mark.parametrize("name", ["iron-vigil", "the-cull"])
def test_they_keep_the_guards_that_they_need(name):
    assert table(load_scenario(f"stealers/{name}")).bots[MARINES].planner.preferred.guards


def test_they_keep_their_guards_if_the_stealers_would_punish_an_open_place():
    sabotage = {"name": "sabotage", "when": "use", "side": "stealers", "at": [16, 7], "ap": 4}
    mission = {
        "regions": [{"name": "lab", "squares": [square for y in (5, 6, 7) for square in run(11, 13, y)]}],
        "stages": [{"steps": [{"step": "hold", "region": "lab", "turns": 5, "marines": 2}]}],
        "objectives": [sabotage | {"effects": [{"do": "stealers-win"}]}],
        "blips": {"start": 1, "per_turn": 1},
    }
    ship = load_scenario("stealers/first-contact")
    scenario = type(ship).model_validate(ship.model_dump() | mission)
    assert table(scenario).setup.preference.guards


def test_stealers_find_a_tactic_that_is_worth_under_ten_points():
    cull = load_scenario("stealers/the-cull")
    stage = Stage(steps=(KillQuota(kills=16), Survive(turns=20)))
    assert table(cull.replace(stages=(stage,), blips=cull.blips.replace(start=2))).setup.preference.raid is None


def test_stealers_give_away_a_small_quota_to_stop_the_step_beside_it():
    assert gain_by_trials(missions("stealers", 11, ("hold-soon", "and", "quota"))[0]) < -0.2


def test_a_further_stage_does_not_lull_the_stealers():
    whole, first = (summary(each, 200).rate().value for each in missions("hard", 0, ("reach-soon", "then", "escape")))
    assert whole < first + 0.05


def test_stealers_do_not_bide_their_time_for_a_siege_when_another_step_is_due_sooner():
    assert gain_by_trials(missions("hard", 0, ("reach-soon", "and", "survive"))[0]) < -0.1


def test_marines_do_not_dig_in_for_a_siege_when_another_step_is_due_sooner():
    games = table(missions("hard", 3, ("reach-soon", "and", "survive"))[0])
    bot = games.bots[MARINES]
    bot.planner.preferred = Preference(None, digs_in=True)
    bot.sit(games.setup.after_set_up(1).seat(MARINES), 1)
    bot.choose()
    assert not bot.policy.squad.agenda.can_wait


def test_stealers_leave_a_tough_object_alone_where_the_marines_are_easier_prey():
    assert gain_by_trials(missions("stealers", 3, ("hold-soon", "while", "guard"))[0]) < -0.1


def test_they_follow_a_way_that_the_planner_thinks_hopeless_where_it_wins_more():
    assert gain_by_trials(missions("hard", 10, ("blockade", "or", "kill"))[0]) > 0.4


@pytest.mark.parametrize(("seed", "case"), [(3, ("keep-3", "then", "console")), (0, ("keep-3", "or", "kill"))])
def test_they_dig_in_and_leave_other_work_where_that_wins_more(seed, case):
    assert gain_by_trials(missions("hard", seed, case)[0]) > 0.1


def test_they_dig_in_against_stealers_who_go_all_out_to_break_the_siege():
    assert summary(missions("hard", 7, ("keep-3", "and", "quota"))[0], 100).rate().value > 0.55


@pytest.mark.parametrize("turns", [10, 20])
def test_guards_hunt_as_well_when_time_would_also_win(turns):
    board, objectives = deck(14, is_hard=True)
    board, quota = board.replace(throughout=[objectives["guard"]], turn_limit=21), KillQuota(kills=14)
    alone, either = (
        summary(board.replace(stages=[Stage(steps=steps)]), 200).rate().value
        for steps in ([quota], [quota, Survive(turns=turns)])
    )
    assert either > alone - 0.08


def test_an_edit_may_borrow_the_tactics_of_its_original():
    original = missions("stealers", 8, ("reach-soon", "while", "keep-out"))[0]
    edited = original.replace(throughout=())
    tactics = table(original).setup.preference
    own, borrowed = (
        PreparedTrial(Trial(edited, shortcuts=Shortcuts(each))).setup.preference for each in (None, tactics)
    )
    assert (own.guards, borrowed.guards) == (True, False)


def test_stealers_who_prefer_the_marines_still_take_a_place_that_wins_at_once():
    corridor = pictured("...E+" + "." * 20 + "+>", regions=[{"name": "target", "squares": run(0, 0)}])
    games = table(corridor.replace(stages=[Stage(steps=[Survive(turns=3)])], throughout=[KeepOut(region="target")]))
    games.bots[STEALERS].planner.preferred = Preference(None, raid=None)
    assert games.play(range(5), tallied=False).summary.reasons() == {"overrun": 5}


def test_long_trials_hold_up_a_playtest_only_until_they_are_remembered():
    scenario = missions("stealers", 8, ("reach-soon", "while", "keep-out"))[0].replace(turn_limit=19)
    in_a_playtest = game_of(scenario).prepare(scenario)
    assert not in_a_playtest.makes_bots_at_once()
    table(scenario).play(range(1))
    assert in_a_playtest.makes_bots_at_once()


def test_a_bot_that_joins_late_keeps_the_tactics():
    bot = marines_who_join(missions("stealers", 8, ("reach-soon", "while", "keep-out"))[0], 2)
    assert bot.policy.squad.agenda.guarded == []


@pytest.mark.parametrize("name", ["stealers/dead-air", "intruder/the-draught"])
def test_short_trials_give_the_bots_that_the_lab_has(name):
    scenario = load_scenario(name)
    setup = game_of(scenario).prepare(scenario)
    setup.remembered.preference = None
    assert setup.makes_bots_at_once()
    assert setup.preference == setup.way_trials({}).best()


def test_the_stealers_go_all_out_for_a_place_that_looks_unlikely_but_pays():
    """The hold is behind the far entry point, and the Marines command a long corridor."""
    four = {"test": "count", "kind": "stealer", "where": "region", "region": "hold", "n": 4}
    scenario = pictured(
        "#" * 24 + "...",
        ">>>" + "." * 20 + "+...",
        "#" * 12 + "." + "#" * 11 + "...",
        entries=[gate("12,2", "S", "A"), gate("26,1", "E", "B")],
        blips={"per_turn": 1},
        regions=[{"name": "hold", "squares": [[x, y] for x in (24, 25, 26) for y in (0, 2)]}],
        objectives=[{"name": "swarm", "condition": four, "effects": [{"do": "stealers-win"}]}],
        stages=[{"steps": [{"step": "survive", "turns": 5}]}],
    )
    assert summary(scenario, 20).reasons().get("swarm", 0) >= 18
