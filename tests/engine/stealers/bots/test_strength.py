from collections import Counter
from statistics import fmean

import pytest

from engine.core.preferences import Shortcuts
from engine.core.weights import fitted_weights
from engine.formats.native.scenario_file import bundled, load_scenario
from engine.stealers.generate.missions import assorted, mission
from engine.stealers.generate.transforms import mirrored, rotated
from engine.stealers.scenario.model import Blips, Entry, Piece, Region
from engine.stealers.scenario.templates import BurnTarget, Escape, HoldPlace, Reach, Stage
from tests.engine.stealers.bots.games import MARINES, STEALERS, facing, summary, table
from tests.engine.stealers.table import gate, pictured, run
from tools.fit.matches import Match, play
from tools.rewording import all_of, objectives_of, trigger, turn, with_objectives

BUNDLED = {name: load_scenario(name) for name in bundled() if name.startswith("stealers/")}
GENERATED = assorted(range(2))
FIRST_CONTACT = BUNDLED["stealers/first-contact"]
WINS = {
    "burn": "target-burnt",
    "kill": "quota-met",
    "escape": "escaped",
    "hold": "place-held",
    "survive": "survived",
    "blockade": "blockade",
    "exterminate": "cleared",
    "defend": "survived",
    "raid": "escaped",
    "sabotage": "mission-complete",
}


@pytest.mark.parametrize("name", [*BUNDLED, *GENERATED])
def test_standard_beats_random_on_either_side(name):
    """Even on rough trial games; the full ones would be nearly all of this test's time."""
    scenario, rough = (BUNDLED | GENERATED)[name], Shortcuts(is_rough=True)
    assert summary(scenario, 20, stealers="random", shortcuts=rough).rate(MARINES).value >= 0.85
    assert summary(scenario, 20, marines="random", shortcuts=rough).rate(STEALERS).value >= 0.95


@pytest.mark.parametrize("name", GENERATED)
def test_each_objective_is_won_against_standard_stealers_and_never_drags_on(name):
    reasons = summary(GENERATED[name], 50).reasons()
    assert reasons[WINS[name.split("-")[0]]] >= 3
    assert "turn-limit" not in reasons


def test_the_stealers_go_for_a_place_that_wins_them_the_game():
    defend = GENERATED["defend-0"]
    # A random flamer would burn his own squad before the Stealers came.
    defend = defend.replace(pieces=tuple(piece.replace(kind="marine") for piece in defend.pieces))
    assert summary(defend, 20, marines="random").reasons()["overrun"] >= 15


@pytest.mark.parametrize("side", [MARINES, STEALERS])
def test_expert_wins_more_than_standard(side):
    expert = summary(FIRST_CONTACT, 120, *facing(side, "expert@48")).rate(side)
    assert expert.value > summary(FIRST_CONTACT, 400).rate(side).value + 0.05


def test_the_stealers_networks_win_more_than_their_rules_of_thumb():
    fitted, marines = (fitted_weights("stealers", side) for side in ("stealers", "marines"))
    players = [fitted, fitted | {"network_within": 0}]
    matches = [Match("stealers", STEALERS, players, marines, number, number, 40, 0) for number in range(5000, 5019)]
    with_networks, without = map(fmean, zip(*map(play, matches), strict=True))
    assert with_networks > without + 0.02


def test_plans_vary_between_games():
    games = table(FIRST_CONTACT)
    played = [games.record(number).moves for number in range(40)]
    first_entries = Counter(moves[0] for moves in played)
    routes = {
        square for moves in played for move in moves for square in ("7,3", "9,6", "7,8") if move.endswith(f" {square}")
    }
    assert len({moves[: moves.index("end")] for moves in played}) > 20
    assert len(first_entries) > 1
    assert len(routes) > 1


@pytest.mark.parametrize("moved", [mirrored, rotated])
def test_a_board_that_is_turned_gives_the_same_rate(moved):
    drawn, turned = (summary(board, 1000).rate() for board in (FIRST_CONTACT, moved(FIRST_CONTACT)))
    assert not drawn.is_clearly_above(turned)
    assert not turned.is_clearly_above(drawn)


@pytest.mark.parametrize("goal", ["burn", "escape", "survive"])
def test_more_blips_hurt_the_marines(goal):
    scenario = mission(2, goal)
    few, many = (summary(scenario.replace(blips=Blips(per_turn=blips)), 100).rate() for blips in (1, 3))
    assert few.is_clearly_above(many)


@pytest.mark.parametrize("end", ["", "..."], ids=["a dead end", "a room"])
def test_escorts_let_their_flamer_out_and_leave_him_a_line_of_fire(end):
    wall = "#" * 20 + end
    room = pictured(".>>" + wall, "..>+" + "." * 19 + end, ".>>" + wall, kinds={"2,0": "flamer"}, cp=2)
    scenario = BurnTarget().apply(room.replace(regions=(Region(name="target", squares=((room.width - 1, 1),)),)))
    assert summary(scenario, 20).reasons() == {"target-burnt": 20}


def test_holders_fill_a_dead_end_from_the_back():
    corridor = pictured(">>>>.........", cp=2, regions=[{"name": "target", "squares": run(9, 12)}])
    assert summary(HoldPlace(turns=1, marines=4, by_turn=5).apply(corridor), 20).reasons() == {"place-held": 20}


def test_those_who_must_leave_wait_by_the_exit_while_another_runs_the_errand():
    """There is no time to go there and come back. The Stealer in its cell keeps the Marines on their guard."""
    rows = (".>>>>" + "." * 20, "#" * 25, "N" + "#" * 24)
    corridor = pictured(*rows, exits=[gate("0,0", "W")], regions=[{"name": "far", "squares": [[24, 0]]}])
    raid = corridor.replace(
        entries=(Entry(id="A", at=(0, 2), side="W"),),
        blips=Blips(start=0, per_turn=1),
        stages=(Stage(steps=(Reach(region="far"),)), Stage(steps=(Escape(marines=2, by_turn=8),))),
    )
    assert summary(raid, 20).reasons() == {"escaped": 20}


def test_stealers_hunt_down_marines_who_never_come():
    scenario = mission(1, "hold")
    rooted = scenario.rules.kinds["marine"].replace(ap=0, weapon=None)
    scenario = scenario.replace(
        pieces=(Piece(kind="rooted", at=scenario.pieces[-1].at, facing="E"),),
        rules=scenario.rules.replace(
            kinds=scenario.rules.kinds | {"rooted": rooted},
            command_points=scenario.rules.command_points.replace(min=0, max=0),
        ),
        stages=(),
    )
    assert summary(HoldPlace(region=scenario.regions[0].name).apply(scenario), 20).reasons() == {"wiped-out": 20}


@pytest.mark.parametrize(("name", "region"), [("dead-air", "radio room"), ("below-decks", "boat bay")])
def test_a_place_that_needs_many_stealers_does_not_cost_them_games(name, region):
    scenario = BUNDLED[f"stealers/{name}"]
    gathered = {"test": "count", "side": "stealers", "where": "region", "region": region, "n": 4}
    extra = {"name": "gathered"} | trigger(gathered, {"do": "stealers-win"})
    also = with_objectives(scenario, [*objectives_of(scenario), extra])
    assert summary(also, 600).rate(STEALERS).value > summary(scenario, 600).rate(STEALERS).value - 0.04


def test_the_marines_do_not_give_up_a_fair_mission_to_wait_on_an_entry_square():
    scenario = BUNDLED["stealers/below-decks"]
    there = {"test": "count", "side": "marines", "where": "region", "region": "spot", "n": 1}
    extra = {"name": "waited"} | trigger(all_of(there, turn(20)), {"do": "marines-win"})
    spot = scenario.replace(regions=(*scenario.regions, Region(name="spot", squares=(scenario.entries[0].at,))))
    also = with_objectives(spot, [*objectives_of(scenario), extra])
    assert summary(also, 300).rate().value > summary(scenario, 300).rate().value - 0.04
