"""Remembers what trial games have shown, since they take as long as hundreds of other games."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from engine.core.goals.runtime.ways import Preference
from engine.core.model import WORDS_ONLY, Scenario

_SCENARIOS_KEPT = 256


@dataclass
class Remembered:
    """It is the same wherever and however the games were played, so whoever finds it may set it."""

    preference: Preference | None = None


@lru_cache(maxsize=_SCENARIOS_KEPT)
def _remembered(_digest: bytes) -> Remembered:
    return Remembered()


def remembered_of(scenario: Scenario) -> Remembered:
    text = scenario.model_dump_json(exclude=set(WORDS_ONLY), serialize_as_any=True, warnings=False)
    return _remembered(sha256(text.encode()).digest())
