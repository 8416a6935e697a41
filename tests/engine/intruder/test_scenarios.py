"""The bundled scenarios are sound, and as hard as they are meant to be."""

import pytest

from engine.analysis.findings.verdict import NEARLY_EVEN
from engine.api import check, load_scenario
from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance
from engine.core.runtime.state import play_out
from engine.formats.native.scenario_file import bundled, scenario_text
from engine.intruder.game import GAME
from tests.engine.intruder.bots.playing import shares

BANDS = {
    "intruder/first-watch": (0.85, 1),
    "intruder/halcyon-station": (0.45, 0.55),
    "intruder/the-draught": (0.45, 0.55),
    "intruder/bad-air": (0.45, 0.55),
    "intruder/nine-lives": (0.4, 0.6),
    "intruder/the-companys-man": (0.5, 0.68),
}


def test_each_has_its_band():
    assert {id for id in bundled() if id.startswith("intruder/")} == BANDS.keys()


@pytest.mark.parametrize("id", BANDS)
def test_it_is_finished_work(id):
    scenario = load_scenario(id)
    assert check(scenario) == []
    assert scenario.summary and scenario.briefing.crew
    assert all(room.name and room.at for room in scenario.rooms)
    assert bundled()[id].read_text(encoding="utf-8") == scenario_text(scenario)


@pytest.mark.parametrize("id", BANDS)
def test_the_standard_crew_win_within_its_band(id):
    low, high = BANDS[id]
    ends = shares(load_scenario(id), "standard", 2000)
    assert low <= ends["won"] <= high
    assert ends["turn-limit"] < 0.02
    assert ends["won"] / (1 - ends["evacuated"]) <= max(high, NEARLY_EVEN)  # as the verdict counts


def test_halcyon_station_rewards_capture_and_not_chance():
    station = load_scenario("intruder/halcyon-station")
    assert shares(station, "standard", 1000)["captured"] >= 0.1
    assert shares(station, "random", 300)["won"] < 0.1


def test_every_lesson_of_the_tutorial_comes_up_and_none_twice():
    tutorial = load_scenario("intruder/first-watch")
    setup = GAME.prepare(tutorial)
    bot, shown = setup.bot(0, BotSpec()), set()
    for seed in range(1500):
        state = setup.start(Chance(seed), logged=True)
        bot.sit(state.seat(0), seed)
        play_out(state, bot, bot)
        lessons = [event.text for event in state.log if event.kind == "message"]
        assert len(set(lessons)) == len(lessons)
        shown.update(lessons)
    assert shown >= {effect.text for trigger in tutorial.objectives for effect in trigger.effects}


def test_a_plan_denies_a_fact_in_plain_words():
    outlines = GAME.prepare(load_scenario("intruder/nine-lives")).outlines(GAME.sides)
    assert "If Biscuit is not stowed and" in " ".join(outlines[1].sentences)
