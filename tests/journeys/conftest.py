import pytest

from designer.lab import runner
from designer.playtest import mode
from tests.journeys.analysing import Lab, Threads
from tests.journeys.playing import Gamer


@pytest.fixture
def gamer(window, qtbot, monkeypatch):
    """Games are seeded, and not animated."""
    monkeypatch.setattr(mode, "new_seed", lambda: 7)
    window.context.settings.setValue("playtest/speed", "Instant")
    return Gamer(window, qtbot)


@pytest.fixture
def lab(user, qtbot, request, monkeypatch):
    """Uses Analyse mode. Unless the test asks for `real` workers they are threads, which start sooner."""
    if "real" not in request.fixturenames:
        monkeypatch.setattr(runner, "LocalPool", Threads)
    return Lab(user, qtbot)


@pytest.fixture
def real():
    """Asks `lab` for worker processes."""
