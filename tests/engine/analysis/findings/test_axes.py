"""An axis never makes a small value look large."""

import pytest

from engine.analysis.findings.axes import value_range
from engine.analysis.findings.model import Figure, Mark, Series


@pytest.mark.parametrize(("share", "top"), [(0.001, 0.05), (0.5, 0.54), (0.99, 1), (0, 1)])
def test_an_axis_of_shares_spans_at_least_five_points(share, top):
    figure = Figure("fired", "Fired", "bars", (Series("all", (Mark("alarm", share, ""),)),), "share", "games")
    assert value_range(figure) == pytest.approx((0, top))
