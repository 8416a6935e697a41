"""While a Stealer lives, Marines go in parties. Here it is walled in, so only the clock can beat them."""

import pytest

from tests.engine.stealers.bots.games import summary, table
from tests.engine.stealers.table import gate, pictured, run


def mission(*rows, stages, turns, **keys):
    width = len(rows[0])
    stages = [{"steps": steps, "needs": "all"} for steps in stages]
    return pictured(*rows, "#" * width, "N".ljust(width, "#"), stages=stages, turn_limit=turns, cp=2, **keys)


def region(name, *squares):
    return {"name": name, "squares": list(squares)}


def wins(scenario):
    return summary(scenario, 10).rate().count


TO_A_ROOM = (
    "######...#######...",
    ">>>>...........+...",
    "######...#######...",
)
ROOM = region("room", *([x, y] for x in (16, 17, 18) for y in (0, 1, 2)))


def test_escorts_do_not_queue_in_the_line_of_fire_of_a_target_that_they_must_keep_out_of():
    stages = [[{"step": "burn", "region": "room"}], [{"step": "reach", "region": "start"}]]
    regions = [ROOM, region("start", *run(0, 1, 1))]
    assert wins(mission(*TO_A_ROOM, kinds={"1,1": "flamer"}, regions=regions, stages=stages, turns=5)) == 10


def test_escorts_let_the_one_who_is_needed_in_a_dead_end_pass():
    scenario = mission(
        "######...#######.",
        ".>>>.............",
        "######...########",
        more=[{"kind": "marine", "at": [0, 1], "facing": "E", "name": "Holt"}],
        regions=[region("end", [16, 0])],
        stages=[[{"step": "reach", "region": "end", "piece": "Holt"}]],
        turns=4,
    )
    assert wins(scenario) == 10


@pytest.mark.parametrize("others", [[], [{"step": "escape", "marines": 3}]], ids=["alone", "with the rest"])
def test_a_turn_that_ends_with_a_new_task_is_not_taken_for_a_stall(others):
    scenario = mission(
        "######...##",
        "...>>>.....",
        "######...##",
        exits=[gate("0,1", "W")],
        objects=[{"id": "box", "at": [9, 1]}],
        stages=[[{"step": "carry-out", "object": "box"}, *others]],
        turns=3,
    )
    assert wins(scenario) == 10


def two_ends(turns):
    return mission(
        "." * 12 + "<<>>" + "." * 12,
        regions=[region("west", *run(0, 3)), region("east", *run(24, 27))],
        stages=[[{"step": "reach", "region": "west"}, {"step": "reach", "region": "east"}]],
        turns=turns,
    )


def test_they_split_up_where_there_is_no_time_to_take_the_steps_together():
    assert table(two_ends(3)).setup.preference.splits
    assert wins(two_ends(3)) == 10


def test_they_keep_together_where_splitting_up_gains_nothing():
    assert not table(two_ends(20)).setup.preference.splits
