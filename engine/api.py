"""The public Python API, as docs/python.md describes it. Every other module may change between releases."""

from engine import build

build.wait_for_engine()

from engine.analysis.findings.verdict import verdict_on as verdict
from engine.analysis.library import compare, generate, simulate, suggest, sweep, tune, what_matters
from engine.core.errors import DeckplanError, IllegalMove, MalformedMove
from engine.core.model import Scenario
from engine.core.paths import with_value
from engine.core.problems import Problem
from engine.formats.native.box_file import load_box, save_box
from engine.formats.native.recording_file import load_recording, save_recording
from engine.formats.native.scenario_file import load_scenario, save_scenario
from engine.games import game_of
from engine.moments import replay_on, scenario_from
from engine.playthrough import Playthrough
from engine.secrets import known_to
from engine.stealers.box.layout import fits, lay_out, stays_within
from engine.stealers.box.tiles import Box

__all__ = [
    "Box",
    "DeckplanError",
    "IllegalMove",
    "MalformedMove",
    "Playthrough",
    "check",
    "compare",
    "fits",
    "generate",
    "known_to",
    "lay_out",
    "load_box",
    "load_recording",
    "load_scenario",
    "replay_on",
    "save_box",
    "save_recording",
    "save_scenario",
    "scenario_from",
    "simulate",
    "stays_within",
    "suggest",
    "sweep",
    "tune",
    "verdict",
    "what_matters",
    "with_value",
]


def check(scenario: Scenario) -> list[Problem]:
    """Each problem has a `severity`, a `where` and a `message`."""
    return game_of(scenario).check(scenario)
