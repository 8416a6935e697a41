"""Marines get ready for a way that time will open, and leave an object where it is wanted."""

import pytest

from tests.engine.stealers.bots.games import summary
from tests.engine.stealers.table import gate, pictured, run
from tools.rewording import all_of, trigger

CORRIDOR = ">>>" + "." * 14 + "+.."
UNLOCK_EXIT, UNLOCK_DOOR = {"do": "lock-exit", "to": "unlocked"}, {"do": "lock-door", "at": [17, 0], "to": "unlocked"}
ESCAPE = {"steps": [{"step": "escape", "marines": 2, "by_turn": 8}]}


def in_turn_7(effect):
    return [{"name": "opens", "when": "turn-start", "turn": 7, "effects": [effect]}]


@pytest.mark.parametrize(
    "keys",
    [
        {"stages": [ESCAPE], "objectives": in_turn_7(UNLOCK_EXIT)},
        {"stages": [{"steps": [{"step": "survive", "turns": 6, "effects": [UNLOCK_EXIT]}]}, ESCAPE]},
        {"stages": [{"steps": [{"step": "survive", "turns": 6}]}, ESCAPE], "exits": [gate("19,0", "E")]},
        {
            "stages": [{"steps": [{"step": "reach", "region": "end", "marines": 2, "by_turn": 8}]}],
            "objectives": in_turn_7(UNLOCK_DOOR),
            "locked_doors": [[17, 0]],
            "rules": {"kinds": {"marine": {"weapon": None, "breaks_door": 20}}},
        },
    ],
    ids=["a locked exit", "a locked exit after a siege", "an open exit after a siege", "a locked door"],
)
def test_marines_wait_at_a_way_that_opens_too_late_to_walk_there(keys):
    board = {"exits": [gate("19,0", "E", locked=True)], "regions": [{"name": "end", "squares": run(18, 19)}]}
    assert summary(pictured(CORRIDOR, **board | keys), 3).rate().value == 1


def test_under_attack_the_whole_party_waits_at_the_exit_and_not_just_its_leader():
    scenario = pictured(
        ">>>>" + "." * 20,
        "#" * 8 + "." + "#" * 15,
        "#" * 24,
        "N" + "#" * 23,  # walled in, so that only the clock can beat them
        entries=[gate("8,1", "S") | {"id": "A"}],
        exits=[gate("23,0", "E", locked=True)],
        objectives=in_turn_7(UNLOCK_EXIT),
        stages=[{"steps": [{"step": "escape", "marines": 4, "by_turn": 8}]}],
        cp=3,
    )
    assert summary(scenario, 6).rate().value == 1


def bomb(state, **more):
    return {"test": "object", "object": "bomb", "is": state} | more


IN_THE_LAB = bomb("region", region="lab")


@pytest.mark.parametrize("is_carried", [True, False])
@pytest.mark.parametrize(
    "planted",
    [
        all_of(IN_THE_LAB, bomb("loose")),
        all_of(IN_THE_LAB, {"test": "not", "of": bomb("carried")}),
        all_of(IN_THE_LAB, {"test": "count", "where": "region", "region": "lab", "compare": "at-most", "n": 0}),
        all_of(IN_THE_LAB, {"test": "count", "where": "exited", "n": 2}),
        {"test": "action", "action": "drop", "region": "lab"},
    ],
    ids=["loose", "not carried", "nobody there", "all gone", "dropped"],
)
def test_a_bomb_is_planted_however_that_is_written(planted, is_carried):
    scenario = pictured(
        "..>.......",
        "..>.......",
        exits=[gate("0,0", "W")],
        regions=[{"name": "lab", "squares": run(8, 9)}],
        objects=[{"id": "bomb", "at": [2, 1] if is_carried else [4, 1], "carried": is_carried}],
        objectives=[{"name": "planted"} | trigger(planted, {"do": "marines-win"})],
    )
    assert summary(scenario, 3).reasons() == {"planted": 3}


def marines(where, **more):
    return {"test": "count", "side": "marines", "where": where} | more


HOLT_AHEAD, HOLT_OUT = marines("region", region="far", piece="Holt"), marines("exited", piece="Holt")


@pytest.mark.parametrize(
    "at_once",
    [
        (HOLT_AHEAD, IN_THE_LAB),
        (HOLT_AHEAD, marines("region", region="far", compare="exactly")),
        (HOLT_OUT, bomb("carried", region="lab")),
        (HOLT_OUT, {"test": "action", "action": "overwatch", "region": "lab"}),
        (marines("exited"), bomb("carried", region="lab")),
        (marines("exited"), {"test": "action", "action": "drop", "region": "lab"}),
        ({"test": "action", "action": "take", "region": "lab"},),
    ],
)
def test_each_of_several_things_at_once_goes_to_a_marine_who_is_free_for_it(at_once):
    scenario = pictured(
        "." * 24,
        ".>>" + "." * 21,
        "." * 24,
        kinds={"1,1": "flamer"},
        more=[{"kind": "marine", "at": [3, 1], "facing": "E", "name": "Holt"}],
        exits=[gate("0,0", "W")],
        regions=[{"name": "lab", "squares": run(11, 12)}, {"name": "far", "squares": run(22, 23)}],
        objects=[{"id": "bomb", "at": [2, 1], "carried": True}],
        objectives=[{"name": "done"} | trigger(all_of(*at_once), {"do": "marines-win"})],
    )
    assert summary(scenario, 3).reasons() == {"done": 3}


def test_a_flamer_keeps_his_one_shot_until_the_others_have_left():
    burnt = all_of({"test": "burns", "region": "lab"}, marines("exited"))
    scenario = pictured(
        "." * 12 + ">" + "." * 7,
        more=[{"kind": "flamer", "at": [13, 0], "facing": "E", "ammo": 1}],
        sections=[run(0, 16), run(17, 19)],
        exits=[gate("0,0", "W")],
        regions=[{"name": "lab", "squares": run(17, 19)}],
        objectives=[{"name": "done"} | trigger(burnt, {"do": "marines-win"})],
    )
    assert summary(scenario, 3).reasons() == {"done": 3}
