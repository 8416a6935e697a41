import json
from pathlib import Path

import pytest

from engine.core.errors import FileError
from engine.core.problems import errors_in
from engine.formats.exchange import import_file
from engine.stealers.scenario.checks import check
from engine.stealers.scenario.sections import sections_of
from tests.engine.stealers.table import HIT, Table

SAMPLES = Path(__file__).parents[5] / "shared/samples/sulkweb"


def at(x, **more):
    return {"x": x, "y": 0} | more


@pytest.fixture
def mission(tmp_path):
    """A corridor of 9 in three sections. The Marines stand from its west end, facing east."""

    def imported(*types, **keys):
        data = {
            "squares": [at(x, section=x // 3) for x in range(9)],
            "entryPoints": [at(8)],
            "marineDeployment": [at(x, facing="right", type=kind) for x, kind in enumerate(types or ["storm_bolter"])],
        }
        path = tmp_path / "mission.json"
        path.write_text(json.dumps(data | keys))
        return import_file(path)

    return imported


def played(imported, moves, *dice):
    """Every blip hides one Stealer."""
    scenario = imported.scenario
    return Table(scenario=scenario.replace(blips=scenario.blips.replace(bag={1: 1}))).do(moves, *dice).outcome


def test_the_board_and_the_defaults(mission):
    imported = mission(
        squares=[at(0), at(1, doorFacing="right"), at(2)],
        entryPoints=[at(2), at(2, facing="UP")],
        marineDeployment=[at(0)],
        initialBlips=2,
        blipsPerTurn=3,
        totalBlips=4,
        flamerAmmo=2,
    )
    scenario, blips = imported.scenario, imported.scenario.blips
    assert (scenario.title, scenario.rows, imported.warnings) == ("mission", (".+.",), ())
    assert [(entry.id, entry.side) for entry in scenario.entries] == [("A", "E"), ("B", "N")]
    assert [(piece.kind, piece.facing) for piece in scenario.pieces] == [("marine", "S")]
    assert (blips.start, blips.per_turn, blips.total, scenario.rules.weapons["flamer"].ammo) == (2, 3, 4, 2)


def test_a_door_under_a_marine_is_opened_and_he_keeps_his_squad(mission):
    imported = mission(squares=[at(0, doorFacing="up")], marineDeployment=[at(0, squad="Red")])
    assert (imported.scenario.rows, imported.scenario.pieces[0].squad) == (("/",), "Red")
    assert [squad.name for squad in imported.scenario.squads] == ["Red"]
    assert "starts open" in imported.warnings[0]


def test_each_of_several_targets_must_have_burned(mission):
    keys = {"objective": "flame-objectives", "objectivePoints": [at(3), at(8)]}
    assert played(mission("heavy_flamer", **keys), "flame 0,0 3,0; end; end") is None
    assert played(mission("heavy_flamer", **keys), "flame 0,0 3,0; end; end; flame 0,0 6,0")[0] == "marines"
    assert played(mission("heavy_flamer", flamerAmmo=1, **keys), "flame 0,0 3,0")[0] == "stealers"


def test_a_kill_quota_is_also_won_by_blockade(mission):
    imported = mission(objective="kill-quota")
    assert played(imported, "move 0,0 1,0; end; end") is None
    assert played(imported, "move 0,0 1,0; move 1,0 2,0; end") == ("marines", "blockade")


@pytest.mark.parametrize("objective", ["reach-exit", "escape-count", "exterminate-or-exit"])
def test_leaving_wins(mission, objective):
    imported = mission(objective=objective, exitPoints=[at(0, facing="left")], blipsPerTurn=1)
    assert played(imported, "turn 0,0 W; exit 0,0")[0] == "marines"


def test_the_escorted_object_wins_whole_draws_harmed_and_loses_destroyed(mission):
    imported = mission(objective="escort-cat", exitPoints=[at(0, facing="left")], catStart=at(0))
    (drone,) = imported.scenario.objects
    assert (drone.portable, drone.hits, drone.wanders, imported.warnings) == (True, 2, 3, ())
    out = "take 0,0 drone; turn 0,0 W; exit 0,0"
    assert played(imported, out) == ("marines", "carried-out")
    ahead = mission(objective="escort-cat", exitPoints=[at(1, facing="right")], catStart=at(1))
    assert played(ahead, "attack 0,0; move 0,0 1,0; take 1,0 drone; exit 1,0", 6) == ("draw", "carried-out-harmed")
    assert played(ahead, "attack 0,0; attack 0,0", 6, 6) == ("stealers", "object-lost")


@pytest.mark.parametrize("keys", [{}, {"blipsPerTurn": 2, "totalBlips": 0}])
def test_an_objective_that_would_win_itself_is_left_out(mission, keys):
    imported = mission(**keys)
    assert imported.scenario.objectives == () and "is left out" in imported.warnings[0]


def test_extermination_waits_for_the_last_blip(mission):
    imported = mission(blipsPerTurn=1, totalBlips=1)
    moves = "overwatch 0,0; end; reinforce A; convert A#1"
    assert played(imported, moves) is None
    assert played(imported, moves + "; enter A#1", *HIT) == ("marines", "exterminated")


def test_defending(mission):
    imported = mission("heavy_flamer", objective="defend", turnLimit=2, roomSquares=[at(4)])
    assert [played(imported, moves) for moves in ("end; end; end", "end; end; end; end", "flame 0,0 3,0")] == [
        None,
        ("marines", "survived"),
        ("stealers", "room-burnt"),
    ]


def test_a_download_takes_one_end_of_turn_more_than_its_turns(mission):
    imported = mission("sergeant_sword", "sergeant", objective="download", downloadPoint=at(0), downloadTurns=1)
    assert played(imported, "end; end; end") is None
    assert played(imported, "end; end; end; end")[0] == "marines"


def test_the_defenders_lose_with_a_duct_or_by_flaming_from_the_room(mission):
    imported = mission("heavy_flamer", objective="defend", roomSquares=[at(0)], ductingSquares=[at(1), at(7)])
    assert played(imported, "attack 0,0", 5) is None
    assert played(imported, "attack 0,0", 6) == ("stealers", "ducting-lost")
    assert played(imported, "flame 0,0 3,0") == ("stealers", "flamer-fired-in-room")
    assert played(imported, "move 0,0 1,0; flame 1,0 3,0") is None
    assert played(imported, "move 0,0 1,0; flame 1,0 6,0") == ("stealers", "ducting-lost")


def test_nothing_is_left_out_but_an_unknown_key(mission):
    types = ("assault_cannon", "chain_fist", "sergeant_sword")
    imported = mission(*types, objective="defend", ductingSquares=[at(5)], useAmbushCounters=True, blipsPerTrun=1)
    assert [piece.kind for piece in imported.scenario.pieces] == ["gunner", "chain-fist", "sword-sergeant"]
    assert imported.scenario.ambush.most == 2 and not errors_in(check(imported.scenario))
    assert ["blipsPerTrun" in warning for warning in imported.warnings] == [True]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"squares": []}, "squares"),
        ({"squares": "many"}, "squares: expected a list"),
        ({"squares": [{"x": 1}]}, 'squares.0: the key "y" is missing'),
        ({"squares": [at(10**9)]}, "squares.0.x"),
        ({"marineDeployment": [at(0, type="wizard")]}, '"wizard" is not one of'),
        ({"objective": "dance"}, '"dance" is not one of'),
        ({"objective": "flame-objective"}, "objectivePoint"),
        ({"objective": "escort-cat"}, "catStart"),
        ({"objective": "download"}, "downloadPoint"),
    ],
)
def test_bad_files(mission, keys, words):
    with pytest.raises(FileError, match=rf"mission\.json: .*{words}"):
        mission(**keys)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the samples are absent")
@pytest.mark.parametrize(
    ("number", "counts"), [(1, (98, 20, 7, 6, 5, 0)), (2, (204, 42, 19, 11, 5, 0)), (5, (158, 34, 17, 7, 10, 1))]
)
def test_the_ports_own_missions(number, counts):
    imported = import_file(SAMPLES / f"space_hulk_{number}.json")
    it = imported.scenario
    parts = (list(it.floor()), sections_of(it), list(it.doors()), it.entries, it.pieces, it.exits)
    assert (tuple(map(len, parts)), imported.warnings, check(it)) == (counts, (), [])
