"""A step is played as well with another beside or after it as alone."""

import pytest

from engine.core.objectives import CounterIs, SetCounter
from engine.stealers.bots.orders import FIGHTER, RUNNER
from engine.stealers.bots.tasks import BURN, GUARD, STRIKE
from engine.stealers.generate.missions import mission
from engine.stealers.scenario.model import Object, Region
from engine.stealers.scenario.objectives import Count, Trigger
from engine.stealers.scenario.templates import (
    BurnTarget,
    CarryOut,
    Destroy,
    Escape,
    HoldPlace,
    KillQuota,
    Reach,
    Stage,
    Survive,
    all_of,
    marines_win,
)
from tests.engine.stealers.bots.games import MARINES, STEALERS, decisions, summary, table
from tests.engine.stealers.table import pictured

_HOLD = mission(4, "hold")
BOARD = _HOLD.replace(exits=[way.replace(locked=False) for way in mission(4, "raid").exits])
FAR, NEAR = BOARD.regions
STANDARD = ("standard", "standard")


def in_order(*steps, board=BOARD):
    return board.replace(stages=[Stage(steps=[step]) for step in steps])


def first_turn(scenario):
    """The Marines' squad, once it has its orders."""
    prepared = table(scenario)
    state, bot = prepared.setup.after_set_up(1), prepared.bots[MARINES]
    bot.sit(state.seat(MARINES), 1)
    bot.choose()
    return bot.policy.squad


def test_stealers_do_not_spare_marines_to_get_a_siege_over_with():
    siege = in_order(Survive(turns=1, marines=5), Reach(region=FAR.name))
    setup = table(siege).setup
    situation = setup.goals.situation_in(setup.after_set_up(1))
    defences = situation.defences(STEALERS, situation.plans[MARINES][0])
    assert {each.plan.goal.atoms[0].fluent.key.split()[0] for each in defences} == {"dead", "in"}


@pytest.mark.parametrize("living", [1, 3])
def test_marines_wait_by_the_exit_until_leaving_counts(living):
    scenario = in_order(Survive(turns=5, marines=living), Escape(marines=1))
    games = decisions(scenario, STANDARD, range(10))
    turns = [state.turn for state, move in games if state.move_text(move).startswith("exit")]
    assert len(turns) >= 8
    assert min(turns) == 6


@pytest.mark.parametrize("living", [1, 3])
def test_marines_sit_out_a_siege_at_their_next_place(living):
    calm = BOARD.replace(blips=BOARD.blips.replace(start=0, per_turn=0))
    scenario = in_order(Survive(turns=12, marines=living), Reach(region=FAR.name), board=calm)
    assert summary(scenario, 2).mean_turns <= 13


def test_marines_hurry_as_much_for_an_early_stage_as_for_the_last():
    dash = Reach(region=FAR.name, by_turn=4)
    alone, followed = first_turn(in_order(dash)), first_turn(in_order(dash, Survive(turns=3)))
    assert followed.urge == alone.urge > 100
    assert [order.role for order in followed.orders].count(RUNNER) == 1


def test_nobody_is_left_to_hold_the_next_place_during_a_dash():
    def is_a_place_held(first):
        return first_turn(in_order(first, HoldPlace(region=NEAR.name))).agenda.last_place is not None

    assert is_a_place_held(Reach(region=FAR.name))
    assert not is_a_place_held(Reach(region=FAR.name, by_turn=6))


def test_a_free_choice_of_order_does_not_split_the_squad():
    steps = HoldPlace(region=NEAR.name), CarryOut(object="prize")
    board = BOARD.replace(objects=[Object(id="prize", at=NEAR.squares[0])])
    free, fixed = board.replace(stages=[Stage(steps=steps, needs="all")]), in_order(*steps, board=board)
    assert summary(free, 100).rate(MARINES).value > summary(fixed, 100).rate(MARINES).value - 0.08


@pytest.mark.parametrize(
    ("other", "kills_by", "is_put_off"),
    [
        (Reach(region=FAR.name), None, True),
        (Reach(region=FAR.name, by_turn=5), None, True),
        (Survive(turns=6, marines=3), 7, False),
        (Escape(marines=5), None, False),
    ],
    ids=["a walk", "a dash", "a wait with no time to spare", "an escape"],
)
def test_marines_seek_no_kills_while_other_work_is_open(other, kills_by, is_put_off):
    both = BOARD.replace(stages=[Stage(steps=[KillQuota(kills=8, by_turn=kills_by), other], needs="all")])
    assert first_turn(both).agenda.has_quota != is_put_off


def test_a_marine_beside_a_crate_does_not_wait_for_a_flamer_whom_he_hinders():
    def purpose(board):
        squad = first_turn(in_order(Destroy(object="crate"), Survive(turns=3), board=board))
        return next(order.task.purpose for order in squad.orders if order.role == RUNNER)

    crate = Object(id="crate", at=(11, 1), portable=False, hits=1)
    board = pictured("##########...", ">........+..<", "##########...", kinds={"0,1": "flamer"}, objects=[crate])
    assert purpose(board) == STRIKE
    assert purpose(board.replace(pieces=board.pieces[1:])) == BURN


def test_marines_dig_in_beside_a_guard_who_is_at_his_post():
    guard, *others = first_turn(in_order(Survive(turns=5), Escape(marines=1))).orders
    assert (guard.task.purpose, guard.rank) == (GUARD, 0)
    assert [order.role for order in others] == [FIGHTER] * 4


def test_no_marine_spends_his_turn_on_a_step_that_any_action_will_complete():
    start = Region(name="start", squares=[piece.at for piece in BOARD.pieces])
    board = BOARD.replace(regions=(*BOARD.regions, start))
    alone, after = (in_order(*steps, Reach(region=FAR.name), board=board) for steps in ([], [Reach(region="start")]))
    assert first_turn(after).orders[0].rank == first_turn(alone).orders[0].rank > 0


@pytest.mark.parametrize("living", [1, 3])
def test_marines_get_on_with_the_next_stage_during_a_siege(living):
    crate = Object(id="crate", at=FAR.squares[0], portable=False, hits=2)
    calm = BOARD.replace(objects=[crate], blips=BOARD.blips.replace(start=0, per_turn=0))
    scenario = in_order(Survive(turns=12, marines=living), Destroy(object="crate"), board=calm)
    assert summary(scenario, 2).mean_turns <= 12


@pytest.mark.parametrize("living", [1, 3])
def test_marines_dig_in_and_do_not_hunt_while_kills_do_not_count(living):
    siege = Survive(turns=9, marines=living)
    alone, followed = (first_turn(in_order(siege, *steps)) for steps in ([], [KillQuota(kills=3)]))
    assert (followed.agenda.prey, followed.agenda.can_wait) == ([], True)
    assert followed.agenda.time_to_win == alone.agenda.time_to_win


def test_marines_who_dig_in_keep_fuel_for_a_later_target():
    scenario = in_order(Survive(turns=9), KillQuota(kills=3), BurnTarget(region=FAR.name))
    assert first_turn(scenario).agenda.targets_to_burn == 1


@pytest.mark.parametrize(
    "way_out",
    [Count(side="marines", where="exited"), Count(side="marines", where="board", compare="at-most", n=1)],
    ids=["one leaves", "one is left"],
)
def test_marines_begin_no_later_step_that_would_spoil_the_present_one(way_out):
    all_aboard = Count(side="marines", where="board", n=5)
    held = Trigger(
        name="held", when="turn-end", turn=9, condition=all_aboard, effects=[SetCounter(counter="held", to=1)]
    )
    out = marines_win("out", all_of([CounterIs(counter="held"), way_out]))
    calm = BOARD.replace(stages=(), objectives=[held, out], blips=BOARD.blips.replace(start=0, per_turn=0))
    assert summary(calm, 2).reasons() == {"out": 2}
