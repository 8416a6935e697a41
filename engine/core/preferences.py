"""Remembers what trial games have shown, since they take as long as hundreds of other games."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from engine.core.goals.runtime.ways import Preference
from engine.core.model import WORDS_ONLY, Scenario

_SCENARIOS_KEPT = 256


class Shortcuts(NamedTuple):
    """Trial games may run to thousands. These do with fewer."""

    tactics: Preference | None = None  # taken on trust, as a small edit may from its original
    is_rough: bool = False  # a few hundred games at most, for a figure that will be checked


NO_SHORTCUTS = Shortcuts()


@dataclass
class Remembered:
    """It is the same wherever and however the games were played, so whoever finds it may set it."""

    preference: Preference | None = None


@lru_cache(maxsize=_SCENARIOS_KEPT)
def _remembered(_digest: bytes, _shortcuts: Shortcuts) -> Remembered:
    return Remembered()


def remembered_of(scenario: Scenario, shortcuts: Shortcuts = NO_SHORTCUTS) -> Remembered:
    text = scenario.model_dump_json(exclude=set(WORDS_ONLY), serialize_as_any=True, warnings=False)
    return _remembered(sha256(text.encode()).digest(), shortcuts)
