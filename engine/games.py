"""The registry: the one way in which shared code reaches a game."""

import importlib
from functools import cache
from typing import Any

from engine.core.game import Game
from engine.core.generator import Generator
from engine.core.model import Scenario

# Each names a package with a `game` module that holds `GAME`. They load on demand, to keep start-up short.
GAME_IDS = ("stealers", "intruder")


@cache
def game_named(game_id: str) -> Game[Any]:
    game: Game[Any] = importlib.import_module(f"engine.{game_id}.game").GAME
    return game


def game_of(scenario: Scenario) -> Game[Any]:
    return game_named(scenario.game)


def all_games() -> list[Game[Any]]:
    return [game_named(game_id) for game_id in GAME_IDS]


def generator_of(game_id: str) -> Generator:
    generator: Generator = importlib.import_module(f"engine.{game_id}.generate.generator").GENERATOR
    return generator
