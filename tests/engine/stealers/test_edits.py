import pytest

from engine.core.data import from_data
from engine.core.edits import Refused
from engine.stealers.edits import clipboard, entries_and_exits, floor, markings, moving, pieces, sight_and_reach
from engine.stealers.edits.board import crop
from engine.stealers.edits.geometry import Motion, line, rectangle, reflection, rotation
from engine.stealers.edits.selection import Selection, Thing
from engine.stealers.edits.stamps import STAMPS
from engine.stealers.scenario.model import Label, Piece, StealersScenario
from engine.stealers.scenario.sections import section_at, sections_of

EMPTY = StealersScenario(rows=())
ROOM = Selection.of_floor(rectangle((6, 1), (8, 3)))


def board(*rows, **fields):
    return from_data(StealersScenario, {"rows": list(rows), **fields})


def mission():
    """A little of everything, with objectives that refer to a region, an entry point, a door and a square."""
    effects = [
        {"do": "set-door", "at": [5, 2]},
        {"do": "bring-in", "at": [7, 1]},
        {"do": "set-entry", "entry": "A", "to": "shut"},
    ]
    return board(
        "###.#####",
        "###.##...",
        ".....+...",
        "###.##...",
        "###.#####",
        sections=[[[0, 2], [1, 2]]],
        entries=[{"id": "A", "at": [3, 0], "side": "N"}],
        exits=[{"at": [3, 4], "side": "S"}],
        regions=[{"name": "goal", "squares": [[7, 2], [8, 2]]}],
        zones=[{"name": "dock", "squares": [[0, 2], [1, 2]]}],
        labels=[{"text": "Hold", "at": [5, 0]}],
        pieces=[
            {"kind": "flamer", "at": [2, 2], "facing": "E"},
            {"kind": "brute", "at": [8, 1], "facing": "W"},
            {"kind": "blip", "entry": "A", "value": 2},
            {"kind": "marine", "zone": "dock"},
        ],
        objectives=[
            {"name": "burnt", "condition": {"test": "burns", "region": "goal"}, "effects": [{"do": "marines-win"}]},
            {"name": "alarm", "when": "set-up", "effects": effects},
        ],
        rules={"kinds": {"brute": {"side": "stealers", "weapon": "spit"}}, "weapons": {"spit": {"dice": 1}}},
    )


def test_the_board_grows_north_and_west_and_everything_follows():
    edited = floor.paint(mission(), [(-2, -1)])
    after = edited.scenario
    assert edited.shift == (2, 1)
    assert after.tile((0, 0)) == "." and after.tile((7, 3)) == "+"
    assert [after.entries[0].at, after.exits[0].at, after.labels[0].at] == [(5, 1), (5, 5), (7, 1)]
    assert after.sections == (after.zones[0].squares,) == (((2, 3), (3, 3)),)
    assert [effect.at for effect in after.objectives[1].effects[:2]] == [(7, 3), (9, 2)]
    assert crop(floor.delete(after, Selection.of_floor([(0, 0)])).scenario).scenario == mission()


def test_painting_floor_again_changes_nothing():
    assert floor.paint(mission(), mission().floor()).scenario == mission()


def test_a_line_can_be_walked_along():
    assert line((0, 0), (4, 2)) == [(0, 0), (1, 0), (1, 1), (2, 1), (3, 1), (3, 2), (4, 2)]


def test_only_an_enclosed_space_fills():
    ring = floor.paint(EMPTY, rectangle((0, 0), (3, 2), hollow=True)).scenario
    assert sorted(floor.enclosed(ring, (1, 1))) == [(1, 1), (2, 1)]
    with pytest.raises(Refused, match="floor all round"):
        floor.enclosed(mission(), (4, 1))


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda: floor.paint(EMPTY, [(0, 0), (256, 0)]), "257 squares across"),
        (lambda: floor.paint(EMPTY, rectangle((0, 0), (70, 70))), "5,041 floor squares"),
        (lambda: floor.paint(EMPTY, rectangle((0, 0), (8000, 8000))), "at most 5,000"),
        (lambda: pieces.add_pieces(mission(), *[Piece(kind="blip", entry="A")] * 1000), "1,000 pieces"),
        (lambda: floor.paint(EMPTY.replace(labels=(Label(text="far", at=(9999, 0)),)), [(-1, 0)]), "too far"),
        (lambda: markings.change_label(mission(), 0, "x" * 201), "200 characters"),
        (lambda: entries_and_exits.change_way(mission(), 0, id="two words"), "one word"),
        (lambda: floor.set_door(mission(), (2, 2), "+"), "on a piece"),
        (lambda: pieces.add_pieces(mission(), Piece(kind="marine", at=(5, 2))), "closed door"),
        (lambda: pieces.add_pieces(mission(), Piece(kind="marine", entry="A")), "lurk"),
        (lambda: pieces.add_squad(board("...."), (0, 0)), "5 free"),
        (lambda: entries_and_exits.add_entry(mission(), (7, 2)), "free wall"),
        (lambda: moving.move(mission(), Selection.of(Thing("piece", (2, 2))), Motion((0, 1))), "needs floor"),
    ],
)
def test_a_refusal_says_why(edit, reason):
    with pytest.raises(Refused, match=reason):
        edit()


def test_the_largest_board_can_be_drawn_anywhere():
    assert floor.paint(EMPTY, [(100, 0), (355, 0)]).scenario.width == 256


def test_a_way_finds_its_direction():
    scenario = board("....", "....", "#.##")
    assert entries_and_exits.find_way(scenario, (1, 2), lean=(0.4, 0)) == ((1, 2), "S")
    assert entries_and_exits.find_way(scenario, (0, 0), lean=(-0.4, 0.1)) == ((0, 0), "W")
    assert entries_and_exits.find_way(scenario, (0, 0), lean=(0.1, -0.4)) == ((0, 0), "N")
    assert entries_and_exits.find_way(scenario, (4, 1)) == ((3, 1), "E")


def test_an_entry_point_turns_aside_when_its_wall_becomes_floor():
    assert floor.paint(mission(), [(3, -1)]).scenario.entries[0].side == "W"


def test_renaming_is_followed_and_a_taken_name_refused():
    after = entries_and_exits.change_way(mission(), 0, id="vent").scenario
    after = markings.rename_area(after, "region", 0, " core ").scenario
    after = markings.rename_area(after, "zone", 0, "lock").scenario
    assert (after.pieces[2].entry, after.objectives[1].effects[2].entry) == ("vent", "vent")
    assert (after.objectives[0].condition.region, after.pieces[3].zone) == ("core", "lock")
    with pytest.raises(Refused, match="already"):
        markings.rename_area(markings.add_area(after, "region", [(3, 3)]).scenario, "region", 1, "core")


def test_deleting_takes_what_refers_to_it():
    doomed = Selection.of(Thing("entry", (3, 0), "N"), Thing("door", (5, 2))) | Selection.of_area("region", "goal")
    after = floor.delete(mission(), doomed | Selection.of_area("zone", "dock")).scenario
    assert [piece.kind for piece in after.pieces] == ["flamer", "brute"]
    assert [[effect.do for effect in trigger.effects] for trigger in after.objectives] == [["bring-in"]]
    assert set(after.floor()) == set(mission().floor())


def test_a_moved_room_brings_its_piece_region_and_objective():
    after = moving.move(mission(), ROOM, Motion((2, 1))).scenario
    assert after.tile((6, 1)) == "#" and after.pieces[1].at == (10, 2)
    assert after.regions[0].squares == ((9, 3), (10, 3))
    assert [effect.at for effect in after.objectives[1].effects[:2]] == [(5, 2), (9, 2)]


def test_a_door_moved_alone_brings_its_objective_and_pieces_change_places():
    after = moving.move(mission(), Selection.of(Thing("door", (5, 2))), Motion((-1, 0))).scenario
    assert after.rows[2] == "....+...." and after.objectives[1].effects[0].at == (4, 2)
    after = moving.move(mission(), Selection.of(Thing("piece", (2, 2))), Motion((6, -1))).scenario
    assert [piece.at for piece in after.pieces[:2]] == [(8, 1), (2, 2)]


@pytest.mark.parametrize(("motion", "times"), [(rotation(True), 4), (rotation(False), 4), (reflection(True), 2)])
def test_turning_all_the_way_round_comes_home(motion, times):
    scenario, selection = mission(), Selection.everything(mission())
    for turn in range(times):
        assert (crop(scenario).scenario == mission()) == (turn == 0)
        edited = moving.turn(scenario, selection, motion)
        scenario, selection = edited.scenario, edited.selection
    assert crop(scenario).scenario == mission()


def test_rotating_turns_facings_and_sides():
    after = moving.turn(mission(), Selection.everything(mission()), rotation(True)).scenario
    assert (after.pieces[0].facing, after.entries[0].side, after.exits[0].side) == ("S", "E", "W")


def test_a_cut_room_keeps_its_objective_when_pasted():
    clip = clipboard.copy(mission(), ROOM)
    after = clipboard.paste(floor.delete(mission(), ROOM).scenario, clip, Motion((0, 5))).scenario
    assert [(region.name, region.squares) for region in after.regions] == [("goal", ((7, 7), (8, 7)))]
    assert after.objectives[0] == mission().objectives[0]


def test_a_copy_gets_new_names_and_brings_its_own_kinds():
    after = clipboard.duplicate(mission(), Selection.everything(mission())).scenario
    assert [region.name for region in after.regions] == ["goal", "goal 2"]
    assert [(piece.entry, piece.zone) for piece in after.pieces[6:]] == [("B", None), (None, "dock 2")]
    assert len(list(after.floor())) == 2 * len(list(mission().floor()))
    elsewhere = clipboard.paste(EMPTY, clipboard.copy(mission(), ROOM), Motion()).scenario
    assert elsewhere.rules.weapon_of("brute").dice == 1


def test_a_stamp_is_one_section_and_spares_a_door():
    after = clipboard.paste(mission(), STAMPS["Corridor of 3"], Motion((4, 2)), stamp=True).scenario
    assert section_at(after, (4, 2)) == ((4, 2), (5, 2), (6, 2)) and after.tile((5, 2)) == "+"


def test_splitting_and_merging_move_no_other_seam():
    corridor = board("." * 15)
    split = floor.make_section(corridor, [(2, 0)]).scenario
    assert sorted(map(len, sections_of(split))) == [1, 2, 2, 5, 5]
    merged = floor.merge_sections(split, [(4, 0), (5, 0)]).scenario
    assert sorted(map(len, sections_of(merged))) == [1, 2, 5, 7]
    assert floor.find_sections(merged).scenario == corridor


def test_a_squad_files_back_round_a_corner():
    after = pieces.add_squad(board(".......", ".######", ".######"), (2, 0), "E").scenario
    assert [(piece.kind, piece.at, piece.facing) for piece in after.pieces] == [
        ("marine", (2, 0), "E"),
        ("sergeant", (1, 0), "E"),
        ("flamer", (0, 0), "E"),
        ("marine", (0, 1), "N"),
        ("marine", (0, 2), "N"),
    ]


def test_the_overlays_follow_the_rules():
    scenario = board("...##", "...+.", "...##", entries=[{"id": "A", "at": [4, 1], "side": "E"}])
    sight = sight_and_reach.sight_from(scenario, (1, 1), "E")
    assert sight.in_fire == {(2, 0), (2, 1), (2, 2), (3, 1)}
    assert sight.seen - sight.in_fire == {(1, 0), (1, 2)}
    assert not sight_and_reach.sight_from(scenario, (1, 1), "E", "flamer").in_fire
    blocked = scenario.replace(pieces=(Piece(kind="stealer", at=(2, 1)),))
    assert (3, 1) not in sight_and_reach.sight_from(blocked, (1, 1), "E").seen
    assert sight_and_reach.steps_from(scenario, (0, 0))[4, 1] == 4
    assert sight_and_reach.waiting_zones(board("." * 9, entries=[{"id": "A", "at": [0, 0], "side": "W"}])) == {
        "A": {(x, 0) for x in range(7)}
    }


def test_a_new_piece_looks_down_the_corridor_with_its_friends():
    corridor = board("." * 9, pieces=[{"kind": "marine", "at": [5, 0], "facing": "E"}])
    assert [pieces.natural_facing(corridor, (6, 0), side) for side in ("marines", "stealers")] == ["E", "W"]
