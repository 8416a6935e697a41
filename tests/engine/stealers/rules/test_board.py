"""S1 to S6, and S11 and S12."""

from itertools import product
from random import Random

import pytest

from engine.stealers.scenario.survey import Survey
from tests.engine.stealers.sight import reference_sight
from tests.engine.stealers.table import HIT, MARINES, MISS, Table, gate, pictured, run


def test_s1_range_is_the_larger_difference():
    table = Table(">..W", "....", "..W.", rules={"weapons": {"bolter": {"range": 2}}})
    assert table.targets("shoot") == {"2,2"}


def test_s1_one_piece_to_a_square_and_all_outside_the_rows_is_wall():
    assert Table(">>.", ".").legal("move") == {"move 1,0 2,0"}


def test_s2_a_closed_door_stops_steps_and_sight_and_an_open_one_is_floor():
    table = Table(">+.W")
    assert (table.targets("move"), table.targets("shoot")) == (set(), {"1,0"})
    table.do("door 0,0 1,0")
    assert (table.targets("move"), table.targets("shoot")) == ({"1,0"}, {"3,0"})
    assert table.do("door 0,0 1,0")["doors"] == {"1,0": "closed"}
    assert table["0,0"]["ap"] == 2


def test_s2_a_door_cannot_close_on_a_piece():
    assert not Table(">/>", cp=1).do("move 2,0 1,0").can("door 0,0 1,0")


def test_s2_a_destroyed_door_is_gone_for_good():
    table = Table(">+.").do("shoot 0,0 1,0", *HIT).do("end; end")
    assert (table["doors"], table.legal("door"), table.targets("move")) == ({}, set(), {"1,0"})


@pytest.mark.parametrize(("one", "other"), list(product("./#+<W", repeat=2)))
def test_s3_a_diagonal_step_fails_only_between_two_obstacles(one, other):
    assert Table(one + ".", "^" + other).can("move 0,1 1,0") == (one in "./" or other in "./")


def test_s3_limits_blips_and_stealers_too_and_a_blip_is_an_obstacle():
    table = Table("#.#>", "N1##").do("end")
    assert not table.can("move 0,1 1,0")
    assert not Table("#.#>", "1###").do("end").can("move 0,1 1,0")


def test_s3_does_not_limit_reaching_a_door():
    assert Table("#+", "^#").can("door 0,1 1,0")


def test_s3_fire_is_no_obstacle():
    table = Table(">...", "###N", kinds={"0,0": "flamer"}, sections=[run(0, 1), [[3, 0]], [[2, 0]], [[3, 1]]])
    assert table.do("flame 0,0 3,0; end").can("move 3,1 2,0")


@pytest.mark.parametrize(("marine", "is_seen"), [("^", True), ("v", True), (">", True), ("<", False)])
def test_s4_a_marine_sees_his_own_row_at_any_range(marine, is_seen):
    assert Table(marine + "." * 40 + "1")["41,0"]["kind"] == ("stealer" if is_seen else "blip")


def test_s4_he_does_not_see_the_row_behind_him():
    assert Table("^....", "....1")["4,1"]["kind"] == "blip"


def _random_picture(seed):
    rng = Random(seed)
    grid = [rng.choices("./#+N", (24, 1, 4, 1, 4), k=11) for _ in range(9)]
    x, y = rng.randrange(11), rng.randrange(9)
    grid[y][x] = "M"
    return ["".join(row) for row in grid], (x, y)


def _shootable(rows):
    facings = (Table(*(row.replace("M", marine) for row in rows)) for marine in "^>v<")
    return {tuple(map(int, place.split(","))) for table in facings for place in table.targets("shoot")}


@pytest.mark.parametrize("seed", range(25))
def test_s5_sight_equals_the_exact_line_and_is_the_same_mirrored_and_reversed(seed):
    rows, marine = _random_picture(seed)
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    blockers = {at for at, mark in marks.items() if mark in "#+N"}
    expected = {at for at in blockers if marks[at] != "#" and reference_sight(marine, at, blockers)}
    assert _shootable(rows) == expected
    assert _shootable([row[::-1] for row in rows]) == {(10 - x, y) for x, y in expected}
    assert _shootable(list(map("".join, zip(*rows, strict=True)))) == {(y, x) for x, y in expected}

    other = Random(seed).choice(sorted(at for at, mark in marks.items() if mark == "N"))
    swapped = marks | {marine: "N", other: "M"}
    reversed_rows = ["".join(swapped[x, y] for x in range(11)) for y in range(9)]
    assert (marine in _shootable(reversed_rows)) == (other in expected)

    surveys = [Survey(pictured(*(row.replace("M", facing) for row in rows))) for facing in "^v"]
    assert {at for at in blockers if marks[at] != "#" and any(it.watcher_of(at) for it in surveys)} == expected


@pytest.mark.parametrize(("one", "other", "sees"), [("#", ".", True), ("#", "+", False), ("N", "#", False)])
def test_s5_a_corner_blocks_only_if_both_squares_beside_it_do(one, other, sees):
    assert Table(f">.{one}.", f".{other}.W").can("shoot 0,0 3,1") == sees


def test_s5_a_burning_square_blocks_but_not_at_either_end():
    keys = {"kinds": {"0,0": "flamer"}, "sections": [run(0, 0), run(1, 2), run(3, 5)]}
    table = Table(">.W.<W", **keys).do("flame 0,0 1,0", 1)
    assert table.can("shoot 4,0 2,0")
    table = Table(">W...<", **keys).do("flame 0,0 1,0", 1)
    assert not table.can("shoot 5,0 1,0")


def test_s6_leaving_costs_1_and_is_for_marines_facing_out():
    exits = [gate("2,0", "E"), gate("0,0", "W")]
    table = Table("W>>", exits=exits, cp=1).do("turn 2,0 W; turn 2,0 E")
    assert table.do("exit 2,0")["exited"] == 1
    assert table["cp"] == 0
    assert not table.do("end").legal("exit")


def test_s6_marines_neither_see_nor_shoot_lurkers():
    lurkers = [{"kind": "blip", "entry": "A"}, {"kind": "stealer", "entry": "A"}]
    table = Table(".>", entries=[gate("1,0", "E", "A")], more=lurkers)
    assert table.lurking("A") == ["blip", "stealer"]
    assert table.legal("shoot") | table.legal("attack") == set()
    assert table.targets("move") == {"0,0"}


@pytest.mark.parametrize(
    ("piece", "costs"), [("^", "111-.-222"), ("N", "1112.2222"), ("1", "1111.1111"), (">", "2-12.12-1")]
)
def test_s11_the_cost_of_each_step(piece, costs):
    for index, cost in enumerate(costs):
        table = Table("...#>", f".{piece}.##", "...##")
        before, to = table["1,1"]["ap"], f"{index % 3},{index // 3}"
        if piece.isalnum():
            table.do("end")
        assert table.can(f"move 1,1 {to}") == cost.isdigit()
        if cost.isdigit():
            facing = table["1,1"].get("facing")
            assert before - table.do(f"move 1,1 {to}")[to]["ap"] == int(cost)
            assert table[to].get("facing") == facing


@pytest.mark.parametrize(("piece", "reached"), [("^", 3), ("N", 3), ("1", 8)])
def test_s11_the_doors_within_reach_cost_1(piece, reached):
    table = Table("+++#>", f"+{piece}+##", "+++##")
    before = table["1,1"]["ap"]
    if piece != "^":
        table.do("end")
    assert len(table.targets("door 1,1")) == reached
    assert table.do("door 1,1 0,0")["1,1"]["ap"] == before - 1


@pytest.mark.parametrize(
    ("moves", "ap"),
    [
        ("turn 0,0 E", 6),
        ("turn 0,0 S", 5),
        ("turn 0,0 S; turn 0,0 E", 4),
        ("turn 0,0 E; turn 0,0 W", 5),
        ("turn 0,0 E; turn 0,0 S; turn 0,0 W", 4),
        ("turn 0,0 E; door 0,0 1,0; turn 0,0 S", 5),
        ("turn 0,0 E; end; end; turn 0,0 S", 6),
    ],
)
def test_s12_a_stealers_turns(moves, ap):
    assert Table("N+#>").do("end; " + moves)["0,0"]["ap"] == ap


def test_s12_the_first_turn_is_free_even_with_no_ap_left():
    table = Table("E......#>").do("end; " + "; ".join(f"move {x},0 {x + 1},0" for x in range(6)))
    assert table.targets("turn") == {"N", "S"}
    assert table.do("turn 6,0 N").legal() == {"end"}


def test_s12_an_interrupt_between_two_turns_changes_nothing():
    table = Table(">..W", cp=1).do("end; turn 3,0 N")
    assert table.to_move == MARINES
    assert table.do("shoot 0,0 3,0; turn 3,0 W", *MISS)["3,0"]["ap"] == 5


def test_s12_facing_a_new_stealer_is_no_turn_and_another_stealers_turn_does_not_count():
    table = Table("1N#>").do("end; turn 1,0 E; convert 0,0; face N; turn 0,0 E")
    assert table["0,0"]["ap"] == 6
