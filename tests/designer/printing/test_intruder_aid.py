"""What a player with only the printed pages has to be told."""

import pytest

from engine.formats.native.scenario_file import load_scenario
from tests.designer.printing.paper import printed, words

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_stalker_is_explained_only_on_a_ship_that_has_one():
    stalker, classic = (
        words(*printed(load_scenario(f"intruder/{name}")).pages[:5]) for name in ("nine-lives", "halcyon-station")
    )
    for rule in (
        "Put aside for later stages: Thick hide, Swift, Acid blood, Frenzy.",
        "goes straight to Known powers",
        "keep its markers in the Wounds box",
        "Whoever holds and may use: motion tracker",
        "are allowed at every life stage",
    ):
        assert rule in stalker
        assert rule not in classic
    assert "No lethal attack" not in stalker
