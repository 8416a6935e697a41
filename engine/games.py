"""The registry: the one way in which shared code reaches a game."""

import importlib
import pickle
from functools import cache, lru_cache
from typing import Any

from engine.core.game import Game
from engine.core.generator import Generator
from engine.core.goals.runtime.ways import Preference
from engine.core.model import Scenario

# Each names a package with a `game` module that holds `GAME`. They load on demand, to keep start-up short.
GAME_IDS = ("stealers", "intruder")
_PREFERENCES_KEPT = 32


@cache
def game_named(game_id: str) -> Game[Any]:
    game: Game[Any] = importlib.import_module(f"engine.{game_id}.game").GAME
    return game


def game_of(scenario: Scenario) -> Game[Any]:
    return game_named(scenario.game)


@lru_cache(maxsize=_PREFERENCES_KEPT)
def _preference_of(packed_scenario: bytes) -> Preference:
    scenario = pickle.loads(packed_scenario)
    return game_of(scenario).prepare(scenario).preference


def preference_of(scenario: Scenario) -> Preference:
    """It is remembered, since the trial games behind it take as long as hundreds of others."""
    return _preference_of(pickle.dumps(scenario))  # a scenario has no hash


def all_games() -> list[Game[Any]]:
    return [game_named(game_id) for game_id in GAME_IDS]


def generator_of(game_id: str) -> Generator:
    generator: Generator = importlib.import_module(f"engine.{game_id}.generate.generator").GENERATOR
    return generator
