import pytest

from designer.playtest import mode
from tests.journeys.analysing import Lab
from tests.journeys.playing import Gamer


@pytest.fixture
def gamer(window, qtbot, monkeypatch):
    """Games are seeded, and not animated."""
    monkeypatch.setattr(mode, "new_seed", lambda: 7)
    window.context.settings.setValue("playtest/speed", "Instant")
    return Gamer(window, qtbot)


@pytest.fixture
def lab(user, qtbot):
    return Lab(user, qtbot)
