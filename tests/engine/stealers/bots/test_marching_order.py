"""Marines put the right one first, however the designer has lined them up."""

import pytest

from engine.formats.native.scenario_file import load_scenario
from engine.stealers.generate.missions import mission as generated
from engine.stealers.scenario.model import Zone
from engine.stealers.scenario.templates import Escape, KillQuota, Protect, Reach, Stage, Survive
from tests.engine.stealers.bots.games import MARINES, decisions, summary, table
from tests.engine.stealers.table import gate, pictured, run

KINDS = {"slow": {"ap": 2}, "civilian": {"weapon": None}}
PROTECT = [{"proviso": "protect", "piece": "Holt"}]
REACH = {"step": "reach", "region": "end"}


def mission(step, kind="marine", throughout=PROTECT):
    """Holt heads the line, and there is room to pass just ahead of him."""
    return pictured(
        "######...######################",
        ">>>>...........................",
        "######...#####################.",
        *["#######.######################."] * 3,
        "#######........................",
        *["#" * 30 + "."] * 3,
        more=[{"kind": kind, "at": [4, 1], "facing": "E", "name": "Holt"}],
        regions=[{"name": "end", "squares": run(28, 29, 1)}],
        entries=[gate("30,9", "S", "A")],
        blips={"per_turn": 1},
        rules={"kinds": KINDS},
        stages=[{"steps": [step]}],
        throughout=throughout,
        turn_limit=20,
        cp=2,
    )


def marines_beyond_holt(scenario, turn):
    """As that turn begins, in each of a few games."""
    for seed in range(5):
        state = next(state for state, _ in decisions(scenario, ("standard", "standard"), [seed]) if state.turn == turn)
        pieces = {at: piece for at, piece in state.view(MARINES)["pieces"].items() if piece["side"] == "marines"}
        columns = {at: int(at.split(",")[0]) for at in pieces}
        holt = next(columns[at] for at, piece in pieces.items() if piece.get("name") == "Holt")
        yield sum(column > holt for column in columns.values())


@pytest.mark.parametrize(
    ("scenario", "turn", "ahead"),
    [
        (mission(REACH), 3, 2),
        (mission(REACH | {"piece": "Holt"}, throughout=[]), 2, 1),
        (mission(REACH, "slow", []), 3, 3),
        (mission(REACH, "civilian", []), 3, 3),
    ],
    ids=["one to protect", "the one who must get there", "a slow one", "an unarmed one"],
)
def test_others_go_first(scenario, turn, ahead):
    assert min(marines_beyond_holt(scenario, turn)) >= ahead


def test_an_ordinary_marine_stays_at_the_head():
    assert max(marines_beyond_holt(mission(REACH, throughout=[]), 3)) == 0


def led_by_holt(seed, step):
    """A generated map, with Holt at the head of the line."""
    board = generated(seed, "hold")
    first, *others = (piece.replace(kind="marine") for piece in board.pieces)
    return board.replace(
        pieces=(first.replace(kind="sergeant", name="Holt"), *others),
        stages=(Stage(steps=[step]),),
        throughout=(Protect(piece="Holt"),),
        turn_limit=16,
    )


@pytest.mark.parametrize("step", [KillQuota(kills=5), Survive(turns=6)], ids=["hunt", "siege"])
def test_one_who_must_live_is_kept_out_of_the_fighting(step):
    """Where he fights like the rest, they win 103 and 123 of these games."""
    assert sum(summary(led_by_holt(seed, step), 20).rate(MARINES).count for seed in range(100, 110)) >= 135


def in_a_zone(scenario):
    zone = Zone(name="start", squares=[piece.at for piece in scenario.pieces])
    return scenario.replace(zones=(zone,), pieces=[piece.replace(at=None, zone="start") for piece in scenario.pieces])


def test_trial_games_find_a_vital_marines_place_in_a_zone():
    assert table(in_a_zone(led_by_holt(103, Reach(region="magazine", piece="Holt")))).setup.preference.vital_goes_last
    assert not table(in_a_zone(load_scenario("stealers/first-contact"))).setup.preference.vital_goes_last


def test_trial_games_find_whether_standing_aside_is_worth_the_delay():
    """On Last Boat he gets out in 66% of games if he stays in front, and in 45% if he lets one by."""
    board = load_scenario("stealers/last-boat")
    first, *others = (piece.replace(kind="marine") for piece in board.pieces)
    hurried = board.replace(
        pieces=(first.replace(kind="sergeant", name="Holt"), *others), stages=(Stage(steps=[Escape(piece="Holt")]),)
    )
    assert table(hurried).setup.preference.keeps_order
    assert not table(led_by_holt(103, Reach(region="magazine"))).setup.preference.keeps_order
