from collections import Counter

import pytest
from librt.vecs import vec
from mypy_extensions import i64

from engine.core.errors import ImpossibleDraw
from engine.core.runtime.chance import Chance, derive, scripted


def rolls(chance, count):
    return [chance.roll() for _ in range(count)]


def chi_square(counts, cells):
    expected = counts.total() / cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_a_seed_gives_the_dice_that_it_always_has():
    assert rolls(scripted(-5, [3], []), 10) == [3, 6, 4, 6, 5, 5, 1, 5, 2, 3]
    assert derive(1, 10**7) == 2653794185047523927


def test_pairs_of_dice_are_uniform_within_a_game_and_between_neighbouring_games():
    chance = Chance(1)
    within = Counter((chance.roll(), chance.roll()) for _ in range(18_000))
    between = Counter((Chance(derive(1, n)).roll(), Chance(derive(1, n + 1)).roll()) for n in range(0, 36_000, 2))
    for counts in (within, between):
        assert len(counts) == 36
        assert chi_square(counts, 36) < 66.6  # the 99.9th percentile


def test_draws_do_not_disturb_the_dice():
    busy = Chance(2)
    busy.between(1, 100)
    assert rolls(busy, 20) == rolls(Chance(2), 20)


def test_after_forced_dice_the_seed_goes_on_where_the_unbroken_game_would():
    assert rolls(scripted(3, [1, 1, 1], []), 12) == [1, 1, 1, *rolls(Chance(3), 12)[3:]]


def test_weighted_draws_follow_their_weights():
    chance, weights = Chance(4), vec[i64]([0, 8, 4, 9])
    counts = Counter(chance.weighted(weights) for _ in range(21_000))
    assert [counts[n] / 1000 for n in range(4)] == pytest.approx([0, 8, 4, 9], abs=0.25)


def test_a_forced_draw_that_cannot_come_up_is_refused():
    with pytest.raises(ImpossibleDraw, match="draw 1 is 7"):
        scripted(1, [], [7]).between(1, 6)
    with pytest.raises(ImpossibleDraw):
        scripted(1, [], [0]).weighted(vec[i64]([0, 1]))


def test_any_whole_number_is_a_seed():
    assert set(rolls(scripted(10**40, [], []), 100)) == {1, 2, 3, 4, 5, 6}
