import random
from collections import Counter
from functools import cache

import pytest

from engine.core.errors import FileError
from engine.formats.native.box_file import load_box, save_box
from engine.formats.native.scenario_file import bundled, load_scenario
from engine.stealers.box import straights
from engine.stealers.box.layout import follows_sections, lay_out, stays_within, with_tiles_as_sections
from engine.stealers.box.tiles import KINDS, STARTING_BOX, STRAIGHTS, Box, shape_of
from engine.stealers.scenario.model import Entry, StealersScenario

MISSIONS = [name for name in bundled() if name.startswith("stealers/")]


def board(*rows, **fields):
    return StealersScenario(rows=rows, **fields)


def assert_is_a_cover(scenario, box, layout):
    assert sorted(square for tile in layout.tiles for square in tile.squares) == sorted(scenario.floor())
    for tile in layout.tiles:
        assert tile.kind is None or shape_of(tile.squares) == shape_of(KINDS[tile.kind].squares)
    used = Counter(tile.kind for tile in layout.tiles if not tile.short)
    assert all(count <= box.count(kind) for kind, count in used.items())


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_tile_lays_its_own_shape(kind):
    layout = lay_out(board(*KINDS[kind].rows), Box(tiles={kind: 1}))
    assert layout.fits and [tile.kind for tile in layout.tiles] == [kind]


def test_a_map_of_rooms_junctions_and_bends_fits_the_starting_box():
    scenario = board(
        "...#########.#",
        "...+..........",
        "...###.#####.#",
        "######.#####.#",
        "######+#####.#",
        "######.#####.#",
        "######.......#",
    )
    layout = lay_out(scenario, STARTING_BOX)
    assert_is_a_cover(scenario, STARTING_BOX, layout)
    assert layout.short == {"special": 1}  # one square lies between the room's exit and the junction
    longer = scenario.replace(rows=tuple(row[:5] + row[4:] for row in scenario.rows))
    assert lay_out(longer, STARTING_BOX).sentence == "It can be laid from your box, with 10 tiles and 2 doors."
    assert lay_out(longer, STARTING_BOX.replace(doors=1)).short == {"doors": 1}


def test_tiles_join_only_at_their_open_ends():
    assert lay_out(board(".....", "##.##", "##.##"), Box(tiles={"straight-5": 1, "straight-2": 1})).fits is False


def test_a_dead_end_never_caps_an_entry_point():
    box = Box(tiles={"straight-2": 1, "dead-end": 1})
    west, east = Entry(id="A", at=(0, 0), side="W"), Entry(id="B", at=(2, 0), side="E")
    assert [tile.kind for tile in lay_out(board("...", entries=(west,)), box).tiles] == ["straight-2", "dead-end"]
    assert lay_out(board("...", entries=(west, east)), box).short == {"straight-3": 1}


def test_the_shortage_of_straights_is_the_least_by_brute_force():
    @cache
    def least(lengths, stock):
        if not lengths:
            return 0
        ways = [99]
        for size in range(1, min(6, lengths[0]) + 1):
            rest = (lengths[0] - size,) * (lengths[0] > size) + lengths[1:]
            if stock[size - 1]:
                ways.append(least(rest, (*stock[: size - 1], stock[size - 1] - 1, *stock[size:])))
            if 2 <= size <= 5:
                ways.append(1 + least(rest, stock))
        return min(ways)

    chance = random.Random(1)
    for _ in range(60):
        lengths = tuple(chance.randint(2, 11) for _ in range(chance.randint(1, 5)))
        stock = tuple(chance.randint(0, 2) for _ in STRAIGHTS)
        scenario = board(*(row for length in lengths for row in ("." * length, "")))
        box = Box(tiles=dict(zip(STRAIGHTS.values(), stock, strict=True)))
        layout = lay_out(scenario, box)
        assert_is_a_cover(scenario, box, layout)
        assert layout.proved and sum(layout.short.values()) == least(lengths, stock)


def test_a_search_that_gives_up_says_so(monkeypatch):
    monkeypatch.setattr(straights, "MAX_STEPS", 10)
    layout = lay_out(board(*["." * 21, ""] * 6), Box(tiles={"straight-2": 40, "straight-4": 40, "straight-6": 40}))
    assert layout.fits is None and "could not tell" in layout.sentence


@pytest.mark.parametrize("name", MISSIONS)
def test_no_single_square_is_asked_for(name):
    scenario = load_scenario(name)
    layout = lay_out(scenario, load_box())
    assert_is_a_cover(scenario, STARTING_BOX, layout)
    assert layout.proved and all(len(tile.squares) > 1 for tile in layout.tiles)
    assert follows_sections(with_tiles_as_sections(scenario, layout), layout)


def test_the_layout_keeps_to_listed_sections():
    scenario = board(".......", sections=(((0, 0), (1, 0), (2, 0)), ((3, 0), (4, 0), (5, 0), (6, 0))))
    assert follows_sections(scenario, lay_out(scenario, STARTING_BOX))


def test_an_edit_stays_within_the_box_if_it_lacks_no_more_than_before():
    box = Box(tiles={"straight-3": 1, "straight-2": 1})
    assert [stays_within(box, board("..."))(board(row)) for row in (".....", "....", ".+.")] == [True, False, False]
    assert [stays_within(box, board(".+."))(board(row)) for row in ("..+..", "+.+")] == [True, False]


def test_a_box_is_saved_and_read_again(tmp_path):
    save_box(STARTING_BOX, tmp_path / "box.json")
    assert load_box(tmp_path / "box.json") == STARTING_BOX


@pytest.mark.parametrize(
    ("content", "place"),
    [('"tiles": {"corner": 1000}', "tiles.corner"), ('"tiles": {"bend": 1}', "bend"), ('"doors": -1', "doors")],
)
def test_a_bad_box_is_refused_with_the_place(tmp_path, content, place):
    (tmp_path / "box.json").write_text(f'{{"format": 2, {content}}}')
    with pytest.raises(FileError, match=place):
        load_box(tmp_path / "box.json")
