from fractions import Fraction
from itertools import product

import pytest

from engine.stealers import previews
from engine.stealers.walks import reach_of
from tests.engine.stealers.table import MISS, Table, gate


def piece_id(state, place):
    return state.view(-1)["pieces"][place]["id"]


def share_of_rolls(state, move, dice, happened):
    """Plays the move with every roll that there is."""
    count = 0
    for roll in product(range(1, 7), repeat=dice):
        twin = state.clone()
        twin.chance.dice_script.force(list(roll))
        twin.play(move)
        count += happened(twin.view(-1))
    return Fraction(count, 6**dice)


def test_a_shot_has_the_odds_that_the_rules_give_it_free_or_sustained():
    table = Table(">.....W", cp=3)
    table.do("move 0,0 1,0")
    odds = []
    for _ in range(6):
        odds.append(previews.shot_odds(table.state, "1,0", "6,0"))
        assert odds[-1] == share_of_rolls(table.state, "shoot 1,0 6,0", 2, lambda view: view["kills"])
        table.do("shoot 1,0 6,0", *MISS)
    assert [chance * 36 for chance in odds] == [11, 11, 20, 27, 32, 32]


def test_fire_has_its_odds_and_its_spread():
    table = Table(">..W.", kinds={"0,0": "flamer"}, sections=[[[0, 0], [1, 0]], [[2, 0], [3, 0], [4, 0]]])
    assert previews.shot_odds(table.state, "0,0", "3,0") == Fraction(5, 6)
    burns = previews.would_burn(table.state, "3,0")
    table.do("flame 0,0 3,0", 1)
    assert burns == list(table.state.view(0)["flames"]) == ["2,0", "3,0", "4,0"]


def test_a_stealer_attacking_a_marine_wins_855_of_1296():
    state = Table(">W").state
    fight = previews.fight_odds(state, piece_id(state, "1,0"), "0,0")
    assert [1296 * share for share in (fight.wins, fight.ties, fight.loses)] == [855, 216, 225]


def test_bonuses_and_doors_count_in_a_fight():
    state = Table(">W", ">+", kinds={"0,0": "sergeant", "0,1": "sergeant"}).state
    fight = previews.fight_odds(state, piece_id(state, "0,0"), "1,0")
    assert fight.wins == share_of_rolls(state, "attack 0,0", 4, lambda view: view["kills"])
    door = previews.fight_odds(state, piece_id(state, "0,1"), "1,1")
    assert door.wins == share_of_rolls(state, "attack 0,1", 1, lambda view: not view["doors"]) == Fraction(1, 3)


def cheapest_by_playing(state, piece):
    """Tries every run of steps and turns in the real game."""

    def own(view):
        lurkers = {f"{e}#{n}": c for e, queue in view["lurking"].items() for n, c in enumerate(queue, 1)}
        return next((name, c) for name, c in (view["pieces"] | lurkers).items() if c["id"] == piece)

    def points(view):
        return own(view)[1]["ap"] + view["cp"]

    start, costs, seen, waiting = state.view(-1), {}, set(), [(state, "")]
    while waiting:
        here, last = waiting.pop()
        view = here.view(-1)
        name, counter = own(view)
        if (key := (name, counter.get("facing"), points(view), last == "turn")) in seen:
            continue
        seen.add(key)
        costs[name] = min(costs.get(name, 99), points(start) - points(view))
        for move in here.legal_texts():
            if move.split()[0] in ("move", "turn", "enter") and move.split()[1] == name:
                twin = here.clone()
                twin.play(move)
                waiting.append((twin, move.split()[0]))
    del costs[own(start)[0]]
    return costs


MAZE = ("..#...", ".{}..#.", "#.+...", "...#.#", "######", "v#####")


@pytest.mark.parametrize("mark", [">", "E", "2", "."])
def test_reach_is_exactly_what_the_rules_allow(mark):
    more = [{"kind": "stealer", "entry": "A"}] if mark == "." else []
    table = Table(*(row.format(mark) for row in MAZE), cp=2, more=more, entries=[gate("0,0", "W", "A")])
    if mark != ">":
        table.do("end")
    state = table.state
    piece = state.view(-1)["lurking"]["A"][0]["id"] if more else piece_id(state, "1,1")
    before = state.view(-1)
    reach = reach_of(state, piece, 2)
    assert state.view(-1) == before
    assert {place: route.cost for place, route in reach.squares.items()} == cheapest_by_playing(state, piece)
    assert reach.doors.keys() == {"2,2"}
    for place, route in (reach.squares | reach.doors).items():
        twin = state.clone()
        for move in route.moves:
            twin.play(move)
        view = twin.view(-1)
        assert view["cp_spent"] == route.cp
        assert view["doors"].get(place) == "open" or view["pieces"][place]["id"] == piece


def test_a_route_counts_the_overwatch_that_it_draws():
    table = Table(">....W")
    table.do("overwatch 0,0; end")
    route = reach_of(table.state, piece_id(table.state, "5,0"), 0).attacks["0,0"]
    assert (route.cost, route.shots) == (5, 4)
    table.do(";".join(route.moves[:-1]), *MISS * route.shots)


def test_an_interrupt_reaches_one_action_and_the_other_side_none():
    table = Table(">.....W", cp=4)
    assert not reach_of(table.state, piece_id(table.state, "6,0"), 4).squares
    table.do("end; move 6,0 5,0")
    assert reach_of(table.state, piece_id(table.state, "0,0"), 4).squares.keys() == {"1,0"}


def test_prices_split_into_ap_and_cp_and_refusals_go_by_the_cp_given():
    table = Table(">....", cp=1)
    table.do("move 0,0 1,0; move 1,0 2,0; move 2,0 3,0")
    assert previews.price(table.state, "overwatch 3,0") == (1, 1)
    assert previews.price(table.state, "unjam 3,0") is None
    assert not previews.refusal(table.state, "overwatch 3,0", 1)
    assert "(S9)" in previews.refusal(table.state, "overwatch 3,0", 0)


def test_a_new_stealer_is_advised_to_look_along_the_way_to_a_marine():
    assert previews.facing_the_marines(Table("v#N", ".#.", "...").state, "2,0") == "S"
