import pytest

from engine.formats.vtt import outlines_of
from engine.stealers.scenario.model import StealersScenario
from tests.engine.stealers.generate import random_scenario


def test_a_ring_has_an_outer_and_an_inner_outline():
    assert list(outlines_of(StealersScenario(rows=("...", ".#.", "...")))) == [
        [(0, 0), (3, 0), (3, 3), (0, 3), (0, 0)],
        [(1, 1), (1, 2), (2, 2), (2, 1), (1, 1)],
    ]


@pytest.mark.parametrize(
    "rows", [(".#.", "#.#", ".#."), ("#..", ".#.", "..."), *(random_scenario(n).rows for n in range(4))]
)
def test_outlines_are_closed_and_none_ends_where_another_starts(rows):
    outlines = list(outlines_of(StealersScenario(rows=rows)))
    assert all(line[0] == line[-1] for line in outlines)
    assert len({line[0] for line in outlines}) == len(outlines) > 0
